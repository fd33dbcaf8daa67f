"""The web form's list editor, alone and in a real browser without scripts."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
import yaml
from werkzeug.test import Client
from werkzeug.wrappers import Request

from browsing import Page, click, serving
from groundrules.interview import lists
from groundrules.model.interview import Answer, Item, Option, Question
from groundrules.model.request import Source
from groundrules.session.navigator import Navigator
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.web.fields import Field
from groundrules.web.form import Form
from groundrules.web.site import Site
from support import EXPORT_PLAN, PLAN_PATH, PRD

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
LIST = Question("l", "", "", "list", (Option("keep", "Keep"),), nests=True)
LAST = "Describe reminders in README.md"


def typed(before, texts):
    """Return each row as `key:text:source`. A row's key is its place in `before`, and so is its source."""
    lines = enumerate(before.split("|"))
    rows = tuple(Item(str(n), line.strip(), is_nested=line[0] == " ", sources=(str(n),)) for n, line in lines)
    field = Field.of(replace(LIST, known=Answer(items=rows)), None)
    answer, error = field.reply(field.read("t", frozenset(), texts))
    assert not error
    return "|".join(f"{' ' * row.is_nested}{row.key}:{row.text}:{''.join(row.sources)}" for row in answer.items)


@pytest.mark.parametrize(
    ("before", "texts", "expected"),
    [
        ("1. Read|Print", {"t-0": "1. Read"}, ""),
        ("Read|Print", {"t-0": "Print", "t-1": "Read"}, "0:Print:0|1:Read:1"),
        ("Read|Print", {"t-0-below": "Sort", "t-1": "Show"}, "0:Read:0|new-1:Sort:|1:Show:1"),
        ("Read| rows", {"t": "- Sort\n\n- Mail"}, "0:Read:0| 1:rows:1|new-1:Sort:|new-2:Mail:"),
        ("Read| rows", {"t-0-below": "Sort", "t-1-below": "cells"}, "0:Read:0| 1:rows:1| new-1:cells:|new-2:Sort:"),
        ("Read it|Mail", {"t-0": "Read\nit", "t-0-below": "Sort"}, "0:Read:0|new-2:it:0|new-1:Sort:|1:Mail:1"),
        ("a\u200fb", {"t-0": "a\\u200fb c"}, "0:a\u200fb c:0"),
    ],
)
def test_a_box_changes_its_own_row_and_no_other(before, texts, expected):
    assert typed(before, texts) == expected


@pytest.fixture
def slices(library):
    """The page with a plan's slices. `press` sends it, and `rows` gives the rows that are then shown."""
    order = Order((Source("ticket.md", library.read("ticket.md")),))
    site = Site(form := Form(Navigator(Session(library.root, PlanSetup(order)))))
    client = Client(Request.application(site.respond))

    def press(action):
        kind = "application/x-www-form-urlencoded"
        client.post(site.path, data=user.page.body(action), content_type=kind, headers={"Origin": "http://localhost"})
        user.page = Page(200, {}, client.get(site.path).text)

    user = SimpleNamespace(page=Page(200, {}, client.get(site.path).text), press=press, form=form)
    user.rows = lambda: form.asking.fields[0].rows
    press("next")
    assert user.page.questions == ["slices"]
    return user


def test_each_button_makes_the_edit_of_the_app_and_undo_takes_it_back(slices):
    slices.page.reword(LAST, "Tell people, and show them")
    slices.press("refresh")
    rows, shape = slices.rows(), slices.form.asking.fields[0].shape
    edits = {"split": lists.split_or_break, "merge": shape.merge, "remove": lists.delete, "class": shape.retag}
    edits |= {"up": lambda *at: lists.move(*at, -1), "down": lambda *at: lists.move(*at, 1)}
    for verb, edit in edits.items():
        index = next(n for n in range(len(rows)) if edit(rows, n)[0] != rows)
        assert f"{verb}-0-{index}" in slices.page.actions
        slices.press(f"{verb}-0-{index}")
        assert slices.rows() == edit(rows, index)[0]
        slices.press("undo-0-0")
        assert slices.rows() == rows


def test_a_button_finds_its_row_below_rows_that_were_just_typed(slices):
    rows = slices.rows()
    slices.page.reword(rows[0].text, "One\nTwo")
    slices.press(slices.page.button("remove", LAST))
    assert [row.text for row in slices.rows() if not row.is_nested][:2] == ["One", "Two"]
    assert {row.key for row in rows} - {row.key for row in slices.rows()} == {r.key for r in lists.groups(rows)[-1]}


