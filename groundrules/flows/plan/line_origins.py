"""Ties each line of a plan's file to the answer or the sentence of the request behind it."""

from collections.abc import Iterator, Sequence
from typing import Any

from groundrules.flows.plan import questions, slice_notes
from groundrules.flows.plan.design import Design, constraint_text
from groundrules.flows.plan.scope import AGAIN, QUESTION_OF, Scope, origin_of
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.document import DRAFTED, Line, answer_origin
from groundrules.system import yaml
from groundrules.text.encoding import split_lines

_FIELDS = {"done_when": "criteria", "deps": "order", "questions": "decision", "decisions_notes": ""}
_OF_THE_LIST = ("id", "num", "title")
_ENOUGH = 48  # characters that tell one sentence from another

Origins = tuple[str, ...]


def lines(text: str, data: Any, design: Design, works: Sequence[SliceDraft]) -> tuple[Line, ...]:
    """Give each line its origins. `data` is `text` as loaded. A line that the file had before is the user's."""
    starts = dict(_starts(data, design, works))
    quoted = {constraint_text(s)[:_ENOUGH]: (origin_of(s),) for s in design.request.statements}
    earlier = set(split_lines(design.stored.text)) if design.stored else set()
    found, origins, noted = [], Origins(), dict[str, Origins]()
    for number, line in enumerate(split_lines(text), 1):
        origins, noted = starts.get(number, (origins, noted))
        bare = line.strip()
        value = bare.removeprefix("- ").lstrip("'\"")
        own = (
            noted.get(bare)
            or noted.get(value.rstrip("'\"")[:_ENOUGH])
            or quoted.get(value[:_ENOUGH])
            or quoted.get(value.partition(": ")[2][:_ENOUGH])
            or ()
        )
        found.append(Line(line, "" if line in earlier else "plan", (*own, *origins)))
    return tuple(found)


def _starts(
    data: Any, design: Design, works: Sequence[SliceDraft]
) -> Iterator[tuple[int | None, tuple[Origins, dict[str, Origins]]]]:
    """Yield the line of each key, with the origins of what follows it and those of single lines there."""
    for key in data:
        yield yaml.line_of(key), ((), {})
    for key in data["design"]:
        yield yaml.line_of(key), (_asked(design, key), {})
    for card, work in zip(filter(None, data.get("slices") or ()), works, strict=False):
        noted: dict[str, Origins] = {}
        for note in slice_notes.every(work):
            noted |= {line.strip(): (note.origin,) for line in note.lines if note.origin and line.strip()}
        for name, question in questions.own_questions(work).items():
            noted[f"- id: {name.partition('.')[2]}"] = (answer_origin(question.id),)
        drafted = tuple(DRAFTED + name for name in work.drafted)
        noted |= {text[:_ENOUGH]: drafted for field in ("files", "criteria") for text in work.drafted_texts(field)}
        for key, value in card.items():
            yield (
                yaml.line_of(key),
                ((*(drafted if _is_drafted(key, value, work) else ()), *_of_card(key, work)), noted),
            )


def _is_drafted(key: str, value: Any, work: SliceDraft) -> bool:
    if key == "questions":
        return any(piece.question for piece in work.drafted.values())
    if key not in ("title", "what", "tests", "effort", "risk"):
        return key == "deps" and bool(value) and not work.said("order")
    return any(text[:_ENOUGH].rstrip(".") in value for text in work.drafted_texts(key))


def _of_card(key: str, work: SliceDraft) -> Origins:
    if key == "complexity":
        return _asked(work.design, "slices" if work.group[0].tag and not work.is_redone else "class")
    if key in _OF_THE_LIST or (key == "what" and not work.old):
        return _asked(work.design, "slices")
    return _asked(work, _FIELDS.get(key, key))


def _asked(scope: Scope, field: str) -> Origins:
    names = (QUESTION_OF[field], AGAIN + field) if field in QUESTION_OF else ()
    return tuple(answer_origin(questions.full_id(scope, name)) for name in names)
