"""Every shape of question has a class, and works in every front end."""

import io
from typing import get_args

import pytest
from textual.app import App

from groundrules.interview import ask_tools, lists, shapes
from groundrules.model.interview import Answer, Deck, Item, Option, Question, Round, ShapeName
from groundrules.plain.question import put
from groundrules.screens.widgets.question import QuestionPane
from groundrules.web.fields import Field

OPTIONS = (Option("a", "A"), Option("b", "B"))
WORDS = "two\u200fwords \U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
# For each shape: its options, a value of `--answers`, and the answer that this gives.
EXAMPLES = {
    "single": (OPTIONS, WORDS, Answer(text=WORDS)),
    "multi": (OPTIONS, ["b", "A", WORDS], Answer(("a", "b"), WORDS)),
    "text": ((), WORDS, Answer(text=WORDS)),
    "list": ((Option(lists.KEEP, "Keep"),), [WORDS], Answer(items=lists.add((), 0, WORDS)[0])),
    "cards": ((Option(lists.KEEP, "Keep"),), [WORDS], Answer(items=lists.add((), 0, WORDS)[0])),
}


def test_every_name_has_a_class():
    assert set(shapes.SHAPES) == set(get_args(ShapeName))


@pytest.mark.parametrize("name", shapes.SHAPES)
async def test_every_front_end_gives_back_the_answer_that_it_opened_on(name, monkeypatch):
    options, value, answer = EXAMPLES[name]
    question = Question("q", "Q", "Which?", name, options, "your words", nests=True, deck=lambda: Deck(answer.items))
    shape = shapes.of(question)
    assert shape.read(value) == shape.default(answer) == answer

    field = Field.of(question, answer)
    assert field.reply(field.opening) == (answer, "")

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\n")))
    assert put(question, answer, lambda held: None) == answer

    async with App().run_test() as pilot:
        await pilot.app.mount(pane := QuestionPane())
        pane.ask(question, answer)
        assert pane.answer == pane.state == answer

    [asked] = ask_tools.call(Round("r", "R", (question,)), ask_tools.TOOLS["claude"])["questions"]
    assert "under other" in asked["question"].lower()


def test_cards_open_on_earlier_cards_or_else_on_the_deck_and_never_answer_keep():
    title = Item("a", "Export")
    card = (title, Item("e", "S", "effort", True), Item("r", "", "risk", True))
    edited = (title._replace(text="Import"), *card[1:])
    question = Question("q", "Q", "Which?", "cards", known=Answer(items=(title,)), deck=lambda: Deck(card))
    shape = shapes.of(question)
    for earlier in (None, Answer((lists.KEEP,)), Answer(items=edited[:1])):
        assert shape.default(earlier) == Answer(items=card)
    assert shape.default(Answer(items=edited)) == Answer(items=edited)
