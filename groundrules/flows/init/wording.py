"""Turns an answer into its lines. What the user typed stays as typed."""

import hashlib
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from groundrules.interview.bank import TEXT_FORMS
from groundrules.model.document import Line, Need, answer_origin
from groundrules.model.interview import Answer, Answers, Question
from groundrules.text.encoding import evened, split_lines
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.markdown import FENCE, code, fence_after, inert
from groundrules.text.masking import masked

_NOTHING = re.compile(r"(?i)([\w -]{1,20}: +)?(none|nothing|n/a|-)( yet| so far)?\.?")
_BULLET = re.compile(r"^[-*•]\s+")
_TYPED_SLOT = re.compile(r"([^.]+)\.([0-9a-f]{8})")


def answer_lines(question: Question, answer: Answer, entry: Mapping[str, Any]) -> Iterator[Line]:
    origins = (answer_origin(question.id),)
    bullet = "" if entry["section"] == "intro" else "- "
    order = [spec["key"] for spec in entry.get("options", [])]  # the bank's, whatever was recommended
    for key in sorted(answer.keys, key=lambda key: order.index(key) if key in order else -1):
        if (option := question.option(key)) and option.writes:
            yield Line(
                bullet + option.writes.strip() if bullet else inert(option.writes.strip()),
                f"{question.id}.{key}",
                origins,
                need=Need.OURS_ONLY if answer.assumed else Need.ALWAYS,
            )
    wording = entry.get("text_writes", "{text}")
    for point in points(without_escape_codes("\n".join(split_lines(answer.text)))):
        first, *below = point.split("\n")
        if FENCE.match(first):
            lead = _around(wording, defaultdict(lambda: "the following")).rstrip(".")
            first, below = ("" if lead == "the following" else f"{lead}:"), [first, *below]
        else:
            first = inert(_around(wording, _forms(first)))
        is_indented_code = below[:1] == [""] and below[1].startswith(("    ", "\t")) and not FENCE.match(below[1])
        margin = " " * (len(bullet) + (4 if is_indented_code else 0)) if first else ""
        block = textwrap.indent(textwrap.dedent("\n".join(below)), margin)
        text = "\n".join(filter(None, [bullet + first if first else "", block]))
        yield Line(text, f"{question.id}.{_digest(point)}", origins, is_block=bool(block))


def points(text: str) -> list[str]:
    """Split an answer into its points: a line each, with the code block, table or indented lines below it."""
    found: list[list[str]] = []
    fence, blanks, margin = "", 0, 0
    for line in split_lines(text):
        indent, was_open, fence = len(line) - len(line.lstrip()), fence, fence_after(line, fence)
        if was_open:
            found[-1].append(line)
        elif found and line.strip() and (fence or indent > margin + 1 or line.lstrip().startswith("|")):
            found[-1] += ["", line.rstrip()] if blanks else [line.rstrip()]
        elif line.strip():
            found.append([_BULLET.sub("", line.strip())])
            margin = indent
        blanks = 0 if line.strip() else blanks + 1
    if fence:  # left open, it would swallow the rest of the file
        found[-1].append(fence)
    return [point for point in dict.fromkeys(map("\n".join, found)) if point and not _NOTHING.fullmatch(point)]


def is_answered(slot: str, line: str, answers: Answers) -> bool:
    """Tell whether a line that we once wrote from someone's words still has those words among the answers."""
    if not (typed := _TYPED_SLOT.fullmatch(slot)) or masked(line) != line:
        return True
    text = without_escape_codes("\n".join(split_lines(answers.get(typed[1], Answer()).text)))
    single = (_BULLET.sub("", each.strip()) for each in split_lines(text))  # a record may have a slot for each line
    return typed[2] in map(_digest, (*points(text), *single))


def _digest(point: str) -> str:
    return hashlib.sha256(evened(point).encode()).hexdigest()[:8]


def _around(wording: str, forms: Mapping[str, str]) -> str:
    """Fill the wording's blanks. It may be a team's, so `str.format` is not used."""
    return TEXT_FORMS.sub(lambda match: forms[match[1]], wording.strip())


def _forms(typed: str) -> dict[str, str]:
    def as_code(text: str) -> str:
        return text if "`" in text else code(text)

    labelled = re.fullmatch(r"([^\W\d][\w -]{1,20}): ++(.+)", typed)
    is_path = re.fullmatch(r"[^\s`/*_]*+[/*_][^\s`]*|[^\s`]*\.\w{1,5}", typed)
    return {
        "text": typed,
        "place": code(typed) if is_path else typed,
        "command": as_code(typed),
        "labelled_command": f"{labelled[1].capitalize()}: {as_code(labelled[2])}" if labelled else as_code(typed),
    }
