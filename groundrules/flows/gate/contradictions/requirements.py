"""Picks out the statements of a request that ask for something."""

import functools
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from groundrules.flows.gate.contradictions.claim import Claim
from groundrules.flows.gate.contradictions.lexicon import actions, stem, stems_in
from groundrules.flows.gate.contradictions.parsing import claims
from groundrules.flows.gate.contradictions.plain_prose import handles_faults, possible_rules
from groundrules.flows.gate.word_lists import pattern, phrases, word_list
from groundrules.model.gate import ANSWERS
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import cues, sections
from groundrules.request.inline import folded
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_NOT_ASKED = (Kind.PROBLEM, Kind.REPRODUCTION, Kind.QUESTION)
_ITEM = lazy(r"(\s*)(?:[-*+]|\d+[.)]) ")


class Requirement(NamedTuple):
    statement: Statement
    claim: Claim
    setting: frozenset[str]  # the words of the headings and lead-in, which may supply its subject
    ticket: frozenset[str]  # those of the title of its file
    is_doubtful: bool  # it may be a complaint
    work: object  # the part or the step that it belongs to


def is_spec_file(path: str) -> bool:
    """Tell whether it is one of the files of a spec, which repeat each other by design."""
    return PurePosixPath(path).stem in word_list("spec_files")


@functools.lru_cache(maxsize=1)
def statements(request: Request) -> tuple[tuple[Statement, str], ...]:
    """Return each sentence that asks for something, once, with its lead-in."""
    kinds = defaultdict(list)
    for statement in request.statements:
        kinds[statement.citation, statement.text].append(statement)
    lead_ins = {source.name: _lead_ins(source.text) for source in request.sources}
    faulty = {statement.citation.path for statement in request.all(Kind.PROBLEM, Kind.REPRODUCTION)}
    found = []
    for (citation, _), same_sentence in kinds.items():
        lead_in = lead_ins.get(citation.path, {}).get(citation.line or 0, "")
        if _is_asked(same_sentence, lead_in, among_faults=citation.path in faulty):
            found.append((same_sentence[0], lead_in))
    return tuple(found)


def requirements(request: Request) -> list[Requirement]:
    titles = {each.citation.path: each.text for each in reversed(request.statements) if each.is_title}
    tickets = {source.name: _title_words(titles.get(source.name) or source.text) for source in request.sources}
    found = []
    sure = dict(statements(request))
    doubtful = {each for each in possible_rules(request) if each not in sure and not _is_aside(each, "")}
    step = None
    for statement in dict.fromkeys(request.statements):
        step = statement if statement.kind is Kind.STEP else step
        if statement not in sure and statement not in doubtful:
            continue
        lead_in = sure.get(statement, "")
        headings = [text for text in (*statement.headings, lead_in) if not sections.named(text.strip("*: "))]
        setting = terms(" ".join(text for text in headings if text != request.title))
        said = _excluded(statement.text) if statement.kind is Kind.NON_GOAL else claims(statement.text)
        ticket, work = tickets.get(statement.citation.path, frozenset()), statement.part or step
        found += [Requirement(statement, claim, setting, ticket, statement in doubtful, work) for claim in said]
    return found


def _title_words(text: str) -> frozenset[str]:
    title = text.lstrip()[:200].partition("\n")[0].strip("# ")
    return frozenset() if sections.named(title) else stems_in(title)


def _excluded(non_goal: str) -> tuple[Claim, ...]:
    """Read what a non-goal rules out. Only its first sentence does; the rest explains."""
    return tuple(
        replace(claim, is_negated=True) for claim in claims(non_goal)[:1] if not claim.wording & word_list("staying")
    )


def _is_asked(same_sentence: list[Statement], lead_in: str, *, among_faults: bool) -> bool:
    statement, words = same_sentence[0], folded(same_sentence[0].text)
    if statement.citation.path == ANSWERS:
        return statement.kind not in _NOT_ASKED
    if _is_aside(statement, lead_in):
        return False
    if statement.kind is Kind.CONTEXT and not any(map(_is_verb, words.split()[:-1])):
        return False
    if statement.kind is Kind.CONTEXT:
        # Beside a complaint, a plain sentence is more likely to tell how things are.
        is_spelled_out = statement.is_listed and bool(statement.headings)
        return is_spelled_out or not among_faults
    return handles_faults(statement) or not any(each.kind in _NOT_ASKED for each in same_sentence)


def _is_aside(statement: Statement, lead_in: str) -> bool:
    words = folded(statement.text)
    is_about_today = cues.is_about_today(words.replace("no longer", "").replace("there is no", ""))
    if is_about_today or pattern("not_asked_now").search(words):
        return True
    is_under_aside = any(phrases("aside_heading").search(text) for text in (*statement.headings[-2:], lead_in))
    return is_under_aside or words.endswith(":") or bool(pattern("test_step").search(words))


def _is_verb(word: str) -> bool:
    return word in word_list("auxiliaries") or stem(word) in actions() or word.endswith("s")


def _lead_ins(text: str) -> dict[int, str]:
    """Map each list item's line to the item that it is nested in, or the line that introduces its list."""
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
