"""Checks a drafter's citations against the request and the repository."""

import bisect
import itertools
import posixpath
import re
from collections.abc import Callable, Sequence

from groundrules.model.evidence import Citation
from groundrules.model.gate import Quote
from groundrules.model.request import Source
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_CITATION = lazy(r"(.+?)(?::(\d{1,9})(?:-(\d{1,9}))?)?", re.DOTALL)


def is_trivial(quote: str) -> bool:
    """Tell whether a quote, such as "must not be", stands almost anywhere and so proves nothing."""
    return not (terms(quote) or re.search(r"\d", quote))


class Texts:
    def __init__(self, sources: Sequence[Source], read: Callable[[str], str]) -> None:
        """`read` gives a file of the repository, and nothing for one that must not be opened."""
        self._sources, self._read = dict(sources), read

    def quoted(self, cited: str, quote: str) -> Quote | None:
        """Find a quote that starts on the cited line. It may run on, and its spacing does not matter."""
        path, lines, first, last = self._place(cited)
        packed = ["".join(line.split()) for line in lines[first - 1 :]]
        start = "".join(packed).find("".join(quote.split()))
        line = first + bisect.bisect_right([*itertools.accumulate(map(len, packed))], start)
        return Quote(Citation(path, line), quote) if start >= 0 and line <= last else None

    def line_at(self, cited: str) -> Quote | None:
        path, lines, first, last = self._place(cited)
        if first > last:
            return None
        is_whole_file = cited.strip().endswith(path)
        return Quote(Citation(path), "") if is_whole_file else Quote(Citation(path, first), lines[first - 1].strip())

    def request_lines(self, cited: str) -> list[Citation]:
        """Give each line that a citation such as `ticket.md:7-9` names in the request."""
        path, _, first, last = self._place(cited)
        is_numbered = path in self._sources and not cited.strip().endswith(path)
        return [Citation(path, line) for line in range(first, last + 1)] if is_numbered else []

    def _place(self, cited: str) -> tuple[str, list[str], int, int]:
        """Return the path, its lines, and the first and last that are cited. Without a number, all of them are."""
        name, first, last = match.groups() if (match := _CITATION.fullmatch(cited.strip())) else ("", None, None)
        path = name if name in self._sources else posixpath.normpath(name)
        lines = split_lines(self._sources[path] if path in self._sources else self._read(path))
        return path, lines, max(int(first or 1), 1), min(int(last or first or len(lines)), len(lines))
