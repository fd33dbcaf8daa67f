"""The installed command as a process: with pipes, and on a real pseudo-terminal."""

import os
import subprocess

import pytest

from emulator import COMMAND, finish, on_terminal

LEAVE_FULL_SCREEN = "\x1b[?1049l"


@pytest.mark.parametrize("stdin", [subprocess.DEVNULL, subprocess.PIPE], ids=["null", "silent pipe"])
def test_without_a_terminal_it_finishes_and_names_the_flag(shelf, stdin):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(COMMAND, cwd=shelf.root, stdin=stdin, text=True, **pipes) as process:
        output = process.stdout.read()
    assert process.returncode == 0 and "add --yes" in output and "\x1b" not in output


@pytest.mark.parametrize(("arguments", "term"), [(["--no-input"], "xterm"), ([], "dumb")])
def test_a_terminal_that_sends_no_keys_is_not_waited_for(shelf, arguments, term):
    status, output = finish(on_terminal(shelf, "init", "--yes", *arguments, TERM=term))
    assert status == 0 and "Created AGENTS.md" in output and "\x1b" not in output
    assert ("add --plain" in output) == (term == "dumb")


def test_line_mode_works_on_a_dumb_terminal(shelf):
    child = on_terminal(shelf, "init", "--plain", "--yes", TERM="dumb")
    child.send("\r\rPlain rule\r\r")
    status, output = finish(child)
    assert status == 0 and "\x1b" not in output and "add --plain" not in output and "- Plain rule\n" in shelf.read()


def test_a_piped_diff_is_utf8_under_any_locale(shelf):
    command, ascii_only = [*COMMAND, "init", "--dry-run", "--answers", "-"], os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run(command, cwd=shelf.root, env=ascii_only, input="rules: Café".encode(), capture_output=True)
    assert "+- Café\n".encode() in run.stdout


def test_from_launch_to_a_written_file_and_back(project):
    shelf = project.as_shelf()
    child = on_terminal(shelf)
    child.expect("What would a newcomer")
    child.send("Typed fast\rw")
    child.expect("Written")
    child.send("q")
    status, output = finish(child)
    assert status == 0 and "Created AGENTS.md" in output.partition(LEAVE_FULL_SCREEN)[2]
    assert "- Typed fast\n" in shelf.read()

    child = on_terminal(shelf, "undo")
    child.expect("restores the ticked files")
    child.send("w")
    assert finish(child)[0] == 0 and not (shelf.root / "AGENTS.md").exists()


def test_answers_can_come_down_a_pipe_while_keys_come_from_the_terminal(shelf):
    line = f"echo 'rules: Piped in' | {' '.join(COMMAND)} init --answers - --yes"
    child = on_terminal(shelf, command=["sh", "-c", line])
    child.expect("1 of 3")
    child.send("\r\r\r")
    assert finish(child)[0] == 0 and "- Piped in\n" in shelf.read()


def test_the_bare_command_opens_the_overview_once_there_is_work(shelf):
    shelf.init()
    child = on_terminal(shelf)
    child.expect("Nothing wrong")
    child.send("p")
    child.expect("Interview")
    child.send("\x11")
    assert finish(child)[0] == 0


def test_a_wrong_answer_met_inside_the_app_exits_2(shelf):
    (shelf.root.parent / "a.yaml").write_text("nonsense: 1\n")
    status, output = finish(on_terminal(shelf, "init", "--answers", "../a.yaml"))
    assert status == 2 and "a.yaml:1: nonsense: no such question" in output and "Traceback" not in output
