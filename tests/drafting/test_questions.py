"""`--assist`: a second opinion from a program, here a shell line that prints what the test prepared."""

import asyncio
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest
import yaml
from fake_drafter import FakeDrafter

from groundrules.flows.gate import report
from groundrules.model.request import Source
from groundrules.screens.escalation import EscalationScreen
from groundrules.screens.waiting import WaitingScreen
from groundrules.session.drafts.assistant import Assistant
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.tui.interview import InterviewApp
from support import CLASHING, EXPORT_PLAN, PLAN_PATH, TICKET, at_rest, press, running, scanned, screen_text, showing

FINDING = {
    "id": "coherence-ticket-conflict",
    "severity": "BLOCKER",
    "lens": "coherence",
    "question": "How does a reminder reach its borrower?",
    "evidence": ["ticket.md:7", "ticket.md:15"],
    "quote": "prints one line for each borrower",
    "why_it_blocks": "A printed line reaches nobody.",
    "options": ["Send a text message", "The lender passes it on"],
    "recommended": "The lender passes it on",
    "default_if_unanswered": "The lender passes it on by hand",
}
REWORDED = FINDING | {"question": "Who reads it?", "options": ["Nobody", "Everybody"], "recommended": "Nobody"}
OF_THE_PLAN = FINDING | {"evidence": [f"{PLAN_PATH}:16"], "quote": "each book's title and author"}
ANSWER = "the-lender-passes-it-on"


class Program(FakeDrafter):
    def __init__(self, folder):
        super().__init__(folder)
        self._pid = folder / "pid"

    def prints(self, printed):
        self.file.write_bytes(printed if isinstance(printed, bytes) else printed.encode())
        return self.line

    def finds(self, *findings):
        return self.prints(json.dumps({"questions": findings}))

    def hangs(self):
        """It leaves a child that ignores SIGTERM."""
        return f"""sh -c 'trap "" TERM; echo $$ > "$0"; exec sleep 170' {shlex.quote(str(self._pid))} & wait"""

    @property
    def has_started(self):
        return self._pid.exists() and self._pid.read_text().endswith("\n")

    def is_gone(self):
        state = ["ps", "-o", "stat=", "-p", self._pid.read_text().strip()]
        return subprocess.run(state, capture_output=True, text=True).stdout.strip()[:1] in ("", "Z")


@pytest.fixture
def program(tmp_path):
    return Program(tmp_path)


def gate(project, command, *arguments, answers=None):
    flag = ["--assist", command] * (command is not None)
    run = project.run("gate", *(arguments or ["ticket.md"]), "--json", *flag, answers=answers)
    return run.json["result"], run


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


async def shown(pilot, screen):
    await at_rest(pilot, lambda: isinstance(pilot.app.screen, screen))


def app_of(project, command, *sources):
    assistant = Assistant(print, 170)
    assistant.use(command)
    order = Order(sources)
    return InterviewApp(
        project.root, lambda p: Session(project.root, PlanSetup(order), p, assistant=assistant), assistant=assistant
    )


def test_a_finding_that_checks_out_is_a_marked_major(library, program):
    command = program.finds(FINDING)
    result, run = gate(library, command)
    [question] = result["questions"]
    assert (run.code, result["verdict"], question["severity"], question["source"]) == (
        1,
        "BLOCKED",
        "MAJOR",
        "assistant",
    )
    assert question["id"].startswith("assist-prints-one-line-for-")
    assert question["options"] == ["The lender passes it on", "Send a text message"]
    assert question["evidence"] == FINDING["evidence"]
    assert "waiting" in run.err and "60 s" in run.err and "noise" not in run.err
    with open(result["report_path"]) as file:
        assert "Assistant: How does" in file.read()
    assert "Assistant: How does" in library.run("gate", "ticket.md", "--assist", command).out
    assert gate(library, None)[0]["verdict"] == "READY"
    assert program.calls == 1


