"""One pass of the gate as a flow, so that its questions are put like any others."""

from groundrules.flows.flow import Flow
from groundrules.flows.gate import passes, report
from groundrules.interview.bank import Situation
from groundrules.model.document import Document, Line, answer_origin
from groundrules.model.evidence import Entry
from groundrules.model.gate import Concern, Effect
from groundrules.model.interview import Answer, Option, Question, Round, Topic
from groundrules.model.proposal import Proposal
from groundrules.model.readiness import Ruling, Standing

_EFFECTS = {Effect.WANTS_TEXT: "You type it next", Effect.HOLDS: "The question stays open"}


def question(concern: Concern) -> Question:
    options = tuple(
        Option(way.key, way.label, _EFFECTS.get(way.effect, ""), not place, wants_text=way.effect is Effect.WANTS_TEXT)
        for place, way in enumerate(concern.options)
    )
    why = concern.why_it_blocks.rstrip(".")
    return Question(
        concern.id,
        "Assistant" if concern.is_assisted else concern.lens.capitalize(),
        concern.question,
        "single",
        options,
        f"the {concern.asks_for.replace('_', '-')}, in your own words",
        why=why[:1].lower() + why[1:] if why[1:2].islower() or why[1:2] == " " else why,
        facts=(concern.id,),
        citations=tuple(quote.citation for quote in concern.evidence if quote.citation),
        severity=concern.severity,
        quotes=tuple(map(report.quoted, concern.evidence)),
    )


def round_of(standing: Standing) -> Round:
    return Round("gate", f"Readiness, {standing.phase}", tuple(map(question, standing.stoppers)))


def _effects(ruling: Ruling) -> list[str]:
    new = dict(ruling.rewrites)
    return [
        f"Answer: {ruling.said}",
        *(f"Now reads: {new[text]}" if text in new else f"No longer holds: {text}" for text in ruling.retracts),
        *(f"New {kind}: {text}" for kind, text in ruling.adds if text != ruling.said),
    ]


class PassFlow(Flow):
    name = "gate"

    def __init__(self, standing: Standing) -> None:
        self._standing, self._round = standing, round_of(standing)

    def rounds(self, situation: Situation) -> list[Round]:
        return [self._round]

    def question(self, question_id: str, situation: Situation) -> Question | None:
        return next((each for each in self._round.questions if each.id == question_id), None)

    def topics(self, situation: Situation) -> list[Topic]:
        return [Topic(each, True, True) for each in self._round.questions]

    def in_force(self, situation: Situation) -> list[tuple[Question, Answer]]:
        return []

    def precedence(self, question_id: str) -> int:
        return 0

    def proposal(self, situation: Situation) -> Proposal:
        """It writes nothing; the preview shows what each answer does to the request."""
        lines = [Line("# Answers", "gate")]
        for concern in self._standing.stoppers:
            ruling = passes.ruling(concern, situation.answers.get(concern.id, Answer()))
            effects = _effects(ruling) if ruling else ["Open"]
            lines += [Line(""), Line(f"## {concern.id}", "gate"), Line(concern.question, "gate")]
            lines += (Line(f"- {effect}", "gate", (answer_origin(concern.id),)) for effect in effects)
        text = "\n".join(line.text for line in lines)
        return Proposal((Document("the report", tuple(lines), text, {}, is_aside=True),), ())

    def exhibits(self, situation: Situation, question_id: str) -> dict[str, list[Entry]]:
        return {
            f"{concern.severity} {concern.id}": [
                Entry(
                    concern.id, "", quote.text if quote.citation else str(quote), tuple(filter(None, [quote.citation]))
                )
                for quote in concern.evidence
            ]
            for concern in self._standing.shown
        }
