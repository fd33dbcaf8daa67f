"""Cuts text into identifiers, and identifiers into the stems that a request and the code have in common."""

import re
import string
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain

from groundrules.evidence import rules
from groundrules.text.patterns import lazy
from groundrules.text.stems import root

MAX_REMEMBERED = 100_000

_WORD_BYTES = (string.ascii_letters + string.digits + "_\n").encode()
_SPACE_OUT = bytes(byte if byte in _WORD_BYTES or byte > 127 else 32 for byte in range(256))
_BEYOND_ASCII = re.compile(rb"[\x80-\xff][\x80-\xff]*")  # not `+`: this form lets the engine skip ahead
_UNSPACED = lazy("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_PART = lazy(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+")


def spaced(data: bytes) -> str:
    """Return the identifiers of UTF-8 text, with only spaces and its line breaks between them."""
    if not data.isascii():
        data = _BEYOND_ASCII.sub(lambda match: _letters(match[0]), data)
    return data.translate(_SPACE_OUT).decode()


def identifiers(text: str) -> list[str]:
    return spaced(text.encode(errors="replace")).split()


class _Stems(dict[str, tuple[str, ...]]):
    """The stems of each identifier, such as `pars`, `http`, `head` of `parseHTTPHeaders`. `lru_cache` is too slow."""

    def __missing__(self, identifier: str) -> tuple[str, ...]:
        if len(self) > MAX_REMEMBERED:
            self.clear()
        self[identifier] = found = tuple(filter(None, map(stem, parts(identifier))))
        return found


stems = _Stems().__getitem__


def all_stems(names: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(stems, names))


def is_compound(identifier: str) -> bool:
    return len(parts(identifier)) > 1


def parts(identifier: str) -> list[str]:
    if len(identifier) > 80:  # a hash or encoded data
        return []
    return _PART.findall(identifier) if identifier.isascii() else identifier.split("_")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Return the word's stem, or nothing for a word that says nothing."""
    word = word.casefold()
    return "" if word in _filler() or (len(word) < 2 and word.isascii()) else root(word)


@cache
def _filler() -> frozenset[str]:
    return frozenset(rules.entry("search.filler"))


@lru_cache(maxsize=10_000)
def _letters(run: bytes) -> bytes:
    """Keep the letters of a run of bytes. Scripts without spaces are cut into overlapping pairs of characters."""
    text = re.sub(r"\W", " ", run.decode(errors="replace"))
    return _UNSPACED.sub(lambda match: f" {' '.join(_pairs(match[0]))} ", text).encode()


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(max(len(run) - 1, 1))]
