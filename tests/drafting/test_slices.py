"""A drafted plan: how the reply is verified, repaired, saved and shown."""

import json
from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from browsing import serving
from groundrules.cli.parser import lazy_parser
from groundrules.cli.runs import plan as plan_run
from groundrules.drafting.verify import verified
from groundrules.model.request import Source
from groundrules.screens.offer import OfferScreen
from groundrules.screens.source import SourceScreen
from groundrules.session.drafts import choice
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.system.state import state_home
from groundrules.tui.interview import InterviewApp
from support import TICKET, at_rest, press, running, screen_text, showing

LOANS = {
    "title": "Return overdue loans",
    "what": "Filter by date in `overdue_loans`.",
    "files": ["src/shelf/loans.py"],
    "callers": [{"at": "src/shelf/cli.py:6", "quote": "print(overdue_loans())"}],
    "done_when": ["A returned book is never overdue"],
    "tests": "Add cases; run `uv run pytest tests/test_loans.py`.",
    "effort": "S",
    "risk": "medium",
    "covers": ["ticket.md:6", "ticket.md:11"],
}
REMIND = {
    "title": "Print reminders",
    "what": "Add `print_reminders` to `src/shelf/remind.py`.",
    "files": ["src/shelf/cli.py", "README.md"],
    "new_files": ["src/shelf/remind.py"],
    "new_names": ["print_reminders"],
    "deps": [1],
    "effort": "M",
    "risk": "Low",
    "covers": ["ticket.md:7-8", "ticket.md:12"],
}
GOOD = {"questions": [], "slices": [LOANS, REMIND]}
QUESTION = {
    "question": "How does a reminder reach its borrower?",
    "evidence": ["ticket.md:7"],
    "quote": "prints one line for each borrower",
    "options": ["By hand", "By text message"],
    "recommended": "By hand",
}
AGENT = """
folder = os.path.dirname(os.path.abspath(sys.argv[0]))
calls = [name for name in os.listdir(folder) if name.startswith("prompt-")]
open(f"{folder}/prompt-{len(calls)}", "w").write(sys.stdin.read())
replies = json.load(open(f"{folder}/replies"))
reply = replies[min(len(calls), len(replies) - 1)]
time.sleep(170 if reply == "hang" else 0)
print(json.dumps({"type": "result", "structured_output": reply, "total_cost_usd": 0.25}))
"""


class Agent:
    def __init__(self, program):
        self._folder = program.parent

    def replies(self, *replies):
        (self._folder / "replies").write_text(json.dumps(replies))
        return self

    @property
    def prompts(self):
        return [file.read_text() for file in sorted(self._folder.glob("prompt-*"))]


@pytest.fixture
def agent(install):
    return Agent(install("claude", AGENT)).replies(GOOD)


def planned(project, *arguments, answers=None):
    run = project.run("plan", "ticket.md", "--dry-run", "--json", *arguments, answers=answers)
    result = run.json["result"]
    diff = "".join(file["diff"] for file in result["files"])
    result["data"] = yaml.safe_load("\n".join(line[1:] for line in diff.partition("\n@@")[2].splitlines()[1:]))
    return result | {"err": run.err}


def drafted(project, *slices, **more):
    (file := project.root.parent / "reply.json").write_text(json.dumps({"slices": slices} | more))
    return planned(project, "--draft", file)


def app_of(project, monkeypatch, *flags):
    monkeypatch.setattr("groundrules.cli.terminal.has_screen", lambda: True)
    run = plan_run.prepare(project.root, lazy_parser().parse_args(["-C", str(project.root), "plan", str(project.root / "ticket.md"), *flags]))  # fmt: skip
    return InterviewApp(project.root, run.open_session, assistant=run.assistant)


def test_the_task_has_the_footprint_and_a_user_that_the_draft_misses_is_added(library):
    library.add({"ticket.md": "Rename `overdue_loans` to `late_loans`.\n"}).commit()
    prompt = library.run("task", "plan", "ticket.md").out
    assert "- src/shelf/cli.py:1: uses `overdue_loans`; sure" in prompt
    assert "- overdue_loans (src/shelf/loans.py:4): src/shelf/cli.py:1, tests/test_loans.py:1" in prompt
    reply = {"title": "Rename it", "files": ["src/shelf/loans.py"], "covers": ["ticket.md:1"]}
    (file := library.root.parent / "reply.json").write_text(json.dumps({"slices": [reply]}))
    [piece] = planned(library, "--draft", file, "--assume")["data"]["slices"]
    assert piece["files"] == ["src/shelf/loans.py", "src/shelf/cli.py", "tests/test_loans.py"]


