"""Running a command on request, and correcting a fact."""

import subprocess
import sys
import time

import pytest

from support import press, running, screen_text, showing

SLEEPS = "sleep 300 & echo $$! > child; echo started; wait"


def with_test(project, recipe):
    return project.add(
        {"a.c": "", "Makefile": "test:\n\t@./suite\n", "suite": f"#!/bin/sh\n{recipe.replace('$$', '$')}\n"}
    )


def is_alive(project):
    """A zombie that nobody has reaped yet counts as gone."""
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", project.read("child").strip()], capture_output=True).stdout
        if not state.strip() or state.startswith(b"Z"):
            return False
        time.sleep(0.05)
    return True


def test_nothing_runs_unasked(project):
    with_test(project, "touch ran").init()
    project.run("scan")
    assert not (project.root / "ran").exists()


def test_a_passing_command_streams_its_output_and_is_marked(project):
    result = with_test(project, r"printf '\033[32mfine\033[0m \033]0;x\n'").run("scan", "--prove", "test", "--json")
    assert result.code == 0 and result.json["result"]["proofs"][0]["status"] == "passed"
    assert "running `make test`" in result.err and "fine" in result.err and "\x1b" not in result.err
    assert "✓" in project.run("scan").out


def test_a_failing_command_is_left_out_until_it_passes(project):
    result = with_test(project, "exit 3").run("scan", "--prove", "test", "--json")
    assert (result.code, result.json["ok"]) == (1, False)
    assert "failed when run: make test" in project.run("init", "--yes").err
    assert "make test" not in project.read()
    with_test(project, "true").run("scan", "--prove", "test")
    assert "- Test: `make test`" in project.init()


def test_the_user_can_keep_a_failing_command(project):
    with_test(project, "exit 3").run("scan", "--prove", "test")
    assert "- Test: `make test`" in project.init({"correct/test:make test": "keep"})


def test_the_time_limit_ends_the_whole_process_group(project):
    result = with_test(project, f"trap '' TERM; {SLEEPS}").run("scan", "--prove", "test", "--time-limit", "1")
    assert result.code == 1 and "timed out" in result.out and not is_alive(project)
    assert "make test" in project.init()


def test_a_child_left_behind_neither_holds_the_run_nor_outlives_it(project):
    assert with_test(project, "sleep 300 & echo $! > child").run("scan", "--prove", "test").code == 0
    assert not is_alive(project)


def test_terminating_the_scan_ends_the_command(project):
    command = [sys.executable, "-m", "groundrules", "scan", "--prove", "test"]
    with subprocess.Popen(command, cwd=with_test(project, SLEEPS).root, stderr=subprocess.PIPE, text=True) as process:
        while process.stderr.readline() not in ("started\n", ""):
            pass
        process.terminate()
        process.communicate()
    assert process.returncode == 130 and not is_alive(project)


@pytest.mark.parametrize(
    ("role", "code", "cause"),
    [("test_one", 2, "for you to fill in"), ("dev", 1, "no dev command"), ("x", 2, "invalid choice")],
)
def test_what_cannot_be_run_is_refused(shelf, role, code, cause):
    result = shelf.run("scan", "--prove", role)
    assert result.code == code and cause in result.err


async def test_the_app_shows_what_will_run_and_waits_for_y(project):
    async with running(with_test(project, "touch ran; echo '[/api] broke'; exit 1")) as pilot:
        await press(pilot, "shift+tab", "r", "enter", "r")
        assert "$ make test" in screen_text(pilot) and "./suite" in screen_text(pilot)
        assert not (project.root / "ran").exists()
        await press(pilot, "y")
        await showing(pilot, "✗ exit 2")
        assert "[/api] broke" in screen_text(pilot)
        await press(pilot, "escape")
        assert "✗ exit 2" in screen_text(pilot) and "Test: `make test`" not in screen_text(pilot)
        await press(pilot, "c", "1")
        assert "Test: `make test`" in screen_text(pilot)


@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
async def test_cancelling_or_quitting_in_the_app_ends_the_command(project, key):
    async with running(with_test(project, SLEEPS)) as pilot:
        await press(pilot, "shift+tab", "r", "y")
        await showing(pilot, "│ started")
        await press(pilot, key)
        if key == "escape":
            await showing(pilot, "cancelled")
    assert not is_alive(project)


async def test_a_correction_is_written_and_remembered(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "shift+tab", "down", "c", "down", "'tox -p", "enter")
        assert "corrected" in screen_text(pilot)
        await press(pilot, "ctrl+r", "w")
    assert "- Test: `tox -p`" in shelf.read() and "pytest" not in shelf.read()
    assert shelf.run("init", "--dry-run").out == ""
    commands = shelf.run("scan", "--json").json["result"]["commands"]
    assert next(command["run"] for command in commands if command["role"] == "test") == "tox -p"


def test_a_dropped_fact_stays_dropped_and_opens_its_question(project):
    shelf = project.as_shelf()
    shelf.init({"correct/test:uv run pytest": "drop", "correct/commits:conventional": "drop"})
    assert "pytest" not in shelf.init() and "Conventional" not in shelf.read()
    assert "Verify" in shelf.questions() and "dropped" in shelf.run("scan").out


def test_a_broken_record_does_not_stop_a_scan(shelf):
    result = shelf.add({".groundrules/record.yaml": "["}).run("scan")
    assert result.code == 0 and "record.yaml" in result.err and "uv run pytest" in result.out
