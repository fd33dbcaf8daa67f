"""Finds when a plan was written. Recording its progress or the gate's verdict does not count."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from groundrules.evidence.guard import read
from groundrules.system import git_history
from groundrules.system.errors import FileError
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy

_REVISIONS = (4, 400)  # the first look is nearly always enough
_BOOKKEEPING = lazy(
    r"( *)(?:(?:execution_|approval_)?status|approved|version|feature_id|track_id|updated_at"
    r"|readiness(?:_report|_answers)?|open_assumptions|questions|source_fingerprint|last_num|done_(?:ticked|forced)):"
)
_TICK = lazy(r"\[[xX]\]")


class Written(NamedTuple):
    time: float
    commit: str = ""
    earliest: float = 0.0  # without a commit: saving its progress may have moved `time` on from here


def written(root: Path, plan_path: str | None, created_at: str) -> Written | None:
    """Find when the plan was written. `plan_path` lies inside the repository."""
    day = _day(created_at)
    try:
        content, saved = read(root, plan_path or ""), (root / (plan_path or "")).stat().st_mtime
    except (FileError, OSError):
        return Written(day.timestamp(), "", day.timestamp()) if day else None
    if plan_path and (commit := _last_rewrite(root, plan_path, split_lines(content.decode(errors="surrogateescape")))):
        return Written(commit.time, commit.id)
    is_saved_later = day is not None and saved >= (day + timedelta(days=1)).timestamp()
    return Written(saved, "", day.timestamp() if day and is_saved_later else saved)


def _last_rewrite(root: Path, path: str, lines: list[str]) -> git_history.Revision | None:
    """Find the last commit that changed what the plan says, or None if the plan as it stands is not committed."""
    for count in _REVISIONS:
        found = git_history.revisions(root, path, count)
        edits = [each for each in found if each.before or each.after]
        if edits and _wording(edits[0].after) != _wording(lines):
            return None
        if rewrite := next((each for each in edits if _wording(each.before) != _wording(each.after)), None):
            return rewrite
        if len(found) < count:
            break
    return found[-1] if found else None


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
