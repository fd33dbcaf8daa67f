"""Cards in the app."""

import contextlib
from dataclasses import replace

import pytest

from groundrules.screens.widgets.question import QuestionPane
from sample_cards import ROWS, card, question, read
from support import at_rest, press, running, screen_text

LATE, REMIND, DOCS = "Find late loans", "Add a `remind` command", "Describe reminders and list the flags"


@pytest.fixture
def opened(shelf):
    @contextlib.asynccontextmanager
    async def open_on(rows=ROWS, state=None):
        async with running(shelf, size=(80, 24)) as pilot:
            pane = pilot.app.screen.query_one(QuestionPane)
            pilot.app.screen.add_class("-on-a-long-one")
            pane.ask(replace(question(rows), id=pane.question.id), state)
            pane.take_focus()
            await at_rest(pilot)
            yield pilot, pane

    return open_on


async def test_an_empty_card_names_its_keys_and_they_fill_it(opened):
    async with opened() as (pilot, pane):
        await press(pilot, "right", "right", "right")
        assert "p adds steps  f adds files  v adds criteria  t adds tests" in screen_text(pilot)
        await press(pilot, "f")
        assert "›README.md  it describes the commands" in screen_text(pilot)
        await press(pilot, "enter", "f", "'stre", "enter", "f", "'[b]x.md", "enter", "p", "'Write", "enter")
        await press(pilot, "v", "'Read", "enter", "t", "'Look", "enter", "t", "' twice", "enter")
        await press(pilot, "o", "3", "enter", "E", "E", "!", "c")
        assert "standard · effort M · risk Low · after 3" in screen_text(pilot)
        assert "[b]x.md (new)" in screen_text(pilot)
        assert read(pane.answer.items)[DOCS] == {
            "step": ["Write"],
            "file": ["README.md", "src/shelf/store.py", "[b]x.md"],
            "criterion": ["Read"],
            "tests": ["Look twice"],
            "after": [REMIND],
            "effort": ["M"],
            "risk": ["Low"],
        }


async def test_rows_and_cards_are_rearranged_and_undo_takes_it_all_back(opened):
    async with opened() as (pilot, pane):
        await press(pilot, *"jjjjj", ">", ">")
        assert read(pane.answer.items)[DOCS] == {"criterion": ["A loan due today is not"]}
        await press(pilot, "k", "s", "enter", "K", "m", "a", "'Log", "enter", "right", "d")
        assert list(read(pane.answer.items))[1:] == [f"{LATE}; Describe reminders", "Log", "list the flags"]
        await press(pilot, *"uuuuuuu")
        assert pane.answer.items == ROWS


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["o", "3", "enter"], "neither could start"),
        (["k", "e"], "is finished"),
        (["f", "'../x", "enter"], "not inside"),
    ],
)
async def test_a_refused_edit_says_why(opened, keys, said):
    async with opened() as (pilot, pane):
        await press(pilot, *keys)
        assert said in screen_text(pilot) and pane.answer.items == ROWS


async def test_a_criterion_half_typed_comes_back(opened):
    async with opened() as (pilot, pane):
        await press(pilot, "right", "v", "'Half")
        pane.ask(pane.question, pane.state)
        await press(pilot, "' done", "enter")
        assert read(pane.answer.items)[REMIND]["criterion"] == ["Two borrowers give two lines", "Half done"]


async def test_the_last_of_many_cards_comes_into_view_whole(opened):
    async with opened(tuple(row for n in range(100) for row in card(f"k{n}", f"Do {n}", "A", "B"))) as (pilot, _):
        await press(pilot, "end", "left")
        assert "›100 Do 98" in screen_text(pilot)
        await press(pilot, "right")
        assert "f adds files" in screen_text(pilot).partition("›101 Do 99")[2]
