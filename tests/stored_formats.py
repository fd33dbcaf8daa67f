"""Every format that groundrules stores. Run this file to add the fixture of a new one, or of a new version."""

import json
import os
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from groundrules.changes.journal import Journal
from groundrules.drafting import clean_files
from groundrules.evidence.search import index
from groundrules.model.evidence import Command, Role
from groundrules.model.interview import Answer, Item
from groundrules.model.proof import Proof
from groundrules.model.proposal import Change, Link
from groundrules.model.request import Source
from groundrules.session import plans, record
from groundrules.session.drafts import choice
from groundrules.session.gate import decision_log
from groundrules.session.progress.marks import Marks
from groundrules.session.proof import Proofs
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.system import state
from groundrules.tui.base import BaseApp
from support import CLASHING, EXPORT_PLAN, LIBRARY, PLAN_PATH, RECORD, TICKET, Project

FIXTURES = Path(__file__).parent / "fixtures"


class Format(NamedTuple):
    version: int
    pattern: str  # from the worktree's folder in the state directory
    module: str  # the one that saves it


FORMATS = {
    "record": Format(record.VERSION, "record.yaml", "session.record"),
    "interview": Format(state.VERSION, "init.json", "session.interview_file"),
    "interview-of-a-request": Format(state.VERSION, "plan-*.json", "session.interview_file"),
    "journal": Format(state.VERSION, "journal.json", "changes.journal"),
    "undo": Format(state.VERSION, "undo/*.json", "changes.journal"),
    "proofs": Format(state.VERSION, "proofs.json", "session.proof"),
    "corrections": Format(state.VERSION, "corrections.json", "session.shared_corrections"),
    "ledger": Format(state.VERSION, "gate/*-intake.json", "session.gate.gatekeeper"),
    "opinion": Format(state.VERSION, "gate/*-assist.json", "session.gate.opinions"),
    "draft": Format(state.VERSION, "drafts/*.json", "session.drafts.saved"),
    "agent": Format(state.VERSION, "agent.json", "session.drafts.choice"),
    "clean-files": Format(state.VERSION, "clean-files.json", "drafting.clean_files"),
    "log": Format(decision_log.VERSION, "decisions.log.jsonl", "session.gate.decision_log"),
    "marks": Format(state.VERSION, "marks/*/*.json", "session.progress.marks"),
    "search": Format(index.VERSION, "search.sqlite", "evidence.search.index"),
    "search-history": Format(state.VERSION, "search-history.json", "evidence.search.history"),
    "companions": Format(state.VERSION, "companions.json", "evidence.companions.history"),
    "companion-commits": Format(state.VERSION, "companion-commits.json", "evidence.companions.history"),
    "place": Format(state.VERSION, "place.json", "session.moved"),
    "preferences": Format(state.VERSION, "preferences.json", "tui.base"),
}
NEVER_READ_BACK = ("reports/*/*-readiness.md", "crash.log", "lock")

CLASH, SAID = "coherence-ticket-conflict", "Loans expire after 21 days"
FINDING = {
    "severity": "MAJOR",
    "lens": "coherence",
    "question": "How does a reminder reach its borrower?",
    "evidence": ["ticket.md:7"],
    "quote": "prints one line for each borrower",
    "why_it_blocks": "A printed line reaches nobody.",
    "options": ["Send a text message", "The lender passes it on"],
    "recommended": "The lender passes it on",
    "default_if_unanswered": "The lender passes it on by hand",
}
ASSIST = f"echo {shlex.quote(json.dumps({'questions': [FINDING]}))}"
WORKED_ON = {"src/shelf/store.py": "def load_books():\n    return []\n"}
NOTES = [Change("NOTES.md", b"old\n", b"new\n"), Change("docs/NOTES.md", None, Link("../NOTES.md"))]


def furnish(project):
    files = {PLAN_PATH: EXPORT_PLAN, "ticket.md": TICKET, "a.md": CLASHING[0], "b.md": CLASHING[1], "NOTES.md": "old\n"}
    project.add(LIBRARY | files).commit("Keep loans")
    return project


def store_everything(project):
    """Has the product save each format, and gives the folder that then holds them all."""
    root, folder = project.root, state.StateDirectory.of(project.root).path
    file = plans.named(root, PLAN_PATH)
    Marks(root, file).mark_start()
    project.run("next", "--assume")
    project.add(WORKED_ON).run("done", "1", "--yes")
    project.run("gate", "a.md", "b.md", answers={CLASH: SAID})
    project.run("gate", "ticket.md", "--assist", ASSIST)
    project.init({"rules": "Never lend a first edition."})
    for file in folder.glob("undo/*"):
        file.unlink()
    Journal(root).write(NOTES)
    Proofs(root).save(Command(Role.TEST, "uv run pytest", ()), Proof("failed", 1.5, 2))
    project.run("scan", "--set-test", "uv run pytest -x", "--package", "src")
    session = Session(root, Setup("init"))
    session.answer("rules", Answer(text="Prüfe alles."))
    session.store.hold("priorities", Answer(("correctness",), "Half a thou"))
    session.edit("AGENTS.md", "# Edited\n")
    session = Session(root, PlanSetup(Order((Source("ticket.md", TICKET),), ("ticket.md",))))
    session.store.hold("slices", Answer(items=(Item("a", "List late loans", "S", True, ("ticket.md:6",)),)))
    with mock.patch.object(Journal, "_keep_for_undo"):  # as if it were cut off there
        Journal(root).write([Change("half.md", None, b"half\n")])
    BaseApp()._remember_theme("nord")
    choice.remember("codex")
    clean_files.save(root, ["0" * 32])
    for number in range(9):
        project.add({"schema.sql": f"-- {number}\n", "docs/schema.md": f"{number}\n"})
        project.git("add", "schema.sql", "docs/schema.md")
        project.git("commit", "-qm", "Change the schema")
    project.scan()
    for file in (state.state_home() / "preferences.json", state.state_home() / "agent.json", root / RECORD):
        shutil.copy(file, folder)
    return folder


def add_missing_fixtures():
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_STATE_HOME": f"{home}/.local/state", "GIT_CONFIG_GLOBAL": os.devnull}
        folder = store_everything(furnish(Project(Path(home) / "shelf")))
        for name, each in FORMATS.items():
            fixture = FIXTURES / f"{name}-{each.version}"
            for file in () if fixture.exists() else folder.glob(each.pattern):
                data = file.read_bytes().replace(home.encode(), b"/home/ada")
                Project(fixture, git=False).add({file.relative_to(folder): data})


if __name__ == "__main__":
    add_missing_fixtures()
