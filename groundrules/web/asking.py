"""A round as one page: which questions it holds, and taking their answers."""

from collections.abc import Sequence

from groundrules.model.interview import Answer, Question, Round
from groundrules.session.dialogue import Dialogue
from groundrules.session.route import Route
from groundrules.session.session import Session
from groundrules.web.fields import Controls, Field


class Asking:
    """The question that is due and the rest of its round, as they stood when the page was drawn."""

    def __init__(self, dialogue: Dialogue) -> None:
        assert dialogue.question
        self._dialogue, self._session = dialogue, dialogue.session
        self.route = Route(self._session)
        self.round, questions = _page_of(self._session, dialogue.question)
        questions = questions[[question.id for question in questions].index(dialogue.question.id) :]
        # Visited last, the first question is where an interrupted interview resumes.
        self.fields = [Field.of(question, self.route.visit(question)) for question in reversed(questions)][::-1]

    @property
    def trying(self) -> dict[str, Answer]:
        return {field.question.id: field.reply(field.opening).answer for field in self.fields}

    def hold(self, sent: Sequence[Controls]) -> dict[str, str]:
        """Keep what was ticked and typed. Gives what is wrong with it, by question."""
        errors = {}
        for field, controls in zip(self.fields, sent, strict=True):
            answer, error = field.reply(controls)
            if field.is_touched(controls):
                self._session.hold(field.question.id, answer)
            if error:
                errors[field.question.id] = error
        return errors

    def take(self, sent: Sequence[Controls]) -> bool:
        """In order, for as long as the question that is due is one that was shown. Whether one has changed."""
        left = {field.question.id: (field, controls) for field, controls in zip(self.fields, sent, strict=True)}
        while (question := self._dialogue.question) and question.id in left:
            if (answer := self._answer(question, *left.pop(question.id))) is None:
                return True
            self._dialogue.answer(question, answer)
        return False

    def take_touched(self, sent: Sequence[Controls]) -> None:
        """Before the rest is assumed: what was left as it opened is not the user's word."""
        for field, controls in zip(self.fields, sent, strict=True):
            is_given = field.is_touched(controls) or field.question.id in self._session.unfinished.pending
            due = (q for round_ in self._session.route() for q in round_.questions if q.id == field.question.id)
            if is_given and (question := next(due, None)) and (answer := self._answer(question, field, controls)):
                self._session.answer(question.id, answer)

    def _answer(self, question: Question, shown: Field, sent: Controls) -> Answer | None:
        """None where an answer above has changed the question, so that the user has to see it again."""
        answer = shown.reply(sent).answer
        if (question.prompt, question.shape) != (shown.question.prompt, shown.question.shape):
            return None
        if not shown.is_touched(sent):
            now = Field.of(question, Route(self._session).visit(question))
            default = now.reply(now.opening).answer
            is_same = (default.keys, default.text, now.rows) == (answer.keys, answer.text, shown.rows)
            return default if is_same else None
        return question.answered(answer.keys, answer.text, answer.items) if _offers(question, answer) else None


def go_back(dialogue: Dialogue) -> None:
    """To the top of the page before."""
    dialogue.back()
    if question := dialogue.question:
        for _ in range([each.id for each in _page_of(dialogue.session, question)[1]].index(question.id)):
            dialogue.back()


def _offers(question: Question, answer: Answer) -> bool:
    return all(map(question.option, answer.keys))


def _page_of(session: Session, question: Question) -> tuple[Round, list[Question]]:
    """A topic that was called up has a page of its own. So has a summary, which rests on the answers above it."""
    round_ = next(round_ for round_ in session.route() if question.id in (each.id for each in round_.questions))
    pages: list[list[Question]] = []
    for each in round_.questions:
        if not pages or each.id in session.unfinished.extra or (each.quotes and not each.severity):
            pages.append([])
        pages[-1].append(each)
    return round_, next(page for page in pages if question.id in (each.id for each in page))
