"""The web form's list editor, alone and in a real browser without scripts."""

from dataclasses import replace

import pytest

from browsing import box, click, on_page, opened, row, serving, write
from groundrules.interview import lists
from groundrules.model.interview import Answer, Item, Option, Question
from groundrules.model.request import Source
from groundrules.session.session import Session
from groundrules.session.setups.start import StartSetup
from groundrules.web.fields import Field
from support import PRD

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
LIST = Question("l", "", "", "list", (Option("keep", "Keep"),), nests=True)
PHASE = "Lending"


def typed(before, texts):
    """Return each row as `key:text:source`. A row's key is its place in `before`, and so is its source."""
    lines = enumerate(before.split("|"))
    rows = tuple(Item(str(n), line.strip(), is_nested=line[0] == " ", sources=(str(n),)) for n, line in lines)
    field = Field.of(replace(LIST, known=Answer(items=rows)), None)
    answer, error = field.reply(field.read("t", frozenset(), texts))
    assert not error and len({row.key for row in answer.items}) == len(answer.items)
    return "|".join(f"{' ' * row.is_nested}{row.key[:3]}:{row.text}:{''.join(row.sources)}" for row in answer.items)


@pytest.mark.parametrize(
    ("before", "texts", "expected"),
    [
        ("1. Read|Print", {"t-0": "1. Read"}, ""),
        ("Read|Print", {"t-0": "Print", "t-1": "Read"}, "0:Print:0|1:Read:1"),
        ("Read|Print", {"t-0-below": "Sort", "t-1": "Show"}, "0:Read:0|new:Sort:|1:Show:1"),
        ("Read| rows", {"t": "- Sort\n\n- Mail"}, "0:Read:0| 1:rows:1|new:Sort:|new:Mail:"),
        ("Read| rows", {"t-0-below": "Sort", "t-1-below": "cells"}, "0:Read:0| 1:rows:1| new:cells:|new:Sort:"),
        ("Read it|Mail", {"t-0": "Read\nit", "t-0-below": "Sort"}, "0:Read:0|new:it:0|new:Sort:|1:Mail:1"),
        ("a\u200fb", {"t-0": "a\\u200fb c"}, "0:a\u200fb c:0"),
    ],
)
def test_a_box_changes_its_own_row_and_no_other(before, texts, expected):
    assert typed(before, texts) == expected


@pytest.fixture
def phases(project):
    return on_page(Session(project.root, StartSetup(Source("prd.md", PRD))), "roadmap.phases")


def test_each_button_makes_the_edit_of_the_app_and_undo_takes_it_back(phases):
    phases.page.reword(PHASE, "Tell people, and show them")
    phases.press("refresh")
    rows, shape = phases.rows(), phases.form.asking.fields[0].shape
    edits = {"split": lists.split_or_break, "merge": shape.merge, "remove": lists.delete}
    edits |= {"up": lambda *at: lists.move(*at, -1), "down": lambda *at: lists.move(*at, 1)}
    for verb, edit in edits.items():
        index = next(n for n in range(len(rows)) if edit(rows, n)[0] != rows)
        assert f"{verb}-0-{index}" in phases.page.actions
        phases.press(f"{verb}-0-{index}")
        assert phases.rows() == edit(rows, index)[0]
        phases.press("undo-0-0")
        assert phases.rows() == rows


def test_a_button_finds_its_row_below_rows_that_were_just_typed(phases):
    rows = phases.rows()
    phases.page.reword(rows[0].text, "One\nTwo")
    phases.press(phases.page.button("remove", PHASE))
    assert [row.text for row in phases.rows() if not row.is_nested][:2] == ["One", "Two"]
    assert {row.key for row in rows} - {row.key for row in phases.rows()} == {r.key for r in lists.groups(rows)[-1]}


def test_a_reset_can_be_undone_and_edits_are_entered_by_continue(phases):
    rows = phases.rows()
    phases.press(phases.page.button("up", PHASE))
    moved = phases.rows()
    phases.press("reset-0-0")
    assert phases.rows() == rows != moved
    phases.press("undo-0-0")
    phases.press("next")
    assert phases.form.session.answers["roadmap.phases"].items == moved


def test_a_reload_keeps_what_is_typed_and_adds_it_once(phases):
    phases.page.reword(PHASE, "Tell\nShow")
    phases.press("hold")
    phases.press("refresh")
    assert [row.text for row in phases.rows()].count("Show") == 1


def test_an_emptied_row_and_an_emptied_list_are_refused(phases):
    rows = phases.rows()
    phases.page.reword(PHASE, " ")
    phases.press("next")
    assert "A row cannot be empty" in phases.page.text and phases.rows() == rows
    for _ in lists.groups(rows):
        phases.press("remove-0-0")
    assert "The list needs a row" in phases.page.text and phases.rows() == lists.groups(rows)[-1]


@pytest.mark.parametrize("action", ["remove-0-99", "remove-1-0", "remove-0--1", "burn-0-0"])
def test_a_button_that_is_not_there_changes_nothing(phases, action):
    rows = phases.rows()
    phases.press(action)
    assert phases.rows() == rows


def test_a_requirement_that_is_reworded_beside_a_new_one_stays_in_scope(project, browser):
    with serving(project.add({"prd.md": PRD}), "start", "--from", "prd.md") as served:
        page = opened(browser, served, "roadmap.phases")
        box(page, "Search books by author").fill(f"Find Scottish {SCOTLAND} writers")
        row(page, "Search books by author").locator("summary").click()
        row(page, "Search books by author").get_by_placeholder("New rows below").fill("Charge a fine")
        click(page, "Add below", row(page, "Search books by author"))
        write(page, served)
    written = "".join(path.read_text() for path in project.root.rglob("*.md") if path.name != "prd.md")
    assert f"Find Scottish {SCOTLAND} writers" in written and "Charge a fine" in written
    assert "Search books by author" not in written
