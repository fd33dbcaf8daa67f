"""Asks the history about the paths that lead nowhere, to tell the stale ones and where they went."""

import difflib
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from groundrules.evidence import languages
from groundrules.evidence.check import path_suspects
from groundrules.evidence.check.lookup import NEVER_EXISTED, Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.check.path_suspects import Suspect
from groundrules.model.instructions import Finding, Missing
from groundrules.system.background import background

_ALIKE = 0.88


class Paths:
    def __init__(self, lookup: Lookup, pages: Sequence[Page]) -> None:
        self._lookup, self._repository = lookup, lookup.repository
        self._suspects = path_suspects.find(lookup, pages)
        asked = [suspect.path for suspect in self._suspects]
        asked += (place for s in self._suspects if s.page.is_on_demand for place in lookup.places(s.page, s.subject))
        self._history = background(lambda: lookup.moves.look_up(path.rstrip("/") for path in asked))

    def findings(self) -> Iterator[Finding]:
        self._history.result()
        return filter(None, map(self._judged, self._suspects))

    def _judged(self, suspect: Suspect) -> Finding | None:
        lookup, path = self._lookup, suspect.path
        if not ((has_existed := lookup.once_existed(path)) or suspect.is_sure):
            return None
        destination = lookup.destination(path)
        finding = _finding(suspect, destination, lookup.namesake(path))._replace(cause=self._cause(suspect))
        if lookup.never_existed(path) and not self._is_misspelled(suspect):
            return finding.as_note(NEVER_EXISTED)._replace(fix="")
        if suspect.kind != "path" or not has_existed:
            return finding
        if suspect.may_come and not destination:
            return finding._replace(replacement=None, is_advice=True)
        if not destination:
            return finding._replace(missing=Missing((f":(literal){path}",)))
        # A line that has both places tells of the move.
        is_told = re.search(rf"(?<![\w./-]){re.escape(destination)}/?(?![\w/-])", suspect.page.line(suspect.line))
        return None if is_told else finding

    def _is_misspelled(self, suspect: Suspect) -> bool:
        """Tell whether a path that never existed is meant to. Most are examples, outputs or another project's."""
        folder, name = posixpath.split(suspect.path)
        if suspect.kind in ("link", "import"):
            return not suspect.subject.endswith("/")
        if not name.endswith((*languages.code_suffixes(), ".sh")):
            return False
        beside = [posixpath.splitext(each)[0] for each in self._repository.children(folder or ".")]
        is_near = difflib.get_close_matches(posixpath.splitext(name)[0], beside, 1, _ALIKE)
        # A sentence often leaves out the folders in the middle.
        is_misplaced = (suspect.is_whole_line or suspect.page.is_code(suspect.line)) and self._lookup.namesake(
            suspect.path
        )
        return bool(is_near or is_misplaced or (suspect.kind == "diagram" and beside))

    def _cause(self, suspect: Suspect) -> str:
        """Name the outermost part of the path that is not there."""
        folders = map(str, reversed(PurePosixPath(suspect.path).parents))
        gone = next((folder for folder in folders if not self._lookup.exists(folder)), suspect.path)
        is_folder = any(
            other.path.startswith(f"{gone}/") or (other.path == gone and other.subject.endswith("/"))
            for other in self._suspects
        )
        return f"{gone}{'/' * is_folder} does not exist."


def _finding(suspect: Suspect, destination: str, namesake: str) -> Finding:
    what = {"link": "The link to {} is dead.", "import": "The import of {} is dead."}.get(
        suspect.kind, "{} does not exist."
    )
    subject = suspect.subject
    slash = "/" if subject.endswith("/") else ""
    shown = suspect.path + slash if suspect.kind == "diagram" else subject
    fix, replacement = "", None
    if destination:
        written = subject.strip("/").removeprefix("./")
        start = suspect.path.removesuffix(written) if suspect.path.endswith(written) else None
        fix = f"it is now {destination}"
        if suspect.kind in ("link", "import") and not subject.startswith("/"):
            replacement = posixpath.relpath(destination, posixpath.dirname(suspect.page.path) or ".")
        elif start is not None and destination.startswith(start):
            replacement = subject.replace(written, destination.removeprefix(start))
        elif suspect.kind != "diagram":
            replacement = destination + slash
    elif namesake:
        fix = f"perhaps {namesake} is meant"  # only a guess, so no line is changed for it
    elif suspect.is_whole_line:
        fix, replacement = "remove the line", ""
    return Finding(
        suspect.page.path, suspect.line, "stale-path", shown, what.format(shown), fix, replacement, written=subject
    )
