"""Cards in line mode."""

import io

import pytest

from groundrules.plain.question import put
from sample_cards import ROWS, question, read

LATE, REMIND, DOCS = "Find late loans", "Add a `remind` command", "Describe reminders and list the flags"


@pytest.fixture
def typed(monkeypatch):
    def run(*lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join([*lines, "\n"]).encode())))
        return put(question(), None, lambda answer: None).items

    return run


def test_an_empty_line_takes_the_cards_as_they_are_shown(typed, capsys):
    assert typed() == ROWS
    shown = capsys.readouterr().err
    assert "  1. Store the loans\n     finished\n" in shown
    assert "standard; effort M; risk Low; after 2\n" in shown
    assert "3.2 file: src/shelf/remind.py (new) ✎\n" in shown and "\n✎ drafted\n" in shown
    assert "no steps, files, criteria or tests" in shown


def test_every_field_can_be_filled(typed):
    lines = ["step 4 Write it", "file 4", "1", "file 4 stor", "1", "file 4 docs/new.md", "1", "file 4 src/shelf/cli.py"]
    lines += ["criterion 4 It is read", "tests 4 Read it", "after 4 2", "after 4 3", "after 4 2", "effort 4 l"]
    rows = typed(*lines, "risk 4 high", "risk 3 auto", "class 4 complex", "edit 4 Docs", "move 2.5 4", "down 4.6")
    assert read(rows)["Docs"] == {
        "step": ["Write it"],
        "file": ["README.md", "src/shelf/store.py", "docs/new.md", "src/shelf/cli.py"],
        "criterion": ["It is read", "A loan due today is not"],
        "tests": ["Read it"],
        "after": [REMIND],
        "effort": ["L"],
        "risk": ["High"],
    }
    assert "risk" not in read(rows)[REMIND] and [row.tag for row in rows if row.key == "docs"] == ["complex"]


def test_cards_are_added_moved_split_merged_and_deleted(typed):
    rows = typed("add Log it", "up 5", "split 2.2", "merge 5", "delete 2", "show", "undo", "delete 5")
    assert list(read(rows)) == ["Store the loans", LATE, "Sort them by borrower", f"{REMIND}; Log it"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("after 2 3", "neither could start"),
        ("delete 2.9", "There is no slice or row 2.9"),
        ("effort 2 XL", "S, M, L or auto"),
        ("step 1 More", "finished"),
        ("delte 2", "not one of the edits"),
        ("delete 2 3", "not one of the edits"),
        ("move 2.1", "Give a slice's number"),
    ],
)
def test_a_line_that_is_refused_says_why_and_changes_nothing(typed, capsys, line, said):
    assert typed(line) == ROWS
    assert said in capsys.readouterr().err