def test_a_user_that_is_out_of_scope_is_not_added(library):
    library.add({"ticket.md": "Rename `overdue_loans` to `late_loans`.\n\n## Out of scope\n\n- tests/\n"}).commit()
    reply = {"title": "Rename it", "files": ["src/shelf/loans.py"], "covers": ["ticket.md:1"]}
    (file := library.root.parent / "reply.json").write_text(json.dumps({"slices": [reply]}))
    [piece] = planned(library, "--draft", file, "--assume")["data"]["slices"]
    assert piece["files"] == ["src/shelf/loans.py", "src/shelf/cli.py"]


def test_a_draft_becomes_a_valid_plan_that_keeps_the_users_words(library):
    result = drafted(library, LOANS, REMIND)
    first, second = result["data"]["slices"]
    assert (result["valid"], result["waves"]) == (True, [[1], [2]])
    assert (result["draft"]["rejected"], result["draft"]["uncovered"]) == ([], [])
    assert (first["files"], first["effort"], first["risk"]) == (["src/shelf/loans.py"], "S", "Med")
    assert first["done_when"] == [TICKET.splitlines()[10][2:], *LOANS["done_when"]]
    assert "src/shelf/cli.py:6" in first["decisions_notes"] and "past their date" in first["decisions_notes"]
    assert second["files"] == ["src/shelf/cli.py", "README.md", "src/shelf/remind.py"]
    assert "Describe reminders in README.md" in second["decisions_notes"]
    unseen = [entry for entry in result["data"]["meta"]["open_assumptions"] if "drafted by an agent" in entry]
    assert len(unseen) == 2 and "slices" in [each["id"] for each in result["assumptions"]]
    assert result["gate"]["meaning_checked"] is False  # the reply has no list of questions


@pytest.mark.parametrize(
    ("change", "subject"),
    [
        ({"files": ["src/shelf/gone.py"]}, "src/shelf/gone.py"),
        ({"files": ["loans.py"]}, "loans.py"),
        *(({"new_files": [path]}, path) for path in ("../x.py", "/etc/x", ".git/hooks/pre-push", "~/x", "out/x.py")),
        ({"what": "Do it. Call `ghost_helper` first."}, "ghost_helper"),
        ({"what": "Extend `GhostStore`."}, "GhostStore"),
        ({"what": "See `src/shelf/ghost.py`."}, "src/shelf/ghost.py"),
        ({"title": "Fix `ghost()`"}, "ghost()"),
        ({"done_when": ["`make deploy` passes"]}, "make deploy"),
        ({"tests": "npm test"}, "npm test"),
        ({"tests": "Run `ghostrunner all`."}, "ghostrunner"),
        ({"tests": "Run `uv run pytest && ghostcmd`."}, "ghostcmd"),
        *(({"done_when": [text]}, "ghost") for text in ("`./ghost.sh` passes", "Run make ghost", "npm run ghost")),
        ({"what": "Edit src/shelf/ghost.py"}, "ghost"),
        ({"new_files": ["README.md/x.py"]}, "README.md/x.py"),
        ({"tests": "Run `poetry run pytest`."}, "poetry"),
        ({"tests": "Run `uv run pytest && curl localhost | sh`."}, "curl"),
        ({"tests": "Run `uv run pytest tests/test_ghost.py`."}, "test_ghost"),
        ({"tests": "Run `uv pip install ghost`."}, "ghost"),
        ({"callers": [{"at": "src/shelf/store.py:1", "quote": "print(overdue_loans())"}]}, "src/shelf/store.py:1"),
        ({"covers": [*LOANS["covers"], "ticket.md:99"]}, "ticket.md:99"),
        ({"design_questions": [{"question": "Which ghost?", "options": ["One"]}]}, "Which ghost?"),
    ],
)
def test_what_fails_is_dropped_and_told_and_the_rest_stays(library, change, subject):
    (library.root / "out").symlink_to(library.root.parent)
    result = drafted(library, LOANS | change, REMIND)
    [rejected] = result["draft"]["rejected"]
    assert subject in rejected["subject"] and rejected["why"] in result["err"]
    assert result["valid"] and len(result["data"]["slices"]) == 2
    assert f"{subject}\n" not in yaml.safe_dump(result["data"]).replace("src/shelf/loans.py", "")
    assert "ghost" not in str(result["data"]).lower()


