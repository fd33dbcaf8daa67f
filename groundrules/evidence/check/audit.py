"""Runs every check on the instruction files, and leaves out what the user has silenced."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from groundrules.evidence.check import duplicates, loading, mentions
from groundrules.evidence.check.contents import Contents, Outcome
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.guard import read
from groundrules.evidence.repository import Repository
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.model.team import IGNORE_FILE
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode, split_lines
from groundrules.text.patterns import lazy

if TYPE_CHECKING:
    from groundrules.evidence.projects import Survey

_SILENCER = lazy(r"<!--\s*groundrules:\s*ignore\s*-->")


class Audit:
    def __init__(
        self,
        repository: Repository,
        files: Sequence[InstructionFile],
        settings: Sequence[InstructionFile] = (),
        with_names: bool = False,
        is_wide: bool = False,
    ) -> None:
        """Start the checks. With `is_wide` they take in all that agents load, also where there are no `files`."""
        self._files, self._settings, self._lookup = files, settings, Lookup(repository)
        by_text = {file.real_path: file for file in sorted(files, key=lambda file: not file.link) if file.text}
        self._pages = [mentions.Page(file.real_path, file.text) for file in by_text.values()]
        shared = [page for page in self._pages if not by_text[page.path].is_private]
        self._wider = None
        if is_wide:
            from groundrules.evidence.check.whole_set_up import WholeSetUp  # most commands never need it

            self._wider = WholeSetUp(self._lookup, files, settings)
            shared += self._wider.pages
        self._contents = Contents(self._lookup, shared, with_names)

    @property
    def checked(self) -> dict[str, int]:
        """The number of files of each kind that were checked besides the instruction files, such as `{"skill": 3}`."""
        return self._wider.checked if self._wider else {}

    def finish(self, survey: "Survey | None" = None) -> Outcome:
        files, settings, pages, repository = self._files, self._settings, self._pages, self._lookup.repository
        findings = [*loading.findings(self._lookup, files, settings), *duplicates.findings(pages, files, settings)]
        stale, commands = self._contents.finish(survey)
        own = {page.path for page in pages}
        findings += (finding for finding in stale if finding.file in own)
        if self._wider:
            findings += self._wider.findings([finding for finding in stale if finding.file not in own])
            pages = [*pages, *self._wider.pages]
        patterns = _ignored(repository)
        silenced = {page.path: _silenced_lines(page) for page in pages}
        kept = [
            finding
            for finding in dict.fromkeys(findings)
            if finding.line not in silenced.get(finding.file, ()) and not _matches(finding, patterns)
        ]
        # The import that lets a hidden file load is also the fix for the lines that were copied from it.
        hidden = {(each.file, each.subject) for each in kept if each.kind == "shadowed" and not each.is_advice}
        kept = [each for each in kept if each.kind != "duplicate" or (each.file, each.subject) not in hidden]
        return Outcome(tuple(sorted(kept, key=lambda finding: (finding.file, finding.line))), commands)


def _ignored(repository: Repository) -> list[str]:
    try:
        lines = split_lines(decode(read(repository.root, IGNORE_FILE), IGNORE_FILE))
    except FileError as error:
        if (repository.root / IGNORE_FILE).exists():
            repository.report(error.path, error.line, error.cause)
        return []
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


def _matches(finding: Finding, patterns: list[str]) -> bool:
    names = (finding.subject, f"{finding.file} {finding.kind}", f"{finding.file} {finding.subject}")
    return any(name == pattern or fnmatchcase(name, pattern) for name in names for pattern in patterns)


def _silenced_lines(page: mentions.Page) -> set[int]:
    """Find the lines that comments silence: a comment's own, and if it stands alone the next line or code block."""
    if "groundrules" not in page.text:
        return set()
    code = {block.line - 1: block.text.count("\n") for block in page.blocks if block.kind == "code"}
    found: set[int] = set()
    before = ""
    for number, line in enumerate(page.lines, 1):
        if _SILENCER.fullmatch(before):
            found.update(range(number, number + code.get(number, 0) + 1))
        if _SILENCER.search(line):
            found.add(number)
        before = line.strip() or before
    return found
