"""Reads a request from files, standard input and `--brief`."""

import argparse
import os
import re
from pathlib import Path

from groundrules.cli import terminal
from groundrules.model.request import BRIEF, Source
from groundrules.request import sources
from groundrules.system.errors import FileError, UsageError
from groundrules.system.state import notices
from groundrules.text.display import counted
from groundrules.text.encoding import skim
from groundrules.text.masking import MASK, masked

MAX_TOTAL_BYTES = 8 * 1024**2


def add_arguments(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help=f"{what}; - for standard input")
    parser.add_argument("--brief", metavar="TEXT", help="the request in your own words, with or without files")


def read(root: Path, arguments: argparse.Namespace) -> tuple[Source, ...]:
    names = list(dict.fromkeys(arguments.files))
    if terminal.STANDARD_INPUT in names and arguments.answers == terminal.STANDARD_INPUT:
        raise UsageError("standard input can give the request or the answers, not both")
    found = _sources(root, names, arguments)
    # Through bytes, so that an argument in the wrong encoding is named like a file in it.
    return (*([] if arguments.brief is None else [from_bytes(os.fsencode(arguments.brief), BRIEF)]), *found)


def from_bytes(data: bytes, name: str) -> Source:
    """Read a request and mask its secrets at once, before a title or a quote can cut one in half."""
    found = sources.source(data, name)
    text = masked(found.text)
    if text.count(MASK) > skim(data).count(MASK):
        first, *others = (number for number, line in enumerate(text.split("\n"), 1) if MASK in line)
        more = f" and {counted(len(others), 'more line')}" if others else ""
        notices.append(f"{name}:{first}{more}: a secret was masked in what is made from it")
    return found._replace(text=text)


def file_names(found: tuple[Source, ...]) -> tuple[str, ...]:
    typed = (BRIEF, terminal.display_name(terminal.STANDARD_INPUT))
    return tuple(each.name for each in found if each.name not in typed)


def _hint(name: str, arguments: argparse.Namespace) -> str:
    if "://" in name:
        return "; nothing is fetched, so pipe the text in, as with `gh issue view URL --json title,body`, and give -"
    return "" if re.search(r"/|\.\w+$", name) or "brief" not in arguments else "; for your own words, use --brief"


def source(root: Path, given: str, arguments: argparse.Namespace) -> Source:
    return _sources(root, [given], arguments)[0]


def _sources(root: Path, given: list[str], arguments: argparse.Namespace) -> list[Source]:
    names = terminal.all_located(given, arguments)
    for name in names:
        if name != terminal.STANDARD_INPUT and not os.path.lexists(name):
            raise FileError(name, None, f"cannot be read: no such file{_hint(name, arguments)}")
    contents = terminal.read_arguments(names, sources.MAX_BYTES, MAX_TOTAL_BYTES)
    return [from_bytes(data, _cited(root, name)) for name, data in zip(names, contents, strict=True)]


def _cited(root: Path, name: str) -> str:
    """Return the name to cite. For a file in the repository, that is its path from the root."""
    path = Path(name).resolve()
    is_inside = name != terminal.STANDARD_INPUT and path.is_relative_to(root)
    return path.relative_to(root).as_posix() if is_inside else terminal.display_name(name)
