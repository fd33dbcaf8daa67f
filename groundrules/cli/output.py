"""Results go to standard output, everything else to standard error."""

import contextlib
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO

from groundrules.changes.diff import has_mask, unified_diff
from groundrules.model.proposal import Change
from groundrules.system.state import notices
from groundrules.text.display import visible
from groundrules.text.masking import MASK, MASKED_NOTE, Unmasked, masked_data

INTERRUPTED = 130


def say(text: str = "") -> None:
    print(_noting_masks(visible(text)))


def warn(text: str) -> None:
    with contextlib.suppress(OSError):  # the terminal has gone, which is no reason to fail
        print(f"groundrules: {_noting_masks(visible(text))}", file=sys.stderr)


def warn_all(texts: Iterable[str]) -> None:
    for text in texts:
        warn(text)


def print_json(data: dict[str, Any]) -> None:
    print(_noting_masks(json.dumps(masked_data(data), indent=2)))


def succeed(result: dict[str, Any]) -> int:
    print_json({"ok": True, "result": result})
    return 0


def fail(message: str, exit_code: int, as_json: bool) -> int:
    warn(message)
    if as_json:
        print_json({"ok": False, "error": message} | ({} if exit_code == 2 else {"result": {"error": message}}))
    return exit_code


def stopped(message: str, interrupted: bool, as_json: bool) -> int:
    """The user left the app before the end. A program waiting for JSON has to know that."""
    if interrupted or as_json:
        return fail(message, INTERRUPTED, as_json)
    say(message)
    return 0


def print_diffs(root: Path, changes: Sequence[Change], stream: TextIO | None = None) -> None:
    note_masks(changes)
    for change in changes:
        (stream or sys.stdout).write(unified_diff(root, change))


def describe(root: Path, changes: Sequence[Change]) -> list[dict[str, str]]:
    note_masks(changes)
    return [{"path": c.path, "action": c.action, "diff": Unmasked(unified_diff(root, c))} for c in changes]


def note_masks(changes: Sequence[Change]) -> None:
    """Have the command end by saying so, if a secret is masked in one of these."""
    if any(map(has_mask, changes)):
        notices.append(MASKED_NOTE)


def _noting_masks(text: str) -> str:
    if MASK in text:
        notices.append(MASKED_NOTE)
    return text