def test_a_reset_can_be_undone_and_edits_are_entered_by_continue(slices):
    rows = slices.rows()
    slices.press(slices.page.button("up", LAST))
    moved = slices.rows()
    slices.press("reset-0-0")
    assert slices.rows() == rows != moved
    slices.press("undo-0-0")
    slices.press("next")
    assert slices.form.session.answers["slices"].items == moved


def test_a_reload_keeps_what_is_typed_and_adds_it_once(slices):
    slices.page.reword(LAST, "Tell\nShow")
    slices.press("hold")
    slices.press("refresh")
    assert [row.text for row in slices.rows()].count("Show") == 1


def test_an_emptied_row_and_an_emptied_list_are_refused(slices):
    rows = slices.rows()
    slices.page.reword(LAST, " ")
    slices.press("next")
    assert "A row cannot be empty" in slices.page.text and slices.rows() == rows
    for _ in lists.groups(rows):
        slices.press("remove-0-0")
    assert "The list needs a row" in slices.page.text and slices.rows() == lists.groups(rows)[-1]


@pytest.mark.parametrize("action", ["remove-0-99", "remove-1-0", "remove-0--1", "burn-0-0"])
def test_a_button_that_is_not_there_changes_nothing(slices, action):
    rows = slices.rows()
    slices.press(action)
    assert slices.rows() == rows


def opened(browser, served, question_id):
    page = browser.new_page(java_script_enabled=False)
    page.goto(served.url)
    while not page.locator(f"[data-question='{question_id}']").count():
        click(page, "Continue")
    return page


def row(page, text):
    return page.locator(".rows li").filter(has=page.get_by_label(f"Change: {text}"))


def box(page, text):
    return row(page, text).get_by_role("textbox").first


def change(page, text, button):
    row(page, text).locator("summary").click()
    click(page, button, row(page, text))


def write(page, served):
    click(page, "Assume the rest")
    click(page, "Write the ticked files")
    assert served.end()[0] == 0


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


def test_a_slice_that_is_reworded_keeps_its_files_and_order(library, browser):
    library.add({PLAN_PATH: EXPORT_PLAN.replace("  effort: S", "  complexity: trivial\n  effort: S", 1)}).commit()
    with serving(library, "plan", "--amend", PLAN_PATH) as served:
        page = opened(browser, served, "slices")
        box(page, "Export command").fill("Print CSV")
        change(page, page.locator(".rows textarea").first.input_value(), "Class: trivial")
        write(page, served)
    first, second, _ = yaml.safe_load(library.read(PLAN_PATH))["slices"]
    assert [second[key] for key in ("num", "title", "files", "deps")] == [2, "Print CSV", ["src/shelf/cli.py"], [1]]
    assert first["complexity"] == "standard"


@pytest.mark.parametrize(
    ("words", "file"), [("Tell people how", "README.md"), ("Say it in docs/use.md", "docs/use.md")]
)
def test_a_new_slice_that_is_reworded_keeps_its_file_unless_it_names_another(library, browser, words, file):
    library.add({"docs/use.md": "# Use\n"}).commit()
    with serving(library, "plan", "ticket.md", "--out", "plan.yaml") as served:
        box(page := opened(browser, served, "slices"), LAST).fill(words)
        write(page, served)
    last = yaml.safe_load(library.read("plan.yaml"))["slices"][2]
    assert (last["title"], last["files"]) == (words, [file])


def test_a_slice_that_takes_the_place_of_a_removed_one_inherits_nothing(library, browser):
    with serving(library, "plan", "ticket.md", "--out", "plan.yaml") as served:
        page = opened(browser, served, "slices")
        page.get_by_label("New rows at the end").fill("Charge a fine")
        change(page, LAST, "Remove")
        write(page, served)
    last = yaml.safe_load(library.read("plan.yaml"))["slices"][2]
    assert last["title"] == "Charge a fine" and "README.md" not in str([last["files"], last["done_when"]])


def test_the_keyboard_moves_a_row_and_the_focus_follows_it(library, browser):
    with serving(library, "plan", "ticket.md") as served:
        page = opened(browser, served, "slices")
        box(page, LAST).focus()
        for key in ("Tab", "Enter", "Tab"):
            page.keyboard.press(key)
        for _ in range(2):
            with page.expect_navigation():
                page.keyboard.press("Enter")
            page.locator("#cursor:focus").wait_for()
        assert page.locator(".rows textarea").first.input_value() == LAST
