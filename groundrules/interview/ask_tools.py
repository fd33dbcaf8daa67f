"""Fits a round to a coding agent's own ask tool. What the tool has no room for goes in the question's text."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from groundrules.interview import card_faces, lists, replies, shapes
from groundrules.model.interview import Option, Question, Round

FEWEST_OPTIONS = 2


class Tool(NamedTuple):
    fields: str  # of one question
    questions: int
    options: int
    header: int  # characters

    def has(self, field: str) -> bool:
        return field in self.fields.split()


TOOLS = {
    "claude": Tool("question header options multiSelect", 4, 4, 12),  # AskUserQuestion
    "gemini": Tool("question header type options multiSelect placeholder", 4, 4, 16),  # ask_user
    "codex": Tool("id header question options", 3, 3, 12),  # request_user_input
}


def call(round_: Round | None, tool: Tool) -> dict[str, Any]:
    """Return the tool's input for as many questions as fit. The others stay due, and come in the next call."""
    questions = round_.questions[: tool.questions] if round_ else ()
    shaped = [_fitted(question, round_.subject if round_ else "", tool) for question in questions]
    # The tools hand answers back by text or by id, so neither may repeat.
    for field, form in (("question", "({number}) {value}"), ("id", "{value}_{number}")):
        values = [each[field] for each in shaped]
        for number, each in enumerate(shaped, 1):
            if values.count(each[field]) > 1:
                each[field] = form.format(number=number, value=each[field])
    return {
        "questions": [{field: each[field] for field in tool.fields.split() if field in each} for each in shaped],
        "ids": [question.id for question in questions],
    }


def _fitted(question: Question, subject: str, tool: Tool) -> dict[str, Any]:
    # Picking an option that only leads to the text box would say nothing: Other is that box.
    choices = sorted((o for o in question.options if not o.wants_text), key=lambda option: not option.recommended)
    shown, rest = choices[: tool.options], choices[tool.options :]
    is_box = not choices and tool.has("type")
    header = _header(question.header, tool.header)
    about = " · ".join(filter(None, [subject, question.header if header != question.header else ""]))
    text = [about, *_context(question), *_directions(question, shown, rest, tool, is_box)]
    shaped: dict[str, Any] = {
        "id": "_".join(re.findall("[a-z0-9]+", question.id.lower())) or "question",
        "header": header,
        "question": "\n".join(filter(None, text)),
        "type": "text" if is_box else "choice",
    } | ({"placeholder": question.placeholder} if question.placeholder else {})
    if is_box:
        return shaped
    options = [{"label": _label(o, question), "description": _description(o, question)} for o in shown]
    taken = [_name(option, question).casefold() for option in question.options]
    fillers = [filler for filler in (replies.SKIP, replies.UNSURE) if filler.label.casefold() not in taken]
    room = max(FEWEST_OPTIONS - len(shown), int(len(shown) < tool.options))
    options += [{"label": filler.label, "description": filler.description} for filler in fillers[:room]]
    return shaped | {"options": options, "multiSelect": shapes.of(question).takes_several and bool(shown)}


def _header(header: str, width: int) -> str:
    if len(header) <= width:
        return header
    return textwrap.shorten(header, width, placeholder="", break_long_words=False) or f"{header[: width - 1]}…"


def _context(question: Question) -> Iterator[str]:
    """Yield the prompt, with what the app would show beside it that is needed to answer."""
    if question.severity:
        yield from (f"{question.severity}: {question.prompt}", *question.quotes)
        if question.why:
            yield f"Why it matters: {question.why}."
    else:
        yield from (*question.quotes, question.prompt)
    if question.deck:
        yield from card_faces.as_text(question)
    elif known := question.known:
        for number, (top, *nested) in lists.numbered(known.items, dict(question.numbers)):
            yield f"{number}. {top.text} [{top.tag}]" if top.tag else f"{number}. {top.text}"
            yield from (f"   - {row.text}" for row in nested)
        if now := not known.items and question.describe(known):
            yield f"So far: {now}\nSkipping keeps that."


def _directions(
    question: Question, shown: Sequence[Option], rest: Sequence[Option], tool: Tool, is_box: bool
) -> Iterator[str]:
    shape = shapes.of(question)
    if rest:
        yield "More options, to type under Other:"
        yield from (" — ".join(filter(None, [f"- {_label(o, question)}", _description(o, question)])) for o in rest)
    if shape.takes_several and len(shown) > 1 and not tool.has("multiSelect"):
        yield "For several, type their names under Other, with commas between them."
    if not is_box:
        yield shape.how_to_type(has_options=bool(shown))
    if len(shown) == tool.options:
        yield f"To pass this over, type {replies.SKIP.label} under Other."


def _name(option: Option, question: Question) -> str:
    """Return the label, or the key if the label is given twice or a tool would rewrite it."""
    is_twin = sum(other.label.casefold() == option.label.casefold() for other in question.options) > 1
    return option.key if is_twin or re.search(r"\n|\\n|\A\s*\Z", option.label) else option.label


def _label(option: Option, question: Question) -> str:
    return _name(option, question) + (replies.RECOMMENDED if option.recommended else "")


def _description(option: Option, question: Question) -> str:
    if _name(option, question) == option.label:
        parts = [option.description or option.writes]
    else:
        parts = [option.label, option.description]
    if option.alone and shapes.of(question).takes_several:
        parts.append("Only on its own")
    return ". ".join(filter(None, parts))
