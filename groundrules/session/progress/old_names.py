"""Finds where a slice's files still use a name that the slice renames."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.search import symbols
from groundrules.evidence.search.usage import are_of_two_languages
from groundrules.evidence.search.words import is_compound
from groundrules.flows.progress.expected import Expected, pattern_of
from groundrules.model.work import FileWork, OldName
from groundrules.plans.footprint import renamed_in
from groundrules.session.progress.edits import current
from groundrules.system import git_work
from groundrules.system.errors import FileError
from groundrules.text.comments import code_lines
from groundrules.text.encoding import skim
from groundrules.text.globs import covers


def old_names(root: Path, expected: Expected, work: Mapping[str, FileWork]) -> Iterator[OldName]:
    """Yield each renamed name that the sure files have outside their comments and strings."""
    for name in renamed_in(expected.wording):
        word = rf"(?<![\w$]){re.escape(name)}(?!\w)"
        homes = [path for path, each in work.items() if _defines(path, each.before, name)]
        files = dict(_code_with(root, name, homes))
        places = [
            f"{path}:{number}"
            for path, content in files.items()
            if any(covers(entry, path) for entry in expected.sure)
            for number in _uses(path, content, word)
        ]
        # An alias is a definition, or else a new line in a file that is no test.
        is_kept = any(
            _defines(path, content, name) or (path in work and re.search(word, "\n".join(work[path].added)))
            for path, content in files.items()
            if kind_of(path) is Kind.SOURCE
        )
        if places:
            yield OldName(name, tuple(places), is_broken=bool(homes) and is_compound(name) and not is_kept)


def _code_with(root: Path, name: str, homes: list[str]) -> Iterator[tuple[str, bytes]]:
    """Read the source and the tests that spell the name, in the languages that defined it."""
    for path in git_work.files_with(root, pattern_of(name)):
        is_foreign = homes and all(are_of_two_languages(path, home) for home in homes)
        if kind_of(path) in (Kind.SOURCE, Kind.TEST) and not is_foreign:
            with contextlib.suppress(FileError):
                yield path, current(root, path) or b""


def _uses(path: str, content: bytes, word: str) -> list[int]:
    """List the lines that use the name. A file that assigns to it has one of its own."""
    lines = code_lines(path, skim(content), keeps_strings=False)
    if any(re.search(rf"{word} *:?=(?![=>~])", line) for line in lines):
        return []
    return [number for number, line in enumerate(lines, 1) if re.search(word, line)]


def _defines(path: str, content: bytes | None, name: str) -> bool:
    return name.encode() in (content or b"") and name in dict(symbols.definitions(path, content or b""))
