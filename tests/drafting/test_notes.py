"""`init` with a draft, which here is a file or a shell line that prints what the test prepared."""

import asyncio
import json
import shutil
import subprocess
import sys

import pytest
import yaml
from fake_drafter import FakeDrafter

from groundrules.screens.source import SourceScreen
from groundrules.session import evidence_view, origins, report
from groundrules.session.drafts.assistant import Assistant
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.session.setups.init import InitSetup
from groundrules.tui.interview import InterviewApp
from support import PRD, RECORD, Project, press, running, screen_text

KEEP = "drafted.keep"


def note(section, text, at, quote):
    return {"section": section, "text": text, "evidence": [{"at": at, "quote": quote}]}


STORE = note("architecture", "Only `src/shelf/store.py` opens the database.", "src/shelf/store.py:5", "sqlite3.connect")
TODAY = note("gotchas", "Pass `today` to `overdue_loans` in tests.", "src/shelf/loans.py:4", "today=None")
COMMAND = note("recipes", "A new command starts in `main`.", "src/shelf/cli.py:4", "def main")
MANY = [note("conventions", f"Rule {n} is kept.", f"rules.py:{n}", f"RULE_{n} =") for n in range(1, 15)]


def line(each):
    return f"- {each['text']}\n"


class Agent(FakeDrafter):
    def draft(self, *notes):
        self.file.write_text(json.dumps({"notes": notes}))
        return "--draft", self.file

    def assist(self, *notes):
        self.draft(*notes)
        return "--assist", self.line


@pytest.fixture
def agent(tmp_path):
    return Agent(tmp_path)


def result(project, *arguments, answers=None):
    return project.run("init", "--yes", "--json", *arguments, answers=answers).json["result"]


def opened(project, flag=None):
    assistant = flag and Assistant(print)
    if flag:
        assistant.use(flag[1])
    session = Session(project.root, InitSetup(), assistant=assistant)
    session.drafting.consult()
    return session


def tick(session, *notes, text=""):
    question, texts = session.question(KEEP), [each["text"] for each in notes]
    session.answer(KEEP, question.answered(tuple(o.key for o in question.options if o.label in texts), text))


def finish(session):
    session.assume_the_rest()
    session.write(session.changes())


def asked(project, *arguments):
    """The labels of the question about drafted lines, if an interview would put it."""
    stages, _ = project.interview("init", *arguments)
    return [o["label"] for stage in stages for q in stage["questions"] if q["id"] == KEEP for o in q["options"]]


def is_settled(project, *arguments):
    return result(project, *arguments)["files"] == [] and project.run("check").code == 0


@pytest.mark.parametrize("way", ["draft", "assist"])
def test_unseen_lines_are_written_under_their_headings_as_assumptions(library, agent, way):
    found = result(library, *getattr(agent, way)(TODAY, STORE))
    text = library.read()
    assert f"## Architecture\n\n{line(STORE)}\n## Gotchas\n\n{line(TODAY)}" in text and "## Recipes" not in text
    [assumed] = [each["assumed"] for each in found["assumptions"] if each["id"] == KEEP]
    assert assumed == f"{STORE['text']}; {TODAY['text']}" and any("2 lines drafted by" in n for n in found["notes"])
    record = yaml.safe_load(library.read(RECORD))
    assert record["version"] == 1 and record["answers"]["drafted.lines"]["assumed"]
    assert is_settled(library) and is_settled(library, *getattr(agent, way)(TODAY, STORE))
    assert agent.calls == (way == "assist")


def test_a_draft_with_nothing_usable_changes_no_byte(library, agent):
    without = library.run("init", "--dry-run").out
    assert library.run("init", "--dry-run", *agent.draft(STORE | {"evidence": []})).out == without
    assert asked(library) == []


