"""The user's git settings and the repository's hash change no answer, and reading changes nothing in .git."""

import os
import re
import shutil
import subprocess
import time

import pytest

from groundrules.system import git, git_changes, git_history
from groundrules.system.state import state_home
from support import EXPORT_PLAN, LIBRARY, PLAN_PATH, SHELF, TICKET, Project

STORE, CLI, LOANS = "src/shelf/store.py", "src/shelf/cli.py", "src/shelf/loans.py"
PLAN = EXPORT_PLAN.replace(f"[{STORE}]", f"[{STORE}, module]").replace(f"[{CLI}]", f"[{CLI}, {LOANS}]")
COMMANDS = [
    *("scan", "scan --about lending", "check", "plan ticket.md --assume --dry-run", "status", f"gate {PLAN_PATH}"),
    *("next --assume --slice 1", "next --assume --slice 2", "done 1 --dry-run", "done 3 --dry-run"),
]
SETTINGS = """
    log.follow=true log.showRoot=false log.decorate=full log.abbrevCommit=true log.date=relative log.mailmap=true
    log.showSignature=true format.pretty=oneline notes.displayRef=refs/notes/* i18n.logOutputEncoding=UTF-16
    diff.autoRefreshIndex=false diff.renames=false diff.renameLimit=1 diff.relative=true diff.noprefix=true
    diff.mnemonicPrefix=true diff.context=0 diff.interHunkContext=9 diff.suppressBlankEmpty=true
    diff.algorithm=patience diff.ignoreSubmodules=all diff.submodule=log diff.external=false diff.orderFile=absent
    color.ui=always color.diff=always color.grep=always color.branch=always column.ui=always
    grep.patternType=perl grep.lineNumber=true grep.column=true grep.fullName=true
    submodule.recurse=true submodule.module.ignore=all status.showUntrackedFiles=no
    core.quotePath=false core.abbrev=20 core.bigFileThreshold=1 core.splitIndex=true core.safecrlf=true
    trace2.normalTarget=/dev/stdout
"""
VARIABLES = """
    GIT_LITERAL_PATHSPECS=1 GIT_GLOB_PATHSPECS=1 GIT_NOGLOB_PATHSPECS=1 GIT_ICASE_PATHSPECS=1 GIT_DIFF_OPTS=-u0
    GIT_EXTERNAL_DIFF=false GIT_TRACE=/dev/stdout GIT_TRACE2=/dev/stdout GIT_CONFIG=absent GIT_ATTR_SOURCE=absent
    GIT_NAMESPACE=other GIT_INDEX_FILE=absent GIT_NOTES_DISPLAY_REF=refs/notes/* GIT_PAGER=false LANGUAGE=de
"""


def history(root, object_format="sha1"):
    """A plan, and after it renames, an edit, a submodule's step and work that is not committed."""
    project, module = Project(root, git=False), Project(root / "module", git=False)
    for each in (project, module):
        each.git("init", "-q", "-b", "main", f"--object-format={object_format}")
    module.commit()
    notes = {f"docs/{name}.md": f"{name} line\n" * 20 for name in ("one", "two")}
    project.add(SHELF | LIBRARY | notes | {"ticket.md": TICKET, "logo.bin": b"\0"})
    project.add({".gitmodules": '[submodule "module"]\npath = module\nurl = ./module\n'}).commit("feat: lending, café")
    project.as_shelf().add({PLAN_PATH: PLAN, "AGENTS.md": "# Rules\n\n- Read `docs/one.md` first.\n"}).commit("Plan")
    project.git("notes", "add", "-m", "Signed-off-by: a note")
    for name, text in notes.items():
        (root / name).unlink()
        project.add({name.replace(".md", "-moved.md"): f"{text}more\n"})
    project.git("mv", CLI, "src/shelf/app.py")
    module.commit()
    project.add({STORE: "import sqlite3\n\n\ndef read_books():\n    return []\n"}).commit("refactor: déplacé")
    (root / LOANS).rename(root / "src/shelf/lending.py")
    for name in ("README.md", "logo.bin"):
        os.utime(root / name, (1e9, 1e9))  # touched, but the same
    return project


