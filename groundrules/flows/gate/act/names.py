"""Finds the paths and symbols that a sentence names."""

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
