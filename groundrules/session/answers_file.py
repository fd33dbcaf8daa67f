"""`--answers`: question id → an option's key or label, a list of them, true or false, or free text."""

import difflib
import re
import unicodedata
from typing import Any

from groundrules.interview import lists, replies
from groundrules.model.interview import Answer, Question
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode

MAX_BYTES = 1_000_000


class _Reply(yaml.Scalar):
    """It came from a person who saw the options, so a word that is none of them is no slip of the pen."""


def parse(data: bytes, name: str) -> dict[str, Any]:
    """The file's entries, not yet matched to questions. YAML reads JSON too, and knows the lines."""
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
    """Without what an ask tool puts around it. Nothing is left of a filler, so that it cannot settle anything."""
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
    return _Reply.at(value, value.line, value.bare) if is_reply else value


def match(question_id: str, value: Any, question: Question | None, known: list[str], name: str) -> Answer:
    try:
        if question is None:
            close = difflib.get_close_matches(question_id.lower(), known, 1)
            hint = (
                f"did you mean '{close[0]}'?"
                if close
                else f"the ids are {', '.join(known)}"
                if known
                else "none is open"
            )
            raise ValueError(f"no such question; {hint}")
        answer = _answer(question, value)
        if any("\0" in text for text in (answer.text, *(item.text for item in answer.items))):
            raise ValueError("holds a NUL character, which would make a binary file; remove it")
        return answer
    except ValueError as error:
        raise FileError(name, yaml.line_of(question_id), f"{question_id}: {error}") from None


def _answer(question: Question, value: Any) -> Answer:
    if isinstance(value, yaml.Scalar) and value.bare and value.lower() in ("true", "false"):
        if question.option("yes") and question.option("no"):
            return question.answered(("yes" if value.lower() == "true" else "no",))
        if value.lower() == "true" and not question.recommended:
            raise ValueError(f"true takes the recommended options, and there are none here; give {_expected(question)}")
        return question.answered(question.recommended if value.lower() == "true" else ())
    if question.shape == "list":
        return _list_answer(question, _rows(value))
    values = [item for item in (value if isinstance(value, list) else [value]) if item is not None]
    if not all(isinstance(item, str) for item in values):
        raise ValueError(f"expected {_expected(question)}; put text that holds ': ' in quotes")
    names = _names(question)
    keys = {
        part: _key(question, part, isinstance(item, _Reply))
        for item in values
        for part in _parts(question, item)
        if _named(names, part) or not replies.is_filler(part)
    }
    chosen = tuple(dict.fromkeys(filter(None, keys.values())))
    if question.shape == "single" and len(chosen) > 1:
        raise ValueError(f"takes one option, not {len(chosen)}")
    if len(keys) > 1 and (alone := [key for key in chosen if (option := question.option(key)) and option.alone]):
        raise ValueError(f"'{alone[0]}' cannot go with another choice")
    return question.answered(chosen, "\n".join(item for item, key in keys.items() if not key))


def _parts(question: Question, item: str) -> list[str]:
    """Options joined by commas. Among the user's own words, only a whole label counts: a key may be just a word."""
    names, labels = _names(question), {*(option.label for option in question.options), *replies.FILLERS}
    if not names or _named(names, item):
        return [item]
    longest = max(name.count(",") for name in names)
    parts = replies.parted(item, lambda part: bool(_named(names, part)) or replies.is_filler(part), longest)
    if all(_named(names, part) or replies.is_filler(part) for part in parts):
        return parts
    if question.shape == "multi":
        return replies.parted(item, lambda part: replies.unmarked(part) in labels, longest)
    return [item]


def _list_answer(question: Question, rows: list[tuple[str, list[str]]]) -> Answer:
    """Slices take the place of those that stand, unless `keep` is among them. A plain list only ever adds."""
    keeps = (lists.KEEP, question.options[0].label.casefold())
    rows = [row for row in rows if row[0].casefold() != replies.OTHER.casefold()]
    given = [row for row in rows if not (replies.unmarked(row[0]).casefold() in keeps or replies.is_filler(row[0]))]
    if not given:
        return question.answered((lists.KEEP,))
    if not question.nests:
        return question.answered(text="\n".join(text for top, nested in given for text in (top, *nested)))
    known = question.known.items if question.known and given != rows else ()
    kept = [(row.text, list[str]()) for row in known if not row.is_nested]
    return question.answered(items=lists.from_rows(question, [*kept, *given]))


def _rows(value: Any) -> list[tuple[str, list[str]]]:
    """Text with a row to a line, or a list of rows, each of which may hold a list of its own."""
    rows: list[tuple[str, list[str]]] = []
    for entry in value if isinstance(value, list) else [value]:
        if isinstance(entry, str):
            rows += [(line, []) for line in lists.lines(entry)]
        elif isinstance(entry, dict) and all(map(_is_list_of_text, entry.values())):
            rows += entry.items()
        elif entry is not None:
            raise ValueError("expected a list of rows; put text that holds ': ' in quotes")
    return rows


def _is_list_of_text(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _names(question: Question) -> dict[str, str]:
    names = {option.label.casefold().partition(",")[0]: option.key for option in question.options}  # "No, neither"
    names |= {name.strip().casefold(): o.key for o in question.options for name in (o.label, o.key)}
    return {unicodedata.normalize("NFC", name): key for name, key in names.items()} | names


def _named(names: dict[str, str], item: str) -> str:
    forms = (item.strip().casefold(), replies.unmarked(item.strip()).casefold(), _plain(item))
    return next((names[form] for form in forms if form in names), "")


def _plain(item: str) -> str:
    return unicodedata.normalize("NFKC", item.strip().casefold()).removesuffix(".")


def _key(question: Question, item: str, is_reply: bool) -> str:
    """The option that `item` names, or nothing if it is free text."""
    key, wanted = _named(_names(question), item), _plain(item)
    if key or not wanted or not question.options:
        return key
    # A single word is a key gone wrong: as a rule in the file it would say nothing. A command is another matter.
    is_word = bool(re.fullmatch("[a-z_]+", wanted)) and not question.takes_command
    if (is_word and not is_reply) or not question.takes_text:
        close = difflib.get_close_matches(wanted, [option.key for option in question.options], 1, 0.75)
        hint = f"did you mean '{close[0]}'?" if close and is_word else f"give {_expected(question)}"
        raise ValueError(f"'{item}' is not an option; {hint}")
    return ""


def _expected(question: Question) -> str:
    keys = ", ".join(option.key for option in question.options)
    return "text" if not keys else f"one of {keys}" + ", or a phrase" * question.takes_text
