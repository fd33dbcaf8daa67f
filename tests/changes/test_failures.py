"""A write, an undo and a recovery each fail at every one of their steps. Steps are counted, never listed."""

import errno
import gc
import itertools
import os
import shutil
import stat
import sys

import filelock  # noqa: F401  (once here, and not in every child)
import pytest

from groundrules.changes.disk import WriteError
from groundrules.changes.journal import Journal
from groundrules.model.proposal import Change, Link
from groundrules.system.git import FILE_MODE, LINK_MODE, index_mode
from groundrules.system.state import StateDirectory
from support import EXPORT_PLAN, PLAN_PATH

CHANGES = [
    Change("new/er/made.md", None, b"made"),
    Change("updated.md", b"old text", b"new text"),
    Change("twin.md", b"has two names", b"keeps both of them"),
    Change("removed.sh", b"#!/bin/sh\n", None),
    Change("linked.md", b"becomes a link", Link("updated.md")),
    Change("new/run", None, b"#!/bin/sh\n", executable=True),
]
TAKES_SPACE = ("open", "fsync", "os.mkdir", "os.symlink")
ALTERS = (*TAKES_SPACE, "os.rename", "os.remove", "os.rmdir", "os.link", "os.chmod", "os.chown")
FINISHED, UNTOUCHED, REFUSED, PUT_OFF, KILLED, CRASHED = range(10, 16)
FAULTS = ("kill", "full disk", "read-only", "one error")


def is_idle(event, path, *rest):
    """A call that would change nothing."""
    if event == "open":
        return not rest[1] & (os.O_WRONLY | os.O_RDWR)
    return (event == "os.mkdir" and os.path.isdir(path)) or (event == "os.remove" and not os.path.lexists(path))


