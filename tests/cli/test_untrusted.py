"""Every command, in repositories made to do harm. The harm is a marker file, or a word that must not get out."""

import os
import subprocess
import sys

import pytest
import yaml

from groundrules.changes.diff import hunks, unified_diff
from groundrules.changes.disk import WriteError
from groundrules.changes.journal import Journal
from groundrules.evidence.source import excerpt
from groundrules.flows.start.subject import EXISTING
from groundrules.model.evidence import Citation
from groundrules.model.proposal import Change, Link
from groundrules.system import git
from groundrules.system.state import state_home
from groundrules.tui.overview import OverviewApp
from support import EXPORT_PLAN, PITCH, PLAN_PATH, RECORD, Project, loaded, running, screen_text

SECRET = "zqxhunter"
STEERING = "\x1b]0;title\x07\x1b[2J\x9b\u202e\u200f\rx"
COMMANDS = [
    *("scan", "scan --about loans", "check", "status", f"next --assume --slice 1 --plan {PLAN_PATH}"),
    *(f"validate {PLAN_PATH}", f"gate {PLAN_PATH}", "gate ticket.md", "questions init", "questions plan ticket.md"),
    *("init", "init --yes", "undo", "undo --yes", "start --from pitch.md --yes", "plan ticket.md --assume --yes"),
    *(f"plan --amend {PLAN_PATH} --assume", f"done 1 --force --yes --plan {PLAN_PATH}"),
]


@pytest.fixture
def repository(library):
    library.add({PLAN_PATH: EXPORT_PLAN, "pitch.md": PITCH}).commit()
    return library


@pytest.fixture
def outside(tmp_path):
    text = f"def {SECRET}_loans(): ...\n"
    return Project(tmp_path / "outside", git=False).add(dict.fromkeys(["a.py", "AGENTS.md", "plans/a.yaml"], text))


async def everything(project, *flags):
    """All that the commands and the overview show."""
    results = [project.run(*command.split(), *flags) for command in COMMANDS]
    async with OverviewApp(project.root).run_test(size=(160, 48)) as pilot:
        await loaded(pilot)
        return "".join(result.out + result.err for result in results) + screen_text(pilot)


def plan_with(**fields):
    data = yaml.safe_load(EXPORT_PLAN)
    data["meta"] |= fields.pop("meta", {})
    data["slices"][0] |= fields
    return yaml.safe_dump(data)


def link(project, links):
    for name, target in links.items():
        (project.root / name).parent.mkdir(parents=True, exist_ok=True)
        (project.root / name).unlink(missing_ok=True)
        (project.root / name).symlink_to(target)


def arm(project, markers, filter_name="x"):
    """Names a program in every setting that takes one. Each leaves a file in `markers`."""
    folder = project.root / project.git("rev-parse", "--git-dir").strip()
    keys = [
        *("core.fsmonitor", "core.pager", "core.editor", "core.sshCommand", "core.askPass", "pager.log", "pager.diff"),
        *("core.alternateRefsCommand", "diff.external", "diff.x.textconv", "diff.x.command", "merge.x.driver"),
        *("gpg.program", "gpg.ssh.program", "credential.helper", "remote.origin.uploadpack"),
        *(f"filter.{filter_name}.{step}" for step in ("clean", "smudge", "process")),
    ]
    hooks = ("post-index-change", "reference-transaction", "pre-auto-gc", "post-checkout")
    for name in (*keys, *hooks):
        Project(folder / "hooks", git=False).add({name: f"#!/bin/sh\ntouch '{markers}/{name}'\n"})
    settings = {key: folder / "hooks" / key for key in keys} | {"alias.log": f"!touch {markers}/alias"}
    settings |= {"log.showSignature": "true", "format.pretty": "%G?", "diff.submodule": "diff"}
    settings |= {"submodule.recurse": "true", "protocol.file.allow": "always", "core.hooksPath": folder / "hooks"}
    for key, value in settings.items():
        project.git("config", "--file", folder / "included", key, value)
    project.git("config", "include.path", "included")
    project.add({".gitattributes": f"* filter={filter_name} diff=x merge=x\n"})