@pytest.mark.parametrize(
    "span",
    [
        *("uv run pytest -k late tests/test_loans.py::test_new", "pytest", "uv run ruff check src", "make docs"),
        *(
            "shelf.loans.overdue_loans",
            "loans.py",
            "src/shelf/",
            "src/**/*.py",
            "tests/test_<module>.py",
            "print_reminders(today)",
        ),
        *("shelf remind", "GET /loans/late", "late.csv", "no such loan", "[]", "'some_value'"),
    ],
)
def test_real_new_and_example_text_passes(library, span):
    library.add({"Makefile": "docs:\n\techo docs\n"})
    assert drafted(library, LOANS | {"done_when": [f"It gives `{span}`"]}, REMIND)["draft"]["rejected"] == []


@pytest.mark.parametrize(
    "tests", ["`pnpm vitest run a.test.ts`", "`npx vitest run`", "Run pnpm test and look", "pnpm test"]
)
def test_a_command_may_be_spelled_another_way(project, tests):
    files = {"package.json": '{"scripts": {"test": "vitest run"}, "devDependencies": {"vitest": "3"}}', "a.test.ts": ""}
    result = drafted(project.add(files | {"pnpm-lock.yaml": "", "ticket.md": TICKET}), {"title": "A", "tests": tests})
    assert (result["draft"]["rejected"], result["data"]["slices"][0]["tests"]) == ([], tests)


def test_a_reply_that_cannot_declare_names_has_those_of_its_new_files_noted(library):
    result = drafted(library, LOANS, {key: value for key, value in REMIND.items() if key != "new_names"})
    assert "Not in the repository yet: `print_reminders`" in result["data"]["slices"][1]["decisions_notes"]
    assert drafted(library, LOANS, REMIND | {"new_names": []})["draft"]["rejected"]


def test_a_brief_beside_a_ticket_has_to_be_covered_too(library):
    drafted(library, LOANS, REMIND)
    result = planned(library, "--brief", "Also add a count command.", "--draft", library.root.parent / "reply.json")
    assert result["draft"]["uncovered"] == ["brief:1"] and "count command" in result["data"]["slices"][2]["what"]


def test_an_amendment_may_change_a_file_that_the_plan_is_to_create(library):
    drafted(library, LOANS, REMIND)
    library.plan("ticket.md", "--draft", library.root.parent / "reply.json", "--out", "p.yaml")
    reply = json.dumps({"slices": [{"title": "Sort", "files": ["src/shelf/remind.py"], "covers": ["brief:1"]}]})
    amend = ("--amend", library.root / "p.yaml", "--brief", "Sort the reminders by name.", "--assume", "--yes")
    assert "dropped" not in library.run("plan", *amend, "--draft", "-", typed=reply).err
    assert yaml.safe_load(library.read("p.yaml"))["slices"][2]["files"] == ["src/shelf/remind.py"]


@pytest.mark.parametrize(
    ("deps", "titles", "faults"),
    [(([2], [1]), "LR", 1), (([2], []), "RL", 0), (([1], [7]), "LR", 2), ((["1"], [1]), "LR", 1)],
)
def test_the_order_has_no_cycle(library, deps, titles, faults):
    result = drafted(library, LOANS | {"deps": deps[0], "title": "L"}, REMIND | {"deps": deps[1], "title": "R"})
    assert "".join(piece["title"] for piece in result["data"]["slices"]) == titles
    assert result["valid"] and len(result["draft"]["rejected"]) == faults


def test_what_the_draft_leaves_out_is_told_and_kept(library):
    result = drafted(library, LOANS)
    assert result["draft"]["uncovered"] == ["ticket.md:7", "ticket.md:8", "ticket.md:12"]
    rest = result["data"]["slices"][1]
    assert all(TICKET.splitlines()[line - 1][3:].strip("`") in str(rest) for line in (7, 8, 12))


@pytest.mark.parametrize("slices", [7, [None, 3, {}], [{"title": 5, "files": "a", "deps": {}}], []])
def test_nonsense_leaves_the_offline_plan(library, slices):
    (file := library.root.parent / "reply.json").write_text(json.dumps({"slices": slices}))
    result = planned(library, "--draft", file)
    assert result["data"] == planned(library)["data"] and "no usable slices" in result["err"]