def fail_at(step, fault, action):
    """Runs `action` in a child, whose calls to the file system fail from the `step`th on. Gives how it ended."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    calls, ending = [], CRASHED

    def watch(event, arguments):
        if event not in (TAKES_SPACE if fault == "full disk" else ALTERS) or is_idle(event, *arguments):
            return
        calls.append(event)
        if len(calls) <= step or (fault == "one error" and len(calls) > step + 1):
            return
        if event == "fsync":  # only some of the bytes arrived
            os.ftruncate(arguments[0], os.fstat(arguments[0]).st_size // 2)
        if fault == "kill":
            os._exit(KILLED)
        number = {"full disk": errno.ENOSPC, "read-only": errno.EACCES}.get(fault, errno.EIO)
        raise OSError(number, os.strerror(number))

    try:
        gc.disable()  # a collection would copy all of the parent's memory
        os.fsync = lambda descriptor: sys.audit("fsync", descriptor)
        sys.addaudithook(watch)
        action()
        ending = FINISHED if len(calls) > step else UNTOUCHED
    except WriteError as error:
        ending = REFUSED if "Nothing was changed" in str(error) else PUT_OFF
    finally:
        os._exit(ending)


class Scene:
    def __init__(self, root):
        self.root, self.journal, self.state = root, Journal(root), StateDirectory.of(root).path
        self.old = self.reset().look()
        self.new = self.write().look()

    def reset(self):
        for folder in (self.root, self.state):
            shutil.rmtree(folder, ignore_errors=True)
        self.root.mkdir()
        for change in CHANGES:
            if change.before:
                (self.root / change.path).write_bytes(change.before)
                (self.root / change.path).chmod(0o750 if change.after is None else 0o640)
        os.link(self.root / "twin.md", self.root / "twin-too.md")
        return self

    def write(self):
        self.journal.write(CHANGES)
        return self

    def undo(self):
        self.journal.undo(self.journal.undoable())
        return self

    def look(self):
        """Scratch files and empty folders count too."""
        return {
            path: os.readlink(path) if path.is_symlink() else (path.stat().st_mode, path.is_dir() or path.read_bytes())
            for path in self.root.rglob("*")
        }

    def settles(self, ending, start, goal):
        """What was said is true at once; after the next start the files are whole, and can be written and undone."""
        assert ending != CRASHED
        if ending in (FINISHED, UNTOUCHED, REFUSED):
            assert self.look() == (start if ending == REFUSED else goal)
        self.journal.recover()
        assert self.look() in {KILLED: (start, goal), REFUSED: (start,), PUT_OFF: (start,)}.get(ending, (goal,))
        assert {path.name for path in self.state.glob("*")} <= {"lock", "undo"}
        if self.look() == self.old:
            with pytest.raises(WriteError, match="nothing to undo"):
                self.journal.undoable()
            assert self.write().look() == self.new
        assert self.undo().look() == self.old


@pytest.fixture
def scene(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    return Scene(tmp_path.resolve() / "files")


def endings(prepare, fault, action):
    for step in itertools.count():
        prepare()
        yield (ending := fail_at(step, fault, action))
        if ending == UNTOUCHED:
            assert step > 5
            return


@pytest.mark.parametrize("fault", FAULTS)
def test_a_write_that_fails_at_any_step(scene, fault):
    for ending in endings(scene.reset, fault, scene.write):
        scene.settles(ending, scene.old, scene.new)


@pytest.mark.parametrize("fault", FAULTS)
def test_an_undo_that_fails_at_any_step(scene, fault):
    for ending in endings(lambda: scene.reset().write(), fault, scene.undo):
        scene.settles(ending, scene.new, scene.old)


def cut_off(root, action):
    """Leaves what a kill does just before the step that completes `action`."""

    def die(*arguments):
        os._exit(KILLED)

    def doomed():
        Journal._keep_for_undo = StateDirectory.remove = die
        action()

    assert fail_at(sys.maxsize, "kill", doomed) == KILLED
    assert (StateDirectory.of(root).path / "journal.json").exists()


@pytest.mark.parametrize(("of", "fault"), [*(("write", fault) for fault in FAULTS[:3]), ("undo", "kill")])
def test_a_recovery_that_fails_at_any_step(scene, fault, of):
    def prepare():
        cut_off(scene.root, scene.reset().write if of == "write" else scene.reset().write().undo)

    whole = scene.old if of == "write" else scene.new
    for ending in endings(prepare, fault, scene.journal.recover):
        scene.settles(ending, whole, whole)


def test_the_mode_in_the_index_is_put_back_by_a_second_recovery(project):
    project.add({"CLAUDE.md": "AGENTS.md"}).commit()
    blob = project.git("rev-parse", ":CLAUDE.md").strip()
    project.git("update-index", "--cacheinfo", f"{LINK_MODE},{blob},CLAUDE.md")
    journal, change = Journal(project.root), Change("CLAUDE.md", b"AGENTS.md", b"@", git_modes=(LINK_MODE, FILE_MODE))
    index_mode(project.root, "CLAUDE.md")
    cut_off(project.root, lambda: journal.write([change]))
    project.add({"CLAUDE.md": "AGENTS.md"})  # as far as the first recovery came
    assert index_mode(project.root, "CLAUDE.md") == FILE_MODE
    journal.recover()
    assert index_mode(project.root, "CLAUDE.md") == LINK_MODE


@pytest.mark.parametrize(
    "command",
    [
        *("init", "init --dry-run", "start", "plan ticket.md", "gate ticket.md", "status", "next", "done 1", "scan"),
        *("check", f"validate {PLAN_PATH}", "undo", "questions init"),
    ],
)
def test_any_command_puts_back_a_write_that_was_cut_off(project, command):
    before = project.add({PLAN_PATH: EXPORT_PLAN, "ticket.md": "# Lend a book\n"}).contents()
    changes = [Change("docs/a.md", None, b"a"), Change("ticket.md", b"# Lend a book\n", None)]
    cut_off(project.root, lambda: Journal(project.root).write(changes))
    assert "cut off; put back docs/a.md, ticket.md" in project.run(*command.split()).err
    assert project.contents() == before


def test_an_edit_made_since_the_cut_stays_and_so_does_the_journal(project):
    changes = [Change("a.md", b"moves", b""), Change("b.md", None, b"moves"), Change("c/d.md", None, b"d")]
    project.add({"a.md": "moves"})
    cut_off(project.root, lambda: Journal(project.root).write(changes))
    (project.add({"a.md": "mine"}).root / "c/d.md").unlink()
    (project.root / "c/d.md").mkdir()
    told = project.run("status").err
    [kept] = StateDirectory.of(project.root).path.glob("journal.json.kept-*")
    assert "a.md, c/d.md" in told and kept.name in told and project.read("a.md") == "mine"
    assert project.run("status").err == ""


def test_a_name_of_the_greatest_length_can_be_written(project):
    Journal(project.root).write([Change("n" * 255, None, b"text")])
    assert stat.S_ISREG((project.root / ("n" * 255)).stat().st_mode)
