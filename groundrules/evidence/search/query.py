"""Reduces a request to what can be looked up: weighted stems, names of code, and paths."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from groundrules.evidence import rules
from groundrules.evidence.search import words
from groundrules.text.patterns import lazy

MAX_CHARACTERS = 24_000
MAX_LINE = 2_000
MAX_STEMS = 120
MAX_NAMES = 80
MAX_PHRASES = 500
TITLE, PROSE, PASTED = 4.0, 1.0, 0.5
PLAIN_WORD = JARGON = 0.3

_COMMENT = lazy(r"<!--.{0,2000}?-->", re.DOTALL)
_FRAME = lazy(r'\s*(File ".*", line \d|at \S.*:(line )?\d|from \S+:\d+:in|#\d+ |\S+:\d+:? ?(in |\+0x))')
_OUTPUT = lazy(r"    (?! *([-*+]|\d+\.) )|\t|>>> |\$ |E  ")
_URL = lazy(r"https?://\S+")
_REFERENCE = lazy(r'(?<![\w.@+/\\-])([\w.@+/\\-]++(?:::\w+)*)(?:(?::|", line |#L|:line |\()(\d{1,7}))?')
_LIKE_A_PATH = lazy(r"[./\\:][^\W\d]|^[A-Z]{6,}\.?$|^[A-Z]\w+file\.?$")
_MARKED_AS_CODE = lazy(r"`([^`\n]+)`|\b(\w++)\(|(?<=\w)(?:\.|::|#|->)(\w+)")


class Reference(NamedTuple):
    """Something that may be a path or a module."""

    text: str
    line: int  # 0 where none is given
    is_pasted: bool
    is_frame: bool
    beside: tuple[str, ...] = ()  # the other names on a frame's line, among which is its function


class Query(NamedTuple):
    stems: dict[str, float]
    names: dict[str, float]
    references: list[Reference]
    phrases: list[tuple[str, ...]]  # runs of words that the code may hold too, such as an error message
    title_pairs: list[tuple[str, ...]]
    title: str


def parse(text: str) -> Query:
    if len(text) > MAX_CHARACTERS:  # a long paste has its point at the start or at the end
        text = f"{text[: MAX_CHARACTERS * 3 // 4]}\n{text[-MAX_CHARACTERS // 4 :]}"
    text = _COMMENT.sub("", text.encode(errors="replace").decode()).strip()
    counts: Counter[str] = Counter()
    heaviest: dict[str, float] = {}
    names: dict[str, float] = {}
    references = []
    jargon = set(words.all_stems(rules.entry("search.jargon")))
    for (before, *_), (line, weight, is_frame) in pairwise([("", 0.0, False), *_lines(text)]):
        frame = f"{before} {line}" if ".go:" in line else line  # Go prints the function on a line of its own
        references += [
            Reference(
                match[1].rstrip("."),
                int(match[2] or 0),
                weight == PASTED,
                is_frame,
                tuple(words.identifiers(frame[:MAX_LINE].replace(match[0], " "))) if is_frame else (),
            )
            for match in _REFERENCE.finditer(line)
            if _LIKE_A_PATH.search(match[1])
        ]
        line = _URL.sub(" ", line)
        code = set(words.identifiers(" ".join(map("".join, _MARKED_AS_CODE.findall(line)))))
        for name in words.identifiers(line):
            parts = words.parts(name)
            is_code = len(parts) > 1 or name in code
            is_jargon = not is_code and words.stem(name) in jargon
            if words.stems(name) and not is_jargon:
                names[name] = max(names.get(name, 0), weight * (1 if is_code else PLAIN_WORD))
            for part in parts:
                if stem := words.stem(part):
                    counts[stem] += 1
                    heaviest[stem] = max(heaviest.get(stem, 0), weight * (JARGON if is_jargon else 1))
    stems = {stem: heaviest[stem] * (1 + 0.5 * math.log(count)) for stem, count in counts.items()}
    title = text.partition("\n")[0][:MAX_LINE]
    stems, names = _heaviest(stems, MAX_STEMS), _heaviest(names, MAX_NAMES)
    return Query(stems, names, references, _runs(text, 4), _runs(title, 2), title)


def _runs(text: str, length: int) -> list[tuple[str, ...]]:
    """List the runs of `length` words that hold at least two which say something."""
    names = words.identifiers(text.lower())
    runs = dict.fromkeys(zip(*(names[start:] for start in range(length)), strict=False))
    return list(islice((run for run in runs if sum(bool(words.stems(name)) for name in run) > 1), MAX_PHRASES))


def _lines(text: str) -> Iterator[tuple[str, float, bool]]:
    """Yield each line with its weight, and whether it is a frame of a traceback."""
    is_fenced = False
    for number, line in enumerate(text.splitlines()):
        if line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2:
            is_fenced = not is_fenced
            continue
        is_frame = bool(_FRAME.match(line[:MAX_LINE]))
        is_pasted = is_fenced or is_frame or _OUTPUT.match(line)
        yield line, PASTED if is_pasted else PROSE if number else TITLE, is_frame


def _heaviest(weights: dict[str, float], count: int) -> dict[str, float]:
    return dict(Counter(weights).most_common(count))
