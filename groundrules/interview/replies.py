"""Reads what an agent's ask tool hands back: the labels that it showed and the user's words, joined by commas."""

from collections.abc import Callable, Iterator
from itertools import groupby

from groundrules.model.interview import Option
from groundrules.system.yaml import Scalar

RECOMMENDED = " (Recommended)"
# These stand in where a tool needs more options than a question has. Each skips the question.
SKIP = Option("", "Skip", "Leave this unanswered")
UNSURE = Option("", "Not sure yet", "The same as Skip")
FILLERS = (SKIP.label, UNSURE.label)
# Codex gives Other this label, and puts this mark before what was typed.
OTHER, TYPED = "None of the above", "user_note: "


class Reply(Scalar):
    """Text from a person who saw the options, so a word that is none of them is meant, and is not a typo."""


def unmarked(label: str) -> str:
    """Remove the mark that a recommended option's label was given."""
    return label[: -len(RECOMMENDED)] if label.casefold().endswith(RECOMMENDED.casefold()) else label


def is_filler(label: str) -> bool:
    return unmarked(label.strip()).casefold() in (name.casefold() for name in (*FILLERS, OTHER))


def parted(text: str, is_label: Callable[[str], bool], longest: int) -> list[str]:
    """Split `text` into labels and the words between them. `longest` is the most commas that a label holds."""
    found: list[str] = []
    for are_labels, run in groupby(_pieces(text.split(","), is_label, longest), key=lambda piece: piece[0]):
        texts = [piece for _, piece in run]
        found += texts if are_labels else [",".join(texts)]
    return [piece.strip() for piece in found]


def _pieces(parts: list[str], is_label: Callable[[str], bool], longest: int) -> Iterator[tuple[bool, str]]:
    """Yield each piece, and whether it is a label. A label may hold commas, so the longest that fits is taken."""
    start = 0
    while start < len(parts):
        ends = range(min(start + longest + 1, len(parts)), start, -1)
        end = next((end for end in ends if is_label(",".join(parts[start:end]).strip())), None)
        yield end is not None, ",".join(parts[start : end or start + 1])
        start = end or start + 1
