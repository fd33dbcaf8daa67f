"""Classes what one passage says: sentence by sentence in prose, and in as few pieces as possible in a list."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from groundrules.model.request import Kind
from groundrules.request import clauses, cues, kinds
from groundrules.request.boilerplate import is_boilerplate, without_greeting
from groundrules.request.inline import folded, one_line
from groundrules.request.passages import Passage, split_label
from groundrules.request.sections import Section, named
from groundrules.request.wording import pattern
from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy
from groundrules.text.sentences import sentences

_WORK, _PLAIN = (Kind.GOAL, Kind.STEP), (Kind.CONTEXT, Kind.PROBLEM)
_CLARIFICATION = lazy(r"\[NEEDS CLARIFICATION:? ?([^\[\]]{0,500}+)\]")
_ANSWERED = lazy(r"Q: .{1,2000}?\bA: ", re.DOTALL)


@dataclass(frozen=True)
class Sentence:
    kind: Kind
    text: str
    line: int
    is_secondary: bool = False  # the same words have been given another kind already
    is_title: bool = False
    part: str = ""


class _Piece(NamedTuple):
    kinds: list[Kind]
    text: str
    line: int


def classify(passage: Passage, section: Section, *, in_bug_report: bool, wish: str = "") -> list[Sentence]:
    """Return the passage's sentences with their kinds. `wish` is the sentence before it, if that asks for something."""
    if _ANSWERED.match(passage.text):
        return [Sentence(Kind.DECISION, one_line(passage.text), passage.line)]
    pieces = _pieces(passage, section, in_bug_report)
    besides = [] if kinds.is_fixed(section) else list(_besides(pieces, wish, in_bug_report))
    results = {each.text for each in besides if each.kind is Kind.CRITERION}
    pieces = [piece for piece in pieces if piece.kinds[0] in _WORK or piece.text not in results]
    if passage.depth:
        runs = [list(run) for _, run in itertools.groupby(pieces, lambda piece: piece.kinds)]
        pieces = [run[0]._replace(text=" ".join(piece.text for piece in run)) for run in runs]
        # An edge case that is put as a question and answered on the spot.
        if section is Section.GOAL and pieces and "? " in pieces[0].text and not pieces[0].text.endswith("?"):
            pieces[0] = pieces[0]._replace(kinds=[Kind.CRITERION])
    classed = [each for piece in pieces for each in _with_questions(piece)]
    return sorted([*classed, *besides], key=lambda each: each.line)


def units(text: str) -> Iterator[tuple[int, str]]:
    """Yield the sentences that are not boilerplate. A rider such as ", no new dependencies" counts as one."""
    for breaks, whole in sentences(text):
        sentence = without_greeting(whole)
        if is_boilerplate(sentence):
            continue
        breaks += whole.count("\n") - sentence.count("\n")
        start = 0
        for rider in pattern("before_rider").finditer(code_hidden(sentence).replace("\n", " ")):
            if before := one_line(sentence[start : rider.start()]):
                yield breaks, before
            breaks, start = breaks + sentence.count("\n", start, rider.end()), rider.end()
        yield breaks, one_line(sentence[start:])


def _pieces(passage: Passage, section: Section, in_bug_report: bool) -> list[_Piece]:
    pieces: list[_Piece] = []
    is_listed = passage.depth > 0
    for breaks, text in units(passage.text):
        label, rest = split_label(text) if pieces else ("", text)
        if own := named(label) if label and rest else None:
            section, text = own, text if own in (Section.ASIDE, Section.ORDER) else rest
        words = folded(text)
        if is_listed and pieces and not own and not cues.declared(words):
            found = pieces[0].kinds
        else:
            found = kinds.kinds(text, section, is_listed=is_listed, in_bug_report=in_bug_report)
        text = cues.without_done_label(text) if found[0] is Kind.CRITERION else text
        pieces.append(_Piece(found, text, passage.line + breaks))
    return pieces


def _besides(pieces: list[_Piece], wish: str, in_bug_report: bool) -> Iterator[Sentence]:
    """Yield the criteria and problems that stand in, or straight after, a sentence that asks for something."""
    for found, text, line in pieces:
        is_work = found[0] in _WORK
        is_told = (is_work or found[0] in _PLAIN) and not in_bug_report and clauses.tells_result(text, wish)
        result = text if is_told else clauses.promised(text) if is_work else ""
        if result and Kind.CRITERION not in found and "NEEDS CLARIFICATION" not in text:
            yield Sentence(Kind.CRITERION, result, line, is_work)
        if found[0] is Kind.GOAL and Kind.PROBLEM not in found and (fault := clauses.complaint(text)):
            yield Sentence(Kind.PROBLEM, fault, line, True)
        if not is_told:
            wish = text if is_work else ""


def _with_questions(piece: _Piece) -> list[Sentence]:
    """Return a sentence once for each of its kinds, and each `[NEEDS CLARIFICATION: …]` in it as a question."""
    found, text, line = piece
    questions = [Sentence(Kind.QUESTION, asked, line, True) for asked in _CLARIFICATION.findall(text) if asked.strip()]
    if questions:
        text = one_line(_CLARIFICATION.sub("", text))
        found = [Kind.CONTEXT if kind is Kind.QUESTION else kind for kind in found] if text.strip(". ") else []
    elif "NEEDS CLARIFICATION" in text and Kind.QUESTION not in found:
        found = [*found, Kind.QUESTION]
    said = [Sentence(kind, text, line, False) for kind in found[:1]]
    for kind in found[1:]:
        if rider := clauses.exception(text) if kind is Kind.NON_GOAL else text:
            said.append(Sentence(kind, rider, line, True))
    return said + questions
