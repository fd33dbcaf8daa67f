"""A picture of each screen, wide and narrow. `make snapshots` redraws them."""

import threading

import pytest

from groundrules.drafting.reply import Reply
from groundrules.model.request import Source
from groundrules.session.drafts.assistant import Assistant
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.tui.interview import InterviewApp
from groundrules.tui.overview import OverviewApp
from support import CLASHING, EXPORT_PLAN, PLAN_PATH, PRD, TICKET, loaded, press, scanned, showing

SIZES = {"wide": (140, 36), "narrow": (80, 24)}
TO_CONFIRM = ["enter"] * 4
SCREENS = {
    "ticks": ["enter"],
    "text": ["enter", "enter", "'Keep app/[slug] in step with [/api]"],
    "choice": ["enter", "enter", "enter", "2"],
    "evidence": ["shift+tab", "down"],
    "preview": ["tab", "down"],
    "source": ["shift+tab", "down", "enter"],
    "run": ["shift+tab", "down", "r"],
    "correct": ["shift+tab", "down", "c", "2"],
    "topics": ["f2"],
    "help": ["f1"],
    "confirm": TO_CONFIRM,
    "written": [*TO_CONFIRM, "w"],
    "undo": [*TO_CONFIRM, "w", "u"],
}

each_size = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)


def driven(keys):
    async def drive(pilot):
        await scanned(pilot)
        await press(pilot, *keys)

    return drive


@each_size
@pytest.mark.parametrize("keys", SCREENS.values(), ids=SCREENS)
def test_screen(snap_compare, asking, keys, size):
    assert snap_compare(asking.app(), terminal_size=size, run_before=driven(keys))


@each_size
@pytest.mark.parametrize("keys", [[], ["ctrl+r"]], ids=["question", "confirm"])
def test_existing_files(snap_compare, shelf, keys, size):
    shelf.add({"AGENTS.md": "# Notes\n\nInstall with `poetry install`.\n", "CLAUDE.md": "Use plan mode.\n"})
    assert snap_compare(shelf.app(), terminal_size=size, run_before=driven(keys))


PLAN_SCREENS = {
    "triage": [],
    "files": ["enter", "down", "d", "enter"],
    "yaml": ["enter", "tab"],
    "waves": ["enter", "tab", "n"],
    "confirm": ["ctrl+r"],
    "written": ["ctrl+r", "w"],
}


@each_size
@pytest.mark.parametrize("keys", PLAN_SCREENS.values(), ids=PLAN_SCREENS)
def test_plan(snap_compare, library, monkeypatch, keys, size):
    monkeypatch.setattr("groundrules.session.plans.today", lambda: "2026-05-20")
    assert snap_compare(library.plan_app(), terminal_size=size, run_before=driven(keys))


CARD_SCREENS = {"cards": [], "criterion": ["right", "right", "v", "'It names"], "file": ["right", "right", "f", "'re"]}


@each_size
@pytest.mark.parametrize("keys", CARD_SCREENS.values(), ids=CARD_SCREENS)
def test_cards(snap_compare, library, monkeypatch, keys, size):
    monkeypatch.setattr("groundrules.session.plans.today", lambda: "2026-05-20")
    assert snap_compare(library.plan_app(), terminal_size=size, run_before=driven(["enter", *keys]))


@each_size
@pytest.mark.parametrize("keys", [[], ["down", "enter", "enter"]], ids=["offer", "cards"])
def test_draft(snap_compare, library, monkeypatch, keys, size):
    piece = {
        "title": "Print reminders",
        "what": "Call `overdue_loans` from a new command.",
        "effort": "M",
        "risk": "Low",
    }
    piece |= {"files": ["src/shelf/cli.py"], "new_files": ["src/shelf/remind.py"], "covers": ["ticket.md:6-12"]}
    monkeypatch.setattr("groundrules.session.plans.today", lambda: "2026-05-20")
    monkeypatch.setattr("groundrules.drafting.drafter.Drafter.ask", lambda *_: Reply({"slices": [piece]}, None))
    (assistant := Assistant(print)).offered = ["claude", "codex"]
    setup = PlanSetup(Order((Source("ticket.md", TICKET),)))
    app = InterviewApp(
        library.root, lambda p: Session(library.root, setup, p, assistant=assistant), assistant=assistant
    )

    async def drive(pilot):
        await driven(keys[:2])(pilot)
        await showing(pilot, "How much design" if keys else "")
        await press(pilot, *keys[2:])

    assert snap_compare(app, terminal_size=size, run_before=drive)


GATE_SCREENS = {"blocker": [], "question": ["a"], "major": ["a", "enter", "down", "down", "enter"]}


@each_size
@pytest.mark.parametrize("keys", GATE_SCREENS.values(), ids=GATE_SCREENS)
def test_gate(snap_compare, library, keys, size):
    assert snap_compare(library.gate_app(*CLASHING), terminal_size=size, run_before=driven(keys))


START_SCREENS = {
    "opener": (None, []),
    "summary": (PRD, []),
    "phases": (PRD, ["enter"] * 2),
    "preferences": (PRD, ["enter", "2"]),
    "confirm": (PRD, ["ctrl+r"]),
}


@each_size
@pytest.mark.parametrize(("document", "keys"), START_SCREENS.values(), ids=START_SCREENS)
def test_start(snap_compare, project, monkeypatch, document, keys, size):
    monkeypatch.setattr("groundrules.session.plans.today", lambda: "2026-05-20")
    assert snap_compare(project.start_app(document), terminal_size=size, run_before=driven(keys))


@each_size
def test_overview(snap_compare, library, size):
    library.add({PLAN_PATH: EXPORT_PLAN, "AGENTS.md": "- Docs: `make docs`\n"}).commit()
    (library.root / "README.md").unlink()
    assert snap_compare(OverviewApp(library.root), terminal_size=size, run_before=loaded)


@each_size
@pytest.mark.parametrize("page", ["progress", "diff"])
def test_slice(snap_compare, library, size, page):
    library.add({PLAN_PATH: EXPORT_PLAN}).commit()
    test = "\n\ndef test_two_stored_books_give_two_pairs():\n    assert len(load_books()) == 2\n"
    library.add({"tests/test_loans.py": library.read("tests/test_loans.py") + test})

    async def opened(pilot):
        await loaded(pilot)
        await press(pilot, "enter")
        await showing(pilot, "Done when")
        await press(pilot, *(["left"] if page == "diff" else []))

    assert snap_compare(OverviewApp(library.root), terminal_size=size, run_before=opened)


@each_size
def test_empty_folder(snap_compare, project, size):
    assert snap_compare(project.app(), terminal_size=size, run_before=driven(["'Go 1.24"]))


@each_size
def test_scanning(snap_compare, shelf, size):
    app = InterviewApp(shelf.root, lambda progress: threading.Event().wait())
    assert snap_compare(app, terminal_size=size, run_before=lambda pilot: showing(pilot, "Starting"))
