"""The registry of languages: one for each file in `banks/languages/`, whose README explains the keys."""

import fnmatch
import functools
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from groundrules import banks
from groundrules.system import yaml

FOLDER = Path(banks.__file__).with_name("languages")
MINOR_SHARE = 0.08  # of the source files; a language with fewer is a side language
_LAST = 1000  # the `order` of a language that gives none


class Language:
    """One file of the registry. A key is parsed when it is first asked for, since a scan needs few of them."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text
        self._written = {part.partition(":")[0]: part for part in re.split(r"\n(?=\w)", text)}
        self._parsed: dict[str, Any] = {}

    def get(self, key: str, default: Any = ()) -> Any:
        if key not in self._written:
            return default
        if key not in self._parsed:
            self._parsed[key] = yaml.load(self._written[key], f"banks/languages/{self.name}.yaml")[key]
        return self._parsed[key]

    @property
    def has_detector(self) -> bool:
        return "manifests" in self._written

    @property
    def all_suffixes(self) -> list[str]:
        return [*self.get("suffixes"), *self.get("other_suffixes")]


@functools.cache
def languages() -> tuple[Language, ...]:
    found = (Language(path.stem, path.read_text("utf-8")) for path in FOLDER.iterdir() if path.suffix == ".yaml")
    return tuple(sorted(found, key=lambda each: (int(each.get("order", _LAST)), each.name)))


def named(name: str) -> Language:
    return next(each for each in languages() if each.name == name)


@functools.cache
def listed(key: str) -> tuple[Any, ...]:
    """Join the lists that the languages have under this key."""
    return tuple(item for each in languages() for item in each.get(key))


@functools.cache
def merged(key: str) -> dict[str, Any]:
    """Merge the mappings that the languages have under this key."""
    return {str(name): value for each in languages() for name, value in each.get(key, {}).items()}


@functools.cache
def code_suffixes() -> tuple[str, ...]:
    """Return every suffix of the languages that have a detector."""
    return tuple(dict.fromkeys(suffix for each in languages() if each.has_detector for suffix in each.all_suffixes))


@functools.cache
def source_suffixes() -> frozenset[str]:
    """Return every suffix of source code, including styles, templates and the languages that have no detector."""
    return frozenset(suffix for each in languages() for suffix in each.all_suffixes)


def language_of(path: str) -> str:
    """Return the name of the language that has a detector and this file's suffix, if there is one."""
    return _by_suffix().get(path[path.rfind(".") :], "")


def is_manifest(path: str) -> bool:
    return bool(_file_names("manifests").match(path.rpartition("/")[2]))


def is_test_file(path: str) -> bool:
    """Tell whether the file is named as a language's own convention names tests."""
    return bool(_file_names("test_files").match(path.rpartition("/")[2]))


def names_pattern(names: Iterable[str]) -> str:
    """Return a regular expression for file names that may hold wildcards."""
    return "|".join(map(fnmatch.translate, names))


@functools.cache
def _file_names(key: str) -> re.Pattern[str]:
    return re.compile(names_pattern(listed(key)))


@functools.cache
def _by_suffix() -> dict[str, str]:
    # The first language to claim a suffix keeps it: Node comes before Deno.
    return {suffix: each.name for each in reversed(languages()) for suffix in each.get("suffixes")}
