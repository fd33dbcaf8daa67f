"""Two instances in one repository. What either typed is resumed, or is in a file that was named."""

import os
import traceback
from pathlib import Path

import pytest

from groundrules.changes.disk import StaleError
from groundrules.model.evidence import Command, Role
from groundrules.model.interview import Answer
from groundrules.model.proof import Proof
from groundrules.model.request import Source
from groundrules.session import plans, record
from groundrules.session.gate.decision_log import ANSWER, DecisionLog
from groundrules.session.gate.gate import Gate
from groundrules.session.interview_file import InterviewFile
from groundrules.session.progress.finishing import Finishing
from groundrules.session.progress.work_done import WorkDone
from groundrules.session.proof import Proofs
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.setups.gate import GateSetup, Submission
from groundrules.system.state import StateDirectory, notices
from support import CLASHING, EXPORT_PLAN, PLAN_PATH

CLASH, VAGUE = "coherence-ticket-conflict", "verifiability-no-observable-criterion"
MINE, YOURS = Answer(text="Loans expire after 21 days"), Answer(text="A loan of 30 days is listed as overdue")


@pytest.fixture
def both(shelf):
    notices.clear()
    return Session(shelf.root, Setup("init")), Session(shelf.root, Setup("init"))


def resumed(session):
    return Session(session.root, Setup("init")).unfinished


def kept_text():
    [notice] = notices
    with open(notice.rpartition(" is in ")[2]) as file:
        return file.read()


def test_answers_to_different_questions_come_together(both):
    first, second = both
    first.answer("rules", MINE)
    second.store.hold("priorities", YOURS)
    second.edit("AGENTS.md", "# Edited\n")
    first.store.hold("done", MINE)
    first.answer("done", YOURS)
    second.store.save()
    left = resumed(first)
    assert (left.answers, left.pending) == ({"rules": MINE, "done": YOURS}, {"priorities": YOURS})
    assert left.edits["AGENTS.md"].text == "# Edited\n" and notices == []


def test_of_two_answers_to_one_question_the_earlier_is_kept_aside(both):
    first, second = both
    first.answer("rules", MINE)
    second.answer("rules", YOURS)
    first.store.save()
    assert resumed(first).answers == {"rules": YOURS} and MINE.text in kept_text()


def test_one_that_writes_or_leaves_takes_nothing_of_the_other_with_it(both):
    first, second = both
    first.answer("rules", MINE)
    second.store.save()
    second.answer("priorities", YOURS)
    stale = first.changes()
    second.write(second.changes())
    assert resumed(first).answers == {"rules": MINE}
    with pytest.raises(StaleError):
        first.write(stale)
    first.read_repository()
    first.write(first.changes())
    answers = record.load(first.root).answers
    assert (answers["rules"], answers["priorities"], resumed(first).holds_work) == (MINE, YOURS, False)


def keeper(project):
    submission = Submission(tuple(Source(f"{name}.md", text) for name, text in zip("ab", CLASHING, strict=True)))
    return Session(project.root, GateSetup(submission)).gate.keeper


@pytest.mark.parametrize("question", [VAGUE, CLASH])
def test_the_gate_keeps_the_answers_of_both_in_one_pass(library, question):
    notices.clear()
    first, second = keeper(library), keeper(library)
    first.answer({CLASH: MINE})
    second.answer({question: YOURS})
    gate_result = keeper(library).gate_result
    assert {resolution.id: resolution.said for resolution in gate_result.resolutions} == {CLASH: MINE.text} | {
        question: YOURS.text
    }
    assert gate_result.phase == first.gate_result.phase
    assert MINE.text in kept_text() if question == CLASH else notices == []


def test_two_slices_done_at_once_are_both_recorded(library):
    library.add({PLAN_PATH: EXPORT_PLAN}).commit()
    library.add({"src/shelf/store.py": "a = 1\n", "README.md": "CSV\n"})
    for finishing in [Finishing(library.root, plans.named(library.root, PLAN_PATH), num) for num in (1, 3)]:
        finishing.write_among_others()
    file = plans.named(library.root, PLAN_PATH)
    assert [piece.execution_status == "done" for piece in file.plan.slices] == [True, False, True]
    assert WorkDone(library.root, file, file.plan.slices[1]).work.claimed == {"src/shelf/store.py", "README.md"}


def test_processes_that_race_lose_no_answer_proof_report_or_line_of_the_log(shelf):
    state, gate = StateDirectory.of(shelf.root), Gate(shelf.root, shelf.scan(), [])
    names = [[f"{process}-{number}" for number in range(10)] for process in "abc"]

    def work(own):
        draft = InterviewFile(state, "init.json")
        left = draft.resume()
        for name in own:
            left.answers[name] = Answer(text=name)
            draft.save(left)
            Proofs(shelf.root).save(Command(Role.TEST, name, ()), Proof("passed", 1))
            DecisionLog(shelf.root).append(name, [(ANSWER, {"id": name, "decides": name * 5000})])
            assert Path(gate.save_report("request", name)).read_text() == name

    def start(own):
        if child := os.fork():
            return child
        try:
            work(own)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)

    assert [os.waitpid(child, 0)[1] for child in [*map(start, names)]] == [0, 0, 0]
    every = {name for own in names for name in own}
    assert InterviewFile(state, "init.json").resume().answers.keys() == Proofs(shelf.root).load().keys() == every
    assert {each.request_id for each in DecisionLog(shelf.root).precedents()} == every
    assert {file.read_text() for file in state.path.glob("reports/request/*")} == every


def test_an_answer_that_is_taken_back_leaves_the_others_and_decides_nothing(library):
    first = keeper(library)
    first.answer({CLASH: MINE})
    first.publish()
    assert DecisionLog(library.root).precedents()
    keeper(library).answer({VAGUE: YOURS})
    first.change(CLASH, Answer())
    first.publish()
    assert [resolution.id for resolution in keeper(library).gate_result.resolutions] == [VAGUE]
    assert DecisionLog(library.root).precedents() == []
