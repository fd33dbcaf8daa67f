"""The web form's controls for each shape of question, alone and in a real browser."""

from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from browsing import serving
from groundrules.interview import lists
from groundrules.model.interview import Answer, Item, Option, Question
from groundrules.web.fields import Controls, Field
from support import EXPORT_PLAN, PLAN_PATH, PRD

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
OPTIONS = (Option("a", "A", recommended=True), Option("b", "B"), Option("none", "None", alone=True), Option("say", "Say", wants_text=True))  # fmt: skip
ROWS = (Item("one", "Read", sources=("s1",)), Item("r1", "1. rows", is_nested=True), Item("two", "Print", "trivial"))
LIST = Question("l", "", "", "list", (Option("keep", "Keep"),), known=Answer(items=ROWS), nests=True, tags=("trivial",))


def reply(shape, picked, text="", opening=None):
    field = Field.of(Question("q", "Q", "?", shape, OPTIONS, "words"), opening)
    return field.reply(Controls(frozenset(picked.split()), text))


@pytest.mark.parametrize(
    ("shape", "picked", "text", "opening", "expected"),
    [
        ("single", "0", "", None, Answer(("a",))),
        ("single", "skip", "", None, Answer()),
        ("single", "other", " mine\n", None, Answer(text="mine")),
        ("single", "0", "only typed", None, Answer(text="only typed")),
        ("single", "3", "mine", None, Answer(text="mine")),
        ("single", "1", "earlier", Answer(text="earlier"), Answer(("b",))),
        ("multi", "1 0", "more ", None, Answer(("a", "b"), "more")),
        ("multi", "0 skip", "", None, Answer()),
        ("multi", "99", "", None, Answer()),
        ("text", "", "two\nlines\n", None, Answer(text="two\nlines")),
    ],
)
def test_controls_give_what_enter_gives(shape, picked, text, opening, expected):
    assert reply(shape, picked, text, opening) == (expected, "")


@pytest.mark.parametrize(("shape", "picked"), [("single", "1"), ("single", "0 1"), ("multi", "0 2"), ("multi", "skip")])
def test_controls_that_clash_are_an_error_that_keeps_the_words(shape, picked):
    answer, error = reply(shape, picked, "my words")
    assert error
    assert answer.text == "my words"


def listed(text, opening=None):
    return Field.of(LIST, opening).reply(Controls(frozenset(), text)).answer


def test_a_list_is_a_row_to_a_line():
    text = Field.of(LIST, None).opening.text
    assert text == "Read\n    1. rows\nPrint [trivial]"
    assert listed(text) == listed(text.replace("\n", "\n\n")) == Answer(("keep",))
    moved = listed("Print [trivial]\nRead\n\t1. rows").items
    assert moved[:2] == (ROWS[2], ROWS[0])
    assert [(row.text, row.is_nested) for row in moved[2:]] == [("1. rows", True)]
    assert listed("PRINT [trivial]").items == (ROWS[2]._replace(text="PRINT"),)


def test_a_row_that_was_added_keeps_its_key_on_a_second_visit():
    first = listed("- Sort\n- Filter")
    assert listed("Filter\nSort", first).items == first.items[::-1]


def test_an_option_that_stands_for_words_asks_for_them():
    assert "“Say” needs your words" in reply("single", "3", "").error
    assert "“Say” needs your words" in reply("single", "3", "", Answer(("say",))).error


@pytest.mark.parametrize(("shape", "picked"), [("single", "other"), ("multi", ""), ("text", "")])
@pytest.mark.parametrize("text", [f"Fly {SCOTLAND}", "a\u200fb \x1b", "a\u200fb\nnot \\u200f"])
def test_a_box_gives_back_what_it_was_given(shape, picked, text):
    shown = Field.of(Question("q", "Q", "?", shape, OPTIONS, "words"), Answer(text=text)).opening.text
    assert "\u200f" not in shown
    assert reply(shape, picked, shown, Answer(text=text)).answer.text == text
    assert reply(shape, picked, f"{shown} too", Answer(text=text)).answer.text == f"{text} too"


def edited(before, after):
    """Return each row of the edited list as `key:text`. A row's key is its place in `before`, and so is its source."""
    lines = enumerate(before.split("|"), 1)
    rows = tuple(Item(str(n), line.strip(), is_nested=line[0] == " ", sources=(str(n),)) for n, line in lines)
    field = Field.of(replace(LIST, known=Answer(items=rows)), None)
    items = field.reply(Controls(frozenset(), after.replace("|", "\n"))).answer.items
    assert all(row.sources == (row.key,) for row in items if row.key.isdecimal())
    return "|".join(f"{' ' if row.is_nested else ''}{row.key}:{row.text}" for row in items)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Read|Print|Mail", "Read|Show|Mail", "1:Read|2:Show|3:Mail"),
        ("Read|Print", "Load|Show", "1:Load|2:Show"),
        ("Read| rows| cells", "Read| lines| cells", "1:Read| 2:lines| 3:cells"),
        ("Read the rows|Print|Mail", "Print|Mail|Read all the rows", "2:Print|3:Mail|1:Read all the rows"),
        ("Read| rows|Print|Mail", "Print|Mail|Load| rows", "3:Print|4:Mail|1:Load| 2:rows"),
        ("Print a list|Mail", "Sort|Print every loan|Mail", "new-1:Sort|1:Print every loan|2:Mail"),
        ("Read|Print|Mail", "Read|Mail|Sort", "1:Read|3:Mail|new-1:Sort"),
        ("Read|Print|Mail", "Load|Sort", "new-1:Load|new-2:Sort"),
        ("Read| rows|Mail", "Sort|Mail", "new-1:Sort|3:Mail"),
        ("Read| test|Print| test", "Print| test|Read| test", "3:Print| 4:test|1:Read| 2:test"),
        ("Read| rows|Print", "Print|Read", "3:Print|1:Read| 2:rows"),
        ("Read| rows|Print", "Read|Print| rows", "1:Read|3:Print| 2:rows"),
        ("Read| rows|Print", "Both| Read| Print", "new-1:Both| 2:rows| 3:Print"),
        ("Read|Print", "Read|Read|Print", "1:Read|new-1:Read|2:Print"),
        ("a\u200fb|Mail", "a\\u200fb c|Mail", "1:a\u200fb c|2:Mail"),
    ],
)
def test_a_line_stays_its_row_when_it_is_reworded_or_moved(before, after, expected):
    assert edited(before, after) == expected


