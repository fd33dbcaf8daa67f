"""Shows a round as one page, and takes its answers."""

from collections.abc import Sequence

from groundrules.model.interview import Answer, Question
from groundrules.session import captions
from groundrules.session.navigator import Navigator
from groundrules.web.fields import Controls, Field, ListField
from groundrules.web.rows import ListEdits, presses


class Asking:
    """Holds the question that is due and the rest of its round, as they stood when the page was drawn."""

    def __init__(self, navigator: Navigator, edits: ListEdits) -> None:
        assert navigator.question
        self._navigator, self.edits = navigator, edits
        self.round, page = captions.round_of(navigator, navigator.question), _page(navigator)
        self.fields = [Field.of(question, navigator.opening(question)) for question in page[_place(navigator) :]]

    @property
    def trying(self) -> dict[str, Answer]:
        """Give the page's answers, last first: those below a list name its rows as they stood before the edits."""
        return {field.question.id: field.reply(field.opening).answer for field in reversed(self.fields)}

    def hold(self, sent: Sequence[Controls]) -> dict[str, str]:
        """Keep what was ticked and typed. Give what is wrong with it, by question."""
        errors = {}
        for field, controls in zip(self.fields, sent, strict=True):
            answer, error = field.reply(controls)
            if field.is_touched(controls) or field.question.id in self._navigator.session.unfinished.pending:
                self._navigator.hold(field.question, answer)
            if error:
                errors[field.question.id] = error
        return errors

    def edit_lists(self, sent: Sequence[Controls], action: str) -> dict[str, str]:
        """Hold each list as typed and as the pressed button leaves it. Give why an edit is refused, by question."""
        errors = {}
        for n, (field, controls) in enumerate(zip(self.fields, sent, strict=True)):
            if not isinstance(field, ListField):
                continue
            shape, rows = field.shape, field.typed(controls)
            self.edits.remember(shape, field.rows, rows)
            self.edits.searches |= field.searches(controls)
            if refusal := field.refusal(controls):
                errors[field.question.id] = refusal
            elif press := next((p for p in presses(shape, field.rows) if action == f"{p.verb}-{n}-{p.row}"), None):
                try:
                    press = press._replace(row=field.index_in(rows, press.row)) if press.row else press
                    self._navigator.hold(field.question, shape.answer(self.edits.apply(shape, rows, press)))
                except ValueError as error:
                    errors[field.question.id] = str(error)
        return errors

    def take(self, sent: Sequence[Controls]) -> bool:
        """Enter the answers in order, while the question that is due was shown. Tell whether one has changed."""
        left = {field.question.id: (field, controls) for field, controls in zip(self.fields, sent, strict=True)}
        while (question := self._navigator.question) and question.id in left:
            if (answer := self._answer(question, *left.pop(question.id))) is None:
                return True
            self._navigator.answer(question, answer)
        return False

    def _answer(self, question: Question, shown: Field, sent: Controls) -> Answer | None:
        """Give the answer, or None where one above has changed the question, so that the user has to see it again."""
        answer = shown.reply(sent).answer
        if (question.prompt, question.shape) != (shown.question.prompt, shown.question.shape):
            return None
        if not (shown.is_touched(sent) or self.edits.earlier.get(question.id)):
            now = Field.of(question, self._navigator.opening(question))
            default = now.reply(now.opening).answer
            is_same = (default.keys, default.text, now.rows) == (answer.keys, answer.text, shown.rows)
            return default if is_same else None
        return question.answered(answer.keys, answer.text, answer.items) if _offers(question, answer) else None


def go_back(navigator: Navigator) -> None:
    """Go to the top of the page before."""
    navigator.back()
    for _ in range(_place(navigator) if navigator.question else 0):
        navigator.back()


def _offers(question: Question, answer: Answer) -> bool:
    return all(map(question.option, answer.keys))


def _place(navigator: Navigator) -> int:
    """Count the questions above the navigator's on its page."""
    assert navigator.question
    return [question.id for question in _page(navigator)].index(navigator.question.id)


def _page(navigator: Navigator) -> list[Question]:
    """Give the page that holds the navigator's question. A called-up topic starts a page, and so does a summary."""
    question = navigator.question
    assert question
    pages: list[list[Question]] = []
    for each in captions.round_of(navigator, question).questions:
        if not pages or each.id in navigator.session.unfinished.extra or (each.quotes and not each.severity):
            pages.append([])
        pages[-1].append(each)
    return next(page for page in pages if question.id in (each.id for each in page))
