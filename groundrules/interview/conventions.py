"""Checks a question of a bank, ours or a team's. Each check raises `ShapeError` at the line at fault."""

from collections.abc import Collection, Sequence
from typing import Any

from groundrules.interview.bank import FILLER
from groundrules.interview.shapes import SHAPES
from groundrules.interview.yaml_checks import ShapeError, hint, key_in, mapping, one_of, sequence, text
from groundrules.text.patterns import lazy

MAX_HEADER = 16
MIN_OPTIONS, MAX_OPTIONS = 2, 4
SECRET = lazy(
    r"(?i)secret|pass(word|phrase)|\btoken|credential|(api|access|private|ssh).?key"
    r"|env\w{0,20} (var|value)|e-?mail|\bphone"
)
CONDITIONS = ("when", "applies", "offered_when", "recommended_when")

_ESCAPE = lazy(r"(?i)\W*((other|skip)( this| it)?|something else)\s*($|[^\w\s])")
_FILLED = ("prompt", "why", "label", "description", "writes")
_ONE_LINE = ("header", "label", "description", "text_writes", "placeholder")
_FLAGS = ("off", "alone", "takes_a_word", "noted", "wants_text", "needs_consent", "fixed_options")
_LISTS = ("options", "about", "classes")

Entry = dict[str, Any]


def check_form(
    entry: Any, at: str, keys: Collection[str], conditions: Collection[str], fillers: Collection[str]
) -> Entry:
    """Check the keys of a question or an option, and their values. Return it without the flags that are false."""
    found = {}
    for key, value in mapping(entry, at, keys).items():
        if key in _LISTS:
            sequence(value, key)
        elif key in _FLAGS:
            if one_of(text(value, key), ("true", "false"), "true or false") == "false":
                continue
        elif not (key == "writes" and value == ""):
            text(value, key)
        if key in CONDITIONS:
            one_of(value, conditions, "a condition")
        if key in (*_ONE_LINE, "writes") and "\n" in value.strip():
            raise ShapeError(key, f"{key} must be one line")
        for name in filter(None, FILLER.findall(value) if key in _FILLED else ()):
            if name.lower() not in fillers:
                cause = f"{{{name}}} has no value: {hint(name, fillers).rstrip('?')}, or put it in backticks"
                raise ShapeError(value, cause.replace("did you mean", "write"))
        found[key] = value
    return found


def check_unique(entries: Sequence[Entry], key: str) -> None:
    seen = set()
    for value in (entry[key] for entry in entries):
        if value.casefold() in seen:
            raise ShapeError(value, f"the {key} '{value}' is given twice")
        seen.add(value.casefold())


def require(entry: Entry, at: str, *keys: str) -> None:
    if missing := [key for key in keys if key not in entry]:
        raise ShapeError(next(iter(entry), at), f"'{missing[0]}' is missing")


def check_question(entry: Entry, most: int = MAX_OPTIONS) -> None:
    if len(entry["header"]) > MAX_HEADER:
        raise ShapeError(entry["header"], f"a header has at most {MAX_HEADER} characters, not {len(entry['header'])}")
    for wording in (entry.get(key, "") for key in ("header", "prompt", "placeholder")):
        if match := SECRET.search(wording):
            cause = f"'{match[0]}' reads as asking for a secret or personal data, and answers get committed; reword it"
            raise ShapeError(wording, cause)
    options, at = entry.get("options", []), key_in(entry, "options")
    for option in options:
        if _ESCAPE.match(option["label"]):
            raise ShapeError(option["label"], "Other and Skip are always offered, so neither is an option")
    check_unique(options, "key")
    check_unique(options, "label")
    shape = SHAPES[entry["shape"]]
    if not shape.has_bank_options:
        if options:
            raise ShapeError(at, f"a {entry['shape']} question has no options")
    elif "options_from" not in entry and not MIN_OPTIONS <= len(options) <= most:
        raise ShapeError(at, f"a choice has {MIN_OPTIONS} to {most} options, not {len(options)}")
    if not shape.takes_several and len([o for o in options if o.get("recommended_when") == "always"]) > 1:
        raise ShapeError(at, "a single choice can recommend only one option")
