"""What an agent's ask tool hands back: labels as they were shown, joined by commas, among the user's own words."""

from collections.abc import Callable, Iterator
from itertools import groupby

from groundrules.model.interview import Option

RECOMMENDED = " (Recommended)"
# These stand in where a tool needs more options than a question has. Each passes the question over.
SKIP = Option("", "Skip", "Leave this unanswered")
UNSURE = Option("", "Not sure yet", "The same as Skip")
FILLERS = (SKIP.label, UNSURE.label)
# Codex gives Other this label, and puts this mark before what was typed.
OTHER, TYPED = "None of the above", "user_note: "


def unmarked(label: str) -> str:
    return label[: -len(RECOMMENDED)] if label.casefold().endswith(RECOMMENDED.casefold()) else label


def is_filler(label: str) -> bool:
    return unmarked(label.strip()).casefold() in (name.casefold() for name in (*FILLERS, OTHER))


def parted(text: str, is_label: Callable[[str], bool], longest: int) -> list[str]:
    """The labels in `text`, and the stretches between them as they were typed. `longest` counts a label's commas."""
    found: list[str] = []
    for are_labels, run in groupby(_pieces(text.split(","), is_label, longest), key=lambda piece: piece[0]):
        texts = [piece for _, piece in run]
        found += texts if are_labels else [",".join(texts)]
    return [piece.strip() for piece in found]


def _pieces(parts: list[str], is_label: Callable[[str], bool], longest: int) -> Iterator[tuple[bool, str]]:
    """A label may hold commas itself, so the longest that fits is taken."""
    start = 0
    while start < len(parts):
        ends = range(min(start + longest + 1, len(parts)), start, -1)
        end = next((end for end in ends if is_label(",".join(parts[start:end]).strip())), None)
        yield end is not None, ",".join(parts[start : end or start + 1])
        start = end or start + 1
