"""The gate's loop and its output. Each check has tests of its own."""

import json
import re
from pathlib import Path

import pytest
import yaml

from groundrules.model.gate import CheckResult, Finding, GateOption, Quote, Severity
from support import CLASHING, press, running, screen_text

CLASH, VAGUE = "coherence-ticket-conflict", "verifiability-no-observable-criterion"
CRITERION = "A loan of 15 days is listed as overdue"
BOTH = ("a.md", "b.md")
SPEC = f"---\r\nspec_id: loans  # ours\r\nstatus: Draft\r\n---\r\n{CLASHING[0]}".replace("\r\n", "\n").replace(
    "\n", "\r\n"
)


@pytest.fixture
def tickets(library):
    return library.add(dict(zip(BOTH, CLASHING, strict=True)))


@pytest.fixture
def seven(library, monkeypatch):
    """A request with seven findings, of which the last is the gravest."""
    ways = (GateOption("yes", "Yes"), GateOption("no", "No"))
    found = [
        Finding(f"scope-{n}", Severity.BLOCKER if n == 7 else Severity.MAJOR, "scope", "So?", (Quote(None, "it"),), "Because.", ways, f"Default {n}")
        for n in range(1, 8)
    ]  # fmt: skip
    monkeypatch.setattr("groundrules.flows.gate.checks.scope.examine", lambda case: CheckResult("", tuple(found)))
    return library


def gate(project, *arguments, answers=None):
    result = project.run("gate", "--json", *arguments, answers=answers)
    assert result.code == (result.json["result"]["verdict"] == "BLOCKED") == (not result.json["ok"])
    return result.json["result"]


def ids(result):
    return [question["id"] for question in result["questions"] if question["severity"] != "MINOR"]


def log(project):
    [file] = project.root.parent.glob("state/**/decisions.log.jsonl")
    return [json.loads(line) for line in file.read_text().splitlines()]


def test_a_clear_request_is_ready_and_says_what_was_checked(library):
    before, result = library.contents(), library.run("gate", "ticket.md")
    *_, verdict, report = result.out.splitlines()
    assert (result.code, verdict, library.contents() == before) == (0, "READINESS_VERDICT=READY", True)
    checked, unchecked = (re.findall(r"(?m)^  ([\w ]+) \(\w+\): ", part) for part in result.out.split("Not checked:"))
    assert {"Completeness", "Contradictions", "Conventions", "Scope", "Done criteria"} <= set(checked)
    assert "Past decisions" in set(unchecked) - set(checked)
    path = Path(report.removeprefix("READINESS_REPORT="))
    assert re.fullmatch(r"\d{8}-\d{6}-readiness\.md", path.name)
    assert not path.is_relative_to(library.root)
    assert "- Verdict: READY\n" in path.read_text()


def test_every_question_keeps_the_contract(tickets):
    result = gate(tickets, *BOTH)
    assert (ids(result), result["mode"], result["assumptions"]) == ([CLASH, VAGUE], "intake", [])
    assert result["questions"][0]["evidence"] == ["a.md:3", "b.md:3"]
    for question in result["questions"]:
        assert all(question[field] for field in ("question", "evidence", "why_it_blocks", "default_if_unanswered"))
        assert len(question["options"]) in (2, 3)
        assert question["recommended"] in question["options"]
        assert question["id"].startswith(f"{question['lens']}-")


def test_a_round_has_five_questions_at_most_the_gravest_first(seven):
    result = gate(seven, "ticket.md")
    assert (ids(result), result["more_questions"]) == (["scope-7", "scope-1", "scope-2", "scope-3", "scope-4"], 2)


def test_a_blocker_cannot_be_assumed_and_a_major_can(tickets):
    assert gate(tickets, *BOTH, "--assume")["assumptions"] == []
    result = gate(tickets, *BOTH, "--assume", answers={CLASH: "first"})
    assert (result["verdict"], [text.partition(":")[0] for text in result["assumptions"]]) == (
        "READY_WITH_ASSUMPTIONS",
        [VAGUE],
    )
    assert gate(tickets, *BOTH)["verdict"] == "READY_WITH_ASSUMPTIONS"
    events = [entry["event"] for entry in log(tickets) if entry["event"] != "READINESS_MINOR"]
    assert events == ["READINESS_GATE", "READINESS_ANSWER", "READINESS_ASSUMPTION", "READINESS_GATE"]
    assert list(log(tickets)[0]) == ["_v", "data", "event", "session_id", "spec_id", "ts", "worktree_root"]


def test_a_request_is_known_by_its_content(tickets):
    gate(tickets, *BOTH, answers={CLASH: "first"})
    tickets.add({"c.md": CLASHING[0].replace("\n", "\r\n"), "d.md": CLASHING[0] + "- And quickly\n"})
    assert ids(gate(tickets, "b.md", "c.md")) == [VAGUE]
    assert CLASH in ids(gate(tickets, "b.md", "d.md"))