def test_another_clone_keeps_the_lines_and_asks_once_about_those_unseen(library, agent, tmp_path):
    text = library.init(None, *agent.assist(STORE, TODAY))
    library.commit("feat: rules (#7)").git("clone", "-q", ".", tmp_path / "other" / "shelf")
    shutil.rmtree(tmp_path / "state")
    other = Project(tmp_path.resolve() / "other" / "shelf", git=False)
    run = other.run("init", "--yes", *agent.assist(COMMAND))
    assert other.read() == text and agent.calls == 1 and "--redraft" in run.err
    session = opened(other)
    assert [o.description for o in session.question(KEEP).options] == [
        "Architecture · src/shelf/store.py:5",
        "Gotchas · src/shelf/loans.py:4",
    ]
    assert asked(other) == [STORE["text"], TODAY["text"]]
    tick(session, STORE)
    finish(session)
    assert line(STORE) in other.read() and "Gotchas" not in other.read()
    assert asked(other) == [] and is_settled(other)
    assert KEEP not in [each["id"] for each in result(other)["assumptions"]]


def test_a_later_draft_adds_and_asks_about_only_its_new_lines(library, agent):
    session = opened(library, agent.assist(STORE, TODAY))
    tick(session, STORE)
    finish(session)
    later = STORE | {"text": "The database is opened in one place."}, TODAY, COMMAND
    assert asked(library, *agent.draft(*later)) == [COMMAND["text"]]
    text = library.init(None, *agent.assist(*later), "--redraft", "Add a recipe")
    assert line(STORE) in text and line(COMMAND) in text and "one place" not in text and line(TODAY) not in text
    kept, _, turned_down = agent.prompt.partition("# What AGENTS.md will say")[2].partition("turned down")
    assert line(STORE) in kept and line(TODAY) in turned_down and "Add a recipe" in agent.prompt
    session = opened(library)
    tick(session)
    finish(session)
    assert line(STORE) in library.read() and line(COMMAND) not in library.read()


@pytest.mark.parametrize("answers", [None, {"existing_file": "rewrite"}])
def test_an_edited_or_deleted_line_does_not_come_back(library, agent, answers):
    text = library.init(None, *agent.draft(STORE, TODAY, COMMAND))
    library.add({"AGENTS.md": text.replace(line(STORE), "- Mine.\n").replace(line(TODAY), "")})
    text = library.init(answers, *agent.draft(STORE, TODAY, COMMAND))
    assert line(STORE) not in text and line(TODAY) not in text and line(COMMAND) in text
    assert ("- Mine.\n" in text) == (answers is None)
    assert asked(library) == [COMMAND["text"]] and is_settled(library)


def test_the_file_holds_a_dozen_over_all_runs(library, agent):
    library.add({"rules.py": "".join(f"RULE_{n} = {n}\n" for n in range(1, 15))}).commit("feat: rules (#7)")
    library.init(None, *agent.draft(*MANY[:10]))
    found = result(library, *agent.draft(*MANY[10:]))
    assert library.read().count("is kept.") == 12 and any("No room for 2 more" in each for each in found["notes"])
    library.add({"AGENTS.md": library.read().replace(line(MANY[0]), "")})
    text = library.init(None, *agent.draft(*MANY[10:]))
    assert text.count("is kept.") == 12 and line(MANY[12]) in text
    (library.root / "AGENTS.md").unlink()
    (library.root / "CLAUDE.md").unlink()
    assert library.init().count("is kept.") == 12


def test_answers_tick_lines_and_add_the_person_s_own(library, agent):
    stages, _ = library.interview("init", *agent.draft(STORE, TODAY))
    key = stages[-1]["questions"][0]["options"][0]["key"]
    answers = {KEEP: [key, "Loans are never deleted."], "finish": "Ask Ann."}
    text = library.init(answers, *agent.draft(STORE, TODAY))
    assert line(STORE) in text and line(TODAY) not in text and "- Ask Ann.\n- Loans are never deleted.\n" in text
    assert result(library, *agent.draft(STORE, TODAY), answers=answers)["files"] == [] and is_settled(library)
    assert "is not an option" in library.run("init", answers={KEEP: [f"{key}x"]}).err


