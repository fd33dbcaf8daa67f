"""What earlier releases stored still opens, and what cannot be opened is named and kept."""

import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import stored_formats
from groundrules.changes.journal import Journal
from groundrules.drafting import clean_files
from groundrules.evidence.companions import history
from groundrules.evidence.search import index
from groundrules.evidence.search.history import History
from groundrules.model.evidence import Citation
from groundrules.model.interview import Answer, Item
from groundrules.model.proof import Proof
from groundrules.session import moved, plans, record, unfinished
from groundrules.session.corrected import corrected_evidence
from groundrules.session.drafts import choice, saved
from groundrules.session.gate.decision_log import DecisionLog
from groundrules.session.progress.holders import Holders
from groundrules.session.progress.work_done import WorkDone
from groundrules.session.proof import Proofs
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.system import git, git_history
from groundrules.system.state import StateDirectory, notices, state_home
from groundrules.tui.base import BaseApp
from stored_formats import ASSIST, CLASH, FIXTURES, FORMATS, NEVER_READ_BACK, NOTES, SAID, WORKED_ON
from support import PLAN_PATH, RECORD, REPOSITORY, TICKET

SOURCE = REPOSITORY


@pytest.fixture
def project(project):
    notices.clear()
    return stored_formats.furnish(project)


def install(project, fixture):
    """Gives where its files went."""
    places = {
        "record.yaml": project.root / RECORD,
        **{name: state_home() / name for name in ("preferences.json", "agent.json")},
    }
    found = []
    for file in sorted(path for path in (FIXTURES / fixture).rglob("*") if path.is_file()):
        found.append(places.get(file.name, StateDirectory.of(project.root).path / file.relative_to(FIXTURES / fixture)))
        found[-1].parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, found[-1])
    return found


def opens_record(project):
    loaded = record.load(project.root)
    assert loaded.answers["rules"] == Answer(text="Never lend a first edition.")
    assert loaded.written["AGENTS.md"]["title"] == "# shelf"


def opens_interview(project):
    left = Session(project.root, Setup("init")).unfinished
    assert left.answers == {"rules": Answer(text="Prüfe alles.")}
    assert left.pending == {"priorities": Answer(("correctness",), "Half a thou")}
    assert left.edits["AGENTS.md"].text == "# Edited\n"


def opens_interview_of_a_request(project):
    flow, subject = unfinished.latest(project.root)
    order = Order.parse(subject)
    assert (flow, order.sources[0].text) == ("plan", TICKET)
    [item] = Session(project.root, PlanSetup(order)).unfinished.pending["slices"].items
    assert item == Item("a", "List late loans", "S", True, ("ticket.md:6",))


def opens_journal(project):
    assert Journal(project.add({"half.md": "half\n"}).root).recover() == ["half.md"]
    assert "half.md" not in project.contents()


def opens_undo(project):
    (project.add({"NOTES.md": "new\n"}).root / "docs").mkdir()
    (project.root / "docs/NOTES.md").symlink_to("../NOTES.md")
    assert Journal(project.root).undoable() == [change.reversed() for change in NOTES]
    assert project.run("undo", "--yes").code == 0 and "docs" not in project.contents()


def opens_proofs(project):
    assert Proofs(project.root).load() == {"uv run pytest": Proof("failed", 1.5, 2)}


def opens_corrections(project):
    assert corrected_evidence(project.root).command("test", "src").run == "uv run pytest -x"


def opens_ledger(project):
    result = project.run("gate", "a.md", "b.md", "--json").json["result"]
    assert CLASH not in [question["id"] for question in result["questions"]]
    assert SAID in Path(result["report_path"]).read_text()


def opens_opinion(project):
    result = project.run("gate", "ticket.md", "--json", answers={"assist-prints-one-line-for-e8be39": "Send a text message"})  # fmt: skip
    report = Path(result.json["result"]["report_path"]).read_text()
    assert "How does a reminder reach its borrower?" in report and "Send a text message" in report


