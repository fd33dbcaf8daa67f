"""Verifies a drafter's questions, and turns them into findings of the gate."""

from collections.abc import Iterator, Sequence

from groundrules.drafting import identity
from groundrules.drafting.claims import Claims
from groundrules.drafting.entries import Entry, plain
from groundrules.drafting.quotes import Texts, is_trivial
from groundrules.model import checks
from groundrules.model.gate import Effect, Finding, GateOption, Quote, Severity
from groundrules.model.readiness import Mode
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, folded

_DEFAULT_CHECKS = {"intake": "coherence", "act": "plan"}  # for a finding that names no check of its mode
_FINDINGS = 50
_CITATIONS = 6
_NO_ASSUMPTION = lazy(r"(?i)\b(cannot|can['’]t) (start|proceed|begin)|^\W*(block(ed)?|stop|halt|none)\W*$")
_AS_WRITTEN = "Go on with the request as it is written"
_OWN_WORDS = GateOption("other", "Say what is meant", Effect.WANTS_TEXT)


def findings(reply: Entry, claims: Claims, mode: Mode) -> tuple[Finding, ...]:
    found = (_finding(entry, claims.texts, mode) for entry in reply.entries("questions")[:_FINDINGS])
    return tuple(filter(None, found))


def false_alarms(reply: Entry, claims: Claims) -> Iterator[tuple[str, Quote]]:
    """Yield the id of each rule's finding that the drafter says is answered, with the words that answer it."""
    for entry in reply.entries("false_alarms"):
        yield from ((entry.text("id"), quote) for quote in claims.quotes(entry, "evidence")[:1])


def _finding(entry: Entry, texts: Texts, mode: Mode) -> Finding | None:
    before = len(entry.rejected)
    question, quote, citations = entry.text("question"), entry.text("quote"), entry.texts("evidence")
    options = _options(entry.text("recommended"), entry.texts("options"))
    if len(entry.rejected) > before:
        return None
    if not (question and citations):
        entry.reject(question or entry.name, "in the wrong shape")
        return None
    if is_trivial(quote) or (first := texts.quoted(citations[0], quote)) is None:
        entry.reject(question, f"its quote is not at {citations[0]}, or says too little")
        return None
    others = {each.citation: each for each in filter(None, map(texts.line_at, citations[1:_CITATIONS]))}
    others.pop(first.citation, None)  # a further citation that leads nowhere is only left out
    names = {check.name for check in (*checks.for_mode("intake"), *checks.for_mode(mode))}
    lens, default = entry.text("lens").lower(), entry.text("default_if_unanswered")
    return Finding(
        identity.of_quote(quote),
        Severity.MINOR if entry.text("severity").upper() == Severity.MINOR else Severity.MAJOR,
        lens if lens in names else _DEFAULT_CHECKS[mode],
        question,
        tuple(each._replace(text=plain(each.text)) for each in (first, *others.values())),
        entry.text("why_it_blocks") or "The assistant gave no reason.",
        options,
        options[0].label if not default or _NO_ASSUMPTION.search(default) else default,  # as a BLOCKER's would be
    )


def _options(recommended: str, options: Sequence[str]) -> tuple[GateOption, ...]:
    """Make the options. A key comes from its label's words, so that it never stands for another option."""
    given = distinct(filter(None, options))
    wanted = folded(recommended)
    chosen = [label for label in given if folded(label) == wanted] or [
        label for label in given if wanted and (wanted.startswith(folded(label)) or folded(label).startswith(wanted))
    ]
    labels = distinct(filter(None, [*(chosen[:1] or [recommended]), *given]))[:3] or [_AS_WRITTEN]
    keys = identity.numbered(identity.slug(label, 40) or "option" for label in labels)
    choices = tuple(map(GateOption, keys, labels))
    return (
        choices if len(choices) > 1 else (choices[0], _OWN_WORDS._replace(key=identity.numbered([*keys, "other"])[-1]))
    )
