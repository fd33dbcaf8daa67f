"""Moving forwards and back through the questions of one sitting."""

from groundrules.model.interview import Answer, Question, Round
from groundrules.session.session import Session


class Route:
    """A view of the session as it stands; make a new one after each answer."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._rounds = session.route()
        self._questions = [question for round_ in self._rounds for question in round_.questions]
        self._ids = [question.id for question in self._questions]

    def start(self) -> Question | None:
        """Where an unfinished interview stopped, else the first open question."""
        position = self._session.unfinished.position
        return self._questions[self._ids.index(position)] if position in self._ids else self._first_due()

    def last(self) -> Question | None:
        return self._questions[-1] if self._questions else None

    def after(self, question: Question | None) -> Question | None:
        """None when it is time for the diff."""
        extra = self._session.unfinished.extra
        index = self._ids.index(question.id) + 1 if question and question.id in self._ids else len(self._ids)
        following = self._questions[index : index + 1]
        return following[0] if following and following[0].id not in extra else self._first_due()

    def back_from(self, question: Question) -> Question | None:
        if question.id in self._session.unfinished.extra:
            self._session.dismiss(question.id)
            route = Route(self._session)
            earlier = [q for q in route._questions[: self._ids.index(question.id)] if q.id != question.id]
            return next((q for q in earlier if self._session.is_due(q)), earlier[-1] if earlier else None)
        return self._questions[max(self._ids.index(question.id) - 1, 0)]

    def visit(self, question: Question) -> Answer | None:
        """Note that the user is at `question`, and give what it should open with."""
        unfinished = self._session.unfinished
        unfinished.position = question.id
        self._session.save()
        earlier = unfinished.pending.get(question.id) or self._session.answers.get(question.id)
        is_outdated = earlier and earlier.items and earlier.basis != question.basis
        return question.known if earlier is None or earlier.assumed or is_outdated else earlier

    def place(self, question: Question) -> str:
        round_ = self._round_of(question)
        number = [q.id for q in round_.questions].index(question.id) + 1
        return round_.title + f" · {number} of {len(round_.questions)}" * (len(round_.questions) > 1)

    def subject(self, question: Question) -> str:
        return (
            self._round_of(question).subject
            or question.severity
            or question.id.partition("/")[0] * question.id.startswith("slice-")
        )

    def hint(self, question: Question, way_out: str = "Ctrl+R") -> str:
        sentences = []
        if question.known and question.shape != "list":
            sentences.append("It opens on what stands now, and skipping keeps that.")
        elif question.why and question.id not in self._session.unfinished.extra and question.shape != "list":
            sentences.append(f"Asked because {question.why}.")
        if question.shape == "text" and not question.known:
            sentences.append("Leave it empty to skip.")
        if any(round_.optional and question in round_.questions for round_ in self._rounds):
            sentences.append(f"{way_out} leaves this round; your earlier answers stay.")
        return " ".join(sentences)

    def _round_of(self, question: Question) -> Round:
        return next(round_ for round_ in self._rounds if question.id in (q.id for q in round_.questions))

    def _first_due(self) -> Question | None:
        return next(filter(self._session.is_due, self._questions), None)
