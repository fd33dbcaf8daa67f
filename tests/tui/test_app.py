"""The app, driven by keys."""

import contextlib
import shlex
import sys
import threading

from textual import events

from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.tui.interview import InterviewApp
from support import RECORD, at_rest, package_json, press, running, scanned, screen_text

TO_CONFIRM = ["enter"] * 4


async def test_enter_alone_reaches_the_diff_and_only_w_writes(shelf):
    headless = shelf.run("init", "--dry-run", "--json").json["result"]["files"][0]["diff"]
    before = shelf.contents()
    async with running(shelf) as pilot:
        await press(pilot, *TO_CONFIRM, "enter", "enter")
        assert "Nothing is written until you press w" in screen_text(pilot) and shelf.contents() == before
        await press(pilot, "w")
        assert "Created AGENTS.md" in screen_text(pilot) and "groundrules undo" in screen_text(pilot)
    assert headless.endswith("".join(f"+{line}\n" for line in shelf.read().splitlines()))
    assert shelf.questions() == {}


async def test_the_same_answers_give_the_same_bytes_as_the_command_line(shelf):
    async with running(shelf, (80, 24)) as pilot:
        await press(pilot, "2", "enter", "2", "4", "enter", "'No q?", "enter", "3", "enter", "w")
    from_app = shelf.contents()
    shelf.run("undo", "--yes")
    shelf.init({"priorities": "small", "done": ["tests", "review"], "rules": "No q?", "isolation": "direct"})
    assert shelf.contents() == from_app


async def test_the_preview_follows_each_key_and_shows_markup_as_text(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "enter", "enter", "'app/[slug]")
        assert "▌- app/[slug] " in screen_text(pilot)
        await press(pilot, "' [/api]")
        assert "▌- app/[slug] [/api] " in screen_text(pilot)


async def test_repository_text_is_never_markup(project):
    manifest = '{"name": "[/api]", "description": "Serves app/[slug]/page.tsx \\u001b[2J", "scripts": {}}'
    async with running(project.add({"package.json": manifest})) as pilot:
        for keys in ([], ["f2"], ["escape", "tab", "enter"], ["escape", "ctrl+r"]):
            await press(pilot, *keys)
            assert "[/api]" in screen_text(pilot) and "\x1b" not in screen_text(pilot)
        assert "app/[slug]/page.tsx \\x1b[2J" in screen_text(pilot)


async def test_keys_that_arrive_together_keep_their_order(shelf):
    async with running(shelf) as pilot:
        for key in ["enter", "enter", "a", "b", "backspace", "c", "enter", "3", "enter", "w"]:
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await at_rest(pilot)
    assert "\n- ac\n" in shelf.read() and "Commit directly" in shelf.read()


async def test_going_back_changes_an_answer_and_keeps_the_later_ones(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "1", "enter", "enter", "'Mine", "enter", "enter", *["escape"] * 4)
        assert "1 [x] Correct and safe" in screen_text(pilot)
        await press(pilot, "1", "2", *TO_CONFIRM, "w")
    text = shelf.read()
    assert "small enough" in text and "correctness" not in text and "- Mine\n" in text


async def test_other_takes_free_text(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "down", "'just speed", *TO_CONFIRM, "w")
    assert "- just speed\n" in shelf.read()


async def test_quitting_writes_nothing_and_resumes_with_the_typed_text(shelf):
    before = shelf.contents()
    async with running(shelf) as pilot:
        await press(pilot, "1", "enter", "enter", "'Half a thou", "ctrl+q")
    assert shelf.contents() == before
    async with running(shelf) as pilot:
        assert "3 of 4" in screen_text(pilot)
        await press(pilot, "'ght", "enter", "enter", "w")
    assert "- Half a thought\n" in shelf.read() and "correctness" in shelf.read()


async def test_a_damaged_unfinished_interview_is_set_aside(shelf, tmp_path):
    async with running(shelf) as pilot:
        await press(pilot, "enter")
    (saved,) = (tmp_path / "state").rglob("init.json")
    saved.write_text("{half")
    async with running(shelf) as pilot:
        assert "1 of 4" in screen_text(pilot)
    assert [path.read_text() for path in saved.parent.glob("init.json.kept-*")] == ["{half"]


async def test_one_key_lists_the_rest_of_the_bank(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "f2")
        while "› ○ External changes" not in screen_text(pilot):
            await press(pilot, "down")
        await press(pilot, "enter", "3", "enter")
        assert "1 of 4" in screen_text(pilot)
        await press(pilot, *TO_CONFIRM, "w")
    assert "Stay offline" in shelf.read()


async def test_leaving_the_follow_up_keeps_the_first_round(project):
    project.add({"package.json": package_json(test="jest"), "AGENTS.md": "Use tabs.\n"})
    async with running(project) as pilot:
        await press(pilot, "3", "enter", "'Round to cents.", "enter")
        assert "Follow-up" in screen_text(pilot)
        await press(pilot, "ctrl+r")
        assert "The rewrite removes from AGENTS.md: the opening (1 line)" in screen_text(pilot)
        await press(pilot, "w")
    assert "Round to cents." in project.read()


async def test_a_fact_opens_its_source_and_a_line_names_its_origin(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "shift+tab", "down")
        assert "▌- Test: `uv run pytest`" in screen_text(pilot)
        await press(pilot, "enter")
        assert '▌   6  dev = ["pytest", "ruff", "mypy"]' in screen_text(pilot)
        await press(pilot, "escape", "shift+tab", "down")
        assert "›- One test" in screen_text(pilot) and "from pyproject.toml:6" in screen_text(pilot)


