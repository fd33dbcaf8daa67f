"""Checks the claim that a slice is done against the files that have changed."""

import re
from collections.abc import Collection
from typing import NamedTuple

from groundrules.flows.progress import board
from groundrules.model.plan import FINISHED, Plan, Slice
from groundrules.plans.waves import path_of
from groundrules.text.display import listing
from groundrules.text.globs import covers

_BOOKKEEPING = (".wipnote/", ".groundrules/", ".planning/")


class Changes(NamedTuple):
    paths: frozenset[str]  # since the plan was written, less what finished slices have claimed and left as it is
    claimed: frozenset[str] = frozenset()  # by those slices
    unchecked: tuple[str, ...] = ()
    is_whole: bool = True  # that a file is not among `paths` shows that it has not changed
    absent: frozenset[str] = frozenset()  # of the slice's own


class Claim(NamedTuple):
    changed: tuple[str, ...]
    unchanged: tuple[str, ...]
    outside: tuple[str, ...]
    unchecked: tuple[str, ...]
    objections: tuple[str, ...]
    tests: tuple[str, ...]  # those outside that its `tests` names


def examine(path: str, plan: Plan, piece: Slice, changes: Changes) -> Claim:
    own = board.paths(piece)
    work = sorted(each for each in changes.paths if each != path and each not in plan.source)
    changed = [entry for entry in own if any(holds(entry, each) for each in work)]
    others = [other for other in plan.slices if other is not piece and board.is_begun(other)]
    tests = _words(piece.tests)
    their_tests = (word for other in others for word in _words(other.tests) if own and word not in tests)
    expected = [*own, *(entry for other in others for entry in board.paths(other)), *their_tests]
    outside = [each for each in work if not (each.startswith(_BOOKKEEPING) or _is_among(each, expected))]
    objections = []
    finished = {other.num for other in plan.slices if other.execution_status in FINISHED}
    if waits := [str(num) for num in piece.deps if num not in finished]:
        objections.append(f"it waits for slice {listing(waits)}, which {'is' if len(waits) == 1 else 'are'} not done")
    if changes.is_whole and not (changed if own else outside):
        is_shared = any(_is_among(each, own) for each in changes.claimed)
        since = "an earlier slice was marked done" if is_shared else "the plan was written"
        objections.append(f"{'none of its files has' if own else 'nothing has'} changed since {since}")
    elif not changed and (unmade := [e for e in piece.files if "(new)" in e.lower() and path_of(e) in changes.absent]):
        objections.append(f"{path_of(unmade[0])} has not been made")
    unchecked = changes.unchecked if own else (*changes.unchecked, "the slice names no files, so any change counts")
    unchanged = tuple(entry for entry in own if entry not in changed)
    own_tests = tuple(each for each in outside if each in tests)
    return Claim(tuple(changed), unchanged, tuple(outside), unchecked, tuple(objections), own_tests)


def holds(entry: str, path: str) -> bool:
    """Tell whether an entry of `files` takes in the path. It may be a file, a folder or a glob."""
    return covers(entry, path)


def _words(text: str) -> list[str]:
    """Return the words that could be a file's path."""
    return re.findall(r"(?<![\w./-])[\w./-]+\.\w+", text)


def _is_among(path: str, entries: Collection[str]) -> bool:
    return any(holds(entry, path) for entry in entries)
