"""Where the scan works, what it leaves alone, and how it takes bad files."""

import os
import subprocess
import sys

import pytest

from support import SHELF, Project, package_json


def test_the_json_has_the_agreed_shape(shelf):
    result = shelf.add({"CLAUDE.md": "Hello.\n"}).run("scan", "--json").json["result"]
    assert result["state"] == "existing" and {"python", "uv", "pytest"} <= set(result["stack"])
    test = next(command for command in result["commands"] if command["role"] == "test")
    assert (test["run"], test["cwd"]) == ("uv run pytest", ".")
    assert test["evidence"] == ["pyproject.toml:6", ".github/workflows/ci.yml:9"]
    assert result["instructions"] == [{"path": "CLAUDE.md", "hosts": ["claude"]}]
    assert (result["fields"]["test"], result["fields"]["rules"]) == ("resolved", "unknown")
    assert all(fact["evidence"] for fact in result["facts"])


def test_the_table_cites_each_fact_and_lists_the_unknown(shelf):
    lines = [" ".join(line.split()) for line in shelf.run("scan").out.splitlines()]
    assert "test uv run pytest pyproject.toml:6, .github/workflows/ci.yml:9" in lines
    assert "rules" in lines[lines.index("Unknown") + 1]


def test_scanning_writes_nothing(shelf, tmp_path):
    def stamps():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    before = stamps()
    shelf.run("scan")
    shelf.run("questions", "init")
    shelf.run("init", "--dry-run")
    assert stamps() == before


def test_the_repositorys_git_config_runs_nothing(shelf, tmp_path):
    shelf.add({"hook": f"#!/bin/sh\ntouch {tmp_path}/ran\n", ".gitattributes": "* filter=x\n"})
    for key in ("core.fsmonitor", "filter.x.clean", "core.pager", "gpg.program"):
        shelf.git("config", key, shelf.root / "hook")
    shelf.git("config", "log.showSignature", "true")
    assert shelf.run("init", "--yes").code == 0
    assert not (tmp_path / "ran").exists()


def test_secret_files_are_never_opened_even_through_a_link(project):
    project.add({".env": "KEY=hunter2\n", ".npmrc": "", "secrets.mk": "", "Makefile": "include .env secrets.mk\n"})
    os.symlink(".env", project.root / "README.md")
    audited = (
        "import sys; from groundrules.cli.main import main\n"
        "sys.addaudithook(lambda event, args: event == 'open' and print('opened', args[0], file=sys.stderr))\n"
        "main(['init', '--dry-run', '--no-input'])"
    )
    result = subprocess.run([sys.executable, "-c", audited], cwd=project.root, capture_output=True, text=True)
    prefix = f"opened {project.root}/"
    assert {line.removeprefix(prefix) for line in result.stderr.splitlines() if prefix in line} == {"Makefile"}


def test_a_subfolder_and_a_linked_worktree_give_the_same_commands(shelf, tmp_path):
    shelf.git("worktree", "add", "-q", tmp_path / "linked")
    expected = shelf.run("scan", "--json").json["result"]["commands"]
    assert shelf.run("scan", "--json", folder="src/shelf").json["result"]["commands"] == expected
    linked = Project(tmp_path / "linked", git=False)
    assert linked.run("scan", "--json").json["result"]["commands"] == expected
    assert linked.questions()["Isolation"]["recommended"] == ["worktree"]


def test_a_repository_without_commits_has_no_problems(project):
    evidence = project.add(SHELF).scan()
    assert (evidence.problems, evidence.branch) == ((), "main")


def test_without_a_repository_ignore_files_still_count(tmp_path):
    files = SHELF | {".gitignore": "old/\n", "old/package.json": package_json(test="jest")}
    folder = Project(tmp_path / "plain", git=False).add(files)
    assert folder.commands()["test"] == "uv run pytest" and folder.facts("package") == []


def test_without_the_git_program_the_folder_is_walked(shelf):
    command = [sys.executable, "-m", "groundrules", "scan"]
    result = subprocess.run(command, cwd=shelf.root, env={"PATH": ""}, capture_output=True, text=True)
    assert "uv run pytest" in result.stdout and "git is not installed" in result.stderr


def test_inherited_git_variables_do_not_redirect_the_scan(shelf, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(Project(tmp_path / "other").root / ".git"))
    assert shelf.facts("commits") == ["conventional"]


@pytest.mark.parametrize(
    ("name", "content", "warning"),
    [
        ("package.json", '{\n  "name": "x"\n]', "package.json:3: not valid JSON"),
        ("package.json", "[]", "package.json:1: expected keys"),
        ("package.json", "[" * 100_000, "package.json: nested too deeply"),
        ("Cargo.toml", "[package]\nname = \n", "Cargo.toml:2: not valid TOML"),
        ("go.mod", b"module \xff", "go.mod:1: not UTF-8"),
        ("Makefile", b"all:\n\0\0\0", "Makefile: a binary file"),
        ("README.md", "x" * 2_000_001, "README.md: larger than 2 MB"),
        (".github/workflows/x.yml", "on: push\njobs: [\n", ".github/workflows/x.yml:3: not valid YAML"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_costs_one_named_warning(shelf, name, content, warning):
    result = shelf.add({name: content}).run("scan")
    assert result.code == 0 and "uv run pytest" in result.out
    assert result.err.count("\n") == 1 and warning in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_manifests_read_alike_however_they_were_saved(shelf, encoding):
    expected = shelf.scan()
    shelf.add({name: shelf.read(name).replace("\n", "\r\n").encode(encoding) for name in SHELF if name != ".gitignore"})
    assert shelf.scan() == expected


def test_escape_characters_in_files_are_shown_as_text(project):
    project.add({"package.json": '{"name": "x", "description": "A red \\u001b[31m shop front"}'})
    for result in (project.run("scan"), project.run("init", "--dry-run")):
        assert "\x1b" not in result.out and "\\x1b[31m" in result.out


def test_a_file_name_that_is_not_utf8_does_no_harm(shelf):
    shelf.add({os.fsdecode(b"caf\xe9/package.json"): package_json(test="jest")})
    assert "caf\\udce9" in shelf.init()
