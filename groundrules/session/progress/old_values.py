"""Finds work that was built to a value which the slice no longer has."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import Path

from groundrules.model.plan import Slice
from groundrules.model.work import FileWork
from groundrules.plans.file import Stored, stored
from groundrules.plans.paths import is_prose
from groundrules.system import git_history
from groundrules.system.errors import GroundrulesError
from groundrules.text.markdown import code_spans

_VERSIONS = 30
_WORD = re.compile(r"\d+(?:\.\d+)?|\w+")
_ALIKE = 0.7


def old_value(root: Path, file: Stored, piece: Slice, work: Mapping[str, FileWork]) -> tuple[str, str] | None:
    """Give a value of an earlier wording that the work has, and the one in its place, which the work lacks."""
    built = set(_WORD.findall("\n".join(line for path in work if not is_prose(path) for line in work[path].added)))
    with contextlib.suppress(GroundrulesError):
        for revision in git_history.revisions_of(root, [file.path])[file.path][:_VERSIONS] if built else ():
            plan = stored(file.path, os.fsencode("\n".join(revision.after))).plan
            for earlier in (each for each in plan.slices if each.num == piece.num and plan.id == file.plan.id):
                for old, new in _replaced(_text(earlier), _text(piece)):
                    if old in built and new not in built:
                        return old, new
    return None


def _replaced(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Yield each number or word of a code span that another has replaced, in a text that is otherwise much the same."""
    old, new, quoted = _WORD.findall(before), _WORD.findall(after), _WORD.findall(" ".join(code_spans(before)))
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    for action, start, end, first, last in matcher.get_opcodes() if matcher.ratio() >= _ALIKE else ():
        is_one = action == "replace" and end - start == last - first == 1
        if is_one and old[start] not in new and (old[start][0].isdigit() or old[start] in quoted):
            yield old[start], new[first]


def _text(piece: Slice) -> str:
    return "\n".join([piece.what, *piece.done_when])
