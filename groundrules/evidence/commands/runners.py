"""Reads from a task runner's command line the names of the tasks that it runs."""

import functools
import posixpath
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from groundrules.evidence import languages


class Syntax(NamedTuple):
    """An entry under `task_runners` in a language's file. Spaces separate its words and options."""

    runner: str
    verbs: str = ""  # words that may stand before the task's name
    needs_verb: bool = False
    name_option: str = ""  # options whose value names the tasks
    folder_option: str = ""
    file_option: str = ""
    valued: str = ""  # other options that take a value
    flags: str = ""  # options that take none. Neither kind changes which tasks there are
    many: bool = False  # every further word is another task
    reads_on: bool = False  # its own options may follow the task's name
    spread_option: str = ""  # options that run the task in other packages instead
    spreads: bool = False
    default: str = ""


@dataclass(frozen=True)
class Invocation:
    runner: str
    names: tuple[str, ...]
    extra: tuple[str, ...] = ()  # passed on to the task
    folder: str = "."
    spreads: bool = False
    filters: tuple[str, ...] = ()
    file: str = ""  # the runner's file, where an option names it
    has_verb: bool = False
    is_understood: bool = True  # False after an unknown option, which may take a value or bring other tasks
    takes_many: bool = False


DEFAULT = "(default)"  # the name of the task that a runner starts when it is given none

_FILTERS = ("--filter", "-F", "--workspace", "-w", "--scope", "workspace")
# After a task's name an unknown option is the task's own, but these excuse a missing task or bring others.
_LATE_DOUBTS = ("--if-present", "--override", "-x", "--root")


def invocation(words: Sequence[str]) -> Invocation | None:
    """Read a call of a task runner, if it is one. `words` start with the program's plain name."""
    syntax = _syntax(words[0])
    if syntax is None or {"-l", "--list", "--help", "--version", "list"} & set(words[1:2]):
        return None
    spreading = syntax.spread_option.split()
    valued = f"{syntax.name_option} {syntax.folder_option} {syntax.file_option} {syntax.valued}".split()
    valued += [option for option in spreading if option in _FILTERS]
    known = [*valued, *spreading, *syntax.flags.split()]
    names: list[str] = []
    filters: list[str] = []
    extra: list[str] = []
    folder, file, spreads, verb, is_understood = ".", "", syntax.spreads, False, True
    rest = deque(words[1:])
    while rest and rest[0] != "--" and (syntax.many or syntax.reads_on or not names):
        word = rest.popleft()
        option, value = _option(word, known, valued)
        if option in valued and not value and rest:
            value = rest.popleft()
        if option in spreading:
            spreads = True
            filters += [value] if option in valued else []
        elif option in syntax.name_option.split():
            names += value.split(",")
        elif option in syntax.folder_option.split():
            folder = posixpath.join(folder, value).removeprefix("./")
        elif option in syntax.file_option.split():
            is_understood &= not file  # make reads them all as one
            file = value
        elif names and not syntax.many:
            is_understood &= option in known or option not in _LATE_DOUBTS
            extra += [] if option in valued else [word]
        elif word in syntax.verbs.split() and not verb:
            verb = True
        elif option in known or re.match(r"\+|\w[\w.:+?-]*=|[\d.]+$", word):
            continue
        elif word.startswith("-") or syntax.name_option:
            is_understood = False
        else:
            names.append(word)
    if (syntax.needs_verb and not verb) or not (names or syntax.default):
        return None
    extra += (word for word in rest if word != "--")
    return Invocation(
        syntax.runner,
        tuple(names or [syntax.default]),
        tuple(extra),
        folder,
        spreads,
        tuple(filters),
        file,
        verb,
        is_understood,
        syntax.many,
    )


@functools.lru_cache(maxsize=512)
def _syntax(program: str) -> Syntax | None:
    if written := languages.merged("task_runners").get(program):
        fields: dict[str, Any] = {key: True if value == "true" else str(value) for key, value in written.items()}
        return Syntax(**fields)
    return None


def _option(word: str, known: list[str], valued: list[str]) -> tuple[str, str]:
    """Split an option from the value that is joined to it, as in `--file=x`, `-Cdocs` and `-j4`."""
    option, _, value = word.partition("=") if word.startswith("-") else (word, "", "")
    if option not in known and word.startswith("-") and (word[:2] in valued or word[2:].isdecimal()):
        return word[:2], word[2:]
    return option, value
