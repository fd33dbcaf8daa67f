"""Finds the paths, symbols, goal ids and slice ids that a sentence names."""

import posixpath
import re

from groundrules.text.markdown import code_spans
from groundrules.text.patterns import lazy

_PATH = lazy(r"(?<![\w./:@~$*{<\\-])(?:\./)?((?:[\w.@\[\]-]+/)*+[\w.@\[\]-]+)(?![\w/*{<])", re.ASCII)
_EXTENSION = lazy(r"[\w\]]\.[a-z][a-z\d]{0,7}$")
_SYMBOL = lazy(r"(?:\w+(?:\.|::|#))*+([A-Za-z_]\w{2,})(?:\(.*\))?", re.ASCII)
_WORD = lazy(r"(?<![\w/.-])[A-Za-z_]\w{2,}+(?![/-]|\.\w)(\()?", re.ASCII)
_COMPOUND = lazy(r"[a-zA-Z\d]_[a-zA-Z]|[a-z]{2}[A-Z][a-z]")
_CREATION = r"(?i:\b(?:creates?|new)\b:?(?: (?:a|an|the|new|file|module)){{0,6}}) `?{0}|{0}`? \((?i:new)\b"
_TO = r" ?(?:\.{2,3}|…|[-–—→]|to|through) ?"
_BEHAVIOURS = lazy(rf"(?<![A-Za-z\d])([A-Z]{{1,3}}-)(\d{{1,4}})(?:{_TO}(?:\1)?(\d{{1,4}}))?(?!\d)", re.ASCII)
_GOALS = lazy(rf"\b(G)(\d{{1,4}})(?:{_TO}G(\d{{1,4}}))?\b", re.ASCII)
_SLICES = lazy(rf"\b(F)(\d{{1,3}})(?:{_TO}F(\d{{1,3}}))?\b", re.ASCII)
_SPELT_GOALS = lazy(r"\bgoals? #?\d{1,3}(?:(?:,? and |, ?| ?[&+/] ?)#?\d{1,3}){0,20}\b", re.IGNORECASE)
_LONGEST_RANGE = 200


def paths_in(text: str) -> list[str]:
    """Find the words with an extension that have a folder, or that stand in a code span."""
    spans = set(code_spans(text))
    words = (word.rstrip(".") for word in _PATH.findall(text))
    return list(dict.fromkeys(w for w in words if _EXTENSION.search(w) and ("/" in w or w in spans)))


def symbols_in(text: str) -> list[str]:
    """Find identifiers in code spans, and those that no prose would hold: `snake_case`, `camelCase`, `call()`."""
    spans = (span for span in code_spans(text) if span.endswith(")") or not _is_file_name(span))
    quoted = [match[1] for span in spans if (match := _SYMBOL.fullmatch(span))]
    calls = (match for match in _WORD.finditer(text) if is_compound(match[0]) or text.startswith("()", match.end() - 1))
    return list(dict.fromkeys(quoted + [match[0].rstrip("(") for match in calls]))


def is_compound(name: str) -> bool:
    return bool(_COMPOUND.search(name))


def is_created(path: str, text: str) -> bool:
    return path in text and bool(re.search(_CREATION.format(re.escape(path)), text))


def _is_file_name(word: str) -> bool:
    extension = posixpath.splitext(word)[1]
    return 1 < len(extension) <= 5 and extension[1:].isalnum() and extension.islower()


def requirements_in(text: str) -> list[str]:
    """Find ids such as `B-1` and `FR-012`, with ranges written out."""
    return _expanded(_BEHAVIOURS, text)


def goals_in(text: str) -> list[str]:
    """Find the ids of goals. "Goal 2" gives `G2`."""
    spelt = [f"G{number}" for phrase in _SPELT_GOALS.findall(text) for number in re.findall(r"\d+", phrase)]
    return list(dict.fromkeys(_expanded(_GOALS, text) + spelt))


def slices_in(text: str) -> list[str]:
    return _expanded(_SLICES, text)


def _expanded(pattern: re.Pattern[str], text: str) -> list[str]:
    found = []
    for prefix, first, last in pattern.findall(text):
        more = range(int(first) + 1, min(int(last or 0), int(first) + _LONGEST_RANGE) + 1)
        found += [prefix + first, *(prefix + str(number).zfill(len(first)) for number in more)]
    return list(dict.fromkeys(found))
