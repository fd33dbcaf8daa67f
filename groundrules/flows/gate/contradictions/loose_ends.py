"""Finds a step, a state, a trigger or a term that a request relies on and never supplies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from groundrules.flows.gate.contradictions.lexicon import stem
from groundrules.flows.gate.contradictions.requirements import statements
from groundrules.flows.gate.word_lists import pattern, phrases
from groundrules.flows.gate.wording import quote
from groundrules.model.gate import ANSWERS, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import headline, terms

_DEPENDENCY = lazy(
    r"\b(?:depends? on|blocked by|after|requires|builds on|(?:defined|described|specified) in|see):? "
    r"(?P<name>(?P<series>step |phase |milestone |slice |(?-i:FR-|NFR-|SC-|AC-|B-|T(?=\d{3})))(?P<number>\d{1,3}))"
    r"\b(?![.-]\d| (?:of|in|from)\b)",
    re.IGNORECASE,
)
_NUMBERED = lazy(r"^[ \t#*]{0,12}(\d{1,3})[.)] ", re.MULTILINE)
_STATES = lazy(r"\b(?:states|statuses|status)(?: (?:are|is one of|can be|may be)|:) ([\w`\"', /|-]{5,200})")
_SHUT = lazy(r"\b(?:is|are|be|gets?) (locked|suspended|frozen|banned|quarantined|paused)\b")
_LEANED_ON = lazy(
    r"\b(?:exceeds?|reach(?:es)?|above|below|over|after|within|according to|under) the "
    r"(?P<name>(?:[a-z]+ ){0,2}?(?P<head>threshold|quota|grace period|cutoff|retention period|limit|policy|sla))\b"
)


def loose_ends(request: Request) -> Iterator[Finding]:
    asked = [statement for statement, _ in statements(request) if statement.kind is not Kind.NON_GOAL]
    answers = (statement.text for statement in request.statements if statement.citation.path == ANSWERS)
    text = "\n".join((request.text, *answers))
    yield from _dangling(request, text)
    yield from _unreachable(asked, text.lower())
    yield from _dead_end(asked, text.lower())
    yield from _untriggered(asked, text.lower())
    yield from _undefined(asked, text.lower())


def _dangling(request: Request, text: str) -> Iterator[Finding]:
    """Find a reference to a missing step. If the request numbers none itself, another document is meant."""
    defined: dict[str, set[int]] = defaultdict(set)
    for series, number in re.findall(r"\b([a-z]+[ -]?)(\d{1,3})\b", _DEPENDENCY.sub("", text).lower()):
        defined[series].add(int(number))
    listed = set(map(int, _NUMBERED.findall(text)))
    found = []
    for statement in request.statements:
        for match in _DEPENDENCY.finditer(statement.text):
            series = match["series"].lower()
            known = defined[series] | (listed if series == "step " or defined[series] else set())
            if len(known) > 1 and int(match["number"]) not in known and statement.kind is not Kind.REPRODUCTION:
                found.append((statement, match["name"]))
    if not found:
        return
    name = found[0][1]
    yield Finding(
        "coherence-missing-step",
        Severity.MAJOR,
        "coherence",
        f"The request refers to {name} and has no such item. What is meant?",
        (*dict.fromkeys(quote(each) for each, _ in found[:5]), Quote(None, f"{name} in the request")),
        "The order of the slices rests on work that nothing describes.",
        (
            GateOption("stale", f"Nothing: ignore the reference to {name}"),
            GateOption("other", f"Say what {name} is", Effect.WANTS_TEXT),
            GateOption("hold", "Send the request back for the missing part", Effect.HOLDS),
        ),
        f"The reference to {name} is a leftover, and nothing waits for it.",
    )


def _unreachable(asked: list[Statement], text: str) -> Iterator[Finding]:
    counts = Counter(map(stem, re.findall(r"\w+", text)))
    for statement in asked if pattern("state_change").search(text) else ():
        if match := _STATES.search(statement.text.lower()):
            states = [each for each in re.split(r"\W+", match[1]) if each not in ("", "and", "or")]
            unused = [state for state in states[1:] if counts[stem(state)] == 1]
            if len(states) > 2 and 0 < len(unused) < len(states) / 2:
                question, missing = f'How does anything become "{unused[0]}"?', f'a way into the state "{unused[0]}"'
                yield _minor("unreachable-state", statement, question, missing)
                return


def _dead_end(asked: list[Statement], text: str) -> Iterator[Finding]:
    for statement in () if pattern("way_out").search(text) else asked:
        words = statement.text.lower()
        if (match := _SHUT.search(words)) and re.search(r"\b(?:after|when|if)\b", words):
            question, missing = f'What ends the state "{match[1]}"?', f'a way out of the state "{match[1]}"'
            yield _minor("dead-end-state", statement, question, missing)
            return


def _untriggered(asked: list[Statement], text: str) -> Iterator[Finding]:
    for statement in () if phrases("trigger").search(text) else asked:
        if pattern("notification").fullmatch(statement.text.lower()):
            question = f'What sets off "{headline(statement.text, 70)}"?'
            yield _minor("missing-trigger", statement, question, "the event that sets this off")
            return


def _undefined(asked: list[Statement], text: str) -> Iterator[Finding]:
    counts = Counter(re.findall(r"\w+", text))
    for statement in asked:
        match = _LEANED_ON.search(statement.text.lower())
        if not match or re.search(r"[\d`]", statement.text) or counts[match["head"].split()[0]] > 1:
            continue
        if terms(match["name"]).isdisjoint(terms("configured existing current given same chosen")):
            question, missing = f"What is the {match['name']}?", f"a definition of the {match['name']}"
            yield _minor("undefined-term", statement, question, missing)
            return


def _minor(slug: str, statement: Statement, question: str, missing: str) -> Finding:
    return Finding(
        f"coherence-{slug}",
        Severity.MINOR,
        "coherence",
        question,
        (quote(statement), Quote(None, f"{missing} in the request")),
        f"No test of this rule can be written without {missing}.",
        (
            GateOption("say", f"State {missing}", Effect.WANTS_TEXT),
            GateOption("leave", "Leave it to whoever builds it"),
        ),
        f"Whoever builds it chooses {missing}.",
        Kind.CONSTRAINT,
    )
