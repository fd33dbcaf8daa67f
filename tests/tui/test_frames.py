"""Shrunk repaints leave the screen cell for cell as Textual's own would."""

import signal

from hypothesis import example, given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from emulator import DOWN, Screen, Stream, launch
from groundrules.tui.internals.frames import Frames

COLUMNS, LINES = 12, 3
STYLES = [
    "",
    "1",
    "7",
    "4;31",
    "1;3;38;5;1;48;5;7",
    "38;2;1;4;7;48;2;0;0;9",
    "38;2;9;9;9",
    "97;44",
    "9;39;49",
    "31",
    "44",
]
TEXTS = ["a", "abc", " ", "   ", "日本", "x日", "🚀", "│", "\u1680", "e", "\u0301", "e\u0301"]

stretches = st.tuples(
    st.integers(1, LINES),
    st.integers(1, 4),
    st.lists(st.tuples(st.sampled_from(STYLES), st.sampled_from(TEXTS)), min_size=1, max_size=2),
)


@st.composite
def sessions(draw):
    """Frames are made from a few stretches, so that they often repeat and overlap."""
    few = draw(st.lists(stretches, min_size=1, max_size=5))
    return draw(st.lists(st.lists(st.sampled_from(few), min_size=1, max_size=4), min_size=2, max_size=8))


def frame(stretches):
    """As Textual writes one."""

    def painted(runs):
        return "".join(f"\x1b[{style}m{text}\x1b[0m" if style else text for style, text in runs)

    lines = (f"\x1b[{row};{column}H{painted(runs)}" + "\n" * (row < LINES) for row, column, runs in stretches)
    return "".join(lines) + "\x1b[2;3H"


@settings(max_examples=250)
@given(sessions())
@example([[(2, 1, [("7", "e"), ("", "\u0301")])], [(2, 1, [("7", "e")])]])
@example([[(2, 1, [("31", "\u1680")])]])
def test_any_frames_give_the_same_cells(session):
    frames, whole, shrunk = Frames(), Screen(COLUMNS, LINES), Screen(COLUMNS, LINES)
    for data in map(frame, session):
        Stream(whole).feed(data)
        Stream(shrunk).feed(frames.shrunk(data))
        assert shrunk.cells() == whole.cells()
        assert (shrunk.cursor.x, shrunk.cursor.y, shrunk.cursor.attrs) == (2, 1, whole.cursor.attrs)


def test_the_emulator_and_textual_agree_on_the_widths_used_here():
    for text in TEXTS:
        Stream(screen := Screen(COLUMNS, LINES)).feed(f"a{text}")
        assert screen.cursor.x == 1 + cell_len(text)


def test_only_what_changed_is_sent_and_anything_unusual_passes_whole():
    frames = Frames()
    frames.shrunk(frame([(2, 1, [("1", "same"), ("31", "old")])]))
    assert frames.shrunk(frame([(2, 1, [("1", "same"), ("31", "new")])])) == "\x1b[2;5H\x1b[31mnew\x1b[0m\x1b[2;3H"
    for text in ("\x1b]8;;link\x1b\\", "🇸🇪", "👍🏽", "⚠\ufe0f"):
        data = frame([(2, 1, [("1", "same"), ("31", text)])])
        assert frames.shrunk(data) == frames.shrunk(data) == data


KEEP_UNSHRUNK = """
from groundrules.tui.internals.frames import Frames
def shrunk(self, frame, shrunk=Frames.shrunk, copy=open({0!r}, "w", encoding="utf-8", newline="")):
    print(frame, end="", file=copy, flush=True)
    return shrunk(self, frame)
Frames.shrunk = shrunk
"""


def test_a_real_session_gives_the_same_cells(shelf, tmp_path):
    (copy := tmp_path / "unshrunk").touch()
    editor = "sh -c 'echo Scribble; read line; echo Edited 語 >> $0'"
    options = {"size": (130, 30), "COLORTERM": "truecolor", "EDITOR": editor}
    whole = Screen(130, 30)
    stream = Stream(whole)
    with (
        launch(shelf, "init", before=KEEP_UNSHRUNK.format(str(copy)), **options) as terminal,
        copy.open(encoding="utf-8", newline="") as file,
    ):

        def step(keys, *signs, size=None):
            def are_alike():
                stream.feed(file.read())
                return terminal.screen.cells() == whole.cells()

            if size:
                whole.resize(*size[::-1])
                terminal.resize(*size)
            terminal.send(keys).see(*signs).until(are_alike, "the same cells")

        step("", "1 of 4")
        step(f"1{DOWN}", "› 2")
        step("\r\r日本語 🚀 wide", "- 日本語 🚀 wide")
        step("\x01x", "- x日本語")
        step("\x1b[3~", "- x本語")
        step("", "Evidence   Question   Preview", "- x本語", size=(81, 24))
        step("\x1bOP", "Help")
        step("q", "3 of 4", "╮╭─ How agents work", size=(141, 35))
        step("\r\r", "until you press w", "+ - x本語")
        terminal.send("e").see("Scribble")
        step("\r", "until you press w", "+ # shelf")
        step("\x1b[6~", "+ Edited 語")
        assert len(terminal.output) < len(copy.read_text("utf-8")) * 0.7


def test_a_window_that_shrank_and_grew_back_unseen_is_painted_again(shelf):
    with launch(shelf, "init") as terminal:
        terminal.see("1 of 4", "^p commands").screen.buffer.clear()
        terminal.child.kill(signal.SIGWINCH)
        terminal.see("1 of 4", "^p commands")