def answers(project):
    """All that the commands print, with each commit's id replaced by its place in the history."""
    ids = [commit[:7] for commit in git.run(project.root, "rev-list", "HEAD").split()]
    shutil.rmtree(state_home(), ignore_errors=True)
    found = {}
    for command in COMMANDS:
        result = project.run(*command.split())
        text = f"{result.code}\n{result.out}{result.err}".replace(str(project.root), "ROOT")
        text = re.sub(r"\S*-readiness.md", "REPORT", text)
        found[command] = re.sub("|".join(ids), lambda match: f"#{ids.index(match[0])}", text)
    return found


def inside_git(project):
    return {path: path.read_bytes() for path in (project.root / ".git").rglob("*") if path.is_file()}


@pytest.fixture
def drifted(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - 100} +0000")
    return history(tmp_path.resolve() / "shelf")


def test_the_plain_answers_rest_on_the_history(drifted):
    plain = answers(drifted)
    assert "docs/one-moved.md" in plain["check"]
    assert "src/shelf/app.py" in plain["status"] and "src/shelf/lending.py" in plain["next --assume --slice 2"]
    assert "load_books" in plain[f"gate {PLAN_PATH}"]
    assert plain["done 1 --dry-run"].startswith("0") and "module" in plain["done 1 --dry-run"]
    assert plain["done 3 --dry-run"].startswith("1")


@pytest.mark.parametrize("source", ["--local", "--global", "variables"])
def test_settings_change_no_answer_and_git_is_only_read(drifted, tmp_path, monkeypatch, source):
    before = inside_git(drifted)
    plain = answers(drifted)
    assert inside_git(drifted) == before
    (tmp_path / "attributes").write_text("*.py -diff\n*.yaml -diff\n")
    file = tmp_path / "config" if source == "--global" else drifted.root / ".git/config"
    for setting in [] if source == "variables" else [*SETTINGS.split(), f"core.attributesFile={tmp_path}/attributes"]:
        drifted.git("config", "--file", file, *setting.split("="))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    for variable in VARIABLES.split() if source == "variables" else []:
        monkeypatch.setenv(*variable.split("="))
    before = inside_git(drifted)
    assert answers(drifted) == plain
    assert inside_git(drifted) == before


def test_a_sha256_repository_gives_the_same_answers(drifted, tmp_path):
    assert answers(history(tmp_path.resolve() / "other/shelf", "sha256")) == answers(drifted)


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_a_blob_id_is_the_one_that_git_gives(tmp_path, object_format):
    project = Project(tmp_path / "shelf", git=False).add({"a": "text\n"})
    assert git.object_format(project.root) == "sha1"
    project.git("init", f"--object-format={object_format}")
    assert git_history.blob_id(b"text\n", git.object_format(project.root)) == project.git("hash-object", "a").strip()


def test_an_edit_is_seen_where_git_is_told_not_to_look(library):
    library.git("config", "core.ignoreStat", "true")
    library.add({STORE: "one\n"}).commit().add({STORE: "another\n"})
    assert git_changes.changed_since(library.root, "HEAD") == {STORE}


def test_changes_are_found_during_a_merge_conflict(library):
    library.commit().git("branch", "other")
    library.add({STORE: "one\n"}).commit().git("checkout", "other")
    with pytest.raises(subprocess.CalledProcessError):
        library.add({STORE: "two\n"}).commit().git("merge", "main")
    (library.root / CLI).unlink()
    assert git_changes.changed_since(library.root, "HEAD") == {STORE, CLI}


def test_settings_that_describe_the_files_still_count(library, tmp_path, monkeypatch):
    (tmp_path / "ignored").write_text("*.log\n")
    (tmp_path / "config").write_text(f"[core]\nexcludesFile = {tmp_path}/ignored\nautocrlf = true\nsymlinks = false\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    library.add({"dos.txt": "one\r\n"}).commit().add({"run.log": ""})
    os.utime(library.root / "dos.txt", (1e9, 1e9))
    assert git_changes.changed_since(library.root, "HEAD") == set()
    assert not git.links_work(library.root)


def test_the_users_own_programs_keep_their_git_variables(library, monkeypatch):
    monkeypatch.setenv("GIT_SSH_COMMAND", "ssh -v")
    library.scan()
    assert os.environ["GIT_SSH_COMMAND"] == "ssh -v"
