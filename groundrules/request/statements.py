"""From one passage to what it says: sentence by sentence in prose, in as few pieces as possible in a list."""

import itertools
import re
from dataclasses import dataclass

from groundrules.model.request import Kind
from groundrules.request import cues, kinds
from groundrules.request.boilerplate import is_boilerplate, without_greeting
from groundrules.request.inline import folded, one_line
from groundrules.request.passages import Passage, split_label
from groundrules.request.sections import Section, named
from groundrules.request.sentences import sentences

_CLARIFICATION = re.compile(r"\[NEEDS CLARIFICATION:? ?([^\[\]]{0,500}+)\]")
_ANSWERED = re.compile(r"Q: .{1,2000}?\bA: ", re.DOTALL)


@dataclass(frozen=True)
class Said:
    kind: Kind
    text: str
    line: int
    is_secondary: bool = False  # the same words have been given another kind already


def said(passage: Passage, section: Section, *, in_bug_report: bool) -> list[Said]:
    if _ANSWERED.match(passage.text):
        return [Said(Kind.DECISION, one_line(passage.text), passage.line)]
    is_listed = passage.depth > 0
    pieces: list[tuple[list[Kind], str, int]] = []
    for breaks, sentence in sentences(passage.text):
        text = without_greeting(one_line(sentence))
        label, rest = split_label(text) if pieces else ("", text)
        if own := named(label) if label and rest else None:
            section, text = own, text if own in (Section.ASIDE, Section.ORDER) else rest
        if is_boilerplate(text):
            continue
        words = folded(text)
        if is_listed and pieces and not own and not cues.declared(words):
            found = pieces[-1][0]
        else:
            found = kinds.kinds(words, section, is_listed=is_listed, in_bug_report=in_bug_report)
        pieces.append((found, cues.without_done_label(text), passage.line + breaks))
    spoken = []
    for (found, _), group in itertools.groupby(enumerate(pieces), lambda each: (each[1][0], is_listed or -each[0] - 1)):
        members = [piece for _, piece in group]
        text, line = " ".join(text for _, text, _ in members), members[0][2]
        spoken += _with_questions(found, text, line)
    return spoken


def _with_questions(found: list[Kind], text: str, line: int) -> list[Said]:
    """A `[NEEDS CLARIFICATION: …]` mark is a question of its own."""
    questions = [Said(Kind.QUESTION, asked or text, line, True) for asked in _CLARIFICATION.findall(text)[:20]]
    if questions:
        text = one_line(_CLARIFICATION.sub("", text))
        found = [Kind.CONTEXT if kind is Kind.QUESTION else kind for kind in found] if text.strip(". ") else []
    return [Said(kind, text, line, place > 0) for place, kind in enumerate(found)] + questions
