"""Defines what each field of a plan holds, and gives a typed view of loaded data with its paths and lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from groundrules.model.plan import Fault
from groundrules.system.yaml import Scalar, line_of


def _texts(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), str)


# A type is a scalar, `[shape]` a list, and a dict a section. Keys that are not named here are not judged.
_QUESTION = _texts("id text description recommended answer") | {"options": [_texts("key label")]}
_SLICE = {
    **_texts("id title what why effort risk tests complexity decisions_notes comment feature_id"),
    **_texts("approval_status execution_status"),
    "num": int,
    "files": [str],
    "deps": [int],
    "done_when": [str],
    "approved": bool,
    "questions": [_QUESTION],
    "critic_revisions": [_texts("source severity summary")],
}
_CRITIQUE = _texts("reviewed_at synthesis") | {
    "reviewers": [str],
    "assumptions": [_texts("id text evidence status")],
    "risks": [_texts("risk mitigation severity")],
    "critics": [{"title": str, "sections": [{"heading": str, "items": [_texts("badge kind text")]}]}],
}
_PLAN = {
    "meta": _texts("id title status schema_version description created_at priority track_id created_by")
    | {"version": int},
    "design": {"problem": str, "goals": [str], "constraints": [str], "approved": bool, "comment": str},
    "slices": [_SLICE],
    "questions": [_QUESTION],
    "critique": _CRITIQUE,
}

_WHOLE_NUMBER = re.compile(
    r"(?P<octal>0[0-7]{1,18})|(?P<based>0x[0-9a-fA-F]{1,15}|0o[0-7]{1,18}|0b[01]{1,60})"
    r"|(?P<decimal>[-+]?[0-9]{1,18})(?:\.0*)?"
)
_BOOLEANS = {
    form
    for word in ("true", "false", "yes", "no", "on", "off", "y", "n")
    for form in (word, word.title(), word.upper())
}


@dataclass
class Section:
    """One mapping of a plan. `values` has the fields of the right shape; `misshapen` names the others."""

    path: str
    line: int | None
    raw: Mapping[str, Any] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    misshapen: set[str] = field(default_factory=set)
    is_readable: bool = True

    def text(self, name: str) -> str:
        text: str = self.values.get(name, "")
        return text

    def items(self, name: str) -> list[Any]:
        items: list[Any] = self.values.get(name, [])
        return items

    def section(self, name: str) -> "Section":
        readable = self.is_readable and name not in self.misshapen
        return self.values.get(name) or Section(self.path_to(name), self.line_at(name), is_readable=readable)

    def path_to(self, name: str) -> str:
        return f"{self.path}.{name}" if self.path else name

    def line_at(self, name: str) -> int | None:
        """Return the line of the key, or of this section if the key is absent."""
        line = next((line_of(key) for key in self.raw if key == name), None) or self.line
        # A key that overrides one merged by `<<` has the anchor's line, but its value has its own.
        value_line = line_of(self.raw.get(name))
        return value_line if line and value_line and value_line > line + 1 else line

    def fault(self, name: str, message: str, fix: str) -> list[Fault]:
        """Report a fault of the field, unless its shape is wrong: that is reported already, and says more."""
        if not self.is_readable or name in self.misshapen:
            return []
        return [Fault(self.path_to(name), self.line_at(name), message, fix)]


def read(data: Any) -> tuple[Section, list[Fault]]:
    """Return the whole plan, and a fault for every value that has the wrong shape."""
    line = first_line(data) or 1
    if data is not None and not isinstance(data, dict):
        fix = "Give the file the keys meta, design and slices."
        fault = Fault("plan", line, f"must be a mapping, not {_described(data)}", fix)
        return Section("", line, is_readable=False), [fault]
    faults: list[Fault] = []
    return _section(data or {}, _PLAN, "", line, faults), faults


def first_line(value: Any) -> int | None:
    while value and isinstance(value, dict | list):
        value = next(iter(value))
    return line_of(value)


def as_text(value: Any) -> str | None:
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, dict | list | tuple):
        return None
    return str(value).lower() if isinstance(value, bool) else str(value)


def quoted(text: str) -> str:
    return f"'{text[:40]}…'".replace("\n", " ") if len(text) > 40 else f"'{text}'".replace("\n", " ")


def _section(raw: dict[str, Any], shape: dict[str, Any], path: str, line: int | None, faults: list[Fault]) -> Section:
    section = Section(path, line, raw)
    for key, value in raw.items():
        if value is None or key not in shape:
            continue
        before = len(faults)
        converted = _convert(value, shape[key], section.path_to(key), line_of(key) or line, faults)
        if converted is not None:
            section.values[key] = converted
        if converted is None or (len(faults) > before and not isinstance(converted, Section)):
            section.misshapen.add(key)
    return section


def _convert(value: Any, shape: Any, path: str, line: int | None, faults: list[Fault]) -> Any:
    converted: Any = None
    if shape is str:
        converted = as_text(value)
    elif shape is int:
        converted = _as_number(value)
    elif shape is bool:
        converted = value if isinstance(value, bool) or (_is_bare(value) and value in _BOOLEANS) else None
    elif isinstance(shape, dict) and isinstance(value, dict):
        converted = _section(value, shape, path, line, faults)
    elif isinstance(shape, list) and isinstance(value, list | tuple):
        items = enumerate(item for item in value if item is not None)
        each = [_convert(item, shape[0], f"{path}[{n}]", first_line(item) or line, faults) for n, item in items]
        converted = [item for item in each if item is not None]
    if converted is None:
        wanted, fix = _wanted(value, shape)
        faults.append(Fault(path, line, f"must be {wanted}, not {_described(value)}", fix))
    return converted


def _is_bare(value: Any) -> bool:
    return isinstance(value, Scalar) and value.bare


def _as_number(value: Any) -> int | None:
    if type(value) is int:
        return value
    match = _WHOLE_NUMBER.fullmatch(value.replace("_", "")) if _is_bare(value) else None
    if not match or not match.lastgroup:
        return None
    return int(match[match.lastgroup], {"octal": 8, "based": 0, "decimal": 10}[match.lastgroup])


def _wanted(value: Any, shape: Any) -> tuple[str, str]:
    """Say what the field should be, and how to get there from `value`."""
    if shape is str and isinstance(value, dict):
        return "text", "Put the text in quotes: YAML reads `a: b` and `{a}` as mappings."
    if shape is str:
        return "text", "Write one text; for several lines, start it with `|`."
    if shape is int:
        digits = re.search("[0-9]{1,9}", value) if isinstance(value, str) else None
        return "a whole number", f"Write the number alone, without quotes, such as {digits[0] if digits else 1}."
    if shape is bool:
        return "true or false", "Write true or false, without quotes."
    if isinstance(shape, list):
        return "a list", "Put each item on a line of its own, after `- `."
    return "a mapping", f"Write `key: value` lines, with keys such as {' and '.join(list(shape)[:2])}."


def _described(value: Any) -> str:
    text = as_text(value)
    if text is None:
        return "a mapping" if isinstance(value, dict) else "a list"
    return f"the text {quoted(text)}" if isinstance(value, str) else text