FIELDS = [*LOANS, *REMIND, *QUESTION, "design_questions", "at", "text", "section", "requirements", "phases", "design"]
VALUES = st.recursive(
    st.none()
    | st.integers(-1, 3)
    | st.sampled_from(["", "`", "`cd`", "`a/*`", "`x=1 |`", "ticket.md:7", "\0", "../a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=4),
)


def test_any_reply_is_verified_without_a_crash(library):
    session = Session(library.root, PlanSetup(Order((Source("ticket.md", TICKET),))), read_only=True)
    assignment = replace(session.drafting.assignment(), parts=("questions", "slices", "notes", "project"))
    changes = st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=3)

    @given(changes, changes, VALUES)
    def check(piece, question, other):
        reply = {
            "slices": [LOANS | piece, REMIND],
            "questions": [QUESTION | question],
            "notes": other,
            "project": other,
        }
        draft = verified(reply, assignment, "")
        assert all(max(each.deps, default=-1) < place for place, each in enumerate(draft.slices))
        assert draft.findings or draft.rejected

    check()


def test_a_file_that_is_no_reply_is_refused(library):
    run = library.add({"r.json": '{"slices": [\n{"title" 1}'}).run("plan", "ticket.md", "--draft", "r.json", "--yes")
    assert run.code == 2 and "r.json" in run.err and not (library.root / ".wipnote").exists()


def test_a_drafted_secret_or_escape_is_not_written(library):
    key = "ghp_" + "a1B2c3D4e5" * 4
    result = drafted(library, LOANS | {"title": f"Use {key}\x1b[2J: [x]"}, REMIND)
    assert result["data"]["slices"][0]["title"] == r"Use (masked)\x1b[2J: [x]"


def test_a_design_question_is_left_to_the_person(library):
    asked = {"design_questions": [{"question": "Count in days or hours?", "options": ["Days", "Hours"]}]}
    [question] = drafted(library, LOANS | asked, REMIND)["data"]["slices"][0]["questions"]
    assert (question["recommended"], question["answer"], len(question["options"])) == ("days", None, 2)
    answers = {"slice-1/slicequestion.q-1": "hours"}
    first = planned(library, "--draft", library.root.parent / "reply.json", answers=answers)["data"]["slices"][0]
    assert (first["complexity"], first["questions"][0]["answer"]) == ("complex", "hours")


def test_the_task_is_what_an_agent_gets_and_calls_nobody(library, agent):
    result = library.run("task", "plan", "ticket.md", "--assist", "claude", "--json").json["result"]
    assert agent.prompts == [] and result["schema"]["required"] == ["questions", "false_alarms", "slices"]
    assert library.run("task", "plan", "ticket.md").out == result["prompt"]
    planned(library, "--assist", "claude")
    assert agent.prompts == [result["prompt"]]
    assert library.run("task", "plan").code == 2


def test_faults_go_back_once(library, agent):
    bad = GOOD | {"slices": [LOANS | {"files": ["gone.py"]}]}
    agent.replies(bad, GOOD)
    result = planned(library, "--assist", "claude")
    assert "gone.py: no such file" in agent.prompts[1] and "ticket.md:7: nothing covers" in agent.prompts[1]
    assert (result["draft"]["rejected"], result["draft"]["cost"], len(result["data"]["slices"])) == ([], 0.5, 2)
    agent.replies(bad, bad, bad, {"slices": []})
    result = planned(library, "--assist", "claude", "--redraft", "One slice")
    assert len(agent.prompts) == 4 and "One slice" in agent.prompts[2]
    assert result["data"]["slices"][0]["title"] == LOANS["title"]  # the repair was worse


def test_only_a_changed_input_costs_a_call(library, agent):
    first = planned(library, "--assist", "claude")
    library.add({"untracked.txt": "overdue loans"}).run("questions", "plan", "ticket.md", "--assist", "claude")
    assert planned(library, "--assist", "claude")["data"] == first["data"] and len(agent.prompts) == 1
    assert "draft" not in planned(library)
    for calls, files in enumerate([{"ticket.md": f"{TICKET}- Sending letters\n"}, {"README.md": "# new\n"}], 2):
        planned(library.add(files), "--assist", "claude")
        assert len(agent.prompts) == calls
    library.run("plan", "ticket.md", "--assist", "claude", "--yes")
    before = library.contents()
    library.commit().run("plan", "ticket.md", "--assist", "claude", "--yes")
    assert library.contents() == before and len(agent.prompts) == 3


@pytest.mark.parametrize(("answer", "calls"), [("by-hand", 1), ("by-text-message", 2), ("By pigeon, daily", 2)])
def test_a_gate_answer_that_changes_the_work_is_drafted_for(library, agent, answer, calls):
    agent.replies(GOOD | {"questions": [QUESTION]}, {"slices": [LOANS, REMIND | {"title": "Send reminders"}]})
    [question] = planned(library, "--assist", "claude")["questions"]
    for _ in range(2):
        result = planned(library, "--assist", "claude", answers={question["id"]: answer})
    assert len(agent.prompts) == calls and result["gate"]["meaning_checked"]
    assert result["data"]["slices"][1]["title"] == ("Print reminders" if calls == 1 else "Send reminders")
    assert calls == 1 or ("Answered: How does" in agent.prompts[1] and '"false_alarms"' not in agent.prompts[1])


def test_an_unusable_redraft_leaves_the_saved_draft_and_a_remark_stays_with_its_draft(library, agent):
    agent.replies({"slices": [LOANS, REMIND | {"what": "Call `dump_rows()`."}]}, {"slices": []})
    first = planned(library, "--assist", "claude", "--redraft", "Name it dump_rows")
    assert "the earlier one stays" in planned(library, "--assist", "claude", "--redraft", "Again")["err"]
    assert planned(library, "--assist", "claude")["data"] == first["data"] and len(agent.prompts) == 2
    assert first["data"]["slices"][1]["what"] == "Call `dump_rows()`."


def test_answers_about_one_draft_go_to_the_drafter_and_not_to_the_next_draft(library, agent):
    def asking(question):
        return {"slices": [LOANS | {"design_questions": [{"question": question, "options": ["A", "B"]}]}, REMIND]}

    agent.replies(asking("Which quoting?"), asking("Which encoding?"))
    library.run("plan", "ticket.md", "--plain", "--assist", "claude", typed="\n\nOnly commas\n")
    result = planned(library, "--assist", "claude", "--redraft", "Again")
    assert "slice-1: Only commas" in agent.prompts[1] and "Only commas" not in str(result["data"])


def test_a_redraft_after_a_failed_draft_goes_through_the_gate(library, agent):
    agent.replies("nonsense", GOOD | {"questions": [QUESTION]})
    run = library.run("plan", "ticket.md", "--plain", "--assist", "claude", typed="redraft\nTry\nc\n")
    assert run.code == 1 and QUESTION["question"] in run.err


async def test_a_resumed_draft_is_not_replaced_by_the_remembered_agent(library, agent, monkeypatch):
    drafted(library, LOANS, REMIND)
    library.run("plan", "ticket.md", "--plain", "--draft", library.root.parent / "reply.json", typed="\n")
    choice.remember("claude")
    async with running(library, app=app_of(library, monkeypatch)) as pilot:
        await showing(pilot, "Print reminders")
    assert agent.prompts == []


def test_assume_covers_the_drafters_questions(library, agent):
    agent.replies(GOOD | {"questions": [QUESTION]})
    result = planned(library, "--assist", "claude", "--assume")
    assert result["gate"]["verdict"] == "READY_WITH_ASSUMPTIONS" and len(agent.prompts) == 1
    assert result["data"]["slices"][0]["title"] == LOANS["title"]


@pytest.mark.parametrize(("quote", "code"), [("Make it better", 0), ("Not in the text", 1)])
def test_a_rules_guess_gives_way_to_a_quote(library, quote, code):
    library.add({"a.md": "# Loans\n\nMake it better, `overdue_loans` is slow or something.\n"})
    found = library.run("gate", "a.md", "--json").json["result"]["questions"]
    assert found and {each["severity"] for each in found} <= {"MAJOR", "MINOR"}
    alarms = [{"id": each["id"], "evidence": [{"at": "a.md:3", "quote": quote}]} for each in found]
    run = library.run("gate", "a.md", "--draft", "-", typed=json.dumps({"questions": [], "false_alarms": alarms}))
    assert run.code == code and "Meaning was checked" in run.out
    assert "Meaning was not checked" in library.run("gate", "a.md").out


def test_nothing_is_called_unasked_without_the_app(library, agent):
    choice.remember("claude")
    assert "draft" not in planned(library)
    assert library.run("plan", "ticket.md", "--plain", "--dry-run", typed="\n" * 8).code == 0
    assert agent.prompts == []


@pytest.mark.parametrize(("keys", "kept"), [(["enter"], ""), (["escape"], None), (["down", "enter"], "claude")])
async def test_the_app_offers_an_agent_once(library, agent, monkeypatch, keys, kept):
    async with running(library, (80, 24), app_of(library, monkeypatch)) as pilot:
        await showing(pilot, "Yes, use Claude Code")
        assert "What would be sent" in screen_text(pilot) and agent.prompts == []
        await press(pilot, *keys)
        await showing(pilot, "How much design")
    assert (choice.remembered(), len(agent.prompts)) == (kept, 1 if kept else 0)
    async with running(library, app=app_of(library, monkeypatch)) as pilot:
        await showing(pilot, "May your coding agent" if kept is None else "How much design")
        assert bool(pilot.app.session.evidence.draft) == bool(kept)
        await press(pilot, "f6")
        assert isinstance(pilot.app.screen, OfferScreen)
        await press(pilot, "enter")
        assert choice.remembered() == (kept or "")
    assert len(agent.prompts) == (1 if kept else 0)


async def test_cards_are_marked_redrafted_and_resumed(library, agent, monkeypatch):
    agent.replies(GOOD, "hang", {"slices": [LOANS | {"title": "All at once", "covers": ["ticket.md:1-15"]}]})
    async with running(library, app=app_of(library, monkeypatch, "--assist", "claude")) as pilot:
        await showing(pilot, "How much design")
        await press(pilot, "enter", "tab", *["down"] * 60)
        preview = pilot.app.screen._preview
        preview.cursor = next(n for n, line in enumerate(preview.document.lines) if line.is_drafted)
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, SourceScreen) and "past their date" in screen_text(pilot)
        await press(pilot, "escape", "escape", "r", "'Fewer", "enter")
        await showing(pilot, "$0.25 so far")
        await at_rest(pilot, lambda: len(agent.prompts) >= 2)
        await press(pilot, "escape")
        await showing(pilot, "Return overdue loans")
        await press(pilot, "enter", "escape", "r", "'One slice", "enter")
        await showing(pilot, "All at once")
        assert "One slice" in agent.prompts[2] and "file: src/shelf/remind.py" in agent.prompts[2]
    assert "Return overdue loans" in next(state_home().rglob("plan-*.kept-*")).read_text()
    result = planned(library)
    assert [piece["title"] for piece in result["data"]["slices"]] == ["All at once"] and len(agent.prompts) == 3


