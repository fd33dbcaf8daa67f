import os
import stat

import pytest

from groundrules.drafting import clean_files, selection
from groundrules.drafting.copy import NOTE, Copy
from groundrules.drafting.reply import NoDraft
from groundrules.evidence.instructions import hosts
from support import Project

TOKEN = "ghp_" + "a1B2c3D4e5" * 4
KEY = "-----BEGIN RSA PRIVATE KEY-----\r\nMIIEowIBAAKCAQEA7bq98F3a\r\nQk3Zx81LmNo0pQ==\r\n-----END RSA PRIVATE KEY-----\r\n"


@pytest.fixture
def copy_of(temporary):
    made = []

    def make(project, *wanted):
        made.append(Copy(selection.select(project.root, wanted)))
        made[-1].fill(lambda: None)
        return made[-1]

    yield make
    for copy in made:
        copy.drop()
        copy.wait()
    assert not os.listdir(temporary)


def held(copy):
    return {
        str(path.relative_to(copy.folder)): path.read_bytes() for path in copy.folder.rglob("*") if not path.is_dir()
    }


def test_it_holds_the_current_text_of_tracked_regular_files(project, copy_of, tmp_path):
    names = ("src/app.py", "gone.py", "ignored.log", ".env", "deploy/key.pem", "moved/a.py", "pipe", "odd\n\udcff.py")
    project.add(dict.fromkeys(names, "old\n") | {"logo.png": b"\x89PNG\0", "huge.txt": "a\n" * 500_001, "empty": ""})
    (project.root / "link.py").symlink_to("src/app.py")
    project.commit().add({"src/app.py": "new\n", "untracked.py": "a", ".git/info/exclude": "*.log\n"})
    (project.root / "gone.py").unlink()
    (project.root / "pipe").unlink()
    os.mkfifo(project.root / "pipe")
    (project.root / "moved").rename(tmp_path / "outside")
    (project.root / "moved").symlink_to(tmp_path / "outside")
    assert held(copy_of(project)) == {"src/app.py": b"new\n", "odd\n\udcff.py": b"old\n", "empty": b""}


def test_secrets_are_masked_and_every_line_stays(project, copy_of):
    files = {
        "a.py": f"a = '{TOKEN}'\n{KEY}b",
        "latin.txt": b"caf\xe9 " + TOKEN.encode(),
        "wide.txt": f"é\n{TOKEN}".encode("utf-16"),
    }
    assert held(copy_of(project.add(files).commit())) == {
        "a.py": b"a = '(masked)'\n-----BEGIN RSA PRIVATE KEY-----\r\n(masked)\r\n(masked)\r\n-----END RSA PRIVATE KEY-----\r\nb",
        "latin.txt": b"caf\xe9 (masked)",
        "wide.txt": "é\n(masked)".encode(),
    }


@pytest.fixture
def many_cores(monkeypatch):
    monkeypatch.setattr("groundrules.drafting.copy.BYTES_PER_CORE", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 3)


def test_several_cores_make_the_same_copy(project, copy_of, many_cores, monkeypatch):
    names = [*(f"{n % 2}/{n}.py" for n in range(7)), "odd\n\udcff.py", "re.py"]
    monkeypatch.chdir(project.add(dict.fromkeys(names, f"raise {TOKEN}")).commit().root)
    assert held(copy_of(project)) == dict.fromkeys(names, b"raise (masked)")


def test_a_share_that_fails_is_not_passed_over(project, copy_of, many_cores, install, monkeypatch):
    monkeypatch.setattr("sys.executable", str(install("python", "sys.exit('No space left on device')")))
    with pytest.raises(NoDraft, match=r"^could not be given a copy \(No space left on device\)$"):
        copy_of(project.add({"a.py": "abc"}).commit())


def test_it_is_private_and_its_files_are_read_only_and_its_own(project, copy_of):
    copy = copy_of(project.add({"run.sh": "#!/bin/sh\n"}).commit())
    status = (copy.folder / "run.sh").stat()
    assert (stat.S_IMODE(status.st_mode), status.st_nlink) == (0o400, 1)
    assert stat.S_IMODE(copy.beside.stat().st_mode) == 0o700


def test_it_is_never_made_inside_the_repository(project, copy_of, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(project.root))
    assert not copy_of(project).folder.is_relative_to(project.root)