def test_the_prompt_holds_the_request_the_evidence_and_no_secret(library, program):
    library.add({"docs/decisions.md": "# Decisions\n\n## Storage\n\nDecision: We keep loans in SQLite.\n"})
    library.add({"AGENTS.md": "- Never edit files in dist/.\n", "a.md": CLASHING[0], "b.md": CLASHING[1]})
    library.add(dict.fromkeys([".env", "src/shelf/secrets.py"], "def overdue_loans(): return 'hunter2'\n")).commit()
    gate(library, program.finds(), "a.md", "b.md", "--brief", "Keep {it} short")
    wanted = ["## a.md\n\n1: # Loan period", "## brief\n\n1: Keep {it} short", "4: def overdue_loans(today=None):"]
    wanted += ["We keep loans in SQLite", "AGENTS.md:1", "- sufficiency:", "BLOCKER coherence-", '"quote"']
    assert [text for text in wanted if text not in program.prompt] == []
    assert "hunter2" not in program.prompt and "- drift:" not in program.prompt


@pytest.mark.parametrize(
    ("citation", "quote", "is_kept"),
    [
        ("ticket.md:7", "prints   one line\nfor each", True),
        ("ticket.md:7", "for each borrower 3. Describe reminders", True),
        ("ticket.md:6-8", "Describe reminders", True),
        ("./src/shelf/loans.py:4", "def overdue_loans(today=None):", True),
        ("brief:1", "Keep the output short", True),
        ("ticket.md:6", "prints one line for each borrower", False),
        ("ticket.md:8", "prints one line for each borrower", False),
        ("ticket.md:4", "## Steps 1. Make", False),
        ("ticket.md:0", "Reminders for overdue loans", False),
        ("ticket.md:999", "prints one line", False),
        ("ticket.md:7", "sends one letter to each borrower", False),
        ("ticket.md:7", " ", False),
        ("ticket.md:7", "for each", False),
        ("ticket.md:7", "borrower", True),
        (".env:1", "TOKEN=very secret", False),
        ("../outside.md:1", "TOKEN=very secret", False),
        ("link.md:1", "TOKEN=very secret", False),
        ("\0:1", "prints one line", False),
    ],
)
def test_a_quote_has_to_be_at_its_first_citation(library, program, citation, quote, is_kept):
    library.add(dict.fromkeys([".env", "../outside.md"], "TOKEN=very secret\n"))
    (library.root / "link.md").symlink_to("../outside.md")
    finding = FINDING | {"evidence": [citation, "ticket.md:7", ".env:1"], "quote": quote}
    result, run = gate(library, program.finds(finding, finding), "ticket.md", "--brief", "Keep the output short")
    assert sum(question["source"] == "assistant" for question in result["questions"]) == is_kept
    assert run.err.count("dropped 1 item") == (not is_kept)
    assert "secret" not in run.out


@pytest.mark.parametrize(
    ("printed", "warning"),
    [
        ('{"questions": [{"id": "cut off', "no valid JSON (line 1: Unterminated string"),
        ("", "printed nothing"),
        ("Sure! No problems here.", "no valid JSON"),
        ("[]", "JSON without questions"),
        ('{"questions": {"a": 1}}', "questions: in the wrong shape"),
        pytest.param('{"questions": ' + "[" * 200_000, "no JSON that can be read", id="nested"),
        (b'{"questions": ["\xff"]}', "questions 1: in the wrong shape"),
        pytest.param(
            json.dumps({"questions": [1, None, {}, FINDING | {"options": "a"}, FINDING | {"quote": 7}]}),
            "dropped 5 items",
            id="types",
        ),
    ],
)
def test_bad_output_is_a_warning(library, program, printed, warning):
    result, run = gate(library, program.prints(printed))
    assert (run.code, result["verdict"]) == (0, "READY")
    assert warning in run.err


@pytest.mark.parametrize(
    ("command", "warning"),
    [("no-such-assistant", "not found"), ("echo why >&2; exit 3", "exit code 3 (why)"), ("yes", "more than 1 MB")],
)
def test_a_program_that_fails_is_a_warning(library, program, command, warning):
    result, run = gate(library, command)
    assert (run.code, result["verdict"]) == (0, "READY")
    assert warning in run.err


def test_a_plan_of_300_slices_is_left_intact(library, program):
    plan = yaml.safe_load(EXPORT_PLAN)
    plan["slices"] = [plan["slices"][2] | {"num": n, "what": f"Describe column c{n}. " * 9} for n in range(1, 301)]
    library.add({PLAN_PATH: yaml.safe_dump(plan)})
    before, own = library.contents(), gate(library, None, PLAN_PATH)[0]
    for command in (program.prints('{"questions": [{"id": "cut'), "printf '{\"quest'", program.hangs()):
        result, run = gate(library, command, PLAN_PATH, "--assist-timeout", "2")
        assert (result["verdict"], result["questions"]) == (own["verdict"], own["questions"])
        assert "no second opinion" in run.err
    assert "timed out after 2 s" in run.err
    assert "c300" in program.prompt and "- drift:" in program.prompt
    assert library.contents() == before
    until(program.is_gone)


