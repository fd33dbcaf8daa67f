"""Masks the secrets in a text: those of a known shape, and those that `secret_values` finds."""

import re
from collections.abc import Iterator
from typing import Any

from groundrules.text import hints
from groundrules.text.patterns import lazy
from groundrules.text.secret_values import Span, named_secrets, passwords

MASK = "(masked)"  # it is plain text in YAML, JSON and Markdown alike
MASKED_NOTE = 'Secrets were masked: the word "masked" stands in their place. Your own files keep them.'


class Unmasked(str):
    """Text that is to be shown exactly: a patch that is already safe, or the address of our own form."""


# Each pattern's last matching group is the secret.
_SHAPES = lazy(
    r"""(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))(?:
      ((?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|npm|hf|gsk|r8|shp(?:at|ss|ca)|do[opr]_v1|dckr_pat|lin_api|ntn
        |sntry[su]|glsa|sbp)_(?=\w{0,40}?[A-Za-z0-9]{14})\w{16,}+)
    | ((?:sk|xox[abeprs]|xapp|gl(?:pat|rt|dt|ptt)|pypi|GOCSPX|xai|pplx|tvly|PMAK|key(?=-[0-9a-f]{32})
        |sq0(?:atp|csp)|AGE-SECRET-KEY)
        -(?=[\w-]{0,60}?(?:[A-Za-z0-9]{16}|[0-9]{6}))[\w-]{16,}+)
    | ((?:AKIA|ASIA)[A-Z0-9]{16,}+ | (?:AIza|ATATT|ya29\.|hv[sb]\.)[\w=-]{20,}+ | [0-9]{8,10}:AA[\w-]{30,}+)
    | ((?<![_-])(?:eyJ[\w-]{8,}+|SG)\.[\w-]{8,}+\.[\w-]*+)
    | (?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,}+)
    )""",
    re.VERBOSE | re.ASCII,
)
# A shape is looked for only on a line that holds one of these, so a new shape may need a new hint.
_SHAPE_HINTS = (
    lazy(r"_(?=\w{16})(?=\w{0,40}?[A-Za-z0-9]{14})", re.ASCII),
    lazy(r"-(?<=[A-Za-z]-)(?=[\w-]{16})(?=[\w-]{0,60}?(?:[A-Za-z0-9]{16}|[0-9]{6}))", re.ASCII),
    lazy(r"A(?:KIA|SIA|Iza|TATT|A(?<=:AA))"),
    lazy(r"\.(?<=[9sbGdp]\.)(?:(?<=ya29\.)|(?<=hv[sb]\.)|(?<=SG\.)|slack\.|com/api/)"),
    lazy("J(?<=eyJ)"),
)
_RANDOM = lazy(r"(?<![\w+/.,#%-])(?!/)[\w+/-]{32,200}+={0,2}(?![\w+/-]|\.\w)", re.ASCII)
_RANDOM_MARKS = bytes(chr(code).isalnum() or chr(code) in "_+/-" for code in range(256))
_KEY_BLOCK = lazy(r"BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-*+")
_KEY_LINE = lazy(
    r"(?:\\+[nr]|[^A-Za-z0-9+/=-]|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}+){0,300}+"
    r"((?![a-z]{1,15}\b)[A-Za-z0-9+/=]++(?=\s*-----|[ \t]*(?:[\r\n\\\"']|\Z))|[A-Za-z0-9+/=]{16,}+)"
)


def masked(text: str) -> str:
    """Return the text with `MASK` in place of each secret. Every line stays where it was."""
    pieces, position = [], 0
    for start, end in () if isinstance(text, Unmasked) else spans(text):
        pieces += [text[position:start], MASK]
        position = end
    return "".join([*pieces, text[position:]]) if pieces else text


def masked_data(data: Any) -> Any:
    """Mask every text in nested dicts, lists and tuples."""
    if isinstance(data, dict):
        return {masked_data(key): masked_data(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [masked_data(item) for item in data]
    return masked(data) if isinstance(data, str) else data


def secret_lines(text: str) -> list[int]:
    """Return the numbers, from 1, of the lines that hold a secret."""
    pairs = zip(text.split("\n"), masked(text).split("\n"), strict=True)
    return [number for number, (line, shown) in enumerate(pairs, 1) if line != shown]


def spans(text: str) -> list[Span]:
    """Return where the secrets are, in order. No span overlaps another or holds a line break."""
    found: list[Span] = []
    for start, end in sorted((*_by_shape(text), *_private_keys(text), *passwords(text), *named_secrets(text))):
        if found and start <= found[-1][1]:
            found[-1] = (found[-1][0], max(end, found[-1][1]))
        else:
            found.append((start, end))
    return found


def issued_keys(text: str) -> Iterator[Span]:
    """Yield the keys that are known by the shape that their issuer gives them."""
    for match in hints.on_lines(_SHAPES, text, hints.places(_SHAPE_HINTS, text)):
        if not re.search(r"(?i)x{8}", match[0]):
            yield match.span(match.lastindex or 0)


def _by_shape(text: str) -> Iterator[Span]:
    yield from issued_keys(text)
    for match in hints.on_lines(_RANDOM, text, _long_words(text)):
        if _is_generated(match[0]):
            yield match.span()


def _long_words(text: str) -> Iterator[int]:
    """Yield the positions of the runs that are long enough for `_RANDOM`."""
    marks, run, position = text.encode("ascii", "replace").translate(_RANDOM_MARKS), b"\1" * 32, 0
    while (position := marks.find(run, position)) >= 0:
        yield position
        position += len(run)


def _is_generated(word: str) -> bool:
    """Tell whether both cases and digits alternate as only chance has them. A hash or a long name does not."""
    if word in (word.lower(), word.upper()) or not re.search("[0-9]", word) or re.match(r"sha\d+-|0x", word):
        return False
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+", word)
    return len(runs) > len(word) * 0.36 and len(re.findall("[/_-]", word)) < len(word) / 10


def _private_keys(text: str) -> Iterator[Span]:
    for header in _KEY_BLOCK.finditer(text):
        position = header.end()
        while line := _KEY_LINE.match(text, position):
            yield line.span(1)
            position = line.end()
