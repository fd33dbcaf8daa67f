"""Checks the structure of loaded YAML. `at` is the key of the value, which carries its line number."""

import difflib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from groundrules.system.errors import FileError
from groundrules.system.yaml import line_of
from groundrules.text.display import visible


class ShapeError(Exception):
    def __init__(self, at: object, cause: str) -> None:
        super().__init__(cause)
        self.line = at if isinstance(at, int) else line_of(at) or 1


@contextmanager
def noting(faults: list[FileError], path: str) -> Iterator[None]:
    """Add an error in the block to `faults` and carry on, so that one run can report several."""
    try:
        yield
    except ShapeError as error:
        faults.append(FileError(path, error.line, visible(str(error))))


def key_in(data: dict[str, Any], name: str) -> str:
    """Return the key as it was loaded, with its line number. If it is missing, return the first key."""
    return next((key for key in data if key == name), next(iter(data), name))


def mapping(value: Any, at: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ShapeError(line_of(value) or at, f"{at} must hold keys and values")
    for key in value if keys is not None else ():
        one_of(key, keys or (), "a key here")
    return value


def sequence(value: Any, at: str) -> list[Any]:
    if not isinstance(value, list):
        raise ShapeError(at, f"{at} must be a list")
    return value


def text(value: Any, at: str) -> str:
    if not isinstance(value, str) or not value.strip():
        advice = "; quote text that starts with { or [, or that holds ': '" if isinstance(value, dict | list) else ""
        inner = next(iter(value), None) if isinstance(value, dict) else None
        raise ShapeError(line_of(inner) or at, f"{at} must be text{advice}")
    return value


def one_of(value: str, known: Collection[str], what: str) -> str:
    if value not in known:
        raise ShapeError(value, f"'{value}' is not {what}; {hint(value, known)}")
    return value


def hint(value: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(value, known, 1, 0.75)
    return f"did you mean '{close[0]}'?" if close else f"use one of {', '.join(known)}" if known else "there is none"
