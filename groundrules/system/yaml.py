"""Reads and writes YAML. Scalars stay text (`no`, `3.10`) and know their line."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, Self

import yaml

from groundrules.system.errors import FileError

MAX_DEPTH = 60
MAX_ALIASED_NODES = 100_000
MAX_ALIASED_CHARACTERS = 16 * 1024**2

Join = Callable[[str, Any, Any], Any]

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

# Patterns are compiled on first use: most commands write no YAML.
UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
# What YAML 1.2 and Go read as a number, a date or a boolean, beyond what PyYAML quotes by itself.
_TYPED_ELSEWHERE = (
    r"(?i)[-+]?(?:(?:[0-9][0-9_]*(?:\.[0-9_]*)?|\.[0-9_]+)(?:e[-+]?[0-9_]+)?|0[box][0-9a-f_]+|\.inf|\.nan)"
    r"|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[t ]+[0-9]{1,2}:[0-9:. z+-]+)?|y|n"
)


class Scalar(str):
    """Holds a scalar's text. `line` is where that text begins; `bare` tells `true` from `"true"`."""

    line: int
    bare: bool

    @classmethod
    def at(cls, text: str, line: int, bare: bool = False) -> Self:
        scalar = cls(text)
        scalar.line = line
        scalar.bare = bare
        return scalar

    def __deepcopy__(self, memo: object) -> Self:
        return self


