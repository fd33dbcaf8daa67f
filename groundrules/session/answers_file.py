"""Reads the file of `--answers`, which maps question ids to options, true or false, rows or free text."""

import difflib
from typing import Any

from groundrules.interview import answer_values, replies, shapes
from groundrules.model.interview import Answer, Question
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode

MAX_BYTES = 1_000_000


def parse(data: bytes, name: str) -> dict[str, Any]:
    """Return the entries of a YAML or JSON file, which are not yet matched to questions."""
    if len(data) > MAX_BYTES:
        raise FileError(name, None, "larger than 1 MB")
    entries = yaml.load_json(decode(data, name), name)
    if entries is not None and not isinstance(entries, dict):
        raise FileError(
            name, yaml.line_of(entries) or 1, "expected question ids with their answers, such as `isolation: branch`"
        )
    entries = entries or {}
    if "ok" in entries and isinstance(entries.get("result"), dict):
        entries = entries["result"]
    are_replies = isinstance(entries.get("answers"), dict)  # as `ask` prints them, and the agents' own tools
    given = entries["answers"] if are_replies else entries
    return {question_id: _unwrapped(value, are_replies) for question_id, value in given.items()}


def _unwrapped(value: Any, is_reply: bool) -> Any:
    """Remove what an ask tool puts around a value. A filler option becomes None, so that it settles nothing."""
    if isinstance(value, dict) and list(value) == ["answers"]:
        return _unwrapped(value["answers"], True)
    if isinstance(value, list):
        items = [item for each in value if (item := _unwrapped(each, is_reply)) is not None]
        # Beside another choice, "Skip" may be an option of the question's own.
        return [*items, *(each for each in value if each in replies.FILLERS)] if items else None
    if not isinstance(value, yaml.Scalar):
        return value
    if value.startswith(replies.TYPED):
        return _unwrapped(yaml.Scalar.at(value.removeprefix(replies.TYPED), value.line), True)
    if all(part.strip() in replies.FILLERS for part in value.split(",")):
        return None
    return replies.Reply.at(value, value.line, value.bare) if is_reply else value


def match(question_id: str, value: Any, question: Question | None, known: list[str], name: str) -> Answer:
    """Return the answer that `value` gives. An error names the file `name`, and suggests one of the `known` ids."""
    try:
        if question is None:
            raise ValueError(f"no such question; {_suggestion(question_id, known)}")
        answer = _answer(question, value)
        if any("\0" in text for text in (answer.text, *(item.text for item in answer.items))):
            raise ValueError("holds a NUL character, which would make a binary file; remove it")
        return answer
    except ValueError as error:
        raise FileError(name, yaml.line_of(question_id), f"{question_id}: {error}") from None


def _suggestion(question_id: str, known: list[str]) -> str:
    if close := difflib.get_close_matches(question_id.lower(), known, 1):
        return f"did you mean '{close[0]}'?"
    return f"the ids are {', '.join(known)}" if known else "none is open"


def _answer(question: Question, value: Any) -> Answer:
    if isinstance(value, yaml.Scalar) and value.bare and value.lower() in ("true", "false"):
        if question.option("yes") and question.option("no"):
            return question.answered(("yes" if value.lower() == "true" else "no",))
        if value.lower() == "true" and not question.recommended:
            expected = answer_values.expected(question)
            raise ValueError(f"true takes the recommended options, and there are none here; give {expected}")
        return question.answered(question.recommended if value.lower() == "true" else ())
    return shapes.of(question).read(value)
