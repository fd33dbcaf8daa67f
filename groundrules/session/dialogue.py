"""The way through a session for a front end that goes one step at a time: line mode and the web form."""

from collections.abc import Sequence

from groundrules.changes.disk import StaleError
from groundrules.model.interview import Answer, Question
from groundrules.model.proposal import Change, Offer
from groundrules.model.readiness import GateResult
from groundrules.session.gated import GatedSession
from groundrules.session.outcome import Outcome, Stop
from groundrules.session.route import Route
from groundrules.session.session import Session
from groundrules.system.errors import GroundrulesError


class Dialogue:
    """At `Stop.QUESTIONS`, `question` is the one to put. With `confirms` off it ends after the last."""

    def __init__(self, session: Session, confirms: bool) -> None:
        self.session, self._confirms = session, confirms
        self.outcome = Outcome(session)
        self.stop = Stop.END
        self.question: Question | None = None
        if refusal := session.early_refusal:
            raise GroundrulesError(refusal)
        self._go(session.first_stop(confirms))

    @property
    def is_over(self) -> bool:
        return self.stop in (Stop.END, Stop.CANCELLED)

    @property
    def gate_result(self) -> GateResult:
        """At `Stop.MENU`."""
        assert self._gated.keeper
        return self._gated.keeper.gate_result

    def choose(self, option: str) -> None:
        """One of the menu's: `answer`, `assume` or `abort`."""
        if option == "abort":
            self.leave()
            return
        self._gated.choose(option)
        self._go(self.session.first_stop(self._confirms))

    def leave(self) -> None:
        self._go(Stop.CANCELLED)

    def answer(self, question: Question, answer: Answer) -> None:
        self.session.answer(question.id, answer)
        self.question = None if self.session.is_held else Route(self.session).after(question)
        if self.question is None:
            self._go(self.session.stop_after_questions(self._confirms))

    def back(self) -> None:
        """From the diff to the last question, and from a pass's first question to the menu."""
        route, session = Route(self.session), self.session
        earlier = route.back_from(self.question) if self.question else route.last()
        if isinstance(session, GatedSession) and session.is_in_pass and earlier == self.question:
            session.leave_pass()
            self._go(Stop.MENU)
        elif earlier:
            self.stop, self.question = Stop.QUESTIONS, earlier
        elif self.question:
            self._go(session.stop_after_questions(self._confirms))

    def call_up(self, question: Question) -> None:
        self.session.call_up(question.id)
        self.stop, self.question = Stop.QUESTIONS, question

    def assume_the_rest(self) -> None:
        self.session.assume_the_rest()
        self._go(self.session.stop_after_questions(self._confirms))

    def take(self, offer: Offer) -> None:
        self.session.answer(offer.question, Answer(offer.keys))

    def write(self, changes: Sequence[Change]) -> None:
        """Where a file has changed since its diff was drawn, it stays at the review, with a warning."""
        try:
            if changes:
                self.session.write(changes)
        except StaleError as error:
            self.session.read_repository()
            self.session.warnings.append(f"{error}. This is the diff against the file as it is now.")
        else:
            self.outcome.written = changes
            self._go(Stop.END)

    @property
    def _gated(self) -> GatedSession:
        assert isinstance(self.session, GatedSession)
        return self.session

    def _go(self, stop: Stop) -> None:
        self.question = Route(self.session).start() if stop is Stop.QUESTIONS else None
        if stop is Stop.QUESTIONS and self.question is None:
            self._go(self.session.stop_after_questions(self._confirms))
        else:
            self.stop, self.outcome.finished = stop, stop is Stop.END
