"""The statements of a request that ask for something, and the pairs of them worth comparing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from groundrules.flows.gate.claims.claim import Claim
from groundrules.flows.gate.claims.lexicon import ANYBODY, MEASURES
from groundrules.flows.gate.claims.reading import claims
from groundrules.model.gate import ANSWERS
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import cues, sections
from groundrules.request.inline import folded
from groundrules.system.words import terms

_MOST_PEERS = 40  # of one claim; it keeps the work linear where thousands of sentences share their words
_NOT_ASKED = (Kind.PROBLEM, Kind.REPRODUCTION, Kind.QUESTION)
_NOT_NOW = re.compile(
    r"\b(?:was|were|had|did|previously|originally|formerly|so far|(?:current|old|existing) behaviou?r|might|maybe|perhaps"
    r"|alternatively|for example|for instance|in (?:the )?future|eventually|i (?:get|got|see|tried|ran))\b"
    r"|^(?:before|after|old|now|option \w+|alternative \w+|pros?|cons?|or)\b ?[:,]|^or |\bfrom \S+(?: \w+)? to \d"
)
_ASIDE = re.compile(
    r"\b(?:alternatives?|options? (?:\w\b|considered)|rejected|background|current|today|before|existing|history|examples?"
    r"|risks?|trade-?offs?|removed|motivation|context|why|problem|actual|versions?|environment|research)\b",
    re.IGNORECASE,
)
_ITEM = re.compile(r"(\s*)(?:[-*+]|\d+[.)]) ")


class Requirement(NamedTuple):
    statement: Statement
    claim: Claim
    setting: frozenset[str]  # the words of the headings and lead-in, which may supply its subject


def requirements(request: Request) -> list[Requirement]:
    kinds = defaultdict(list)
    for statement in request.statements:
        kinds[statement.citation, statement.text].append(statement)
    lead_ins = {source.name: _lead_ins(source.text) for source in request.sources}
    faulty = {statement.citation.path for statement in request.all(Kind.PROBLEM, Kind.REPRODUCTION)}
    found = []
    for twins in kinds.values():
        statement = twins[0]
        lead_in = lead_ins.get(statement.citation.path, {}).get(statement.citation.line or 0, "")
        if not _is_asked(twins, lead_in, among_faults=statement.citation.path in faulty):
            continue
        headings = [text for text in (*statement.headings, lead_in) if not sections.named(text.strip("*: "))]
        setting = terms(" ".join(text for text in headings if text != request.title))
        for claim in claims(statement.text):
            if statement.kind is Kind.NON_GOAL and not claim.is_negated:
                claim = replace(claim, is_negated=True)
            found.append(Requirement(statement, claim, setting))
    return found


def _is_asked(twins: list[Statement], lead_in: str, *, among_faults: bool) -> bool:
    statement, words = twins[0], folded(twins[0].text)
    if statement.citation.path == ANSWERS:
        return statement.kind not in _NOT_ASKED
    if cues.is_about_today(words.replace("no longer", "").replace("there is no", "")) or _NOT_NOW.search(words):
        return False
    if any(_ASIDE.search(text) for text in (*statement.headings[1:][-2:], lead_in)) or words.endswith(":"):
        return False
    if statement.kind is Kind.CONTEXT:
        # Beside a complaint, a plain sentence is more likely to tell how things are.
        return not among_faults and not any(map(_ASIDE.search, statement.headings[-1:]))
    return not any(twin.kind in _NOT_ASKED for twin in twins)


def _lead_ins(text: str) -> dict[int, str]:
    """By line: the item that a list item is nested in, or the line that introduces its list."""
    found: dict[int, str] = {}
    above: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if item := _ITEM.match(line):
            while above and above[-1][0] >= len(item[1]):
                above.pop()
            found[number] = above[-1][1] if above else ""
            above.append((len(item[1]), line[item.end() :].strip()[:200]))
        elif line[:1].strip():
            above = [(-1, line.strip()[:200])] if line.rstrip("* \r").endswith(":") and line[0] != "#" else []
    return found


def pairs(found: list[Requirement]) -> Iterator[tuple[Requirement, Requirement]]:
    """Each pair once, in the order of the text. One of two related claims has all the words of the other."""
    holders = defaultdict(list)
    for at, each in enumerate(found):
        for word in each.claim.topic | each.claim.choices.keys():
            holders[word].append(at)
    seen = set()
    for at, each in enumerate(found):
        core = each.claim.topic - each.claim.only - ANYBODY - MEASURES or each.claim.topic or each.claim.choices.keys()
        for word in sorted(core, key=lambda word: (len(holders[word]) == 1, len(holders[word]), word))[:1]:
            seen |= {(min(at, peer), max(at, peer)) for peer in holders[word][:_MOST_PEERS] if peer != at}
    for one, two in sorted(seen):
        if _share_a_setting(found[one], found[two]):
            yield found[one], found[two]


def _share_a_setting(first: Requirement, second: Requirement) -> bool:
    """Under "Free plan" and under "Paid plan", the same words are about different things."""
    one, two = first.statement, second.statement
    if one.citation == two.citation and one.text == two.text:
        return False
    if ANSWERS in (one.citation.path, two.citation.path):
        return True
    if one.citation.path != two.citation.path:
        is_whole = min(len(first.claim.topic), len(second.claim.topic)) > 1
        return is_whole or not first.claim.wording & {"it", "this", "they"}
    return not (first.setting - second.setting - terms(two.text) and second.setting - first.setting - terms(one.text))