def test_a_child_left_behind_does_not_hold_up_the_reply(library, program):
    assert gate(library, f"sleep 170 & {program.finds(FINDING)}")[0]["verdict"] == "BLOCKED"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_the_process_group(library, program, number):
    command = [sys.executable, "-m", "groundrules", "gate", "ticket.md", "--assist", program.hangs()]
    with subprocess.Popen(
        command, cwd=library.root, stdin=subprocess.DEVNULL, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        until(lambda: program.has_started)
        os.kill(process.pid, number)
    assert process.returncode == 130
    until(program.is_gone)


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_time_limit_is_a_number_above_zero(library, seconds):
    run = library.run("gate", "ticket.md", "--assist", "true", f"--assist-timeout={seconds}")
    assert run.code == 2 and "--assist-timeout" in run.err


def test_findings_keep_the_question_contract(library, program):
    lines = TICKET.splitlines()
    findings = [FINDING | {"evidence": [f"ticket.md:{n}"], "quote": lines[n - 1]} for n in (1, 3, 6, 7, 8, 11)]
    findings[0] |= {"severity": "minor"}
    findings[1] |= {"options": ["是", "否", "c", "d"], "recommended": "d", "lens": "taste"}
    findings[2] |= {"options": [], "recommended": None, "default_if_unanswered": "Planning cannot start."}
    result, _ = gate(library, program.finds(*findings))
    questions = result["questions"]
    assert ([q["severity"] for q in questions], result["more_questions"]) == (["MAJOR"] * 5, 1)
    assert (questions[0]["option_keys"], questions[0]["lens"]) == (["d", "option", "option-2"], "coherence")
    assert len(questions[1]["options"]) == 2 and questions[1]["default_if_unanswered"] == questions[1]["recommended"]


@pytest.mark.parametrize("flags", [(), ("--assume",)])
def test_a_resolved_quote_is_never_asked_about_again(library, program, flags):
    name = gate(library, program.finds(FINDING))[0]["questions"][0]["id"]
    answers = None if flags else {name: ANSWER}
    result, _ = gate(library, program.finds(FINDING), "ticket.md", *flags, answers=answers)
    assert result["verdict"] == ("READY_WITH_ASSUMPTIONS" if flags else "READY")
    longer = REWORDED | {"quote": "command that prints one line for each borrower"}
    answered = [{"id": name, "answer": "The lender passes it on"}]  # it takes the place of an assumption
    for command in (program.finds(REWORDED, longer, FINDING), "false", None):
        later, run = gate(library, command, answers={name: ANSWER})
        assert (run.code, later["questions"], later["answered"]) == (0, [], answered)


def test_two_findings_on_one_quote_are_two_questions(library, program):
    command = program.finds(FINDING, REWORDED)
    first, second = (question["id"] for question in gate(library, command)[0]["questions"])
    gate(library, command, answers={first: ANSWER})
    [left] = gate(library, program.finds(REWORDED, FINDING))[0]["questions"]
    assert (left["id"], left["question"]) == (second, "Who reads it?")


@pytest.mark.parametrize("later", [[REWORDED], [], None])
def test_an_answer_meets_its_question_as_it_was_shown(library, program, later):
    [stage] = library.run("questions", "gate", "ticket.md", "--assist", program.finds(FINDING)).json["stages"]
    [question] = stage["questions"]
    assert question["header"] == "Assistant"
    result, _ = gate(library, None if later is None else program.finds(*later), answers={question["id"]: ANSWER})
    assert result["answered"] == [{"id": question["id"], "answer": "The lender passes it on"}]


def test_an_answer_to_an_unknown_finding_is_passed_over(library):
    _, run = gate(library, None, answers={"assist-gone-123456": "yes", "share/assist-gone-123456": "yes"})
    assert run.code == 0 and "assist-gone-123456 is passed over" in run.err


def test_a_finding_goes_with_the_sentence_that_an_answer_takes_out(library, program):
    library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]})
    findings = [FINDING | {"evidence": [f"{n}.md:3"], "quote": q} for n, q in (("a", "14 days"), ("b", "4 weeks"))]
    command = program.finds(*findings)
    clash = gate(library, command, "a.md", "b.md")[0]["questions"][0]
    result, _ = gate(library, command, "a.md", "b.md", answers={clash["id"]: clash["option_keys"][0]})
    assert sum(question["source"] == "assistant" for question in result["questions"]) == 1


