"""Reads a value of `--answers` as options and free text, or as the rows of a list."""

import difflib
import re
import unicodedata
from typing import Any

from groundrules.interview import lists, replies
from groundrules.model.interview import Question

Row = tuple[str, list[str]]  # a row's text, and the texts of the rows under it


def choices(question: Question, value: Any, takes_several: bool) -> tuple[tuple[str, ...], list[str]]:
    """Return the keys of the options that the value names, and the parts of it that are free text."""
    values = [item for item in (value if isinstance(value, list) else [value]) if item is not None]
    if not all(isinstance(item, str) for item in values):
        raise ValueError(f"expected {expected(question)}; put text that holds ': ' in quotes")
    names = _keys_by_name(question)
    keys = {
        part: _key_named(names, part) or _refuse_typo(question, part, isinstance(item, replies.Reply))
        for item in values
        for part in _parts(question, item, takes_several)
        if _key_named(names, part) or not replies.is_filler(part)
    }
    return tuple(dict.fromkeys(filter(None, keys.values()))), [part for part, key in keys.items() if not key]


def rows(question: Question, value: Any) -> tuple[list[Row], bool]:
    """Return the rows of a text or a list, and whether the value also says to keep the known rows."""
    found: list[Row] = []
    for entry in value if isinstance(value, list) else [value]:
        if isinstance(entry, str):
            found += [(line, []) for line in lists.lines(entry)]
        elif isinstance(entry, dict) and all(map(_is_list_of_text, entry.values())):
            found += entry.items()
        elif entry is not None:
            raise ValueError("expected a list of rows; put text that holds ': ' in quotes")
    keeps = (lists.KEEP, question.options[0].label.casefold())
    found = [row for row in found if row[0].casefold() != replies.OTHER.casefold()]
    given = [row for row in found if not (replies.unmarked(row[0]).casefold() in keeps or replies.is_filler(row[0]))]
    return given, given != found


def expected(question: Question) -> str:
    """Say what the question takes, for an error message."""
    if not (keys := ", ".join(option.key for option in question.options)):
        return "text"
    return f"one of {keys}, or a phrase" if question.takes_text else f"one of {keys}"


def _parts(question: Question, item: str, takes_several: bool) -> list[str]:
    """Split options that are joined by commas. Among free text only a whole label counts, as a key may be any word."""
    names, labels = _keys_by_name(question), {*(option.label for option in question.options), *replies.FILLERS}
    if not names or _key_named(names, item):
        return [item]
    longest = max(name.count(",") for name in names)
    parts = replies.parted(item, lambda part: bool(_key_named(names, part)) or replies.is_filler(part), longest)
    if all(_key_named(names, part) or replies.is_filler(part) for part in parts):
        return parts
    if takes_several:
        return replies.parted(item, lambda part: replies.unmarked(part) in labels, longest)
    return [item]


def _is_list_of_text(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _keys_by_name(question: Question) -> dict[str, str]:
    names = {option.label.casefold().partition(",")[0]: option.key for option in question.options}  # "No, neither"
    names |= {name.strip().casefold(): o.key for o in question.options for name in (o.label, o.key)}
    return {unicodedata.normalize("NFC", name): key for name, key in names.items()} | names


def _key_named(names: dict[str, str], item: str) -> str:
    forms = (item.strip().casefold(), replies.unmarked(item.strip()).casefold(), _normalized(item))
    return next((names[form] for form in forms if form in names), "")


def _normalized(item: str) -> str:
    return unicodedata.normalize("NFKC", item.strip().casefold()).removesuffix(".")


def _refuse_typo(question: Question, item: str, is_reply: bool) -> str:
    """Raise `ValueError` unless `item`, which names no option, can be free text. Free text has the empty key."""
    if not (wanted := _normalized(item)) or not question.options:
        return ""
    # A single word is most likely a mistyped key, since it would say nothing as a rule. A command can be one word.
    is_word = bool(re.fullmatch("[a-z_]+", wanted)) and not question.takes_command
    if (is_word and not is_reply) or not question.takes_text:
        close = difflib.get_close_matches(wanted, [option.key for option in question.options], 1, 0.75)
        hint = f"did you mean '{close[0]}'?" if close and is_word else f"give {expected(question)}"
        raise ValueError(f"'{item}' is not an option; {hint}")
    return ""
