"""What was assumed at the gate can be answered after all, or taken back."""

import contextlib
import shutil
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from browsing import serving
from groundrules.model.interview import Answer
from groundrules.model.readiness import Ledger, Pass, Readiness, Resolution
from groundrules.model.request import Source
from groundrules.session import captions, report
from groundrules.session.gate import ledgers
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.session.setups.gate import GateSetup, Submission
from groundrules.session.setups.plan import Order, PlanSetup
from groundrules.system.state import StateDirectory
from support import CLASHING, press, running, screen_text

VAGUE, CRITERION = CLASHING[0], "verifiability-no-observable-criterion"
THREE_GAPS = "# Fix\n\nFix `render_report` in `src/shelf/report.py`.\n\n## Acceptance criteria\n- It works properly\n"
DEFAULT = 'Whoever builds it decides what "It works properly" means.'
WORDS = "A loan of 15 days is listed as overdue"


def navigator(project, text=VAGUE, flow="gate"):
    sources = (Source("a.md", text),)
    return Navigator(
        Session(project.root, GateSetup(Submission(sources)) if flow == "gate" else PlanSetup(Order(sources)))
    )


def verdict(project):
    return project.run("gate", "a.md", "--json").json["result"]["verdict"]


@pytest.mark.parametrize("flow", ["gate", "plan"])
def test_back_leads_to_the_assumed_question_and_skip_leads_to_the_menu(library, flow):
    user = navigator(library, flow=flow)
    user.choose("assume")
    assert user.can_go_back and not user.is_over
    user.back()
    assert user.question.id == CRITERION
    user.answer(user.question, Answer())
    assert user.stop is navigator(library, flow=flow).stop is Stop.MENU


@pytest.mark.parametrize("keys", ["b", "m\n1"])
def test_line_mode_answers_what_was_assumed(library, keys):
    result = library.add({"a.md": VAGUE}).run("gate", "a.md", "--plain", typed=f"b\n{keys}\n{WORDS}\n\n")
    assert result.code == 0 and verdict(library) == "READY" and f"You assumed: {DEFAULT}" in result.err


@pytest.mark.parametrize("actions", [["back"], ["topics", "topic-0"]])
def test_the_form_answers_what_was_assumed(library, actions):
    with serving(library.add({"a.md": VAGUE}), "gate", "a.md") as served:
        page = served.request()
        for action in ("assume", *actions):
            assert action in page.actions
            page = served.press(page, action)
        served.press(served.press(page.fill(CRITERION, WORDS), "next"), "write")
        assert served.end()[0] == 0
    assert verdict(library) == "READY"


@pytest.mark.parametrize("keys", [["escape"], ["f2", "enter"]])
@pytest.mark.parametrize("flow", ["gate", "plan"])
async def test_the_app_answers_what_was_assumed(library, flow, keys):
    app = library.gate_app(VAGUE) if flow == "gate" else library.plan_app(VAGUE)
    async with running(library, app=app) as pilot:
        await press(pilot, "b", *keys)
        question = app.navigator.question
        assert question.id == CRITERION and "Verifiability" in screen_text(pilot)
        await press(pilot, *["down"] * (len(question.options) + 1), f"'{WORDS}", "enter")
        assert app.navigator.session.gate.result.verdict is Readiness.READY


@pytest.mark.parametrize("flow", ["gate", "plan"])
def test_the_review_and_the_question_say_what_was_assumed(library, flow):
    user = navigator(library, flow=flow)
    user.choose("assume")
    assert f"Assumed at the gate: {DEFAULT}" in report.review(user.session, ()).notes
    user.back()
    assert captions.hint(user, user.question) == f"You assumed: {DEFAULT} Answer it now, or skip to take that back."
    user.answer(user.question, Answer(text=WORDS))
    assert DEFAULT not in str(report.review(user.session, ()).notes)


def test_the_last_page_gives_an_assumption_without_its_id(library):
    with serving(library.add({"a.md": VAGUE}), "gate", "a.md") as served:
        page = served.press(served.press(served.request(), "assume"), "write")
    assert f"Assumed: {DEFAULT}" in page.text


def test_plan_can_answer_what_an_earlier_gate_assumed(library):
    library.add({"a.md": VAGUE}).run("gate", "a.md", "--assume")
    assert verdict(library) == "READY_WITH_ASSUMPTIONS"
    library.run("plan", "a.md", "--plain", typed=f"b\n{WORDS}\nq\n")
    assert verdict(library) == "READY"


def test_nothing_stays_assumed_about_a_gap_that_another_answer_closes(library):
    user = navigator(library, "# Fix\n\nFix `render_report`.\n")
    user.choose("assume")
    assert user.session.gate.keeper.assumed.keys() == {"reality-missing-render-report", "sufficiency-no-outcome"}
    user.call_up("reality-missing-render-report")
    user.answer(user.question, Answer(text=WORDS))
    assert user.session.gate.keeper.assumed == {}


def test_the_flag_does_not_stop_at_the_review(library):
    result = library.add({"a.md": VAGUE}).run("gate", "a.md", "--plain", "--assume")
    assert result.code == 0 and "more topics" not in result.err


def test_another_instance_does_not_bring_an_assumption_back():
    base = Ledger(assumed=(("a", "x"), ("b", "y")))
    mine = Ledger((Pass(("a",), (Resolution("a", "?", "", (), "", "mine"),), False),))
    assert ledgers.merged(base, mine, base) == mine
    assert ledgers.merged(base, base, mine).assumed == (("b", "y"),)


ACTIONS = ["assume", "answer", "type", "type", "skip", "back", "back", "jump", "restart"]


def test_any_walk_leaves_each_finding_open_assumed_or_as_last_answered(library):
    @settings(max_examples=40)
    @given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 2)), min_size=4, max_size=12))
    def check(steps):
        shutil.rmtree(StateDirectory.of(library.root).path, ignore_errors=True)
        user = navigator(library, THREE_GAPS)
        assert len(user.session.gate.result.stoppers) == 3
        user.choose("assume")
        for count, (action, number) in enumerate(steps):
            gate, question = user.session.gate, user.question
            if action in ("assume", "answer") and user.stop is Stop.MENU:
                user.choose(action)
            elif action in ("type", "skip") and question:
                was_settled, answer = question.id in gate.answers, Answer(text=f"{WORDS} {count}" * (action == "type"))
                user.answer(question, answer)
                assert not was_settled or gate.answers.get(question.id, Answer()) == answer
            elif action == "back":
                user.back()
            elif action == "jump":
                with contextlib.suppress(IndexError):
                    user.call_up(gate.topics()[number].question.id)
            elif action == "restart":
                user = navigator(library, THREE_GAPS)
                assert user.session.gate.answers == gate.answers
            result, topics = user.session.gate.result, user.session.gate.topics()
            settled = [*(each.id for each in result.resolutions), *(e.partition(":")[0] for e in result.assumptions)]
            assert sorted(settled) == sorted(topic.question.id for topic in topics)
            assert not {finding.id for finding in result.findings} & set(settled)

    with mock.patch("groundrules.session.session.scan", return_value=library.scan()):
        check()
