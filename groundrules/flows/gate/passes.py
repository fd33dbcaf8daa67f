"""Applies the options Answer and Assume to a request's ledger."""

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
    """Give the reason why no answer can be taken, or an empty string."""
    return "its passes are used up; edit the request to start afresh" if gate_result.phase is Phase.REFUSED else ""


def cannot_assume(gate_result: GateResult) -> str:
    return "a BLOCKER is open, and cannot be assumed" if gate_result.count(Severity.BLOCKER) else ""


def answered(ledger: Ledger, gate_result: GateResult, answers: Answers) -> Ledger:
    """Add a pass to the ledger, if the answers settle anything."""
    resolutions = tuple(
        filter(None, (resolution(each, answers[each.id]) for each in gate_result.stoppers if each.id in answers))
    )
    if not resolutions or cannot_answer(gate_result):
        return ledger
    asked = tuple(finding.id for finding in gate_result.stoppers)
    return replace(ledger, passes=(*ledger.passes, Pass(asked, resolutions, gate_result.phase is Phase.LAST)))


def changed(ledger: Ledger, new: Resolution) -> Ledger:
    """Replace the answer to a settled question, without using a pass. One that was assumed joins the latest pass."""
    if new.id in (defaults := dict(ledger.assumed)):
        *earlier, last = ledger.passes or [Pass(tuple(defaults), (), False)]
        last = Pass(tuple(dict.fromkeys((*last.asked, new.id))), (*last.resolutions, new), last.was_last)
        return Ledger((*earlier, last), ledger.assumed_but({new.id}))
    passes = (p._replace(resolutions=tuple(new if r.id == new.id else r for r in p.resolutions)) for p in ledger.passes)
    return replace(ledger, passes=tuple(passes))


def assumed(ledger: Ledger, gate_result: GateResult) -> Ledger:
    majors = [] if cannot_assume(gate_result) else [finding for finding in gate_result.findings if finding.stops]
    return replace(ledger, assumed=(*ledger.assumed, *((each.id, each.default_if_unanswered) for each in majors)))


def resolution(finding: Finding, answer: Answer) -> Resolution | None:
    """Work out what an answer does to the request. Return None if it leaves the finding open."""
    options = tuple((option.key, option.label) for option in finding.options)
    option = next(
        (option for option in finding.options if option.key in answer.keys and option.effect is Effect.SETTLES), None
    )
    if option:
        said, retracts, adds = option.label, option.retracts, [option.adds] if option.adds else []
        rewrites = dict(option.rewrites)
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
    is_upheld = bool(option and gone) or finding.is_assisted  # we cannot tell which of an assistant's options overturns
    decided = [text for kind, text in adds if kind in (Kind.DECISION, Kind.CONSTRAINT) or (not option and gone)]
    decided = decided or (kept if option else [*rewrites.values()][:1])
    return Resolution(
        finding.id,
        finding.question,
        finding.why_it_blocks,
        options,
        option.key if option else "",
        said,
        gone,
        tuple((str(kind), text) for kind, text in adds),
        decides=" ".join(decided) if finding.lens in ("coherence", "decisions") else "",
        overturns=tuple(quote.text for quote in finding.evidence)
        if finding.lens == "decisions" and not is_upheld
        else (),
        rewrites=tuple(rewrites.items()),
    )
