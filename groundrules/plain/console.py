"""Reads and prints whole lines. They go to standard error, which leaves standard output to the result."""

import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from groundrules.system.errors import FileError, UsageError
from groundrules.text.display import visible
from groundrules.text.encoding import decode

T = TypeVar("T")

BLOCK = '"""'
MAX_LINE_BYTES = 1_000_000

_TRIES = 8  # a program that repeats one wrong line must not be asked for ever


class InputEndedError(Exception):
    """No further answer will come."""


def say(*lines: str) -> None:
    say_all(lines or [""])


def say_all(lines: Iterable[str]) -> None:
    print("".join(f"{visible(line)}\n" for line in lines), end="", file=sys.stderr, flush=True)


def ask(prompt: str, understand: Callable[[str], T]) -> T:
    """Read lines until `understand` takes one. It refuses one with a `ValueError` that says what to give instead."""
    for _ in range(_TRIES):
        try:
            return understand(_line(prompt).strip())
        except (ValueError, FileError) as error:
            say(str(error))
    raise InputEndedError(f"{_TRIES} lines in a row were not understood.")


def text_from(first: str) -> str:
    """Return the line. If it opens a block, read on to the closing quotes and return the block."""
    if not first.startswith(BLOCK):
        return first
    lines = [first.removeprefix(BLOCK)]
    while not lines[-1].rstrip().endswith(BLOCK):
        lines.append(_line(""))
    return "\n".join(lines).rstrip().removesuffix(BLOCK).strip()


def _line(prompt: str) -> str:
    print(visible(prompt), end="", file=sys.stderr, flush=True)
    if not (data := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1)):
        say()
        raise InputEndedError("The input ended early; with --no-input nothing is asked.")
    if len(data) > MAX_LINE_BYTES:
        raise UsageError(f"standard input: a line is longer than {MAX_LINE_BYTES // 1_000_000} MB")
    line = decode(data, "standard input", sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig").rstrip("\r\n")
    if not sys.stdin.isatty():
        say(line)  # so that a log reads as the conversation did
    return line
