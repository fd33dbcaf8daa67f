"""Moves through a session. The app, line mode and the web form show where it stands, and decide nothing."""

from collections.abc import Sequence

from groundrules.changes.disk import StaleError
from groundrules.interview import shapes
from groundrules.interview.rounds import is_due
from groundrules.model.interview import Answer, Question, Round
from groundrules.model.proposal import Change, Offer
from groundrules.session.answer_store import CONSENTS
from groundrules.session.outcome import Ending, Outcome, Stop
from groundrules.session.session import Session
from groundrules.system.errors import GroundrulesError


class Navigator:
    """Stands at one `stop` at a time. At `Stop.QUESTIONS`, `question` is the one to put and `rounds` holds it.

    What is ticked or typed but not entered is *held*. A held change is never passed over: its question is put again
    before the review, and assuming the rest enters it.
    """

    def __init__(self, session: Session, ending: Ending = Ending.REVIEW, outcome: Outcome | None = None) -> None:
        self.session, self._ending = session, ending
        self.stop = Stop.END
        self.question: Question | None = None
        self.rounds: list[Round] = []
        self._held_in_this_run: set[str] = set()
        self._outdated: set[Answer] = set()  # the edited lists of which the user has been told
        # A refusal that no answer can lift is better said now than after the questions.
        proposal = None if session.is_held else session.propose()
        if proposal and proposal.refusal and not (proposal.offers or proposal.documents):
            raise GroundrulesError(proposal.refusal)
        self.outcome = outcome or Outcome()
        self.outcome.session = session
        self.resume()

    @property
    def is_over(self) -> bool:
        return self.stop in (Stop.END, Stop.CANCELLED)

    @property
    def is_in_pass(self) -> bool:
        """Tell whether the questions being put are the gate's."""
        return bool(self.session.gate and self.session.gate.is_in_pass)

    @property
    def can_go_back(self) -> bool:
        ids = [] if self.stop is Stop.MENU else [question.id for question in self._questions()]
        here = self.question.id if self.question else ""
        is_called_up = here in self.session.unfinished.extra
        return self.is_in_pass or is_called_up or ids[:1] not in ([], [here]) or bool(self._gate_question_before(here))

    def resume(self) -> None:
        """Go to where the interview was left, or else to the first question that is due."""
        questions = [] if self.session.is_held else self._questions()
        due = self._first_due(questions)
        if due or self._ending is Ending.REVIEW or self.is_in_pass:
            due = self._last_visited(questions) or due
        self._go_to(due)

    def opening(self, question: Question) -> Answer | None:
        """Give what the question opens on: what is held, else the last answer, else what is known."""
        held = self.session.unfinished.pending.get(question.id)
        earlier = held or self.session.shown_answers.get(question.id)
        is_outdone = question.deck is not None or (earlier and earlier.assumed)  # cards show later answers too
        if earlier is None or (is_outdone and not held) or (earlier.items and earlier.basis != question.basis):
            return question.known
        return earlier

    def hold(self, question: Question, answer: Answer) -> None:
        """Keep what is ticked or typed. Mark it `assumed` if it is only where a cursor rests."""
        self._held_in_this_run.add(question.id)
        self.session.store.hold(question.id, answer)

    def answer(self, question: Question, answer: Answer) -> None:
        """Enter an answer, and go to the next question of the route, or else to the first that is due."""
        self.session.answer(question.id, answer)
        if self.session.drafting.is_offered or self.session.drafting.is_due:
            self.session.unfinished.position = ""  # or the question would be put again after the draft
        questions = [] if self.session.is_held else self._questions()
        ids = [each.id for each in questions]
        following = questions[ids.index(question.id) + 1 :] if question.id in ids else []
        due = self._first_due(questions)
        are_cards_open = due is not None and due.deck is not None and due not in following  # they decide what follows
        if following and following[0].id not in self.session.unfinished.extra and not are_cards_open:
            self._go_to(following[0])
        else:
            self._go_to(due)

    def back(self) -> None:
        """Go one step back. Before the first question come the gate's menu and what was answered or assumed."""
        session, here = self.session, self.question.id if self.question else ""
        questions = [] if session.is_held else self._questions()
        ids = [question.id for question in questions]
        earlier = questions[: ids.index(here)] if here in ids else questions
        if here in session.unfinished.extra:
            self._back_from_topic(here, earlier)
        elif earlier:
            self._go_to(earlier[-1] if here else self._last_visited(earlier) or earlier[-1])
        elif session.gate and self.is_in_pass:
            session.gate.leave_pass()
            self.resume()
        elif settled := self._gate_question_before(here):
            self.call_up(settled)

    def call_up(self, question_id: str) -> bool:
        """Jump to a question, adding it to the route if it is not on it. Tell whether there is such a question."""
        if (question := self.session.question(question_id)) is None:
            return False
        if self.question:
            self.session.store.dismiss(self.question.id)
        if all(each.id != question.id for each in self._questions()):
            self.session.unfinished.extra.append(question.id)
        self._go_to(question)
        return True

    def assume_the_rest(self) -> None:
        """Enter what is held, on whichever question, assume what is still open, and leave the questions."""
        session, tried = self.session, set[str]()
        while question := next((q for q in self._held_questions() if q.id not in tried), None):
            tried.add(question.id)
            held = session.unfinished.pending[question.id]
            if answer := self._as_answer(question, held):
                session.answer(question.id, answer)
            elif held.text.strip() or held.items:
                session.warnings.append(f"What you typed for {question.header} is not used. Go back to finish it.")
        if not session.is_held:
            session.assume_the_rest()
        self._go_to(None)

    def consult(self) -> None:
        """Wait for the assistant at `Stop.WAITING`, and go on."""
        self.session.drafting.consult()
        self.resume()

    def take_agent(self, agent: str | None) -> None:
        """Answer the offer of an agent, which is made at `Stop.OFFER`."""
        self.session.drafting.take_offer(agent)
        self.resume()

    def redraft(self, remark: str) -> None:
        """Have the agent draft anew, and come back to the question that shows its draft."""
        self.session.drafting.redraft(remark)
        self.session.unfinished.position = self.session.setup.drafted_questions[0]
        self._stop_at(Stop.WAITING)

    def choose(self, option: str) -> None:
        """Take one of the menu's options: `answer`, `assume` or `abort`."""
        assert self.session.gate
        if option == "abort":
            self.leave()
            return
        if option == "answer":
            self.session.gate.begin_pass()
        else:
            self.session.gate.assume()
        self.resume()

    def take(self, offer: Offer) -> None:
        self.session.answer(offer.question, Answer(offer.keys))

    def write(self, changes: Sequence[Change]) -> None:
        """Write, and end. Where a file has changed since its diff was drawn, stay at the review with a warning."""
        try:
            if changes:
                self.session.write(changes)
        except StaleError as error:
            self.session.read_repository()
            self.session.warnings.append(f"{error}. This is the diff against the file as it is now.")
        else:
            self.outcome.written = changes
            self._stop_at(Stop.END)

    def undo(self, changes: Sequence[Change]) -> None:
        """Take the write back, and open the interview again."""
        self.session.undo(changes)
        self.outcome.written = ()
        self.resume()

    def leave(self) -> None:
        self._stop_at(Stop.CANCELLED)

    def _questions(self) -> list[Question]:
        return [question for round_ in self.session.route() for question in round_.questions]

    def _held_questions(self) -> list[Question]:
        held = self.session.unfinished.pending
        return [question for question in self._questions() if question.id in held] if held else []

    def _first_due(self, questions: Sequence[Question]) -> Question | None:
        """Find the first question that is open, or whose answer was changed and not entered."""
        answers, held = self.session.shown_answers, self.session.unfinished.pending
        return next((q for q in questions if is_due(q, answers) or _differs(held.get(q.id), answers[q.id])), None)

    def _last_visited(self, questions: Sequence[Question]) -> Question | None:
        return next((question for question in questions if question.id == self.session.unfinished.position), None)

    def _gate_question_before(self, question_id: str) -> str:
        ids = [topic.question.id for topic in self.session.gate.topics()] if self.session.gate else []
        earlier = ids[: ids.index(question_id)] if question_id in ids else ids
        return earlier[-1] if earlier else ""

    def _back_from_topic(self, here: str, earlier: Sequence[Question]) -> None:
        gate = self.session.gate
        if gate and here in gate.answers and (settled := self._gate_question_before(here)):
            self.call_up(settled)
        else:
            self.session.store.dismiss(here)
            self._go_to(self._first_due(earlier) or (earlier[-1] if earlier else None))

    def _as_answer(self, question: Question, held: Answer) -> Answer | None:
        """Give what is held as an answer, if it is a whole one and the user meant to give it."""
        if held.assumed or (question.id in CONSENTS and question.id not in self._held_in_this_run):
            return None
        shape = shapes.of(question)
        answer = shape.default(self.opening(question))
        if _differs(held, answer) or (len(answer.keys) > 1 and shape.lone_option(answer.keys)):
            return None
        return None if any(option.wants_text for option in question.options if option.key in answer.keys) else answer

    def _go_to(self, question: Question | None) -> None:
        """Put the question; without one, go to what follows the questions."""
        self._keep_outdated_rows()
        if question is None:
            self._after_questions()
            return
        self.stop, self.question, self.rounds = Stop.QUESTIONS, question, self.session.route()
        self.outcome.finished = False
        self.session.unfinished.position = question.id
        self.session.store.save()

    def _keep_outdated_rows(self) -> None:
        """Keep a copy of an edited list that starts afresh because what it is made from has changed, and say so."""
        session, left = self.session, self.session.unfinished
        for name, answer in (left.answers | left.pending).items():
            if session.is_held or not (answer.items and answer.basis) or answer in self._outdated:
                continue
            if (question := session.question(name)) and question.basis != answer.basis:
                self._outdated.add(answer)
                what = f"what the list is made from has changed, so it starts afresh; your edits of {question.header}"
                session.store.keep_copy(what, session.warnings.append)

    def _after_questions(self) -> None:
        session, gate = self.session, self.session.gate
        if session.drafting.is_offered:
            self._stop_at(Stop.OFFER)
        elif session.drafting.is_due:
            self._stop_at(Stop.WAITING)
        elif gate and gate.is_shut:
            self._stop_at(Stop.MENU)
        elif gate and gate.is_in_pass:
            gate.finish_pass()
            self.resume()
        elif cancelling := session.setup.cancelling_answers(session):
            session.unfinished.position = cancelling[-1]  # the next run opens there, without that answer
            session.store.withdraw(cancelling)
            self._stop_at(Stop.CANCELLED)
        elif self._ending is Ending.REVIEW and (
            session.setup.has_questions
            or session.changes()
            or session.propose().offers
            or (gate and gate.has_assumptions_to_review)
        ):
            self._stop_at(Stop.REVIEW)
        else:
            if self._ending is Ending.WRITE:
                self._write_unasked()
            self._stop_at(Stop.END)

    def _write_unasked(self) -> None:
        """Write before the front end closes, so that it can still show a failure."""
        try:
            if changes := self.session.changes():
                self.session.write(changes)
                self.outcome.written = changes
        except GroundrulesError as error:
            self.outcome.error = error

    def _stop_at(self, stop: Stop) -> None:
        self.stop, self.question, self.outcome.finished = stop, None, stop is Stop.END


def _differs(held: Answer | None, answer: Answer) -> bool:
    return held is not None and (held.keys, held.text.strip(), held.items) != (answer.keys, answer.text, answer.items)
