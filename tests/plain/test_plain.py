"""Line mode."""

import io

import pytest
import yaml

from groundrules.interview import lists
from groundrules.model.interview import Answer, Question
from groundrules.plain.question import put
from support import CLASHING, EXPORT_PLAN, PLAN_PATH, PRD, RECORD

ENTER_THROUGH = "\n" * 4


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def test_numbers_other_and_going_back(shelf):
    lines = typed("1,o", "Plain words", "b", "2 o", "Short names", "", '"""', "One rule", "2", '"""', "2")
    result = shelf.run("init", "--plain", "--yes", typed=lines)
    assert result.code == 0 and "[Correct and safe; Plain words]" in result.err
    assert all(f"- {line}\n" in shelf.read() for line in ("Short names", "One rule", "2"))
    assert "Plain words" not in shelf.read() and "\x1b" not in result.out + result.err


def test_empty_lines_alone_write_nothing_and_keep_the_answers(shelf):
    before = shelf.contents()
    result = shelf.run("init", "--plain", typed="\n" * 50)
    assert result.code == 0 and "+- Test: `uv run pytest`" in result.err and "Nothing was written" in result.out
    assert shelf.contents() == before and not shelf.questions()


def test_each_file_is_confirmed_on_its_own(shelf):
    result = shelf.run("init", "--plain", "--json", typed=ENTER_THROUGH + typed("y", "n", "yes"))
    assert [file["path"] for file in result.json["result"]["files"]] == ["AGENTS.md", RECORD]
    assert not (shelf.root / "CLAUDE.md").is_symlink()


def test_input_that_ends_early_writes_nothing_and_resumes(shelf):
    result = shelf.run("init", "--plain", typed=typed("", "", "Never log a loan"))
    assert result.code == 130 and "--no-input" in result.err and not (shelf.root / "AGENTS.md").exists()
    assert shelf.run("init", "--plain", typed=typed("", "y")).code == 130 and not (shelf.root / "AGENTS.md").exists()
    shelf.run("init", "--plain", "--yes")
    assert "- Never log a loan\n" in shelf.read()


@pytest.mark.parametrize(
    ("line", "said"), [("9", "a number from 1 to 4"), ("caf\udce9", "standard input:1: not UTF-8")], ids=str
)
def test_a_wrong_line_is_asked_again_but_not_for_ever(shelf, line, said):
    assert said in shelf.run("init", "--plain", "--yes", typed=typed(line) + ENTER_THROUGH).err
    (shelf.root / RECORD).unlink()
    assert "were not understood" in shelf.run("init", "--plain", typed=typed(line) * 100).err


def test_a_files_control_characters_are_spelled_out(shelf):
    shelf.add({"AGENTS.md": "# Notes\n\nHello \x1b[2J\n"})
    result = shelf.run("init", "--plain", typed=typed("p", "e", "r", "q"))
    assert "Hello \\x1b[2J" in result.err and "pyproject.toml:6" in result.err and "\x1b" not in result.err


def test_more_topics_and_an_offer(shelf):
    listed = shelf.run("init", "--plain", typed=typed("m")).err
    number = next(line.split(".")[0] for line in listed.split("\n") if ". Commits:" in line)
    lines = typed("m", number, "Start with the ticket") + ENTER_THROUGH + typed("1", *"yyyy")
    assert shelf.run("init", "--plain", typed=lines).code == 0
    assert "Start with the ticket" in shelf.read() and list(shelf.root.rglob("SKILL.md"))


def test_a_list_is_edited_by_row_number_and_help_loses_no_edit(monkeypatch):
    question = Question("q", "Q", "Which?", "list", known=Answer(items=lists.flat(["A", "B", "C"])))
    lines = "delete 3\nundo\nup 3\nedit 1 X\nY\ndelete 9\n?\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    held = []
    assert put(question, None, held.append) == "help"
    assert [row.text for row in held[-1].items] == ["X", "C", "B", "Y"]


def test_the_slices_are_edited_by_number(library):
    lines = typed(
        "", "", "delete 3", "undo", "up 3", "edit 2 Write the manual", "add Log each reminder", "delete 9", "", "r"
    )
    result = library.run("plan", "ticket.md", "--plain", "--yes", "--out", "plan.yaml", typed=lines[1:])
    titles = [piece["title"][:12] for piece in yaml.safe_load(library.read("plan.yaml"))["slices"]]
    assert titles == ["Make `overdu", "Write the ma", "Add a `remin", "Log each rem"]
    assert "There is no slice or row 9" in result.err


def test_the_escalation_menu(library):
    library.add(dict(zip(("a.md", "b.md"), CLASHING, strict=True)))
    aborted = library.run("gate", "a.md", "b.md", "--plain", typed=typed("b", "", "c"))
    assert aborted.code == 1 and "Assume is unavailable: a BLOCKER" in aborted.err
    assert aborted.out.split("\n")[-3] == "READINESS_VERDICT=BLOCKED"
    settled = library.run("gate", "a.md", "b.md", "--plain", typed=typed("a", "b", "a", "1", "s", "b"))
    assert settled.code == 0 and "READINESS_VERDICT=READY_WITH_ASSUMPTIONS" in settled.out


def test_cancelling_a_kickoff_writes_nothing(project):
    project.add({"prd.md": PRD})
    result = project.run("start", "--from", "prd.md", "--plain", "--yes", typed=typed("cancel"))
    assert result.code == 0 and "Nothing was written" in result.out and not (project.root / ".planning").exists()


def test_done_and_undo_confirm_on_a_line(library):
    library.add({PLAN_PATH: EXPORT_PLAN}).commit()
    library.add({"src/shelf/store.py": "changed\n"})
    library.run("done", 1, "--plain", typed="\n")
    assert library.read(PLAN_PATH) == EXPORT_PLAN
    assert "+  execution_status: done" in library.run("done", 1, "--plain", typed="y\n").err
    assert library.read(PLAN_PATH) != EXPORT_PLAN
    assert library.run("undo", "--plain", typed="y\n").code == 0 and library.read(PLAN_PATH) == EXPORT_PLAN
