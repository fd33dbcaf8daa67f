"""Tells what a well-known tool does. The tools are listed in `banks/languages/`."""

import fnmatch
import functools
import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from groundrules.evidence import languages, rules

CONFIG_OPTIONS = ("-c", "--config", "--configuration")


class Does(Enum):
    INSTALL = auto()
    BUILD = auto()
    SERVE = auto()
    TEST = auto()
    LINT = auto()
    FIX = auto()  # a linter that rewrites
    FORMAT = auto()
    FORMAT_CHECK = auto()
    TYPECHECK = auto()
    GENERATE = auto()
    PUBLISH = auto()
    OTHER = auto()  # docs, benchmarks, system-wide installs
    UNKNOWN = auto()


class Tool(NamedTuple):
    name: str  # its words: "ruff check"
    does: Does
    ecosystem: str
    is_aside: bool = False  # an end-to-end test, or a check that stands beside the linter


_ASIDE = {"e2e": Does.TEST, "side_check": Does.LINT}
_TAKE_GOALS = ("mvn", "gradle", "rails")


@functools.cache
def _tools() -> dict[tuple[str, ...], Tool]:
    return {
        tuple(name.split()): Tool(
            str(name),
            _ASIDE.get(does) or Does[does.upper()],
            language.name if language.has_detector else "",
            does in _ASIDE,
        )
        for language in languages.languages()
        for does, names in language.get("tools", {}).items()
        for name in names
    }


@functools.cache
def _goal(program: str, goal: str) -> Tool | None:
    """Find a goal by its name, or else by the longest wildcard that fits, as for Gradle's `lintFullDebug`."""
    wild = (key for key in _tools() if key[0] == program and "*" in key[-1] and fnmatch.fnmatchcase(goal, key[-1]))
    return _tools().get((program, goal)) or _tools().get(max(wild, key=lambda key: len(key[-1]), default=()))


def find_tools(words: Sequence[str]) -> list[Tool]:
    """Find the tool that `words` start, launchers already taken off. Some take several goals at once."""
    program, tools, valued = words[0], _tools(), rules.entry("commands.valued_options")
    plain = [word for before, word in pairwise(words) if not word.startswith(("-", "+")) and before not in valued]
    if program in _TAKE_GOALS:
        goals = (word.rpartition(":")[2] if program == "gradle" else word for word in plain)
        found = [tool for goal in goals if (tool := _goal(program, goal))]
        if tools["gradle", "check"] in found:
            found.append(tools["gradle", "lint"])
        return found
    # A flag may stand for a subcommand, as in `node --test` and `cmake --build`.
    keys: list[tuple[str, ...]] = [(program, word) for word in words[1:] if word.startswith("-")]
    keys += [(program, *plain[:length]) for length in (2, 1, 0)]
    return [tools[key] for key in keys if key in tools][:1]


def action(tool: Tool, words: Sequence[str]) -> Does:
    """Tell what the tool does with these flags."""

    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in words[1:])

    def has_flag(rule: str) -> bool:
        return any(rules.matches(f"commands.{rule}", word) for word in words[1:])

    if has("--version|--help"):
        return Does.OTHER
    if tool.name == "hatch fmt" and has("-f|--formatter"):
        return Does.FORMAT_CHECK if has("--check") else Does.FORMAT
    match tool.does:
        case Does.LINT if has_flag("fixes") or (tool.name in ("rubocop", "standardrb", "erb_lint") and has("-[aA]")):
            return Does.FIX
        case Does.FORMAT if has_flag("only_checks"):
            return Does.FORMAT_CHECK
        case Does.FORMAT_CHECK if has_flag("writes"):
            return Does.FORMAT
        case Does.BUILD if has("(?i)--noemit"):
            return Does.TYPECHECK
        case Does.BUILD if has("--watch|-w"):
            return Does.SERVE
        case Does.TEST if has_flag("runs_no_tests"):
            return Does.OTHER
        case Does.INSTALL if _installs_something_else(tool, words):
            return Does.OTHER
    return tool.does


def _installs_something_else(tool: Tool, words: Sequence[str]) -> bool:
    """Tell whether it installs something besides this project, as `npm install left-pad` and `pip install tox` do."""
    if tool.name.endswith("pip install"):
        return not any(re.match(r"\.|-e$|--editable|-r$|--requirement|--group", word) for word in words)
    if tool.ecosystem in ("node", "deno"):
        return any(word in ("-g", "--global") or not word.startswith("-") for word in words[2:])
    return False
