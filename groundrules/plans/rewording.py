"""Makes the change of one sentence of a request in a text that holds it: whole, cut short, or in other words."""

import functools
import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from groundrules.plans.edits import ALIKE, TOKEN, likeness
from groundrules.plans.passages import STOPS, core
from groundrules.text.words import first_sentences

_FEW_WORDS = 4  # fewer may as well be a part of any other sentence
_OPENS = re.compile(r"(?:^|[.:!?。…]\s|\n)\s*$")
_CLOSES = re.compile(rf"[{STOPS}]*(?=\s*$| *\n| \(assumed)|[.!。]\s|(?<=\?)\s")


class _Run(NamedTuple):
    """Words that differ, between their neighbours."""

    left: str
    old: list[str]
    new: str
    right: str

    @property
    def is_a_value(self) -> bool:
        return bool(re.search(r"[\d`]", "".join(self.old)))


@functools.lru_cache(maxsize=4096)
def pattern(text: str) -> re.Pattern[str]:
    """Match the text's words however they are wrapped, and whether or not they open a sentence."""
    bare = core(text)
    words = re.escape(bare[1:]).replace("\\ ", r"\s+")
    return re.compile(rf"(?<![\w`])(?i:{re.escape(bare[:1])}){words}(?![\w`]|[.,]\d)")


class Rewording:
    def __init__(self, old: str, new: str, standing: Iterable[str] = ()) -> None:
        """`new` is empty for a removal. `standing` is what the request says now, which is never changed."""
        self.old, self.new, self._pattern = core(old), new, pattern(old)
        self._stop = old.rstrip()[len(old.rstrip().rstrip(STOPS)) :]
        self._telling = sorted(self.old[1:].split(), key=len)[-2:]
        self._wider = [pattern(text) for text in standing if self._pattern.search(text) and core(text) != self.old]

    def is_in(self, text: str) -> bool:
        return bool(self._places(text))

    def made(self, text: str) -> str:
        """Reword or remove each whole copy. What a person wrote around it stays."""
        for start, end in reversed(self._places(text)):
            if self.new:
                text = text[:start] + self._in_place_of(text, start) + text[end:]
            elif self._is_a_sentence(text, start, end):
                rest = text[end:].lstrip(STOPS + " ")
                text = (text[:start].rstrip(" ") if rest[:1] in "\n" else text[:start]) + rest
        opening = re.escape(" ".join(self.old.split()[:_FEW_WORDS]))
        return re.sub(rf"({opening}[^…\n]*?)`?…", self._cut_alike, text)

    def merged(self, sentence: str) -> str:
        """Make the same change in a person's or a drafter's own sentence, if it has the words around that change."""
        if (
            "\n" not in self.new
            and likeness(sentence, self.old) >= ALIKE
            and (whole := _with_runs(sentence, self._runs))
        ):
            return whole
        for run in (run for run in self._runs if run.is_a_value and run.new):
            sentence = _with_runs(sentence, [run]) or sentence
        return sentence

    def lingers_in(self, sentence: str) -> bool:
        """Tell whether a sentence has an old value, or is the old one with another value than the new."""
        words = _joined(sentence)
        lacks_new = not self.new or any(_joined(run.new) not in words for run in self._runs if run.new)
        has_old = any(run.is_a_value and f" {' '.join(run.old)} " in words for run in self._runs if self.new)
        return lacks_new and (has_old or likeness(sentence, self.old) >= ALIKE)

    def _places(self, text: str) -> list[tuple[int, int]]:
        if not all(word in text for word in self._telling):  # much faster than the pattern
            return []
        found = [match.span() for match in self._pattern.finditer(text)]
        taken = [match.span() for each in self._wider for match in each.finditer(text)] if found else []
        is_short = len(self.old.split()) < _FEW_WORDS
        return [
            (start, end)
            for start, end in found
            if not any(first <= start and end <= last for first, last in taken)
            and (not is_short or self._is_a_sentence(text, start, end))
        ]

    def _is_a_sentence(self, text: str, start: int, end: int) -> bool:
        is_closed = _CLOSES.match(text, end) or (self._stop and text.startswith(self._stop, end))
        return bool(is_closed and _OPENS.search(text[:start]))

    def _in_place_of(self, text: str, start: int) -> str:
        if "\n" in self.new:  # a sample, whose lines are indented in the notes
            return self.new.strip().rstrip(STOPS).replace("\n", "\n  ")
        new = core(self.new)
        return new[0].upper() + new[1:] if text[start].isupper() and not self.old[0].isupper() else new

    def _cut_alike(self, match: re.Match[str]) -> str:
        return first_sentences(self.new, len(match[1].split())) if self.old.startswith(match[1]) else match[0]

    @functools.cached_property
    def _runs(self) -> list[_Run]:
        new = core(self.new)
        before, after = ["", *TOKEN.findall(self.old), ""], list(TOKEN.finditer(new))
        changes = SequenceMatcher(None, before[1:-1], [token[0] for token in after], False).get_opcodes()
        return [
            _Run(
                before[a],
                before[a + 1 : b + 1],
                new[after[c].start() : after[d - 1].end()] if c < d else "",
                before[b + 1],
            )
            for tag, a, b, c, d in changes
            if tag != "equal"
        ]


def _joined(text: str) -> str:
    return f" {' '.join(TOKEN.findall(text))} "


def _with_runs(sentence: str, runs: Iterable[_Run]) -> str:
    """Replace each run where it stands beside one of its neighbours. Give nothing unless all are found."""
    for run in runs:
        tokens, size = list(TOKEN.finditer(sentence)), len(run.old)
        words = ["", *(token[0] for token in tokens), ""]
        places = [
            at
            for at in range(len(tokens) - size + 1)
            if words[at + 1 : at + 1 + size] == run.old
            and (
                "`" in "".join(run.old)
                or (words[at] == run.left and run.left.strip(STOPS))
                or (words[at + 1 + size] == run.right and run.right.strip(STOPS))
            )
        ]
        if not places or (not size and places[1:]):
            return ""
        for at in reversed(places):
            start = tokens[at].start() if size and run.new else tokens[at - 1].end() if at else 0
            end = tokens[at + size - 1].end() if size else start
            gap = "" if size or run.new[0] in STOPS else " "
            sentence = sentence[:start] + (gap + run.new if at else run.new + gap) + sentence[end:]
    return sentence.strip()