def test_two_rounds_and_one_rerun_are_all(seven):
    phases = [gate(seven, "ticket.md")["phase"] for _ in range(4)]  # nothing is answered, so none of these counts
    phases += [gate(seven, "ticket.md", answers={f"scope-{n}": "yes"})["phase"] for n in (7, 1, 2)]
    assert phases == [*["first"] * 4, "second", "last", "refused"]
    refused = seven.run("gate", "ticket.md", answers={"scope-3": "yes"})
    assert (refused.code, "the answers were refused" in refused.err) == (1, True)
    assert seven.run("questions", "gate", "ticket.md").json == {"stages": []}
    assert gate(seven, "ticket.md", "--assume")["assumptions"] == [f"scope-{n}: Default {n}" for n in range(3, 7)]


def test_with_nothing_new_there_is_no_second_round(tickets):
    assert gate(tickets, *BOTH, answers={CLASH: "first"})["phase"] == "last"


def test_the_second_round_follows_from_the_answers(tickets):
    result = gate(tickets, "a.md", answers={VAGUE: "In `overdue_loans`, loans must expire after 30 days"})
    assert (ids(result), result["phase"]) == (["coherence-answer-conflict"], "second")


def test_questions_and_dry_runs_use_up_nothing(tickets):
    [stage] = tickets.run("questions", "gate", *BOTH, answers={CLASH: "first"}).json["stages"]
    assert [(q["id"], q["severity"]) for q in stage["questions"]] == [(VAGUE, "MAJOR")]
    gate(tickets, *BOTH, "--dry-run", answers={CLASH: "first"})
    assert ids(gate(tickets, *BOTH)) == [CLASH, VAGUE]


@pytest.mark.parametrize("answer", ["hold", "state", "no idea", "I don't know.", False])
def test_what_settles_nothing_uses_no_pass(library, answer):
    result = gate(library, "--brief", "Login is broken", answers={"sufficiency-no-outcome": answer})
    assert (ids(result), result["phase"]) == (["sufficiency-no-outcome"], "first")


def test_an_answer_can_be_changed(tickets):
    gate(tickets, *BOTH, answers={CLASH: "second", VAGUE: CRITERION})
    [changed, _] = gate(tickets, *BOTH, answers={CLASH: "first"})["answered"]
    assert changed["answer"].index("14 days") < changed["answer"].index("4 weeks")
    assert gate(tickets, "--brief", "In `overdue_loans`, loans must expire after 14 days.")["verdict"] == "READY"


def test_a_step_that_an_answer_rules_out_is_no_slice(library):
    steps = (
        "# Reports\n\n## Steps\n1. Add a report to src/shelf/cli.py\n2. Set up Redis\n\nDone when it prints 3 rows.\n"
    )
    library.add({"docs/decisions.md": "# Decisions\n\n- We do not use Redis.\n", "t.md": steps})
    [question] = gate(library, "t.md")["questions"]
    plan = library.plan("t.md", answers={question["id"]: "keep"})
    assert [piece["title"] for piece in plan["slices"]] == ["Add a report to src/shelf/cli.py"]


def test_an_unknown_id_is_named(tickets):
    result = tickets.run("gate", *BOTH, answers={"coherence-ticket-conflicts": "first"})
    assert (result.code, f"did you mean '{CLASH}'" in result.err) == (2, True)


def test_an_answer_can_be_shared_and_then_holds_for_later_requests(tickets):
    answers = {CLASH: "first", VAGUE: CRITERION, f"share/{CLASH}": "yes"}
    assert gate(tickets, *BOTH, "--yes", answers=answers)["verdict"] == "READY"
    assert tickets.read("docs/decisions.md").endswith(
        "\n\nDecision: In `overdue_loans`, loans must expire after 14 days.\n"
    )
    assert gate(tickets, *BOTH, "--yes", answers=answers)["files"] == []
    later = gate(tickets, "--brief", "In `overdue_loans`, loans must expire after 60 days.")
    assert {question["lens"] for question in later["questions"] if question["severity"] == "MAJOR"} == {"decisions"}


def test_plan_stops_at_the_gate_and_its_answers_reach_the_plan(tickets):
    stopped = tickets.run("plan", *BOTH, "--yes")
    assert (stopped.code, stopped.out.splitlines()[-2]) == (1, "READINESS_VERDICT=BLOCKED")
    assert not (tickets.root / ".wipnote").exists()
    assert tickets.run("questions", "plan", *BOTH).json["stages"][0]["key"] == "gate"
    plan = tickets.plan(*BOTH, "--out", "plan.yaml", answers={CLASH: "first", VAGUE: CRITERION})
    assert (plan["meta"]["readiness"], plan["meta"]["readiness_report"][:8]) == ("passed", "request-")
    assert [goal for goal in plan["design"]["goals"] if "4 weeks" in goal] == []
    assert CRITERION in plan["slices"][0]["done_when"]
    assert [(entry["id"], entry["answer"]) for entry in plan["questions"]] == [(CLASH, "first"), (VAGUE, CRITERION)]
    assert str(tickets.root.parent) not in tickets.read("plan.yaml")


