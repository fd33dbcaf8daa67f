"""Finds when a plan was written. Recording its progress or the gate's verdict does not count."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from groundrules.evidence.guard import read
from groundrules.system import git_history
from groundrules.system.errors import FileError
from groundrules.text.patterns import lazy

_REVISIONS = 400
_BOOKKEEPING = lazy(
    r"( *)(?:(?:execution_|approval_)?status|approved|version|feature_id|track_id|updated_at"
    r"|readiness(?:_report|_answers)?|open_assumptions|questions|source_fingerprint|last_num|done_(?:ticked|forced)):"
)
_TICK = lazy(r"\[[xX]\]")


class Written(NamedTuple):
    time: float
    commit: str = ""
    earliest: float = 0.0  # without a commit: saving its progress may have moved `time` on from here


def written(root: Path, plans: Sequence[tuple[str, str]]) -> list[Written | None]:
    """Find when each plan was written. Each is given by its path in the repository, if any, and its `created_at`."""
    texts = {path: text for path, _ in plans if (text := _text(root, path)) is not None}
    at_head = zip(texts, git_history.contents(root, [f"HEAD:{path}" for path in texts]), strict=True)
    committed = [path for path, old in at_head if old and _says_the_same(os.fsdecode(old), texts[path])]
    revisions = git_history.revisions_of(root, [*texts]) if texts else {}
    rewrites = {path: _last_rewrite(revisions[path]) for path in committed}
    adding = {each.id for each in rewrites.values() if each and not each.before}
    for path in git_history.renamed_in(root, [*adding]).intersection(rewrites):
        rewrites[path] = _last_rewrite(git_history.revisions(root, path, _REVISIONS))
    found: list[Written | None] = []
    for path, created_at in plans:
        day, commit = _day(created_at), rewrites.get(path)
        if commit:
            found.append(Written(commit.time, commit.id))
        elif path in texts:
            saved = (root / path).stat().st_mtime
            is_saved_later = day is not None and saved >= (day + timedelta(days=1)).timestamp()
            found.append(Written(saved, "", day.timestamp() if day and is_saved_later else saved))
        else:
            found.append(Written(day.timestamp(), "", day.timestamp()) if day else None)
    return found


def _text(root: Path, path: str) -> str | None:
    with contextlib.suppress(FileError):
        return os.fsdecode(read(root, path))
    return None


def _says_the_same(one: str, other: str) -> bool:
    return one == other or _wording(one.splitlines()) == _wording(other.splitlines())


def _last_rewrite(revisions: Sequence[git_history.Revision]) -> git_history.Revision | None:
    rewrites = (each for each in revisions[:-1] if _wording(each.before) != _wording(each.after))
    return next(rewrites, revisions[-1] if revisions else None)


def _wording(lines: Iterable[str]) -> list[str]:
    words: list[str] = []
    skipped_indent = None
    for line in lines:
        text = line.lstrip(" ")
        if skipped_indent is not None and len(line) - len(text) + text.startswith("- ") > skipped_indent:
            continue
        skipped_indent = len(key[1]) if (key := _BOOKKEEPING.match(line)) else None
        if not key and text.strip() != "---":
            words += _TICK.sub("[ ]", text).split()
    return words


def _day(created_at: str) -> datetime | None:
    try:
        day = datetime.fromisoformat(created_at.strip()[:10])
    except ValueError:
        return None
    return day if 1970 < day.year < 9999 else None