def opens_draft(project):
    [file] = StateDirectory.of(project.root).path.glob("drafts/*")
    assert saved.load(project.root, f"drafts/{file.name}").reply == {"questions": [stored_formats.FINDING]}


def opens_agent(project):
    assert choice.remembered() == "codex"


def opens_clean_files(project):
    assert clean_files.load(project.root) == {"0" * 32}


def opens_log(project):
    assert [precedent.rule.text for precedent in DecisionLog(project.root).precedents()] == [SAID]


def opens_marks(project):
    project.add(WORKED_ON | {PLAN_PATH: project.read(PLAN_PATH).replace("not_started  # next up", "done")})
    file = plans.named(project.root, PLAN_PATH)
    assert Holders(project.root, [file]).handed_out(file) == {1}
    assert WorkDone(project.root, file, file.plan.slices[1]).work.claimed == WORKED_ON.keys()


def opens_search(project):
    location = StateDirectory.of(project.root).path / "search.sqlite"
    with closing(sqlite3.connect(location)) as database:
        is_current = database.execute("PRAGMA user_version").fetchone() == (index.VERSION,)
    with pytest.MonkeyPatch.context() as patch:
        if is_current:  # an older one is built again from the files
            patch.setattr(index.Index, "_refresh", refresh_nothing)
        found = index.Index(location, project.root, ["src/shelf/loans.py"]).definitions("overdue_loans")
    assert found == [Citation("src/shelf/loans.py", 4)]


def refresh_nothing(self, paths):
    rows = self.database.execute("SELECT id, path, kind, length, subject FROM files")
    self.files = {number: index.File(path.decode(), *rest) for number, path, *rest in rows}


def opens_search_history(project):
    [saved] = StateDirectory.of(project.root).path.glob("search-history.json")
    version, head = json.loads(saved.read_text())["key"].split()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("groundrules.evidence.search.history.VERSION", version)
        patch.setattr(git, "head", lambda root: head)
        patch.delattr(git, "recent_changes")
        assert History(project.root).similar_commits({"loan": 1, "loans": 1})["NOTES.md"].subject == "Keep loans"


def opens_companions(project):
    version, head = json.loads((StateDirectory.of(project.root).path / "companions.json").read_text())["key"].split()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "VERSION", version)
        patch.setattr(git, "head", lambda root: head)
        assert [each.names for each in history.read(project.root).companions] == [("schema.sql", "docs/schema.md")]


def opens_companion_commits(project):
    stored = json.loads((StateDirectory.of(project.root).path / "companion-commits.json").read_text())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "VERSION", stored["key"])
        patch.setattr(git_history, "latest_ids", lambda *arguments: [row[0] for row in stored["rows"]])
        assert [each.names for each in history.read(project.root).companions] == [("schema.sql", "docs/schema.md")]


def opens_preferences(project):
    (app := BaseApp()).on_load()
    assert app.theme == "nord"


def opens_place(project):
    folder = StateDirectory.of(project.root).path
    [stamp] = json.loads((folder / "place.json").read_text())["times"]
    os.utime(project.root / ".git/description", ns=(0, int(stamp.split()[1])))
    folder.rename(folder.with_name("elsewhere"))
    moved.follow(project.root)
    assert folder.is_dir()


def opener(name):
    return globals()[f"opens_{name.replace('-', '_')}"]


@pytest.mark.parametrize("fixture", sorted(path.name for path in FIXTURES.glob("*-[0-9]*")))
def test_each_version_of_each_format_opens(project, fixture):
    install(project, fixture)
    opener(fixture.rpartition("-")[0])(project)
    assert notices == []


def test_what_the_first_release_stored_opens_whole(project):
    assert len(install(project, "first-release")) == 6
    for name in ("record", "interview", "journal", "proofs", "preferences", "undo"):
        opener(name)(project)
    assert not list(state_home().rglob("*.kept-*"))