def test_a_user_s_file_is_only_added_to_and_never_repeated(library, agent):
    mine = f"# Mine\n\nRun `uv run pytest`.\n\n## Architecture\n\n{TODAY['text'].replace(' to ', chr(10) + 'to ')}\n"
    text = library.add({"AGENTS.md": mine}).init(None, *agent.draft(STORE, TODAY))
    assert text.startswith(mine) and f"{mine}\n{line(STORE)}" in text and "Gotchas" not in text
    assert asked(library) == [STORE["text"]] and is_settled(library)


def test_an_ignored_file_of_the_user_s_still_needs_consent(library, agent):
    library.add({".gitignore": "AGENTS.md\n", "AGENTS.md": "Private words.\n"})
    assert library.init(None, *agent.assist(STORE)) == "Private words.\n" and "Private words" not in agent.prompt
    assert line(STORE) in library.init({"existing_file": "append"}, *agent.assist(STORE))


@pytest.mark.parametrize("is_split_later", [False, True])
def test_the_split_layout_keeps_the_lines_at_the_root(library, agent, is_split_later):
    library.init(None, *agent.draft(STORE, COMMAND), "--layout", "single" if is_split_later else "split")
    text = library.init(None, "--layout", "split")
    assert line(STORE) in text and line(COMMAND) in text and "pytest" in library.read("scripts/AGENTS.md")
    assert is_settled(library) and library.run("check", "--layout", "split").code == 0


def test_a_team_s_section_of_the_same_name_takes_the_lines(library, agent):
    library.add(
        {".groundrules/templates/agents.yaml": "sections:\n  architecture: {heading: Design, lines: [Ours.]}\n"}
    )
    text = library.init(None, *agent.draft(STORE))
    assert f"## Design\n\n- Ours.\n{line(STORE)}" in text and "## Architecture" not in text and is_settled(library)


def test_start_keeps_the_lines(library, agent):
    library.init(None, *agent.draft(STORE))
    assert library.add({"prd.md": PRD}).run("start", "--from", "prd.md", "--yes").code == 0
    assert ".planning/" in library.read() and line(STORE) in library.read() and asked(library) == [STORE["text"]]


def test_a_line_stays_where_a_merge_lost_its_row(library, agent):
    text, record = library.init(None, *agent.draft(STORE)), yaml.safe_load(library.read(RECORD))
    del record["answers"]["drafted.lines"]
    assert library.add({RECORD: yaml.safe_dump(record)}).init() == text


def test_a_line_that_goes_stale_is_corrected_only_on_request(library, agent):
    library.init(None, *agent.draft(STORE))
    library.commit("feat: rules (#7)").git("mv", "src/shelf/store.py", "src/shelf/books.py")
    assert {"existing_file": ["update"]} in [
        each["answer"] for each in result(library.commit("feat: move (#8)"))["offers"]
    ]
    assert line(STORE) in library.read()
    assert "Only `src/shelf/books.py` opens" in library.init({"existing_file": "update"}) and is_settled(library)
    assert "store.py" not in library.read()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"text": "Open it in `src/shelf/gone.py`."}, "there is no file"),
        ({"text": "Open it in src/shelf/gone.py first."}, "there is no file"),
        ({"text": "Read [the guide](docs/guide)."}, "is dead"),
        ({"text": "Read @README.md first."}, "@ import"),
        ({"text": "Fine. <!-- BEGIN -->"}, "HTML"),
        ({"text": "Long. " * 80}, "longer than"),
        ({"section": "tour"}, "one of the sections"),
        ({"evidence": [{"at": "src/shelf/store.py:1", "quote": "import redis"}]}, "does not hold"),
        ({"evidence": [{"at": "CLAUDE.md:1", "quote": "Shared words"}]}, "only instruction files"),
        ({"evidence": [{"at": "CLAUDE.local.md:1", "quote": "Private words"}]}, "private file"),
    ],
)
def test_a_line_that_fails_is_dropped_with_its_reason(library, agent, change, why):
    library.add({"CLAUDE.md": "Shared words.\n", "CLAUDE.local.md": "Private words.\n"})
    found = result(library, *agent.draft(TODAY, STORE | change))
    assert why in found["draft"]["rejected"][-1]["why"]
    assert "## Architecture" not in library.read() and line(TODAY) in library.read()


