"""Writes are all or nothing, keep what belongs to a file, and can be taken back."""

import errno
import os
import stat
import subprocess
import sys

import pytest

from groundrules.changes import disk
from groundrules.changes.disk import StaleError, WriteError
from groundrules.changes.journal import Journal
from groundrules.model.proposal import Change
from support import RECORD

TWO_FILES = [Change("a.md", b"old", b"new"), Change("deep/er/b.md", None, b"b")]


def test_undo_brings_back_the_exact_bytes(shelf):
    before = shelf.add({"AGENTS.md": b"\xef\xbb\xbf# Notes \r\n\r\nMine."}).contents()
    shelf.init()
    assert shelf.run("undo", "--yes").code == 0
    assert shelf.contents() == before


def test_undo_goes_back_one_write_at_a_time(shelf):
    first = shelf.init()
    shelf.init({"rules": "More."})
    shelf.run("undo", "--yes")
    assert shelf.read() == first
    shelf.run("undo", "--yes")
    result = shelf.run("undo", "--yes")
    assert result.code == 1 and "nothing to undo" in result.err


def test_undo_without_confirmation_only_shows_the_diff(shelf):
    text = shelf.init()
    result = shelf.run("undo")
    assert "-# shelf" in result.out and "--yes" in result.err and shelf.read() == text


def test_undo_stops_where_the_user_has_edited_since(shelf):
    before = shelf.add({"AGENTS.md": shelf.init() + "- Mine.\n"}).contents()
    result = shelf.run("undo", "--yes", "--json")
    assert result.code == 1 and "AGENTS.md was edited" in result.err and result.json["ok"] is False
    assert shelf.contents() == before


def test_the_mode_is_kept(shelf):
    shelf.add({"AGENTS.md": "Mine.\n"})
    (shelf.root / "AGENTS.md").chmod(0o640)
    shelf.init()
    assert stat.S_IMODE((shelf.root / "AGENTS.md").stat().st_mode) == 0o640


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_stays_a_link(shelf, link, monkeypatch):
    shelf.add({"docs/rules.md": "Mine.\n"})
    monkeypatch.chdir(shelf.root)
    link("docs/rules.md", "AGENTS.md")
    assert "uv run pytest" in shelf.init()
    assert os.path.samefile("docs/rules.md", "AGENTS.md")
    shelf.run("undo", "--yes")
    assert os.path.samefile("docs/rules.md", "AGENTS.md") and shelf.read() == "Mine.\n"


def test_the_record_is_never_reached_through_a_link(shelf, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    os.symlink(tmp_path / "elsewhere", shelf.root / RECORD.partition("/")[0])
    assert shelf.run("init", "--yes").code != 0
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_file_changed_since_the_diff_is_not_overwritten(project):
    before = project.add({"a.md": "edited meanwhile"}).contents()
    with pytest.raises(StaleError, match=r"a\.md changed"):
        Journal(project.root).write(TWO_FILES[::-1])
    assert project.contents() == before


def test_a_failure_halfway_leaves_everything_as_it_was(project, monkeypatch):
    before = project.add({"a.md": "old"}).contents()
    write = disk.write_atomically

    def full_disk(path, data, mode):
        if path.name == "b.md":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data, mode)

    monkeypatch.setattr(disk, "write_atomically", full_disk)
    with pytest.raises(WriteError, match=r"deep/er/b\.md: No space left"):
        Journal(project.root).write(TWO_FILES)
    assert project.contents() == before


def test_a_write_that_was_killed_is_rolled_back_at_the_next_start(shelf):
    before = shelf.add({"AGENTS.md": "Mine.\n"}).contents()
    dies_at_the_record = (
        "import os, pathlib, sys; from groundrules.cli.main import main; replace = pathlib.Path.replace\n"
        "pathlib.Path.replace = lambda a, b: os._exit(9) if b.name == 'record.yaml' else replace(a, b)\n"
        "main(['init', '--yes', '--no-input'])"
    )
    assert subprocess.run([sys.executable, "-c", dies_at_the_record], cwd=shelf.root).returncode == 9
    assert shelf.contents() != before
    assert "cut off; put back AGENTS.md" in shelf.run("undo", "--yes").err
    assert shelf.contents() == before


def test_the_state_directory_is_private(shelf, tmp_path):
    shelf.init()
    assert stat.S_IMODE((tmp_path / "state" / "groundrules").stat().st_mode) == 0o700