def load(text: str, path: str, *, strict: bool = True, join: Join | None = None) -> Any:
    """Return the first document as dicts, lists, `Scalar`s and None.

    `strict` refuses repeated keys and further documents; other tools' files are read without it.
    `join` is given a repeated key and both of its values, and makes one of them.
    """
    try:
        parsed = events(text)
        builder = _Builder(parsed, path, strict, join)
        starts = (event for event in parsed if isinstance(event, yaml.NodeEvent))
        first = next(starts, None)
        document = builder.build(first, 0) if first else None
        if strict and (second := next(starts, None)) and builder.build(second, 0) is not None:
            raise FileError(path, _line(second), "a second YAML document starts here; keep one")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise FileError(path, line, f"not valid YAML: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise FileError(path, line, "not valid YAML: it holds a control character") from None
    return document


def load_json(text: str, path: str) -> Any:
    """Read JSON or YAML as `load` does, so that its scalars know their lines."""
    if text.lstrip().startswith("{"):
        # JSON may hold tabs and escaped surrogate pairs, which YAML refuses.
        pair = r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
        text = re.sub(pair, lambda m: m[0] if m[0] == "\\\\" else json.loads(f'"{m[0]}"'), text.replace("\t", " "))
    return load(text, path)


def dump(data: object, *, portable: bool = False) -> str:
    """Write YAML. `portable` is for files that people and other tools read, such as plans.

    It quotes whatever any parser could take for a number, writes several lines as a `|` block even with tabs or
    trailing spaces, and leaves a bare `Scalar` bare, so that a loaded `num: 3` is still a number.
    """
    dumper, width = (_PortableDumper, sys.maxsize) if portable else (_Dumper, 10_000)
    return yaml.dump(data, Dumper=dumper, sort_keys=False, allow_unicode=True, width=width)


def fits_block(text: str) -> bool:
    """Tell whether a `|` block can hold the text. Parsers disagree about one that is blank or opens with a tab."""
    return bool(text.strip()) and not text.lstrip("\n").startswith("\t") and not re.search(UNPRINTABLE, text)


def is_number_list(items: list[Any]) -> bool:
    return all(type(item) is int or (isinstance(item, Scalar) and item.bare and item.isdecimal()) for item in items)


def events(text: str) -> Iterator[Any]:
    """Return the parser's events, for text that `load` accepts."""
    return iter(_Loader(text).get_event, None)


def line_of(value: object) -> int | None:
    return value.line if isinstance(value, Scalar) else None


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Builder:
    def __init__(self, events: Iterator[Any], path: str, strict: bool, join: Join | None) -> None:
        self._events = events
        self._path = path
        self._strict, self._join = strict, join
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}  # a value, with its nodes, characters and height
        self._nodes = self._characters = self._deepest = 0
        self._aliased_nodes = self._aliased_characters = 0

    def build(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if depth > MAX_DEPTH:
            raise self._too_deep(event)
        nodes, characters, deepest = self._nodes, self._characters, self._deepest
        self._nodes += 1
        self._deepest = depth
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
            self._characters += len(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.build(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(depth)
        if event.anchor:
            height = self._deepest - depth
            self._anchors[event.anchor] = (value, self._nodes - nodes, self._characters - characters, height)
        self._deepest = max(deepest, self._deepest)
        return value

    def _too_deep(self, event: Any) -> FileError:
        return FileError(self._path, _line(event), f"nested deeper than {MAX_DEPTH} levels")

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    @staticmethod
    def _scalar(event: Any) -> Scalar | None:
        bare = not event.style
        if bare and event.value in ("", "~", "null", "Null", "NULL"):
            return None
        return Scalar.at(event.value, _line(event) + (event.style in ("|", ">")), bare)

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._children():
            key, value = self.build(event, depth + 1), self.build(next(self._events), depth + 1)
            if not isinstance(key, str):
                if self._strict:
                    raise FileError(self._path, _line(event), "a key must be plain text")
            elif key == "<<":
                for base in value if isinstance(value, list) else [value]:
                    merged |= base if isinstance(base, dict) else {}
            elif key in mapping and self._join:
                mapping[key] = self._join(key, mapping[key], value)
            elif key in mapping and self._strict:
                raise FileError(self._path, _line(event), f"the key '{key}' is given twice")
            else:
                mapping[key] = value
        return merged | mapping if merged else mapping

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise FileError(self._path, _line(event), f"*{event.anchor} names no anchor; quote text that starts with *")
        value, nodes, characters, height = self._anchors[event.anchor]
        self._nodes += nodes
        self._characters += characters
        self._aliased_nodes += nodes
        self._aliased_characters += characters
        self._deepest = max(self._deepest, depth + height)
        if self._deepest > MAX_DEPTH:
            raise self._too_deep(event)
        if self._aliased_characters > MAX_ALIASED_CHARACTERS:
            cause = f"aliases expand to more than {MAX_ALIASED_CHARACTERS >> 20} MB of text"
            raise FileError(self._path, _line(event), cause)
        if self._aliased_nodes > MAX_ALIASED_NODES:
            raise FileError(self._path, _line(event), f"aliases expand to more than {MAX_ALIASED_NODES:,} values")
        return value


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    # Only double quotes bring YAML's other line breaks back unchanged.
    style = '"' if any(mark in text for mark in "\x85\u2028\u2029") else "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


def _represent_list(dumper: yaml.SafeDumper, items: list[Any]) -> yaml.SequenceNode:
    is_flow = is_number_list(items) if isinstance(dumper, _PortableDumper) else {*map(type, items)} == {int}
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_flow)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(Scalar, _represent_text)
_Dumper.add_representer(list, _represent_list)


class _PortableDumper(_Dumper):
    def analyze_scalar(self, scalar: str) -> Any:
        analysis = super().analyze_scalar(scalar)
        analysis.allow_block = fits_block(scalar)
        return analysis


def _represent_portable_text(dumper: Any, text: str) -> Any:
    if isinstance(text, Scalar) and text.bare and re.fullmatch(r"[\w.+-]+", text):
        return dumper.represent_scalar(dumper.resolve(yaml.ScalarNode, text, (True, False)), str(text))
    if re.fullmatch(_TYPED_ELSEWHERE, text):
        return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), "'")
    return _represent_text(dumper, text)


_PortableDumper.add_representer(str, _represent_portable_text)
_PortableDumper.add_representer(Scalar, _represent_portable_text)
