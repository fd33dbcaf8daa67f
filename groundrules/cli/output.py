"""Prints results to standard output, and everything else to standard error."""

import contextlib
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from groundrules.system.state import notices
from groundrules.text.display import visible
from groundrules.text.masking import MASK, MASKED_NOTE, Unmasked, masked_data

if TYPE_CHECKING:
    from groundrules.model.proposal import Change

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
    """Report that the user left before the end. For a program that waits for JSON, that is a failure."""
    if interrupted or as_json:
        return fail(message, INTERRUPTED, as_json)
    say(message)
    return 0


def print_diffs(root: Path, changes: "Sequence[Change]", stream: TextIO | None = None) -> None:
    from groundrules.changes.diff import unified_diff

    note_masks(changes)
    for change in changes:
        (stream or sys.stdout).write(unified_diff(root, change))


def describe(root: Path, changes: "Sequence[Change]") -> list[dict[str, str]]:
    from groundrules.changes.diff import unified_diff

    note_masks(changes)
    return [{"path": c.path, "action": c.action, "diff": Unmasked(unified_diff(root, c))} for c in changes]


def note_masks(changes: "Sequence[Change]") -> None:
    """Make the command end with a note if a secret is masked in one of these changes."""
    from groundrules.changes.diff import has_mask  # a usage error prints through this module, and needs no diffs

    if any(map(has_mask, changes)):
        notices.append(MASKED_NOTE)


def _noting_masks(text: str) -> str:
    if MASK in text:
        notices.append(MASKED_NOTE)
    return text
