"""Looks a slice's names up in the code, as it was before the work and as it is now."""

import contextlib
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from groundrules.evidence.guard import is_secret
from groundrules.evidence.search import symbols
from groundrules.flows.progress.expected import Expected, pattern_of
from groundrules.model.work import FileWork
from groundrules.plans.paths import is_prose, is_test
from groundrules.session.progress.edits import current
from groundrules.system import git_work
from groundrules.system.errors import FileError
from groundrules.text.comments import code_of

_MAX_READ = 5  # a name in more files than these is surely in the code of one


class Names:
    def __init__(self, root: Path, base: str, expected: Expected) -> None:
        self._root, self._expected = root, expected
        is_prose_alone = expected.is_of_documents or (expected.paths and all(map(is_prose, expected.paths)))
        self.new = [] if is_prose_alone else [name for name in expected.needed_names if not self._is_there(name, base)]

    def missing(self, work: Mapping[str, FileWork]) -> tuple[str, ...]:
        """List the new names that are still nowhere. One that the work took out, or gave to a file, is not missed."""
        removed = "\n".join(line for each in work.values() for line in each.removed).lower()
        files = {part for path in work for part in posixpath.splitext(path)[0].split("/")}
        wanted = (
            name
            for name in self.new
            if name not in files and not re.search(pattern_of(name.lower()), removed, re.MULTILINE)
        )
        return tuple(name for name in wanted if not self._is_there(name))

    def _is_there(self, name: str, commit: str = "") -> bool:
        paths = git_work.files_with(self._root, pattern_of(name), commit)
        paths = [path for path in paths if not (is_prose(path) or is_secret(path) or self._expected.is_planning(path))]
        return len(paths) > _MAX_READ or any(self._has(path, name, commit) for path in paths)

    def _has(self, path: str, name: str, commit: str) -> bool:
        """A test that only uses a name does not add it."""
        with contextlib.suppress(FileError):
            content = git_work.content_at(self._root, commit, path) if commit else current(self._root, path)
            if is_test(path) and self._expected.is_of_code and not self._expected.is_of_tests:
                return name in dict(symbols.definitions(path, content or b""))
            return any(re.search(pattern_of(name), line) for line in code_of(path, content))
        return True
