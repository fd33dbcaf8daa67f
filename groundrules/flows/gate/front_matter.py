"""Reads and writes a SPEC's readiness fields, as the flat keys and one-line lists that other tools need."""

import json
import re
from collections.abc import Mapping, Sequence

from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.patterns import lazy

KEYS = ("readiness", "readiness_report", "open_assumptions", "readiness_answers")

_BLOCK = lazy(r"\A---[ \t]*\r?\n(.*?)^---[ \t]*(?:\r?\n|\Z)", re.DOTALL | re.MULTILINE)
_FIELD = lazy(rf"^({'|'.join(KEYS)}):.*\n(?:[ \t-].*\n)*", re.MULTILINE)


def is_spec(text: str) -> bool:
    block = _BLOCK.match(text)
    has_keys = block and re.search(r"^(spec_id|readiness):", block[1], re.MULTILINE)
    return bool(has_keys or re.search(r"^\| *\**B-1\b", text, re.MULTILINE))


def fields(text: str) -> dict[str, tuple[str, ...]]:
    block = _BLOCK.match(text)
    return {match[1]: _values(match[0]) for match in _FIELD.finditer(block[1] if block else "")}


def blanked(text: str) -> str:
    """Remove the readiness fields, and keep every other line where it was."""
    if not (block := _BLOCK.match(text)):
        return text
    rest = _FIELD.sub(lambda match: "\n" * match[0].count("\n"), block[1])
    if not rest.strip():
        return "\n" * block[0].count("\n") + text[block.end() :]
    return text[: block.start(1)] + rest + text[block.end(1) :]


def with_fields(text: str, values: Mapping[str, str | Sequence[str]]) -> str:
    """Set the fields. One that holds these values already is left as it was written."""
    ending = "\r\n" if "\r\n" in text else "\n"
    if not (block := _BLOCK.match(text)):
        return with_fields(f"---{ending}---{ending}{text}", values)
    present, body = fields(text), block[1]
    for key, value in values.items():
        wanted = (value,) if isinstance(value, str) else tuple(value)
        entries = tuple(without_escape_codes(" ".join(entry.split())).replace(",", ";") for entry in wanted)
        if present.get(key) not in (wanted, entries):
            line = f"{key}: {value if isinstance(value, str) else json.dumps(entries, ensure_ascii=False)}{ending}"
            own = next((match for match in _FIELD.finditer(body) if match[1] == key), None)
            body = body[: own.start()] + line + body[own.end() :] if own else body + line
    return text[: block.start(1)] + body + text[block.end(1) :]


def _values(field: str) -> tuple[str, ...]:
    rest = field.partition(":")[2].strip()
    try:
        [value] = yaml.load(field, "").values()
    except (FileError, ValueError):
        value = rest.strip("[]").split(",")
    items = value if isinstance(value, list) else [value]
    texts = (
        ": ".join(map(str, *item.items())) if isinstance(item, dict) and len(item) == 1 else item for item in items
    )
    return tuple(text.strip() for text in texts if isinstance(text, str) and text.strip())