async def test_an_unticked_file_is_not_written_and_is_offered_again(shelf):
    async with running(shelf) as pilot:
        await press(pilot, *TO_CONFIRM, "space", "w")
    assert not (shelf.root / "AGENTS.md").exists() and "uv run pytest" not in shelf.read(RECORD)
    assert "uv run pytest" in shelf.init()


async def test_sure_fixes_are_the_first_row_and_are_made_only_when_ticked(shelf):
    shelf.add({"AGENTS.md": "# shelf\n\n- `src/shelf/gone.py`: the old part\n- Be brief.\n"})
    shelf.init({"existing_file": "append", "rules": "Be kind."})
    (shelf.root / "CLAUDE.md").unlink()
    shelf.add({"src/AGENTS.md": "Rules.\n"})
    async with running(shelf) as pilot:
        await press(pilot, *TO_CONFIRM)
        shown = screen_text(pilot)
        assert shown.index("[ ] Correct 1 stale line") < shown.index("[x] src/CLAUDE.md")
        assert "- - `src/shelf/gone.py`: the old part" in shown
        await press(pilot, "space", "w")
    assert "gone.py" not in shelf.read() and "- Be brief." in shelf.read()


async def test_an_edit_is_written_and_survives_going_back(shelf, monkeypatch):
    script = (
        "import sys, pathlib; p = pathlib.Path(sys.argv[1]); p.write_text(p.read_text().replace('sync', 'sync -q'))"
    )
    monkeypatch.setenv("EDITOR", shlex.join([sys.executable, "-c", script]))
    monkeypatch.setattr(InterviewApp, "suspend", lambda self: contextlib.nullcontext())
    async with running(shelf) as pilot:
        await press(pilot, *TO_CONFIRM, "e")
        assert "uv sync -q" in screen_text(pilot) and not (shelf.root / "AGENTS.md").exists()
        await press(pilot, "escape", "3", "enter", "w")
    text = shelf.read()
    assert "`uv sync -q`" in text and "Commit directly" in text and "on a branch" not in text
    assert shelf.init() == text


async def test_a_file_changed_behind_the_diff_is_shown_again_not_overwritten(shelf):
    async with running(shelf) as pilot:
        await press(pilot, *TO_CONFIRM)
        shelf.add({"AGENTS.md": "Written meanwhile.\n"})
        await press(pilot, "w")
        assert shelf.read() == "Written meanwhile.\n" and "Written meanwhile." in screen_text(pilot)
        await press(pilot, "w")
    assert shelf.read().startswith("Written meanwhile.\n\n## Commands")


async def test_undo_from_the_last_screen_restores_the_files_and_keeps_the_answers(shelf):
    before = shelf.contents()
    async with running(shelf) as pilot:
        await press(pilot, "1", *TO_CONFIRM, "w", "u", "enter")
        assert shelf.contents() != before
        await press(pilot, "w")
        assert shelf.contents() == before and "correctness" in screen_text(pilot)


async def test_the_palette_runs_an_action_by_name(shelf):
    async with running(shelf) as pilot:
        await press(pilot, "ctrl+p", "'review")
        await at_rest(pilot, lambda: "Leave the remaining" in (text := screen_text(pilot)) and "Theme" not in text)
        await press(pilot, "enter")
        assert "Nothing is written until you press w" in screen_text(pilot)


async def test_a_slow_scan_shows_progress_and_leaves_the_keys_working(shelf):
    release = threading.Event()

    def slowly(progress):
        progress("Listing files")
        release.wait()
        return Session(shelf.root, Setup("init"))

    async with InterviewApp(shelf.root, slowly).run_test() as pilot:
        await press(pilot, "enter", "f2", "tab", "escape", "shift+tab")
        assert "Listing files…" in screen_text(pilot)
        await press(pilot, "f1")
        assert "Quit; answers so far are kept" in screen_text(pilot)
        release.set()
        await scanned(pilot)
        await press(pilot, "escape", "1")
        assert "1 [x] Correct and safe" in screen_text(pilot)


async def test_a_declined_bridge_is_remembered(shelf):
    async with running(shelf) as pilot:
        await press(pilot, *TO_CONFIRM, "down", "space", "w")
    assert not (shelf.root / "CLAUDE.md").exists() and shelf.run("init", "--dry-run").out == ""


async def test_an_offer_is_taken_by_a_tick_and_text_cannot_be_dropped_on_the_way(shelf):
    async with running(shelf.add({"CLAUDE.md": "Use plan mode.\n"})) as pilot:
        await press(pilot, "ctrl+r", "down", "down")
        assert "› [ ] Move CLAUDE.md's text" in screen_text(pilot) and "+ Use plan mode." in screen_text(pilot)
        await press(pilot, "space", "space")
        assert "[ ] AGENTS.md" in screen_text(pilot) and "[ ] CLAUDE.md" in screen_text(pilot)
        await press(pilot, "down", "space", "w")
    assert (shelf.root / "CLAUDE.md").is_symlink() and "Use plan mode." in shelf.read()


async def test_the_evidence_pane_shows_what_each_agent_loads(shelf):
    async with running(shelf.add({"AGENTS.md": "Rules.\n", ".cursorrules": "Tabs.\n"}), (160, 80)) as pilot:
        assert "zed       .cursorrules" in screen_text(pilot) and "✗ AGENTS.md is shadowed" in screen_text(pilot)
