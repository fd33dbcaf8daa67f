"""Makes a flow of one pass of the gate, so that its questions are put like any others."""

from groundrules.flows.flow import Flow
from groundrules.flows.gate import passes, report
from groundrules.interview.bank import Situation
from groundrules.model.document import Document, Line, answer_origin
from groundrules.model.evidence import EvidenceRow
from groundrules.model.gate import OPEN_MARKER, Effect, Finding
from groundrules.model.interview import Answer, Option, Question, Round, Topic
from groundrules.model.proposal import Proposal
from groundrules.model.readiness import GateResult, Resolution

_EFFECTS = {Effect.WANTS_TEXT: "You type it next", Effect.HOLDS: "The question stays open"}


def question(finding: Finding) -> Question:
    options = tuple(
        Option(o.key, o.label, _EFFECTS.get(o.effect, ""), not place, wants_text=o.effect is Effect.WANTS_TEXT)
        for place, o in enumerate(finding.options)
    )
    why = finding.why_it_blocks.rstrip(".")
    return Question(
        finding.id,
        "Assistant" if finding.is_assisted else finding.lens.capitalize(),
        finding.question,
        "single",
        options,
        f"the {finding.asks_for.replace('_', '-')}, in your own words",
        why=why[:1].lower() + why[1:] if why[1:2].islower() or why[1:2] == " " else why,
        facts=(finding.id,),
        citations=tuple(quote.citation for quote in finding.evidence if quote.citation),
        takes_command=finding.id.startswith(OPEN_MARKER),  # one word can settle it, and is no mistyped key
        severity=finding.severity,
        quotes=tuple(map(report.quoted, finding.evidence)),
    )


def round_of(gate_result: GateResult) -> Round:
    return Round("gate", f"Readiness, {gate_result.phase}", tuple(map(question, gate_result.stoppers)))


def _effects(resolution: Resolution) -> list[str]:
    new = dict(resolution.rewrites)
    return [
        f"Answer: {resolution.said}",
        *(f"Now reads: {new[text]}" if text in new else f"No longer holds: {text}" for text in resolution.retracts),
        *(f"New {kind}: {text}" for kind, text in resolution.adds if text != resolution.said),
    ]


class PassFlow(Flow):
    def __init__(self, gate_result: GateResult) -> None:
        self.gate_result, self._round = gate_result, round_of(gate_result)

    def rounds(self, situation: Situation) -> list[Round]:
        return [self._round]

    def question(self, question_id: str, situation: Situation) -> Question | None:
        return next((each for each in self._round.questions if each.id == question_id), None)

    def topics(self, situation: Situation) -> list[Topic]:
        return [Topic(each, True, True) for each in self._round.questions]

    def proposal(self, situation: Situation) -> Proposal:
        """Write nothing, and show in the preview what each answer does to the request."""
        lines = [Line("# Answers", "gate")]
        for finding in self.gate_result.stoppers:
            resolution = passes.resolution(finding, situation.answers.get(finding.id, Answer()))
            effects = _effects(resolution) if resolution else ["Open"]
            lines += [Line(""), Line(f"## {finding.id}", "gate"), Line(finding.question, "gate")]
            lines += (Line(f"- {effect}", "gate", (answer_origin(finding.id),)) for effect in effects)
        text = "\n".join(line.text for line in lines)
        return Proposal((Document("the report", tuple(lines), text, {}, is_aside=True),), ())

    def evidence_view(self, situation: Situation, question_id: str) -> dict[str, list[EvidenceRow]]:
        return {
            f"{finding.severity} {finding.id}": [
                EvidenceRow(
                    finding.id, "", quote.text if quote.citation else str(quote), tuple(filter(None, [quote.citation]))
                )
                for quote in finding.evidence
            ]
            for finding in self.gate_result.shown
        }