def test_act_asks_nothing_again_even_on_another_machine(tickets, monkeypatch, tmp_path):
    plan = tickets.plan("a.md", "--assume", "--out", "plan.yaml")
    assert plan["meta"]["readiness"] == "assumptions"
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "elsewhere"))
    result = gate(tickets, "plan.yaml")
    assert (result["mode"], result["verdict"], result["files"]) == ("act", "READY_WITH_ASSUMPTIONS", [])
    assert not [line for line in result["checked"] if line.startswith("sufficiency")]
    assert tickets.plan("a.md", "--out", "plan.yaml") == plan


def test_a_plan_without_readiness_fields_gets_intake_as_well(library):
    library.plan("ticket.md", "--out", "plan.yaml")
    library.add({"plan.yaml": re.sub(r"  readiness.*\n", "", library.read("plan.yaml"))})
    result = gate(library, "plan.yaml", "--yes")
    assert {"sufficiency", "coverage"} <= {
        line.partition(":")[0] for line in (*result["checked"], *result["unchecked"])
    }
    assert yaml.safe_load(library.read("plan.yaml"))["meta"]["readiness"] == "passed"


def test_a_spec_takes_the_fields_only_once_confirmed_and_keeps_the_rest(library, monkeypatch, tmp_path):
    library.add({"spec.md": SPEC})
    assert "+readiness: assumptions\r\n" in library.run("gate", "spec.md", "--assume").out
    assert library.read("spec.md") == SPEC
    gate(library, "spec.md", "--yes")
    written = library.read("spec.md")
    assert re.sub(r"(readiness|open_assumptions)\w*: [^,\n]*\r\n", "", written) == SPEC
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "elsewhere"))
    assert (gate(library, "spec.md", "--yes")["verdict"], library.read("spec.md")) == (
        "READY_WITH_ASSUMPTIONS",
        written,
    )
    library.add({"spec.md": written.replace("14", "15")})
    assert ids(gate(library, "spec.md")) == [VAGUE]


def test_each_sorts_a_backlog(tickets):
    tickets.add({"empty.md": ""})
    names = ["empty.md", "a.md", "ticket.md"]
    result = gate(tickets, "--each", *names)
    assert [(t["file"], t["verdict"]) for t in result["tickets"]] == list(
        zip(names, ["BLOCKED", "BLOCKED", "READY"], strict=True)
    )
    assert result["tickets"][0]["questions"][0]["severity"] == "BLOCKER"
    assert [line.split()[0] for line in tickets.run("gate", "--each", *names).out.splitlines()[1:4]] == names[::-1]


@pytest.mark.parametrize("flags", [[], ["--each"]])
@pytest.mark.parametrize(
    ("name", "cause"), [("logo.png", "a binary file"), ("gone.md", "cannot be read"), ("old.md", "not UTF-8")]
)
def test_a_file_that_cannot_be_read_is_named(library, flags, name, cause):
    library.add({"logo.png": b"\x89PNG\0\0", "old.md": "Add a café".encode("latin-1")})
    result = library.run("gate", *flags, "ticket.md", name)
    assert (result.code, name in result.err, cause in result.err) == (2, True, True)


async def test_the_menu_comes_first_and_says_why_assume_is_unavailable(library):
    async with running(library, (80, 24), library.gate_app(*CLASHING)) as pilot:
        await press(pilot, "b")
        assert "b  Assume  unavailable: a BLOCKER is open" in screen_text(pilot)
        await press(pilot, "a", "escape", "a", "enter", "down", "down", "enter")
        assert "1 MAJOR · last rerun" in screen_text(pilot)
        await press(pilot, "b")
        assert "Add to docs/decisions.md" in screen_text(pilot)
        assert pilot.app.session.gate.result.verdict == "READY_WITH_ASSUMPTIONS"


async def test_a_pass_that_is_cut_off_resumes_with_its_text(library):
    async with running(library, app=library.gate_app(CLASHING[0])) as pilot:
        await press(pilot, "a", "enter", "'A loan of 15")
    async with running(library, app=library.gate_app(CLASHING[0])) as pilot:
        await press(pilot, "' days is overdue", "enter")
        assert [resolution.said for resolution in pilot.app.session.gate.result.resolutions] == [
            "A loan of 15 days is overdue"
        ]


async def test_a_pasted_spec_goes_through_the_gate_before_it_is_planned(library):
    async with running(library, app=library.plan_app("")) as pilot:
        await press(pilot, "enter", "'Make it better", "enter")
        assert "BLOCKER" in screen_text(pilot)
        await press(pilot, "c")
        assert pilot.app.session.is_held