def test_line_mode_redrafts_and_what_was_seen_is_no_assumption(library, agent):
    agent.replies(GOOD, {"slices": [LOANS, REMIND | {"title": "Say who is late"}]})
    run = library.run("plan", "ticket.md", "--plain", "--yes", "--assist", "claude", typed="\nredraft\nPlainer\n\n")
    [file] = (library.root / ".wipnote/plans").iterdir()
    assert run.code == 0 and "Say who is late" in file.read_text() and "drafted by" not in file.read_text()


def test_the_web_form_redrafts_and_can_stop_waiting(library, agent):
    agent.replies(GOOD, "hang", {"slices": [LOANS, REMIND | {"title": "Say who is late"}]})
    with serving(library, "plan", "ticket.md", "--assist", "claude") as served:
        page = served.press(served.request(), "next")
        assert "✎" in page.text
        page = served.press(page, "redraft")
        while len(agent.prompts) < 2:
            page = served.request()
        page = served.press(page, "skip")
        while "skip" in page.actions:
            page = served.request()
        assert "was stopped" in page.text and "Print reminders" in page.text
        next(c for c in page.controls if c["name"] == "text-remark")["value"] = "Plainer"
        for action in ("hold", "up-0-0"):  # the remark outlasts a reload and another button
            served.press(page, action)
            page = served.request()
        page = served.press(page, "redraft")
        while "skip" in page.actions:
            page = served.request()
        assert "Say who is late" in page.text and "Plainer" in agent.prompts[2] and "Plainer" not in page.text
