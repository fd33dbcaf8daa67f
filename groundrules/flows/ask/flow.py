"""Makes a flow of a question set. It writes nothing: its one document is the notes that the answers make."""

from collections.abc import Iterator, Sequence
from typing import Any

from groundrules.flows.ask.question_set import YES_OR_NO
from groundrules.flows.flow import Flow
from groundrules.interview import shapes
from groundrules.interview.bank import Situation
from groundrules.model.document import Document, Line, answer_origin
from groundrules.model.interview import Answer, Answers, Question, Round, Topic
from groundrules.model.proposal import Proposal
from groundrules.plans.notes import BUCKETS, Note


class AskFlow(Flow):
    def __init__(self, rounds: Sequence[Round]) -> None:
        self._rounds = list(rounds)
        self.asked = {question.id: question for round_ in rounds for question in round_.questions}
        self._questions = {note.id: note for note in map(_free_note, rounds)} | self.asked

    def rounds(self, situation: Situation) -> list[Round]:
        return self._rounds

    def question(self, question_id: str, situation: Situation) -> Question | None:
        return self._questions.get(question_id)

    def topics(self, situation: Situation) -> list[Topic]:
        return [Topic(question, True, True) for question in (self.asked | self._questions).values()]

    def proposal(self, situation: Situation) -> Proposal:
        lines = tuple(self._lines(situation.answers))[1:]
        text = "".join(f"{line.text}\n" for line in lines)
        return Proposal((Document("decisions_notes", lines, text, {}, is_aside=True),), ())

    def values(self, answers: Answers) -> dict[str, Any]:
        """Give the answers in the form that `--answers` takes. What nobody answered is left out."""
        given = ((q, answers[q.id]) for q in (self.asked | self._questions).values() if q.id in answers)
        return {question.id: _value(question, answer) for question, answer in given if not answer.assumed}

    def _lines(self, answers: Answers) -> Iterator[Line]:
        for bucket in BUCKETS:
            rounds = (round_ for round_ in self._rounds if round_.bucket == bucket)
            lines = [line for round_ in rounds for line in self._of_round(round_, answers)]
            yield from (Line(""), Line(f"### {bucket}", "heading"), *lines) if lines else ()

    def _of_round(self, round_: Round, answers: Answers) -> Iterator[Line]:
        for question in (*round_.questions, _free_note(round_)):
            if (answer := answers.get(question.id, Answer())).skipped or answer.assumed:
                continue
            header = " ".join((question.header or question.prompt).split()) if question in round_.questions else ""
            text = ", ".join(filter(None, [*(o.label for o in question.options if o.key in answer.keys), answer.text]))
            lines = Note(round_.bucket, header, text).lines
            yield from (Line(line, "note", (answer_origin(question.id),)) for line in lines)


def _free_note(round_: Round) -> Question:
    return Question(f"note:{round_.key}", "Note", f"Anything else on {round_.title}?", "text", (), "your own words")


def _value(question: Question, answer: Answer) -> Any:
    chosen = [option.key for option in question.options if option.key in answer.keys]
    values = [*chosen, *filter(None, [answer.text])]
    if (
        values
        and [option.label for option in question.options] == [o.label for o in YES_OR_NO]
        and not question.takes_text
    ):
        return values == ["yes"]
    return None if not values else values if shapes.of(question).takes_several else values[0]
