"""The app on terminals of every kind: their keys, colours, locales and sizes."""

import base64
import os
import re
import subprocess
import time

import pytest

from emulator import DOWN, launch
from groundrules.tui.internals.keyboard import Keyboard
from support import CLASHING, EXPORT_PLAN, PITCH, PLAN_PATH

MOUSE_REPORTS = b"\x1b[<35;40;1M\x1b[<64;200;300M\x1b[<0;70;2m\x1b[67;40;1M\x1b[MC!!\x1b[MC\xc8\xff\x1b[O\x1b[I"
NO_UTF8 = {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def unreadable(terminal):
    return [c.data for row in terminal.screen.rows() for c in row if c.data.isalnum() and c.fg == c.bg != "default"]


@pytest.mark.parametrize("term", ["xterm", "screen", "tmux-256color"])
def test_down_moves_in_each_form_and_mouse_reports_type_nothing(shelf, term):
    with launch(shelf, "init", "--yes", TERM=term) as terminal:
        terminal.see("1 of 4").send("1").see("› 1 [x]")
        terminal.send(DOWN).see("› 2").send("\x1bOB").see("› 3").send("\x1b")
        time.sleep(0.03)  # the gap is the input here
        terminal.send("[B").see("› 4")
        assert not unreadable(terminal)
        terminal.send("\r\r").see("3 of 4").send(b"One" + MOUSE_REPORTS + b" rule").see("- One rule").send("\r\r")
        assert terminal.status() == 0 and terminal.is_restored
    assert "- One rule\n" in shelf.read()


@pytest.mark.parametrize("report", [b"\x1b[<35;40;12M", b"\x1b[MC\xc8\xff", b"\x1b[?2026;2$y"])
def test_a_report_split_anywhere_after_its_bracket_arrives_whole_or_not_at_all(report):
    for gap in range(2, len(report)):
        keyboard = Keyboard("utf-8")
        assert keyboard.text(b"a" + report[:gap]) == "a"
        assert keyboard.text(report[gap:] + b"b") == (report.decode() if report.isascii() else "") + "b"


def test_split_and_wrong_bytes_are_no_error():
    keyboard = Keyboard("utf-8")
    assert [keyboard.text(data) for data in (b"\xc3", b"\xa9", b"\xe9 ", b"\x1b")] == ["", "é", "\ufffd ", "\x1b"]


@pytest.mark.parametrize("term", ["xterm", "tmux-256color"])
def test_without_colour_the_cursor_ticks_and_diff_are_readable(shelf, term):
    with launch(shelf, "init", NO_COLOR="1", TERM=term) as terminal:
        terminal.see("1 of 4").send("2").see("› 2 [x]", "  1 [ ]")
        assert not unreadable(terminal)
        terminal.send("\r\rQXZ\x1b[D").see("- QXZ")
        y, line = next((y, line) for y, line in enumerate(terminal.text.splitlines()) if "QXZ" in line)
        row, x = terminal.screen.buffer[y], line.index("QXZ")
        terminal.until(lambda: row[x][1:] == row[x + 1][1:] != row[x + 2][1:], "the text cursor")
        assert not unreadable(terminal)
        terminal.send("\r\r").see("› [x] AGENTS.md", "+ # shelf")
        assert not unreadable(terminal)
        colours = {colour for row in terminal.screen.rows() for cell in row for colour in (cell.fg, cell.bg)}
        assert all(re.fullmatch(r"default|(bright)?(black|white)|(..)\3\3", colour) for colour in colours)


def test_without_colour_severities_are_words_even_in_the_smallest_window(library):
    library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]})
    with launch(library, "gate", "a.md", "b.md", NO_COLOR="1", size=(60, 20)) as terminal:
        terminal.see("c  Abort").match("›BLOCKER +Contradictions")
        terminal.send(DOWN).match("›MAJOR +Done criteria")
        assert not unreadable(terminal)


@pytest.fixture(scope="module")
def latin1(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    if subprocess.run(f"localedef -i en_US -f ISO-8859-1 '{folder}/latin1'", shell=True).returncode:
        (pytest.fail if os.environ.get("GROUNDRULES_CI") else pytest.skip)(
            "localedef cannot make a Latin-1 locale here"
        )
    return {"LOCPATH": str(folder), "LC_ALL": "latin1", "encoding": "latin-1"}


@pytest.fixture(params=["C", "C without UTF-8", "Latin-1"])
def narrow_locale(request):
    if request.param == "Latin-1":
        return request.getfixturevalue("latin1")
    return {"LC_ALL": "C"} | (NO_UTF8 if "without" in request.param else {})


def assert_plain(output):
    assert not re.search(r"\\[ux][0-9a-f]{2}|[^\x00-\x7fé·\xa0]", output)


def test_the_app_has_plain_marks_under_a_narrow_locale(shelf, narrow_locale):
    with launch(shelf, "init", size=(130, 30), **narrow_locale) as terminal:
        terminal.see("1 of 4").send("1").see("> 1 [x]", "+-")
        assert " ? " not in terminal.text and "??" not in terminal.text
        terminal.send("\r\rCafé rule\r\r").see("until you press w").send("w").see("Written").send("q")
        assert terminal.status() == 0
    assert_plain(terminal.output)
    assert "- Café rule\n" in shelf.read()


def test_line_mode_and_headless_output_have_plain_marks_under_a_narrow_locale(library, narrow_locale):
    with launch(library, "init", "--plain", "--yes", **narrow_locale) as terminal:
        assert terminal.see("1 of 4").send("\r\rCafé rule\r\r").status() == 0
    assert_plain(terminal.output)
    assert "- Café rule\n" in library.read()
    library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]})
    with launch(library, "gate", "a.md", "b.md", "--no-input", **narrow_locale) as terminal:
        assert terminal.status() == 1 and "BLOCKER" in terminal.output
    assert_plain(terminal.output)


def test_resizing_keeps_the_answer_and_a_small_window_says_what_it_needs(shelf):
    with launch(shelf, "init", size=(1, 1), COLUMNS="200", LINES="50") as terminal:
        terminal.see("N").resize(80, 24).see("1 of 4", "Evidence   Question   Preview").send("\r\rKept").see("- Kept")
        terminal.resize(150, 40).see("╮╭─ How agents work", "- Kept")
        terminal.resize(40, 10).see("Needs 60x20; this window is 40x10")
        terminal.resize(1, 1).resize(59, 30).see("this window is 59x30")
        terminal.resize(60, 20).see("3 of 4").send(" whole").see("Kept whole")
        terminal.resize(80, 19).see("this window is 80x19").send(" unseen\r\rw\x11")
        assert terminal.status() == 0 and terminal.is_restored and "Your answers are saved" in terminal.text
    assert not (shelf.root / "AGENTS.md").exists()
    with launch(shelf, "init") as terminal:
        assert "unseen" not in terminal.see("3 of 4", "Kept whole").text


def test_the_pointer_stays_in_sight_in_the_smallest_window(project):
    with launch(project.add({"pitch.md": PITCH}), "start", "--from", "pitch.md", size=(60, 20)) as terminal:
        terminal.see("› 1").send(DOWN * 9).match("›.*Skip")
        terminal.send("1").see("› 1")


def test_a_brief_is_copied_through_osc_52(library):
    library.add({PLAN_PATH: EXPORT_PLAN}).commit()
    with launch(library) as terminal:
        terminal.see("Read the books").send("c")
        copied = terminal.until(lambda: re.search(r"\x1b\]52;c;(.*?)\a", terminal.output))[1]
    assert base64.b64decode(copied).decode().strip() == library.run("next").out.strip()