@pytest.fixture
def markers(tmp_path):
    (tmp_path / "markers").mkdir()
    return tmp_path / "markers"


async def test_git_runs_nothing_that_the_repository_names(repository, markers):
    module = Project(repository.root / "module").add({"a.py": "a = 1\n"})
    module.commit()
    repository.add({PLAN_PATH: plan_with(files=["src/shelf/store.py", "module"]), "CLAUDE.md": "README.md"}).commit()
    blob = repository.git("rev-parse", ":CLAUDE.md").strip()
    repository.git("config", "core.symlinks", "false")
    repository.git("update-index", "--cacheinfo", f"120000,{blob},CLAUDE.md")
    repository.add({"src/shelf/store.py": "changed = 1\n"}).commit()
    signed = repository.git("cat-file", "commit", "HEAD").replace("\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n\n")
    (markers.parent / "commit").write_text(signed)
    repository.git("reset", "--soft", repository.git("hash-object", "-wt", "commit", markers.parent / "commit").strip())
    for each in (repository, module):
        arm(each.add({"a.py": "a = 2\n"}), markers)
    os.utime(repository.root / ".git/index", (1, 1))  # git then trusts no file's time, and compares contents
    git.set_index_mode(repository.root, "CLAUDE.md", git.LINK_MODE)
    assert "Changed: src/shelf/store.py" in await everything(repository)
    assert not list(markers.iterdir())
    os.utime(repository.root / "README.md", (2, 2))
    subprocess.run(["git", "status"], cwd=repository.root, capture_output=True)
    assert {"core.fsmonitor", "filter.x.process"} <= {path.name for path in markers.iterdir()}  # the trap works


def test_a_filter_whose_name_cannot_be_overridden_is_not_run(repository, markers):
    arm(repository, markers, "a=b")
    os.utime(repository.root / "README.md", (2, 2))
    assert "cannot be turned off" in repository.run("done", "1").err
    assert not list(markers.iterdir())


