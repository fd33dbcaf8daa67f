"""Cards in the web form, alone and in a real browser without scripts."""

import pytest
import yaml

from browsing import box, change, click, on_page, opened, serving, write
from groundrules.interview import cards
from groundrules.model.request import Source
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.web.fields import Field
from sample_cards import ROWS, at, question, read
from support import EXPORT_PLAN, PLAN_PATH

LATE, REMIND, DOCS = "Find late loans", "Add a `remind` command", "Describe reminders and list the flags"
LAST = "Describe reminders in README.md"


def sent(texts, picked=()):
    """Return the field and its controls. A control is named by its row's text and its own name."""
    field = Field.of(question(), None)
    named = {f"t-{at(ROWS, text)}-{name}".rstrip("-"): value for (text, name), value in texts.items()}
    return field, field.read("t", frozenset(picked), named)


def test_every_field_can_be_filled():
    own = {"step": "Write", "criterion": "Read", "tests": "Look", "file": "README.md", "after": "3,1", "effort": "L"}
    texts = {(DOCS, name): text for name, text in own.items()} | {(DOCS, "class"): "complex", (LATE, "risk"): "auto"}
    field, controls = sent(texts, [f"{at(ROWS, DOCS)} docs/new file.md"])
    answer, error = field.reply(controls)
    assert read(answer.items)[DOCS] == {
        "step": ["Write"],
        "file": ["docs/new file.md", "README.md"],
        "criterion": ["Read"],
        "tests": ["Look"],
        "after": ["Store the loans", REMIND],
        "effort": ["L"],
    }
    assert (error, answer.items[at(answer.items, DOCS)].tag, "risk" in read(answer.items)[LATE]) == (
        "",
        "complex",
        False,
    )


def test_two_cards_swap_their_order_and_two_files_their_texts_at_once():
    cli, remind = read(ROWS)[REMIND]["file"]
    field, controls = sent({(LATE, "after"): "3", (REMIND, "after"): "", (cli, ""): remind, (remind, ""): cli})
    now = read(field.typed(controls))
    assert (now[LATE]["after"], "after" in now[REMIND], now[REMIND]["file"]) == ([REMIND], False, [remind, cli])


@pytest.mark.parametrize(
    ("control", "text", "said"),
    [
        ((LATE, "after"), "1, 3", "Slice 2: That slice waits for this one"),
        ((LATE, "after"), "1 9", "There is no slice 9"),
        (("src/shelf/cli.py", ""), "../x", "Slice 3: ../x is not inside"),
    ],
)
def test_what_is_refused_is_told_and_the_rest_is_kept(control, text, said):
    field, controls = sent({control: text, (DOCS, "step"): "Write"})
    assert said in field.refusal(controls)
    assert read(field.typed(controls)) == read(ROWS) | {DOCS: {"step": ["Write"]}}


@pytest.fixture
def slices(library):
    order = Order((Source("ticket.md", library.read("ticket.md")),))
    return on_page(Session(library.root, PlanSetup(order)), "slices")


def test_each_button_makes_the_edit_of_the_app_and_undo_takes_it_back(slices):
    rows, shape = slices.rows(), slices.form.asking.fields[0].shape
    title, file = at(rows, LAST), at(rows, "README.md")
    for verb, index, edit in [
        ("up", title, lambda *place: cards.move(*place, -1)),
        ("above", file, lambda *place: cards.send(*place, -1)),
        ("split", title, cards.split),
        ("merge", title, shape.merge),
        ("remove", file, cards.delete),
    ]:
        assert f"{verb}-0-{index}" in slices.page.actions
        slices.press(f"{verb}-0-{index}")
        assert slices.rows() == edit(rows, index)[0] != rows
        slices.press("undo-0-0")
        assert slices.rows() == rows


@pytest.mark.parametrize("action", ["next", "back", "topics", "leave"])
def test_a_path_that_does_not_exist_is_offered_as_new_before_the_page_turns(slices, action):
    next(c for c in slices.page.controls if c["name"] == "text-0-0-file")["value"] = "src/shelf/mail.py"
    slices.press(action)
    assert "is not a file here" in slices.page.text and "src/shelf/mail.py (new)" in slices.page.text
    next(c for c in slices.page.controls if c["value"] == "0 src/shelf/mail.py")["checked"] = True
    slices.press("next")
    assert "src/shelf/mail.py" in cards.values(slices.form.session.answers["slices"].items, cards.FILE)


def test_a_slice_that_is_reworded_keeps_its_files_and_order(library, browser):
    library.add({PLAN_PATH: EXPORT_PLAN.replace("  effort: S", "  complexity: trivial\n  effort: S", 1)}).commit()
    with serving(library, "plan", "--amend", PLAN_PATH) as served:
        page = opened(browser, served, "slices")
        box(page, "Export command").fill("Print CSV")
        page.get_by_label("Class").first.select_option("standard")
        write(page, served)
    first, second, _ = yaml.safe_load(library.read(PLAN_PATH))["slices"]
    assert [second[key] for key in ("num", "title", "files", "deps")] == [2, "Print CSV", ["src/shelf/cli.py"], [1]]
    assert first["complexity"] == "standard"


def test_a_card_is_filled_in_a_browser_and_written(library, browser):
    with serving(library, "plan", "ticket.md", "--out", "plan.yaml") as served:
        box(page := opened(browser, served, "slices"), LAST).fill("Tell people how")
        card = page.get_by_label("Slice 3", exact=True)
        card.get_by_label("Risk").select_option("High")
        card.get_by_text("Add to this slice").click()
        card.get_by_label("New file").fill("stor")
        click(page, "Find", card)
        card.get_by_label("src/shelf/store.py").and_(page.get_by_role("checkbox")).check()
        write(page, served)
    last = yaml.safe_load(library.read("plan.yaml"))["slices"][2]
    assert (last["title"], last["risk"]) == ("Tell people how", "High")
    assert last["files"] == ["README.md", "src/shelf/store.py"]


def test_a_slice_that_takes_the_place_of_a_removed_one_inherits_nothing(library, browser):
    with serving(library, "plan", "ticket.md", "--out", "plan.yaml") as served:
        page = opened(browser, served, "slices")
        page.get_by_label("New slices at the end").fill("Charge a fine")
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
