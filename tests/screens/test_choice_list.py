"""The list of options keeps its pointer in view."""

from textual.app import App
from textual.containers import VerticalScroll

from groundrules.screens.widgets.choices import Choice, ChoiceList
from support import screen_text


async def test_the_pane_scrolls_to_an_option_below_wrapped_ones():
    choices = [Choice("( )", f"Option {n}", description="some words " * n) for n in range(7)]
    async with App().run_test(size=(30, 6)) as pilot:
        await pilot.app.mount(pane := VerticalScroll(options := ChoiceList()))
        options.styles.max_height = 100
        for pointer in (0, 3, 6):
            options.show(choices, pointer)
            await pilot.pause()
            options.reveal_in(pane, 0)
            await pilot.pause()
            lines = screen_text(pilot).split("\n")
            assert f"› ( ) Option {pointer}" in lines[-1 if pointer else 0]