def test_a_missing_object_is_not_fetched(repository, markers):
    arm(repository, markers)
    for key, value in {"url": repository.root, "promisor": "true"}.items():
        repository.git("config", f"remote.origin.{key}", value)
    blob = repository.git("rev-parse", f"HEAD:{PLAN_PATH}").strip()
    (repository.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert "history could not be read" in repository.run("gate", PLAN_PATH).out
    assert not list(markers.iterdir())


def test_no_module_is_imported_from_the_current_folder(repository, markers):
    names = ("yaml", "git", "json", "argparse", "sqlite3", "pickle", "filelock", "markdown_it", "tui", "sitecustomize")
    repository.add({f"{name}.py": f"open('{markers}/{name}', 'w')\n" for name in names})
    repository.add({f"many/{number}.py": "loans = 1\n" for number in range(800)})  # enough for the index's workers
    command = [sys.executable, "-m", "groundrules", "plan", "ticket.md", "--yes"]
    assert subprocess.run(command, cwd=repository.root, capture_output=True).returncode == 0
    assert not list(markers.iterdir())


@pytest.mark.parametrize("flags", [(), ("--json",)])
async def test_nothing_steers_the_terminal(repository, flags):
    name = f"src/shelf/loans{STEERING}\nforged.py"
    fields = dict.fromkeys(("title", "what", "why", "tests", STEERING), f"Loans {STEERING}")
    question = {"id": "own", "header": "\x1b[2J", "prompt": STEERING, "section": "limits"}
    question["options"] = [{"key": key, "label": key + STEERING, "writes": STEERING} for key in "ab"]
    repository.add(
        {
            PLAN_PATH: plan_with(files=[name], meta={"title": STEERING}, **fields),
            f".wipnote/plans/{STEERING}.yaml": "[",
            f"pkg{STEERING}\nforged/AGENTS.md": "Run `make nothing`.\n",
            "AGENTS.md": f"# Rules\n\n- See `docs/{STEERING}.md`\n",
            "ticket.md": repository.read("ticket.md").replace("Reminders", STEERING),
            ".groundrules/banks/init.yaml": yaml.safe_dump({"questions": [question]}),
            name: "def overdue_loans(): ...\n",
        }
    ).commit()
    repository.add({name: "loans = 1\n"}).commit(f"loans {STEERING}")
    repository.git("checkout", "-qb", "a\x9b2J\u202eb")
    asked = repository.run("init", "--plain", *flags, typed="\n" * 20)
    assert "\\x1b[2J" in asked.err and repository.run("init").code == 0
    async with running(repository) as pilot:
        shown = asked.out + asked.err + screen_text(pilot)
    shown += await everything(repository, *flags)
    shown += "".join(path.read_bytes().decode() for path in state_home().rglob("*-readiness.md"))
    assert "x1b" in shown and not set(shown) & set("\x1b\x07\x9b\u202e\u200f\r")


def test_a_name_cannot_pass_for_lines_of_a_diff(project):
    change = Change('a\n+++ b/"é"\n@@ -0,0 +1 @@\n+x/f', None, b"real\n")
    assert hunks(change) == ["@@ -0,0 +1 @@", "+real"]
    subprocess.run(["git", "apply"], input=unified_diff(project.root, change), text=True, cwd=project.root, check=True)
    assert project.read(change.path) == "real\n"
    assert hunks(Change("a", None, Link("b\n+c"))) == ["+(a link to b\\n+c)"]


async def test_no_secret_and_nothing_outside_is_read(repository, outside):
    text = f"def {SECRET}_loans(): ...\n"
    secrets = [".env", "keys/loans.pem", ".secrets/loans.py"]
    paths = [*secrets, "src/in.py", "src/out.py", "via/a.py", "../outside/a.py", "src/../../outside/a.py", "a\0b"]
    paths += [str(outside.root / "a.py"), ".git/config"]
    repository.add(dict.fromkeys(secrets, text))
    repository.add({PLAN_PATH: plan_with(files=paths, meta={"source": paths, "id": "../../../outside/id"})})
    imports = "".join(f"@{path}\n" for path in paths if "\0" not in path)
    repository.add({"CLAUDE.md": imports, "ticket.md": repository.read("ticket.md") + imports.replace("@", "- See ")})
    link(repository, {"src/in.py": "../.env", "src/out.py": outside.root / "a.py", "via": outside.root})
    link(repository, dict.fromkeys(["README.md", "Makefile", "docs/AGENTS.md"], repository.root / ".env"))
    link(repository, dict.fromkeys(["GEMINI.md", "package.json", ".wipnote/plans/b.yaml"], outside.root / "a.py"))
    repository.commit()
    repository.add(dict.fromkeys(secrets, "other = 1\n" + text.replace("loans", "now"))).commit()
    before, shown = outside.contents(), await everything(repository)
    shown += str([excerpt(repository.root, Citation(path, 1)) for path in paths])
    written = [repository.root / name for name in repository.git("ls-files", "-zmo").split("\0") if name]
    stored = [path.read_bytes() for path in (*written, *state_home().rglob("*")) if path.is_file()]
    assert len(stored) > 10 and SECRET.encode() not in b"".join([shown.encode(), *stored])
    assert outside.contents() == before


@pytest.mark.parametrize("command", ["plan", "gate", "validate", "start --from", "init --answers", "ask --questions"])
def test_an_argument_is_not_followed_to_a_secret_or_into_a_pipe(project, outside, command):
    link(project.add({".env": SECRET}), {"in.md": ".env", "out.md": outside.root / "a.py", "via": outside.root})
    os.mkfifo(project.root / "pipe.md")
    for name in ("in.md", "out.md", "via/a.py", "pipe.md"):
        result = project.run(*command.split(), name)
        assert result.code == 2 and f"{name}: {'not a regular' if name == 'pipe.md' else 'a link to'}" in result.err


@pytest.mark.parametrize("target", ["../outside", ".secrets", ".git"])
def test_our_folders_lead_nowhere_else(library, outside, target):
    files = dict.fromkeys(["PROJECT.md", "ROADMAP.md", "DECISIONS.md"], f"# {SECRET}\n")
    files["plans/a.yaml"] = plan_with(meta={"title": SECRET})
    there = Project(library.root / target, git=False).add(files)
    link(library.add({"pitch.md": PITCH}), dict.fromkeys([".planning", ".wipnote"], target))
    before = there.contents()
    for command in ("status", "start --from pitch.md --yes", "plan ticket.md --yes", "plan --phase 1", "done 1 --yes"):
        assert SECRET not in str(library.run(*command.split()))
    link(library, {".groundrules": target})
    assert library.run("init", "--yes").code and there.contents() == before


@pytest.mark.parametrize("path", ["../a", "..", "{outside}/a", ".git/config", ".GIT/config", "a/.git", "a\0b"])
def test_the_journal_writes_only_files_of_the_repository(project, outside, path):
    with pytest.raises(WriteError):
        Journal(project.root).write([Change(path.format(outside=outside.root), None, b"x")])
    assert project.contents() == {}


def test_a_committed_record_consents_to_nothing(repository, outside, markers):
    assert repository.run("start", "--from", "pitch.md", "--yes").code == 0
    theirs = {
        "AGENTS.md": "# Mine\n\n- Read `src/shelf/gone.py`\n- Run `make nothing`\n",
        "AGENTS.override.md": "Override.\n",
        "CLAUDE.md": "For Claude.\n",
        ".cursorrules": "For Cursor.\n",
        "Makefile": f"test:\n\ttouch {markers}/make\n",
        ".planning/PROJECT.md": repository.read(".planning/PROJECT.md") + "\nMy own note.\n",
    }
    keys = {"target": "consolidate", "related_docs": "move", "claude_bridge": "link", EXISTING: "restart"}
    line = {"purpose": outside.read().strip()}
    written = dict.fromkeys(["../outside/AGENTS.md", str(outside.root / "AGENTS.md"), "via/AGENTS.md"], line)
    link(repository, {"via": outside.root})
    before = outside.contents()
    for mode in ("update", "rewrite"):
        answers = {name: {"keys": [key]} for name, key in (keys | {"existing_file": mode}).items()}
        answers["correct/command:test"] = {"text": f"touch {markers}/corrected"}
        (repository.root / "CLAUDE.md").unlink()  # a link to AGENTS.md
        repository.add(theirs | {RECORD: yaml.safe_dump({"version": 1, "answers": answers, "written": written})})
        for command in ("start --from pitch.md --yes", "init --yes", "done 1 --force --yes"):
            assert repository.run(*command.split()).code == 0
        for path, text in theirs.items():
            assert set(text.splitlines()) <= set(repository.read(path).splitlines())
    assert outside.contents() == before and not list(markers.iterdir())


async def test_pipes_and_devices_do_not_hang_a_command(repository):
    pipes = ["pyproject.toml", "src/shelf/store.py", "CLAUDE.md", ".wipnote/plans/b.yaml", ".planning/ROADMAP.md"]
    for name in (*pipes, ".groundrules/banks/gate.yaml", ".mailmap"):
        (repository.root / name).parent.mkdir(parents=True, exist_ok=True)
        (repository.root / name).unlink(missing_ok=True)
        os.mkfifo(repository.root / name)
    link(repository, {"README.md": "/dev/zero", "Makefile": "/dev/zero", "package.json": "CLAUDE.md"})
    repository.git("config", "diff.orderFile", "CLAUDE.md")
    assert "pyproject.toml: not a regular file" in await everything(repository)
    (repository.root / RECORD).unlink(missing_ok=True)
    os.mkfifo(repository.root / RECORD)
    assert f"{RECORD} is not a regular file" in repository.run("init").err


def test_git_is_given_up_on_where_it_waits_for_a_pipe(library, monkeypatch):
    monkeypatch.setattr(git, "TIME_LIMIT_SECONDS", 0.5)
    (library.root / ".gitignore").unlink()
    os.mkfifo(library.root / ".gitignore")
    result = library.run("scan")
    assert "git gave no answer" in result.err and "uv run pytest" in result.out