def test_every_format_has_a_fixture_and_a_line_in_the_manual(project):
    assert [name for name, each in FORMATS.items() if not [*FIXTURES.glob(f"{name}-{each.version}/{each.pattern}")]] == []  # fmt: skip
    folder = stored_formats.store_everything(project)
    patterns = [*(each.pattern for each in FORMATS.values()), *NEVER_READ_BACK]
    known = {file for pattern in patterns for file in folder.glob(pattern)}
    assert {file for file in folder.rglob("*") if file.is_file()} == known
    manual = re.sub(r"[A-Z]{2,}", "*", (SOURCE / "docs/safety.md").read_text())
    assert [
        pattern
        for pattern in patterns
        if pattern.replace("-intake", "-*").replace("-assist", "-*-assist") not in manual
    ] == []


def test_no_module_saves_a_format_that_is_not_listed():
    saves = re.compile(r"(state|preferences|\))\.(save|save_bytes|append_lines)\(\s*(?!command)|sqlite3\.connect\(")
    files = (file for folder in ("groundrules", "tui", "screens") for file in (SOURCE / folder).rglob("*.py"))
    saving = {file.relative_to(SOURCE).with_suffix("") for file in files if saves.search(file.read_text())}
    names = {".".join(path.parts).removeprefix("groundrules.") for path in saving}
    reports_and_crash_log = {"session.gate.gate", "cli.failures"}
    assert names - reports_and_crash_log == {each.module for each in FORMATS.values()} - {"session.record"}


def cut(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2] + b"\0\xff{")


def from_the_future(file):
    if file.suffix == ".sqlite":
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        file.write_text(re.sub(r'(version"?: |"_v":)1', r"\g<1>99", file.read_text()))


def of_another_shape(file):
    """Still JSON of this version, with numbers and text swapped for other things."""

    def spoiled(value):
        if isinstance(value, dict):
            return {key: each if key == "version" else spoiled(each) for key, each in value.items()}
        return [*map(spoiled, value)] if isinstance(value, list) else [[]]

    if file.suffix != ".json" or file.name == "preferences.json" or "marks" in file.parts:
        file.write_text('{"version": 1, "answers": 7}')
    else:
        file.write_text(json.dumps(spoiled(json.loads(file.read_text()))))


@pytest.mark.parametrize("spoil", [cut, from_the_future, of_another_shape])
def test_a_file_that_cannot_be_used_is_named_and_kept_and_stops_nothing_else(project, spoil):
    files = [file for name, each in FORMATS.items() for file in install(project, f"{name}-{each.version}")]
    files.remove(brief := next(file for file in files if file.name == "brief-1.json"))
    brief.unlink()
    for file in files:
        spoil(file)
    spoiled = {file: file.read_bytes() for file in files}
    refused = [project.run(*command.split()) for command in ("init --yes", "undo --yes")]
    assert [result.code for result in refused] == [2, 1]
    (app := BaseApp()).on_load()
    app._remember_theme("nord")
    assert unfinished.latest(project.root) == ("", {})
    assert (choice.remembered(), clean_files.load(project.root)) == (None, set())
    assert [saved.load(project.root, f"drafts/{file.name}") for file in files if "drafts" in file.parts] == [None]
    told = "\n".join(notices)
    commands = ("scan", "check", "status", "gate a.md b.md", "next --assume", "done 1 --force --yes", "undo --yes")
    results = [project.run(*command.split()) for command in commands]
    results.append(project.run("gate", "ticket.md", "--assist", ASSIST))
    assert [result.code for result in results] == [0, 0, 0, 1, 0, 0, 0, 1]
    told += "".join(result.err for result in (*refused, *results))
    for file, content in spoiled.items():
        assert file.name in told
        assert any(copy.read_bytes().startswith(content) for copy in file.parent.glob(f"{file.name}*")), file


def test_undo_data_that_cannot_be_read_is_not_pruned(project):
    [file] = install(project, "undo-1")
    cut(file)
    for number in range(21):
        Journal(project.root).write([NOTES[1].reversed() if number % 2 else NOTES[1]])
    assert len([*file.parent.glob("*.json")]) == 20 and len([*file.parent.glob("000001.json.kept-*")]) == 1