def test_no_agent_configuration_is_copied_at_any_depth(project, copy_of):
    names = [
        ".claude/settings.json",
        ".codex/config.toml",
        ".gemini/settings.json",
        ".mcp.json",
        ".pi/extensions/a.ts",
        ".agents/skills/a/SKILL.md",
        ".cursor/mcp.json",
        ".github/hooks/a.json",
        ".github/agents/a.md",
        ".github/copilot/settings.json",
        ".github/prompts/a.md",
        ".github/mcp.json",
        ".vscode/mcp.json",
        ".opencode/plugin/a.js",
        "opencode.jsonc",
        ".aider.conf.yml",
        "AGENTS.md",
        "CLAUDE.local.md",
        "x/.Claude/a",
        "x/Gemini.md",
    ]
    kept = [".github/workflows/ci.yml", "src/agents/claude.py", "docs/agents.md.j2", ".pipeline/a", ".gitignore"]
    project.add(
        {f"{folder}{name}": "a" for name in [*names, *kept[:4]] for folder in ("", "web/app/")} | {".gitignore": ""}
    )
    assert {name.removeprefix("web/app/") for name in held(copy_of(project.commit()))} == set(kept)


def test_all_that_a_known_host_loads_counts_as_configuration():
    paths = [pattern.replace("*", "a") for host in hosts.HOSTS for pattern in host.patterns if pattern != hosts.CONTEXT]
    paths += [f"{folder}/skills/a/SKILL.md" for host in hosts.HOSTS for folder in host.skills.split()]
    paths += [*hosts.SETTINGS, *(sign for signs in hosts.SIGNS.values() for sign in signs)]
    paths += ["../a", "a/../../b", "/etc/a", "a/.git/config"]
    assert [path for path in paths if not selection.is_configuration(path)] == []


def test_outside_git_it_is_empty(tmp_path, copy_of):
    assert held(copy_of(Project(tmp_path / "plain", git=False).add({"a.py": "a"}))) == {}


@pytest.fixture
def packages(project):
    names = ("package.json", "src/a.ts", "src/b.ts", "test/a.ts")
    return project.add(
        {f"packages/{p}/{name}": "12345" for p in "abcd" for name in names} | {"README.md": "12345"}
    ).commit()


@pytest.mark.parametrize(("limit", "size"), [("MAX_FILES", 12), ("MAX_BYTES", 60)])
def test_of_a_large_repository_it_holds_the_packages_that_matter(packages, copy_of, monkeypatch, limit, size):
    monkeypatch.setattr(selection, limit, size)
    files = held(copy_of(packages, "packages/d/src/a.ts", "packages/b/src/new.ts"))
    assert {name.split("/")[1] for name in files if "/" in name} == {"b", "d"}
    assert len(files) == 10 and "README.md" in files
    assert b"8 files of 17 were left out" in files[NOTE] and b"- packages/a/: 4 files\n" in files[NOTE]


def test_the_best_package_comes_first_and_each_file_keeps_its_neighbours(packages, copy_of, monkeypatch):
    monkeypatch.setattr(selection, "MAX_FILES", 7)
    files = held(copy_of(packages, "packages/d/src/a.ts", "packages/b/src/b.ts", "../outside"))
    assert sorted(name.removeprefix("packages/") for name in files if "/" in name) == [
        *("b/src/a.ts", "b/src/b.ts"),
        *("d/package.json", "d/src/a.ts", "d/src/b.ts", "d/test/a.ts"),
    ]


def test_without_likely_files_it_holds_those_nearest_the_root(packages, copy_of, monkeypatch):
    monkeypatch.setattr(selection, "MAX_FILES", 5)
    assert set(held(copy_of(packages))) == {NOTE, "README.md", *(f"packages/{p}/package.json" for p in "abcd")}


def test_pictures_do_not_make_a_repository_large(packages, copy_of, monkeypatch):
    monkeypatch.setattr(selection, "MAX_BYTES", 100)
    assert len(held(copy_of(packages.add({"a.png": b"\x89PNG" + bytes(200)}).commit(), "packages/a/src/a.ts"))) == 17


@pytest.mark.parametrize("bytes_per_core", [1, 10**9])
def test_a_file_is_masked_again_unless_these_very_bytes_were_clean(project, copy_of, monkeypatch, bytes_per_core):
    monkeypatch.setattr("groundrules.drafting.copy.BYTES_PER_CORE", bytes_per_core)
    copy_of(project.add({"a.py": "a = 1\n", "b.py": "b = 2\n", "c.py": f"c = '{TOKEN}'\n"}).commit())
    assert clean_files.load(project.root) == {clean_files.digest(b"a = 1\n"), clean_files.digest(b"b = 2\n")}
    again = held(copy_of(project.add({"b.py": f"b = '{TOKEN}'\n"})))
    assert again == {"a.py": b"a = 1\n", "b.py": b"b = '(masked)'\n", "c.py": b"c = '(masked)'\n"}