def test_the_task_shows_what_is_said_already_and_nothing_private(library):
    token = "ghp_" + "a1B2c3D4e5" * 4
    library.add({"CLAUDE.md": f"Shared words. Use {token}\n"}).commit("feat: rules (#7)")
    library.add({"CLAUDE.local.md": "Private words.\n", "GEMINI.md": "Untracked words.\n", ".nvmrc": "22\n"})
    prompt = library.add({"Makefile": "build:\n\tuv build\n"}).run("task", "init").out
    assert "Shared words." in prompt and "- Test: `uv run pytest`" in prompt
    assert not [each for each in (token, "Private words", "Untracked words", "make build") if each in prompt]


def test_an_empty_repository_has_nothing_to_draft(project, agent):
    assert project.run("task", "init").code == 2
    assert "nothing to draft" in project.run("init", "--yes", *agent.assist(STORE)).err and agent.calls == 0


def test_a_line_leads_to_its_quotes_and_the_review_names_it(library, agent):
    session = opened(library, agent.assist(STORE))
    [drafted] = [each for each in session.propose().documents[0].lines if each.is_drafted]
    assert [*map(str, origins.citations(drafted, session, session.evidence))] == ["src/shelf/store.py:5"]
    assert [row.value for row in evidence_view.for_question(session, KEEP)["Drafted line 1"]] == ["sqlite3.connect"]
    Navigator(session).assume_the_rest()
    assert "Assumed for Drafted lines: 1 line that nobody has reviewed." in report.review(session, ()).notes


def test_the_redraft_key_calls_once_and_leads_to_the_new_lines(library, agent):
    library.init(None, *agent.draft(STORE))
    navigator = Navigator(opened(library, agent.assist(TODAY)))
    assert agent.calls == 0
    navigator.redraft("More")
    navigator.consult()
    assert navigator.stop is Stop.QUESTIONS and agent.calls == 1
    assert [option.label for option in navigator.question.options] == [STORE["text"], TODAY["text"]]


def test_a_redraft_keeps_what_was_unticked_and_typed(library, agent):
    navigator = Navigator(opened(library, agent.assist(STORE, TODAY)))
    tick(navigator.session, STORE, text="Ask Ann.")
    agent.draft(STORE, TODAY, COMMAND)
    navigator.redraft("Add a recipe")
    navigator.consult()
    question = navigator.question
    assert question.describe(navigator.opening(question)) == f"{STORE['text']}; {COMMAND['text']}; Ask Ann."


def test_line_mode_unticks_a_line(library, agent):
    settled = dict.fromkeys(question["id"] for question in library.questions().values())
    run = library.run("init", "--plain", "--yes", *agent.draft(STORE, TODAY), answers=settled, typed="2\n")
    assert "src/shelf/store.py:5" in run.out + run.err
    assert line(TODAY) in library.read() and line(STORE) not in library.read()


def test_an_app_with_an_agent_loads_no_checks_before_it_drafts():
    code = "import sys, groundrules.cli.runs.init, groundrules.session.drafts.assistant; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"groundrules.drafting.task", "groundrules.drafting.verify", "groundrules.flows.gate"} & set(modules)


def test_an_offered_agent_is_not_offered_once_there_are_lines(library, agent):
    def stop():
        assistant = Assistant(print)
        assistant.offered = ["claude"]
        return Navigator(Session(library.root, InitSetup(), assistant=assistant)).stop

    assert stop() is Stop.OFFER
    library.init(None, *agent.draft(STORE))
    assert stop() is Stop.QUESTIONS


def test_the_app_unticks_a_line_and_opens_a_quote(library, agent):
    session = opened(library, agent.assist(STORE, TODAY))
    session.unfinished.position = KEEP

    async def use():
        async with running(library, app=InterviewApp(library.root, lambda progress: session)) as pilot:
            assert screen_text(pilot).count("✎") == 2
            await press(pilot, "2")
            assert screen_text(pilot).count("✎") == 1
            await press(pilot, "shift+tab", "enter")
            assert isinstance(pilot.app.screen, SourceScreen) and "def load_books" in screen_text(pilot)

    asyncio.run(use())
