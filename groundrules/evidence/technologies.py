"""Reads the table of technologies, `banks/technologies.yaml`, and finds their names in text."""

import functools
import re
from typing import Any, NamedTuple

from groundrules.evidence import languages
from groundrules.evidence.rules import any_of
from groundrules.system.resources import packaged
from groundrules.text.patterns import lazy

_AS_A_NAME = lazy(r"(?i)\b(use|using|not|over|instead of|rather than) $")
_AFTER_A_NAME = lazy(r"(?i)[.,;]|$| (for|to|instead|as|in|over|rather)\b")
_A_PRODUCT = lazy(r" (library|package|module|framework|add|install)\b")


class Technology(NamedTuple):
    name: str
    family: str  # empty if it competes with nothing
    aliases: tuple[str, ...]
    drivers: tuple[str, ...]
    images: tuple[str, ...]
    is_word: bool

    @property
    def traces(self) -> tuple[str, ...]:
        """Return what shows its use in a manifest, in lower case and with its own name first."""
        return (self.name.lower(), *(alias.lower() for alias in self.aliases), *self.drivers)

    @property
    def is_side_by_side(self) -> bool:
        """Tell whether a project may use it beside others of its family, as with formats."""
        return self.family in _table()["side_by_side"]


class Mention(NamedTuple):
    technology: Technology
    start: int
    end: int


@functools.cache
def technologies() -> tuple[Technology, ...]:
    families = {**_table()["families"], "language": languages.merged("names"), "": _table()["others"]}
    return tuple(
        _technology(name, family, entry or {})
        for family, members in families.items()
        for name, entry in members.items()
    )


def named(name: str) -> Technology | None:
    """Return the member of a family that has this name or alias."""
    return _by_name().get(name.lower())


@functools.lru_cache(maxsize=4096)
def mentions(text: str) -> tuple[Mention, ...]:
    """Find the members of families that the text names. Paths and ordinary words do not count."""
    found = []
    for match in _family_member().finditer(text):
        technology = named(match[0])
        is_folder = text.endswith("`", 0, match.start()) and text.startswith("/", match.end())
        if technology and not is_folder and _is_a_name(match, technology):
            found.append(Mention(technology, *match.span()))
    return tuple(found)


def stack_spans(text: str) -> list[tuple[int, int]]:
    """Find where the text names a part of a stack, with or without a family. The spans may overlap."""
    outside = _table()["outside_the_stack"]
    spans = [match.span() for match in _without_family().finditer(text)]
    return spans + [(each.start, each.end) for each in mentions(text) if each.technology.family not in outside]


def architectures() -> dict[str, str]:
    """Map runtime dependencies to the kind of program that they make, the most telling first."""
    return {package: str(kind) for package, kind in _table()["architectures"].items()}


def key_tools() -> dict[str, str]:
    """Map dependencies to a description such as "Jest for tests"."""
    jobs = _table()["key_tools"].items()
    return {package: f"{tool} for {job}" for job, tools in jobs for package, tool in tools.items()}


def _table() -> Any:
    return packaged("banks", "technologies.yaml")


def _technology(name: str, family: str, entry: dict[str, Any]) -> Technology:
    aliases, drivers, images = (tuple(map(str, entry.get(key, ()))) for key in ("aliases", "drivers", "images"))
    return Technology(str(name), str(family), aliases, drivers, images, "word" in entry)


@functools.cache
def _by_name() -> dict[str, Technology]:
    return {name.lower(): each for each in technologies() if each.family for name in (each.name, *each.aliases)}


@functools.cache
def _family_member() -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w./@-])(?:{any_of(_by_name())})(?![\w#+]|\.\w|/\w+[./]|-(?!based|backed)\w)")


@functools.cache
def _without_family() -> re.Pattern[str]:
    others = [each for each in technologies() if not each.family]
    names = any_of(name for each in others if not each.is_word for name in (each.name, *each.aliases))
    words = any_of(each.name for each in others if each.is_word)
    return re.compile(rf"(?<![\w./@-])(?:(?i:{names})|{words})(?![\w#+]|\.\w)")


def _is_a_name(match: re.Match[str], technology: Technology) -> bool:
    if not technology.is_word or match[0].lower() != technology.name.lower():
        return True
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_capitalised = match[0] == technology.name and (bool(before) or not after.strip(". ") or match[0].isupper())
    is_used = _AS_A_NAME.search(before[-12:]) and _AFTER_A_NAME.match(after)
    return bool(is_capitalised or is_used or before.endswith("`") or _A_PRODUCT.match(after))