def test_each_file_of_a_backlog_has_a_call(library, program):
    library.add({"copy.md": TICKET})
    command = f"case $(cat) in *[!#]'## copy.md'*) echo cut;; *) {program.finds(FINDING)};; esac"
    run = library.run("gate", "--each", "ticket.md", "copy.md", "--json", "--assist", command)
    assert [ticket["verdict"] for ticket in run.json["result"]["tickets"]] == ["BLOCKED", "READY"]
    assert (run.err.count("waiting"), run.err.count("no second opinion on copy.md"), program.calls) == (2, 1, 1)


def test_a_plan_holds_the_answer_and_the_text_stays_text(library, program, monkeypatch, tmp_path):
    command = program.finds(FINDING | {"question": "[red]Who\x1b[2J: \ud800\n# reads it?"})
    blocked = library.run("plan", "ticket.md", "--yes", "--json", "--assist", command)
    assert (blocked.code, blocked.json["result"]["written"], program.calls) == (1, False, 1)
    name = blocked.json["result"]["questions"][0]["id"]
    plan = library.plan("ticket.md", "--assist", command, answers={name: ANSWER})
    [entry] = [entry for entry in plan["questions"] if entry["id"] == name]
    assert (entry["text"], entry["answer"], program.calls) == (r"[red]Who\x1b[2J: \ud800 # reads it?", ANSWER, 1)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another machine"))
    assert library.run("plan", "ticket.md", "--assist", program.finds(REWORDED), answers={name: ANSWER}).code == 0


def test_next_stops_on_a_finding_until_it_is_assumed(library, program):
    library.add({PLAN_PATH: EXPORT_PLAN}).commit()
    command = program.finds(OF_THE_PLAN)
    stopped = library.run("next", "--assist", command)
    assert stopped.code == 1 and "Assistant: How does" in stopped.err and "--assist" in stopped.err
    assert "The lender passes it on by hand" in library.run("next", "--assist", command, "--assume").out


async def test_a_resumed_pass_has_its_findings_and_runs_nothing(library, program):
    command = program.finds(FINDING | {"question": "[red]Who reads it?"})
    async with running(library, app=app_of(library, command, Source("ticket.md", TICKET))) as pilot:
        await shown(pilot, EscalationScreen)
        assert "Assistant: [red]Who reads it?" in screen_text(pilot)
        await press(pilot, "a")
    async with running(library, app=library.plan_app()) as pilot:
        await showing(pilot, "[red]Who reads it?")
        await press(pilot, "enter")
        assert [resolution.key for resolution in pilot.app.session.gate.result.resolutions] == [ANSWER]
    assert program.calls == 1


@pytest.mark.parametrize("is_pasted", [False, True])
async def test_keys_work_while_the_app_waits(library, program, is_pasted):
    sources = [Source("ticket.md", TICKET)] * (not is_pasted)
    async with app_of(library, program.hangs(), *sources).run_test(size=(120, 40)) as pilot:
        if is_pasted:
            await scanned(pilot)
            await press(pilot, "enter", "'Add a remind command", "enter")
        await shown(pilot, WaitingScreen)
        await asyncio.to_thread(until, lambda: program.has_started)
        await at_rest(pilot, lambda: re.search(r"(?s)for 170 s at most.*0:\d\d", screen_text(pilot)))
        await press(pilot, "escape")
        await at_rest(pilot, lambda: not isinstance(pilot.app.screen, WaitingScreen))
        assert "assist: the assistant gave no second opinion" in report.unchecked(pilot.app.session.gate.result)
    until(program.is_gone)


def test_a_reply_in_a_code_fence_counts(library, program):
    command = program.prints(f"```json\n{json.dumps({'questions': [FINDING]})}\n```\n")
    assert library.run("gate", "ticket.md", "--assist", command).code == 1
