"""Reads the names in a code span, and tells whether the repository has them. Drafts and `check` both ask here."""

import re
from collections.abc import Callable, Iterator

from groundrules.evidence.check.lookup import Lookup
from groundrules.text.patterns import lazy

_QUOTED = lazy(r"\"[^\"]*\"|'[^']*'|\w+://\S+")  # values and addresses
_PLACEHOLDER = lazy(r"<[^<>]*>")
_TOKEN = lazy(r"[\w@*./~\[\]-]+(?:\(\))?")
_NAME = lazy(r"(?<![\w-])--[a-z][\w-]*|[^\W\d]\w*")
_LOOKS_LIKE_CODE = lazy(r"--.+|.*\w_\w.*|.+[a-z][A-Z].*|[a-z]+[A-Z].*")


def tokens(span: str) -> list[str]:
    return _TOKEN.findall(_PLACEHOLDER.sub("*", _QUOTED.sub(" ", span)))


def in_span(span: str, is_path: Callable[[str], bool], takes_every_word: bool = False) -> Iterator[str]:
    """Yield the names that can only be code: by their spelling, as calls, or as a capitalised word on its own."""
    for token in tokens(span):
        if not (is_path(token) or re.search("[/*]", token)):
            is_code = takes_every_word or token.endswith("()") or (token == span and token.istitle())
            yield from (name for name in _NAME.findall(token) if is_code or _LOOKS_LIKE_CODE.fullmatch(name))


def is_known(name: str, lookup: Lookup, is_in_the_code: Callable[[str], bool]) -> bool:
    """Tell whether the code spells the name, or a file or a folder is called so."""
    return is_in_the_code(name) or lookup.ends_a_path(name)
