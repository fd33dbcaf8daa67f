"""Asks the history about the paths that lead nowhere, to tell the stale ones and where they went."""

import difflib
import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from groundrules.evidence import languages, rules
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
        judged = [(suspect, finding) for suspect in self._suspects if (finding := self._judged(suspect))]
        written = {finding.cause for suspect, finding in judged if suspect.kind != "diagram"}
        for suspect, finding in judged:
            if suspect.kind == "diagram" and finding.cause not in written:
                block = suspect.page.block_at(suspect.line)
                start = f"{suspect.page.path}:{block.line if block else suspect.line}"
                finding = finding._replace(cause=f"The diagram at {start} has paths that do not exist.")
            yield finding

    def _judged(self, suspect: Suspect) -> Finding | None:
        lookup, path = self._lookup, suspect.path
        if meant := self._meant_from_elsewhere(suspect):
            finding = _finding(suspect, meant, "")
            return finding._replace(
                fix=f"link to {finding.replacement}", cause="These links start from the wrong folder."
            )
        if not ((has_existed := lookup.once_existed(path)) or suspect.is_sure):
            return None
        destination = lookup.destination(path)
        guess = "" if has_existed or suspect.kind == "import" else self._spelled_alike(path)
        finding = _finding(suspect, destination, guess or lookup.namesake(path))._replace(cause=self._cause(suspect))
        if lookup.never_existed(path) and (suspect.is_doubtful or not self._is_misspelled(suspect)):
            return finding.as_note(NEVER_EXISTED)._replace(fix="")
        if suspect.kind != "path" or not has_existed:
            return finding
        # Git drops a folder with its last file, also one that holds drafts only for a while.
        is_tray = not destination and all(
            each.endswith(".md") and each != path for each in lookup.moves.removed(path) or [path]
        )
        if suspect.is_doubtful or is_tray:
            return finding.as_note("It may be an example, or yet to be made.")._replace(
                fix=finding.fix if destination else ""
            )
        if not destination:
            return finding._replace(missing=Missing((f":(literal){path}",)))
        # A line that has both places tells of the move.
        new = rules.any_of({destination, (finding.replacement or destination).rstrip("/")})
        return None if re.search(rf"(?<![\w./-])({new})/?(?![\w/-])", suspect.page.line(suspect.line)) else finding

    def _meant_from_elsewhere(self, suspect: Suspect) -> str:
        """Return the file of a link that has too few or too many `../`."""
        if suspect.kind != "link" or suspect.subject.startswith("/") or self._lookup.once_existed(suspect.path):
            return ""
        target = unquote(suspect.subject)
        rest = re.sub(r"^(\.\./)+", "", target)
        places = [str(folder / rest) for folder in PurePosixPath(suspect.page.path).parents] if "/" in rest else []
        found = [*filter(self._repository.has, places)]
        return found[0] if len(found) == 1 else ""

    def _is_misspelled(self, suspect: Suspect) -> bool:
        """Tell whether a path that never existed is meant to. Most are examples, outputs or another project's."""
        if suspect.kind in ("link", "import"):
            return not suspect.subject.endswith("/")
        if not suspect.path.endswith((*languages.code_suffixes(), ".sh")):
            return False
        # A sentence often leaves out the folders in the middle.
        is_exact = suspect.is_whole_line or suspect.page.is_code(suspect.line)
        return bool(self._spelled_alike(suspect.path) or (is_exact and self._lookup.namesake(suspect.path)))

    def _spelled_alike(self, path: str) -> str:
        """Return the file in the same folder whose name is nearly the same."""
        folder, name = posixpath.split(path)
        beside = {posixpath.splitext(each)[0]: each for each in self._repository.children(folder or ".")}
        close = difflib.get_close_matches(posixpath.splitext(name)[0], beside, 1, _ALIKE)
        return posixpath.join(folder, beside[close[0]]) if close else ""

    def _cause(self, suspect: Suspect) -> str:
        """Name the outermost part of the path that is not there."""
        folders = map(str, reversed(PurePosixPath(suspect.path).parents))
        gone = next((folder for folder in folders if not self._lookup.exists(folder)), suspect.path)
        return f"{gone}/ does not exist." if gone in self._folders else f"{gone} does not exist."

    @functools.cached_property
    def _folders(self) -> set[str]:
        """Collect what the pages take for folders."""
        named = {suspect.path for suspect in self._suspects if suspect.subject.endswith("/")}
        return named | {str(folder) for suspect in self._suspects for folder in PurePosixPath(suspect.path).parents}


def _finding(suspect: Suspect, destination: str, guess: str) -> Finding:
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
    elif guess:
        fix = f"perhaps {guess} is meant"  # no line is changed for it
    elif suspect.is_whole_line and not suspect.page.goes_on(suspect.line):
        fix, replacement = "remove the line", ""
    return Finding(
        suspect.page.path, suspect.line, "stale-path", shown, what.format(shown), fix, replacement, written=subject
    )
