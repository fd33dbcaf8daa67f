"""`--answers`: question id → an option's key or label, a list of them, true or false, or free text."""

import difflib
import json
import re
import unicodedata
from typing import Any

from groundrules.interview import lists
from groundrules.model.interview import Answer, Question
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.system.text import decode

MAX_BYTES = 1_000_000


def parse(data: bytes, name: str) -> dict[str, Any]:
    """The file's entries, not yet matched to questions. YAML reads JSON too, and knows the lines."""
    if len(data) > MAX_BYTES:
        raise FileError(name, None, "larger than 1 MB")
    text = decode(data, name)
    if text.lstrip().startswith("{"):
        # JSON may hold tabs and escaped surrogate pairs, which YAML refuses.
        pair = r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
        text = re.sub(pair, lambda m: m[0] if m[0] == "\\\\" else json.loads(f'"{m[0]}"'), text.replace("\t", " "))
    entries = yaml.load(text, name)
    if entries is not None and not isinstance(entries, dict):
        raise FileError(
            name, yaml.line_of(entries) or 1, "expected question ids with their answers, such as `isolation: branch`"
        )
    return entries or {}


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
        return _answer(question, value)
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
    if question.options and len(values) == 1:
        parts = [part.strip() for part in values[0].split(",")]
        values = (
            []
            if parts[0].lower() == "skip" == parts[-1].lower()
            else parts
            if all(map(question.option, parts))
            else values
        )
    keys = {item: _key(question, item) for item in values}
    chosen = tuple(dict.fromkeys(filter(None, keys.values())))
    if question.shape == "single" and len(chosen) > 1:
        raise ValueError(f"takes one option, not {len(chosen)}")
    if len(keys) > 1 and (alone := [key for key in chosen if (option := question.option(key)) and option.alone]):
        raise ValueError(f"'{alone[0]}' cannot go with another choice")
    return question.answered(chosen, "\n".join(item for item, key in keys.items() if not key))


def _list_answer(question: Question, rows: list[tuple[str, list[str]]]) -> Answer:
    """Slices take the place of those that stand, unless `keep` is among them. A plain list only ever adds."""
    keeps = (lists.KEEP, "skip", question.options[0].label.casefold())
    given = [row for row in rows if row[0].casefold() not in keeps]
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


def _key(question: Question, item: str) -> str:
    """The option that `item` names, or nothing if it is free text."""
    names = {option.label.casefold().partition(",")[0]: option.key for option in question.options}  # "No, neither"
    names |= {name.casefold(): option.key for option in question.options for name in (option.label, option.key)}
    wanted = item.strip().casefold()
    wanted = wanted if wanted in names else unicodedata.normalize("NFKC", wanted).removesuffix(".")
    if wanted in names or not wanted or not names:
        return names.get(wanted, "")
    # A single word is a key gone wrong: as a rule in the file it would say nothing. A command is another matter.
    is_word = bool(re.fullmatch("[a-z_]+", wanted)) and not question.takes_command
    if is_word or not question.takes_text:
        close = difflib.get_close_matches(wanted, [option.key for option in question.options], 1, 0.75)
        hint = f"did you mean '{close[0]}'?" if close and is_word else f"give {_expected(question)}"
        raise ValueError(f"'{item}' is not an option; {hint}")
    return ""


def _expected(question: Question) -> str:
    keys = ", ".join(option.key for option in question.options)
    return "text" if not keys else f"one of {keys}" + ", or a phrase" * question.takes_text
