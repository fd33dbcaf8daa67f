"""Checks the claim that a slice is done against the work that the repository shows."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.evidence.kinds import Kind, kind_of
from groundrules.flows.progress import board, criteria
from groundrules.flows.progress.expected import Expected
from groundrules.model.plan import FINISHED
from groundrules.model.work import Work
from groundrules.plans.paths import is_code, is_test
from groundrules.plans.waves import paths_of
from groundrules.text.display import listing
from groundrules.text.globs import covers, is_glob
from groundrules.text.markdown import code
from groundrules.text.words import terms

_NAMED = 12  # paths of one kind


class Claim(NamedTuple):
    changed: tuple[str, ...]  # of the slice's entries
    unchanged: tuple[str, ...]
    outside: tuple[str, ...]
    unchecked: tuple[str, ...]
    objections: tuple[str, ...]
    tests: tuple[str, ...]  # the tests that changed
    instead: tuple[str, ...]  # the files outside that have the work, where the plan had the wrong ones
    files: tuple[str, ...]  # all that count as the slice's work
    lacks_tests: bool


def examine(expected: Expected, work: Work) -> Claim:
    plan, piece, own = expected.plan, expected.slice, expected.paths
    inside = sorted(filter(expected.holds, work.files))
    changed = [entry for entry in own if any(covers(entry, path) for path in inside)]
    others = [
        entry for other in plan.slices if other is not piece and board.is_begun(other) for entry in paths_of(other)
    ]
    rest = sorted(work.files.keys() - inside)
    outside = [path for path in rest if is_test(path) or not any(covers(entry, path) for entry in others)]
    has_own = any(_counts(expected, path) and _is_central(expected, work, path) for path in inside)
    moved = _moved(work, outside)
    instead = [*moved.values()] or ([] if has_own else _instead(expected, work, rest))
    objections = []
    finished = {other.num for other in plan.slices if other.execution_status in FINISHED}
    if waits := [str(num) for num in piece.deps if num not in finished]:
        objections.append(f"it waits for slice {listing(waits)}, which {'is' if len(waits) == 1 else 'are'} not done")
    if work.is_whole and not (has_own or instead):
        objections.append(_why_no_work(expected, work, inside))
    unmade = _unmade(expected, work, moved)
    objections += _lacking(expected, work, moved, unmade)
    tests = sorted({*filter(is_test, work.files), *(test.path for test in criteria.changed_tests(work))})
    return Claim(
        tuple(changed),
        tuple(entry for entry in own if entry not in changed),
        tuple(outside),
        (*work.unchecked, *_doubts(expected, work, unmade)),
        tuple(objections),
        tuple(tests),
        tuple(instead),
        tuple(sorted({*inside, *outside, *instead})),
        work.is_whole and expected.asks_for_tests and not tests,
    )


def few(paths: Sequence[str]) -> str:
    return ", ".join(paths[:_NAMED]) + (f" and {len(paths) - _NAMED} more" if len(paths) > _NAMED else "")


def _doubts(expected: Expected, work: Work, unmade: list[str]) -> Iterator[str]:
    for path in unmade:
        if path not in expected.sure:
            yield f"whether {path} is needed: it has not been made, but nobody confirmed it, so that is no objection"
    for old in (old for old in work.old_names if not old.is_broken):
        yield f"{code(old.name)} is still in {few(old.places)}, where it may be an alias or a namesake"
    if not expected.paths:
        yield "the slice names no files, so any change counts"
    elif not (expected.sure or expected.names) and work.files:
        yield "the plan only guessed the slice's files, so any change counts"


def _counts(expected: Expected, path: str) -> bool:
    """A document or a test alone does not build a slice of code."""
    return is_code(path) or not expected.is_of_code or (is_test(path) and expected.is_of_tests)


def _is_central(expected: Expected, work: Work, path: str) -> bool:
    """Tell whether the file is work by itself. Beside one that the slice names, one that only goes with it is not."""
    named = expected.named_code
    return not named or any(covers(entry, path) for entry in named) or _is_tied(expected, work, path)


def _instead(expected: Expected, work: Work, paths: list[str]) -> list[str]:
    """Find the work in other files. One that the plan found by a name gives way only to one that has the name."""
    others = (Expected("", expected.plan, other) for other in expected.plan.slices if other is not expected.slice)
    theirs = [entry for other in others if other.slice.execution_status not in FINISHED for entry in other.sure]
    tied = [path for path in paths if _is_tied(expected, work, path)]
    free = [path for path in paths if not any(covers(entry, path) for entry in theirs)]
    free = [path for path in paths if path in tied or (path in free and _could_be_work(expected, work, path))]
    found = (
        [] if any(not is_test(path) for path in expected.named) else tied if expected.sure and expected.names else free
    )
    return [path for path in found if _counts(expected, path)]


def _could_be_work(expected: Expected, work: Work, path: str) -> bool:
    """Tell whether the file is code, or else shares a word with the slice. A stray log or lock file does not."""
    words = terms(" ".join([path, *work.files[path].added, *work.files[path].removed]))
    return kind_of(path) in (Kind.SOURCE, Kind.TEST) or not words.isdisjoint(terms(expected.story))


def _is_tied(expected: Expected, work: Work, path: str) -> bool:
    each = work.files[path]
    return each.is_told or bool(expected.names_in(each.added | each.removed))


def _why_no_work(expected: Expected, work: Work, inside: list[str]) -> str:
    def is_its(path: str) -> bool:
        return (expected.holds(path) or not expected.sure) and _counts(expected, path)

    if idle := sorted(filter(is_its, work.idle)):
        return f"only comments, blank lines or the mode changed in {listing(idle[:3])}"
    if foreign := sorted(path for path in work.foreign if expected.holds(path) or not expected.paths):
        return f"{foreign[0]} changed, but {work.foreign[foreign[0]]}, and nothing in it is of this slice"
    if any(_counts(expected, path) for path in inside):
        return f"{listing(inside[:3])} changed, but not {listing(expected.named_code[:3], 'or')}"
    if inside:
        return f"only {listing(inside[:3])} changed, and none of its code"
    if work.files and not expected.paths:
        return f"only {listing(sorted(work.files)[:3])} changed, and nothing there is of this slice"
    since = "an earlier slice was marked done" if any(map(is_its, work.claimed)) else "the plan was written"
    return f"{'none of its files has' if expected.paths else 'nothing has'} changed since {since}"


def _lacking(expected: Expected, work: Work, moved: dict[str, str], unmade: list[str]) -> Iterator[str]:
    """Name the files that were to be made or kept, and the names that were to be added or replaced."""
    for path in (path for path in expected.sure if path in work.absent and path not in moved):
        if path in unmade:
            yield f"{path} has not been made"
        elif path in work.files and not expected.may_delete(path):
            yield f"{path} was deleted, which the slice does not ask for"
    for path in (path for path in expected.sure if path not in work.absent):
        if path in work.empty and kind_of(path) is Kind.SOURCE and not posixpath.basename(path).startswith("__"):
            yield f"{path} has no code"
        elif work.is_whole and not is_glob(path) and expected.must_delete(path):
            yield f"{path} is still there"
    if names := [code(name) for name in work.missing_names]:
        yield f"{listing(names)} {'is' if len(names) == 1 else 'are'} nowhere in the code"
    for old in (old for old in work.old_names if old.is_broken):
        yield f"{code(old.name)} is no longer defined, but is still used in {few(old.places)}"


def _unmade(expected: Expected, work: Work, moved: dict[str, str]) -> list[str]:
    """List the slice's files that are not there, and that no work has removed."""
    touched = {*work.files, *work.idle, *work.foreign, *work.claimed}
    absent = (path for path in expected.paths if path in work.absent and path not in moved)
    return [path for path in absent if not (any(covers(path, each) for each in touched) or expected.may_delete(path))]


def _moved(work: Work, outside: list[str]) -> dict[str, str]:
    """Map each absent file of the slice's to the one that stands for it: one of its name, or with most of its lines."""
    found = {}
    for path in work.absent:
        lines = work.files[path].removed if path in work.files else frozenset()
        for other in (other for other in outside if work.files[other].after is not None):
            has_lines = len(lines & work.files[other].added) * 2 > len(lines)
            if has_lines or posixpath.basename(other) == posixpath.basename(path):
                found[path] = other
    return found
