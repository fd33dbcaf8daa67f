"""A fault of the machine is told in our words, and never passes for a verdict."""

import pytest

from groundrules.cli.main import main
from groundrules.system.state import StateDirectory
from support import RECORD


@pytest.fixture
def no_state(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))


@pytest.mark.parametrize(
    "command", ["gate ticket.md", "gate --each ticket.md", "plan ticket.md --dry-run", "scan --about loans"]
)
def test_without_a_state_folder_the_verdict_stands(library, no_state, command):
    assert library.run(*command.split()).code == 0


def test_without_a_state_folder_a_blocked_request_is_still_blocked(library, no_state):
    result = library.run("gate", "--brief", "Make it better", "--json")
    assert (result.code, result.json["result"]["report_path"]) == (1, "") and "cannot write the report" in result.err


@pytest.mark.parametrize("command", ["init --yes", "plan ticket.md --yes"])
def test_without_a_state_folder_nothing_is_written(library, no_state, command):
    before = library.contents()
    result = library.run(*command.split())
    assert (result.code, library.contents()) == (2, before) and "Not a directory" in result.err


def test_a_deleted_working_folder_is_named(shelf, tmp_path, monkeypatch, capsys):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert main(["scan"]) == 2 and "current folder no longer exists" in capsys.readouterr().err
    assert shelf.run("init", "--yes").code == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 1, "answ', "it is cut short, or is not JSON"),
        (b"\xff\xfe\xfd", "it is cut short, or is not JSON"),
        (b'{"version": "1"}', "a part of it is missing, or has the wrong shape"),
        (b"[]", "a part of it is missing, or has the wrong shape"),
    ],
)
def test_a_damaged_state_file_is_described_in_our_words(shelf, content, cause):
    StateDirectory.of(shelf.root).save_bytes("init.json", content)
    assert f"init.json is damaged: {cause}; kept as" in shelf.run("init").err


@pytest.mark.parametrize("items", ["[{colour: red}]", "[a]", "a"])
def test_a_damaged_record_is_described_in_our_words(shelf, items):
    result = shelf.add({RECORD: f"version: 1\nanswers:\n  rules: {{items: {items}}}\n"}).run("init")
    assert f"{RECORD}:3: rules: items is a list of rows, each with a key and a text" in result.err
