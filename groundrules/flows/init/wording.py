"""Turns an answer into its lines. What the user typed stays as typed."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from groundrules.interview.bank import TEXT_FORMS
from groundrules.model.document import Line, Need, answer_origin
from groundrules.model.interview import Answer, Question
from groundrules.text.markdown import FENCE, code, inert
from groundrules.text.points import digest, shown_points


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
    for point in shown_points(answer.text):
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
        yield Line(text, f"{question.id}.{digest(point)}", origins, is_block=bool(block))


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
