"""Finds what shows each of a slice's criteria: a test that changed and has its words, or a person's tick."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from groundrules.evidence import languages
from groundrules.evidence.search import symbols
from groundrules.flows.progress.expected import pattern_of
from groundrules.model.plan import Slice
from groundrules.model.work import Work
from groundrules.plans import gaps
from groundrules.plans.footprint import names_in
from groundrules.plans.paths import is_test
from groundrules.text.comments import code_lines
from groundrules.text.encoding import skim
from groundrules.text.words import terms

_TITLED_TEST = re.compile(r"""\s*(?:it|test|testWidgets|specify|scenario|t\.Run)\b[\w.]*[( ]\s*["'`]""")
_SKIPPED = re.compile(r"(?m)[.@\[](?:[sS]kip|todo|[iI]gnore|Disabled)\b|^\s*(?:skip|pending|pass)\b")
_NUMBER = re.compile(r"(?<![\w.-])\d+(?:\.\d+)?(?!\w)")
_BOX = re.compile(r"\[([ xX])\] +")


class Test(NamedTuple):
    path: str
    line: int
    text: str


class Criterion(NamedTuple):
    text: str
    test: str = ""  # `path:line`
    is_ticked: bool = False

    @property
    def is_shown(self) -> bool:
        return bool(self.test) or self.is_ticked

    @property
    def shown_by(self) -> str:
        ways = [*(["ticked by a person"] if self.is_ticked else []), *([f"test {self.test}"] if self.test else [])]
        return ", ".join(ways) or "not shown"


def of(piece: Slice, work: Work) -> list[Criterion]:
    tests, found = list(changed_tests(work)), []
    for written in filter(gaps.stated, piece.done_when):
        box, text = _BOX.match(written), " ".join(written.split())
        text = _BOX.sub("", text, 1) if box else text
        found.append(Criterion(text, _test_of(text, tests), bool(box and box[1] != " ")))
    return found


def changed_tests(work: Work) -> Iterator[Test]:
    """Yield each test that runs and has a new line, in a file of tests or in the tests that end a source file."""
    for path, each in work.files.items():
        lines = code_lines(path, skim(each.after or b"")) if each.added else ()
        language = languages.language_of(path)
        marker = languages.named(language).get("inline_tests", "") if language else ""
        inline = (number for number, line in enumerate(lines) if marker and line.startswith(marker))
        if (first := 0 if is_test(path) else next(inline, None)) is None:
            continue
        starts = {line - 1 for _, line in symbols.definitions(path, each.after or b"")}
        starts |= {number for number, line in enumerate(lines) if _TITLED_TEST.match(line)}
        for start, end in pairwise([*(sorted(n for n in starts if n >= first) or [first]), len(lines)]):
            is_skipped = _SKIPPED.search("\n".join(lines[max(start - 1, 0) : start + 2]))
            if not (is_skipped or each.added.isdisjoint(lines[start:end])):
                yield Test(path, start + 1, "\n".join(lines[start:end]))


def _test_of(criterion: str, tests: Sequence[Test]) -> str:
    """Cite the test that has all of the criterion's names and numbers, and half of its other words."""
    names, numbers = names_in(criterion), set(_NUMBER.findall(criterion))
    words = terms(criterion) - terms(" ".join(names))
    needed = 0 if len(numbers) > 1 or (names and numbers) else max(len(words) / 2, 1 if names else 2)
    fitting = [
        (len(words & terms(test.text)), test)
        for test in tests
        if all(re.search(pattern_of(name), test.text, re.MULTILINE) for name in names)
        and numbers <= set(re.findall(r"\d+(?:\.\d+)?", test.text))
    ]
    shared, best = max(fitting, key=lambda pair: pair[0], default=(0, None))
    return f"{best.path}:{best.line}" if best and shared >= needed else ""
