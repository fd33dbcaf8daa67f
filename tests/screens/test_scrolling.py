"""Where a view comes to rest depends on what it shows, and never on when the frames were drawn."""

import pytest
from textual.content import Content

from groundrules.model.interview import Option, Question
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.question import QuestionPane
from groundrules.tui.base import BaseApp
from support import PRD, at_rest, press, running, screen_text

ROWS = [Row(Content(f"Row {n} " + "word " * 5), marked=n == 20, selectable=True) for n in range(40)]


@pytest.mark.parametrize("first_size", [(0, 0), (12, 10), (40, 4), (40, 24), (40, 10)])
async def test_marked_rows_end_up_in_one_place_whatever_size_the_view_had_first(first_size):
    async with BaseApp().run_test() as pilot:
        await pilot.app.mount(view := LinesView())
        view.styles.width, view.styles.height = first_size
        await at_rest(pilot)
        view.show(ROWS)
        await at_rest(pilot)
        view.styles.width, view.styles.height = 40, 10
        await at_rest(pilot)
        assert (view.scroll_y, view.vertical_scrollbar.position, view.cursor) == (12, 12, 20)


async def test_a_view_that_the_user_has_scrolled_stays_there():
    async with BaseApp().run_test(size=(40, 10)) as pilot:
        await pilot.app.mount(view := LinesView())
        view.show(ROWS)
        await at_rest(pilot)
        view.scroll_to(y=3, animate=False)
        await pilot.resize_terminal(50, 10)
        await at_rest(pilot)
        assert view.scroll_y == 3


async def test_a_long_question_opens_at_its_top_and_follows_the_cursor(project):
    async with running(project, size=(80, 24), app=project.start_app(PRD)) as pilot:
        await press(pilot, "enter")
        pane = pilot.app.screen.query_one(QuestionPane)
        assert pane.max_scroll_y and not pane.scroll_y
        options = tuple(Option(f"o{n}", f"Option {n}", "some words " * 3 * n) for n in range(9))
        pane.ask(Question(pane.question.id, "Long", "Which?", "single", options=options), None)
        pane.take_focus()
        await at_rest(pilot)
        assert "› " in screen_text(pilot) and "Which?" not in screen_text(pilot)
        for key in "961":
            await press(pilot, key)
            assert f"› {key} (•) Option" in screen_text(pilot)
        assert "Which?" in screen_text(pilot)
