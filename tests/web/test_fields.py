"""The web form's controls for each shape of question, alone and in a real browser."""

import pytest

from browsing import click, serving
from groundrules.model.interview import Answer, Option, Question
from groundrules.web.fields import Controls, Field

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
OPTIONS = (Option("a", "A", recommended=True), Option("b", "B"), Option("none", "None", alone=True), Option("say", "Say", wants_text=True))  # fmt: skip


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
