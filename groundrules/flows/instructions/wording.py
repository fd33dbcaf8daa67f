"""From an answer to its lines. What the user typed stays as typed."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from groundrules.interview.bank import TEXT_FORMS
from groundrules.model.document import Line, Need, answer_origin
from groundrules.model.interview import Answer, Question
from groundrules.system.markdown import code, inert
from groundrules.system.text import evened, split_lines, visible

_NOTHING = re.compile(r"(?i)([\w -]{1,20}: +)?(none|nothing|n/a|-)( yet| so far)?\.?")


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
    for typed in _points(answer.text):
        text = inert(_around(entry.get("text_writes", "{text}"), _forms(typed)))
        yield Line(bullet + text, f"{question.id}.{hashlib.sha256(evened(typed).encode()).hexdigest()[:8]}", origins)


def _around(wording: str, forms: Mapping[str, str]) -> str:
    """Not `str.format`: the wording may be a team's."""
    return TEXT_FORMS.sub(lambda match: forms[match[1]], wording.strip())


def _points(text: str) -> list[str]:
    points = (re.sub(r"^[-*•]\s+", "", visible(line).strip()) for line in split_lines(text))
    return [point for point in dict.fromkeys(points) if point and not _NOTHING.fullmatch(point)]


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
