"""Sets aside the files and symbols that a sentence names only to say where the work is."""

import functools
import re

from groundrules.evidence.languages import code_suffixes
from groundrules.evidence.rules import any_of
from groundrules.text.patterns import lazy

_CODE = r"(?=\w{0,60}\w[_.]\w|(?-i:\w{0,60}[A-Z][a-z]))[a-z_][\w.]{1,80}"
_SYMBOL = rf"[\w.]{{1,80}}\(\)|`[\w.]{{1,80}}\(\)`|`{_CODE}`"
# Before a noun, a symbol names a case instead: "in `dry_run` mode".
_ENDS = r"(?= *(?:$|[,;:.!)]|(?:must|should|shall|will|is|are|to|so|the|an?|set|make|after|before|by|at)\b))"
# There the place is the very point: a test has values of its own, and "only in" sets one place against the rest.
_TEST = lazy(r"(?:\b|_)(?:tests?|spec|conftest|fixtures?|examples?|dev|staging|prod\w*)(?:\b|_)", re.IGNORECASE)
_CONTRAST = lazy(r"\b(?:only|except|not|than|as|like|unlike|but) $", re.IGNORECASE)


def without_places(clause: str) -> tuple[str, frozenset[str]]:
    found = set()

    def take(match: re.Match[str]) -> str:
        name = match[match.lastindex or 0].strip("`").removesuffix("()")
        if _TEST.search(name) or _CONTRAST.search(clause[: match.start()]):
            return match[0]
        found.add(name.removeprefix("./"))
        return " "

    rest = _place().sub(take, clause)
    return (" ".join(rest.split()), frozenset(found)) if found else (clause, frozenset())


def are_apart(first: frozenset[str], second: frozenset[str]) -> bool:
    """Tell whether two sets of places have none in common. A bare file name may be short for a path."""
    is_same = (f"/{a}".endswith(f"/{b}") or f"/{b}".endswith(f"/{a}") for a in first for b in second)
    return bool(first and second) and not any(is_same)


@functools.cache
def _place() -> re.Pattern[str]:
    source = rf"[\w./-]{{1,120}}(?:{any_of([*code_suffixes(), '.sh'])})"
    settings = r"(?:[\w.-]{1,40}/){1,8}[\w.-]{1,40}\.(?:toml|ya?ml|ini|cfg)"
    path = rf"`?(?:{source}|{settings})(?::[\w:.-]{{0,60}}\w)?(?![\w/])`?"
    return re.compile(
        rf"\((?:see |in )?({path}|{_SYMBOL})\)|^({path}|{_SYMBOL}): "
        rf"|^(?:change|update|edit|modify) ({path}) (?:so(?: that)?|to) "
        rf"|\b(?:in|inside|within|of) (?:the )?({path})(?: file| module)?,?"
        rf"|\b(?:in|inside|within) (?:the )?({_SYMBOL})(?: (?:module|class|function|method))?{_ENDS},?",
        re.IGNORECASE,
    )
