"""Results go to standard output, everything else to standard error."""

import contextlib
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from groundrules.changes.diff import unified_diff
from groundrules.model.proposal import Change
from groundrules.system.text import visible

INTERRUPTED = 130


def say(text: str = "") -> None:
    print(visible(text))


def warn(text: str) -> None:
    with contextlib.suppress(OSError):  # the terminal has gone, which is no reason to fail
        print(f"groundrules: {visible(text)}", file=sys.stderr)


def warn_all(texts: Iterable[str]) -> None:
    for text in texts:
        warn(text)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2))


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


def print_diffs(changes: Sequence[Change], stream: TextIO | None = None) -> None:
    for change in changes:
        # A CRLF file's diff keeps its line ends, or it would not apply.
        (stream or sys.stdout).write("\r\n".join(map(visible, unified_diff(change).split("\r\n"))))


def describe(changes: Sequence[Change]) -> list[dict[str, str]]:
    return [{"path": change.path, "action": change.action, "diff": unified_diff(change)} for change in changes]
