"""The list of topics, and the cursor of a pane that is scrolled."""

import pytest
from textual import events

from groundrules.screens.widgets.evidence import EvidencePane
from groundrules.text.display import visible
from support import press, running, screen_text


async def test_the_topics_are_those_that_apply_with_the_open_ones_first(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "f2")
        text = screen_text(pilot)
    assert not any(header in text for header in ("Existing file", "Broken link", "Package manager", "Components"))
    assert text.index("○ Rules") < text.index("○ Performance") < text.index("✓ Purpose")
    assert "May an agent add a dependency" in text


async def test_the_cursor_stays_on_the_screen_when_the_evidence_is_scrolled(shelf):
    async with running(shelf, size=(80, 14)) as pilot:
        await press(pilot, "shift+tab")
        pane, seen = pilot.app.screen.query_one(EvidencePane), []
        for key in ("home", "pagedown", "end", "pageup", "home", *["wheel"] * 4):
            if key == "wheel":
                pane.post_message(events.MouseScrollDown(pane, 1, 1, 0, 1, 0, False, False, False))
            await press(pilot, "x" if key == "wheel" else key)
            [line] = [line for line in screen_text(pilot).splitlines() if "›" in line]
            assert pane.entry.value[:20] in line
            seen.append(pane.cursor)
    selectable = [index for index, row in enumerate(pane.rows) if row.selectable]
    first, paged, last, paged_back, home, *wheeled = seen
    assert (first, last, home) == (selectable[0], selectable[-1], selectable[0])
    assert first < paged and paged_back < last and home < wheeled[-1]


@pytest.mark.parametrize(("code", "is_flag"), [("gbsct", True), ("gbeng", True), ("gbwls", True), ("rmrf", False)])
def test_only_a_real_flag_keeps_its_tag_characters(code, is_flag):
    text = "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in code) + "\U000e007f"
    assert (visible(text) == text) == is_flag
    assert visible(text + "\U000e0061").endswith("\\U000e0061")