def test_deleting_a_tag_removes_it():
    assert listed("Read\n    1. rows\nPrint").items == (*ROWS[:2], ROWS[2]._replace(tag=""))


def test_a_deleted_row_comes_back_by_its_text_but_is_not_reworded():
    without = listed("Print [trivial]")
    assert listed("Read\nPrint [trivial]", without) == Answer(("keep",))
    assert listed("Reads\nPrint [trivial]", without).items[0] == Item("new-1", "Reads")


TEXTS = st.lists(st.sampled_from(["Read", "Print", "Reads", "Sort [trivial]", "  Read", "  1. rows", "  x", ""]))


@given(TEXTS, TEXTS)
def test_any_two_edits_repeat_no_key_and_lose_no_line(first, second):
    answer = listed("\n".join(second), listed("\n".join(first)))
    rows = ROWS if answer.keys else answer.items
    assert len({row.key for row in rows}) == len(rows)
    assert not (rows and rows[0].is_nested)
    assert len(lists.groups(rows)) >= sum(line[:1].isalpha() for line in second)


def click(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def go_to(page, question_id):
    while not (question := page.locator(f"[data-question='{question_id}']")).count():
        click(page, "Continue")
    return question


def reword(page, question_id, changes):
    box = go_to(page, question_id).get_by_role("textbox")
    text = box.input_value()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    box.fill(text)
    click(page, "Refresh the preview")
    assert box.input_value() == text


def write(page, served):
    click(page, "Assume the rest")
    click(page, "Write the ticked files")
    assert served.end()[0] == 0


def test_a_requirement_that_is_reworded_in_a_browser_stays_in_scope(project, browser):
    page = browser.new_page(java_script_enabled=False)
    with serving(project.add({"prd.md": PRD}), "start", "--from", "prd.md") as served:
        page.goto(served.url)
        reword(page, "roadmap.phases", {"Search books by author": f"Find Scottish {SCOTLAND} writers"})
        write(page, served)
    written = "".join(path.read_text() for path in project.root.rglob("*.md") if path.name != "prd.md")
    assert f"Find Scottish {SCOTLAND} writers" in written
    assert "Search books by author" not in written


def test_a_slice_that_is_reworded_in_a_browser_keeps_its_files_and_order(library, browser):
    page = browser.new_page(java_script_enabled=False)
    library.add({PLAN_PATH: EXPORT_PLAN.replace("  effort: S", "  complexity: trivial\n  effort: S", 1)}).commit()
    with serving(library, "plan", "--amend", PLAN_PATH) as served:
        page.goto(served.url)
        reword(page, "slices", {"Export command": "Print CSV", "books [trivial]": "books"})
        write(page, served)
    first, second, _ = yaml.safe_load(library.read(PLAN_PATH))["slices"]
    assert (second["num"], second["title"], second["files"], second["deps"]) == (
        2,
        "Print CSV",
        ["src/shelf/cli.py"],
        [1],
    )
    assert first["complexity"] == "standard"


@pytest.mark.parametrize(
    ("words", "file"), [("Tell people how", "README.md"), ("Say it in docs/use.md", "docs/use.md")]
)
def test_a_new_slice_that_is_reworded_keeps_its_file_unless_it_names_another(library, browser, words, file):
    page = browser.new_page(java_script_enabled=False)
    library.add({"docs/use.md": "# Use\n"}).commit()
    with serving(library, "plan", "ticket.md", "--out", "plan.yaml") as served:
        page.goto(served.url)
        reword(page, "slices", {"Describe reminders in README.md": words})
        write(page, served)
    last = yaml.safe_load(library.read("plan.yaml"))["slices"][2]
    assert (last["title"], last["files"]) == (words, [file])


def test_an_option_that_stands_for_words_leads_to_its_box_in_a_browser(library, browser):
    page = browser.new_page(java_script_enabled=False)
    with serving(library.add({"a.md": "Make it better.\n"}), "gate", "a.md") as served:
        page.goto(served.url)
        click(page, "Answer")
        question = page.locator("fieldset", has_text="Type it in the box below").first
        label = question.locator("label", has_text="Type it in the box below").first
        label.click()
        assert "You type it next" not in page.inner_text("main")
        name = label.inner_text().split("\n")[0].removesuffix("recommended").strip()
        assert question.get_by_role("textbox", name=name).is_visible()
