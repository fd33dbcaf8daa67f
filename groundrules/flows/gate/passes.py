"""What the options Answer and Assume do to a request's ledger."""

from dataclasses import replace

from groundrules.interview import lists
from groundrules.model.gate import Effect, Finding, Severity
from groundrules.model.interview import Answer, Answers
from groundrules.model.readiness import GateResult, Ledger, Pass, Phase, Resolution
from groundrules.model.request import Kind
from groundrules.text.patterns import lazy

_NO_ANSWER = lazy(
    r"(?i)\W*+(?:no idea|(?:i )?(?:do not|don['’]?t) (?:know|care)|dunno|idk|not sure|unknown|tbd|tba|todo|n/?a"
    r"|none|later|whatever|anything|you decide|up to you|skip)?\W*"
)


def cannot_answer(gate_result: GateResult) -> str:
    """The reason, or nothing where it can be done."""
    return "its passes are used up; edit the request to start afresh" * (gate_result.phase is Phase.REFUSED)


def cannot_assume(gate_result: GateResult) -> str:
    return "a BLOCKER is open, and cannot be assumed" * bool(gate_result.count(Severity.BLOCKER))


def answered(ledger: Ledger, gate_result: GateResult, answers: Answers) -> Ledger:
    """A pass counts only if something in it was settled."""
    resolutions = tuple(filter(None, (resolution(c, answers[c.id]) for c in gate_result.stoppers if c.id in answers)))
    if not resolutions or cannot_answer(gate_result):
        return ledger
    asked = tuple(finding.id for finding in gate_result.stoppers)
    return replace(ledger, passes=(*ledger.passes, Pass(asked, resolutions, gate_result.phase is Phase.LAST)))


def changed(ledger: Ledger, new: Resolution) -> Ledger:
    """Another answer to a settled question takes the first one's place, and uses no pass."""
    passes = (p._replace(resolutions=tuple(new if r.id == new.id else r for r in p.resolutions)) for p in ledger.passes)
    return replace(ledger, passes=tuple(passes))


def assumed(ledger: Ledger, gate_result: GateResult) -> Ledger:
    majors = [] if cannot_assume(gate_result) else [finding for finding in gate_result.findings if finding.stops]
    return replace(ledger, assumed=(*ledger.assumed, *((c.id, c.default_if_unanswered) for c in majors)))


def resolution(finding: Finding, answer: Answer) -> Resolution | None:
    """None for an answer that leaves the concern open."""
    options = tuple((way.key, way.label) for way in finding.options)
    way = next((way for way in finding.options if way.key in answer.keys and way.effect is Effect.SETTLES), None)
    if way:
        said, retracts, adds = way.label, way.retracts, [way.adds] if way.adds else []
        rewrites = dict(way.rewrites)
    elif (lines := lists.lines(answer.text)) and not _NO_ANSWER.fullmatch(answer.text.strip()):
        said, retracts, adds = " ".join(lines), finding.replaces, [(finding.asks_for, line) for line in lines]
        rewrites = dict(finding.rewrites(said) if finding.rewrites else ())
        is_built_in = any(said.strip("`.") in new and new != old for old, new in rewrites.items())
        adds = [] if is_built_in else adds
    else:
        return None
    gone = tuple(t for t in dict.fromkeys([*(each.text for each in retracts), *rewrites]) if rewrites.get(t) != t)
    rewrites = {text: rewrites[text] for text in gone if text in rewrites}
    rivals = (statement.text for other in finding.options for statement in other.retracts)
    kept = [text for text in dict.fromkeys(rivals) if text not in gone]
    is_upheld = bool(way and gone) or finding.is_assisted  # we cannot tell which of an assistant's options overturns
    decided = [text for kind, text in adds if kind in (Kind.DECISION, Kind.CONSTRAINT) or (not way and gone)]
    decided = decided or (kept if way else [*rewrites.values()][:1])
    return Resolution(
        finding.id,
        finding.question,
        finding.why_it_blocks,
        options,
        way.key if way else "",
        said,
        gone,
        tuple((str(kind), text) for kind, text in adds),
        decides=" ".join(decided) * (finding.lens in ("coherence", "decisions")),
        overturns=tuple(quote.text for quote in finding.evidence) * (finding.lens == "decisions" and not is_upheld),
        rewrites=tuple(rewrites.items()),
    )
