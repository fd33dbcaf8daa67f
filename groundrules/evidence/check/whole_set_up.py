"""Runs the checks that go beyond the text of the instruction files. Only `check` and the overview pay for them."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from groundrules.evidence.check import formats, prompts, scoped_rules, secrets
from groundrules.evidence.check.lookup import NEVER_EXISTED, Lookup
from groundrules.evidence.check.settings import Settings
from groundrules.evidence.guard import is_secret, read
from groundrules.evidence.instructions import agent_files, hosts, scopes
from groundrules.evidence.instructions.agent_files import RULE, SETTINGS
from groundrules.evidence.shapes import table
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.model.team import RECORD
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode
from groundrules.text.masking import masked


class WholeSetUp:
    def __init__(self, lookup: Lookup, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]) -> None:
        self._lookup, self._repository = lookup, lookup.repository
        self._instructions = [file for file in files if file.text and not file.is_private]
        self._all_instructions, self._settings = files, settings
        self._files = agent_files.find(self._repository, files, self._settings)
        # Of equal copies for several agents, only the first is reported.
        distinct = {(file.base, file.text): file for file in reversed(self._files) if file.kind != SETTINGS}
        self._prompts = [file for file in reversed(distinct.values()) if not file.error]
        self.pages = [prompts.Prompt(file) for file in self._prompts if not file.is_general]

    @property
    def checked(self) -> dict[str, int]:
        """The number of files of each kind, by a noun in the singular."""
        return dict(Counter(file.kind for file in self._files))

    def findings(self, stale: Sequence[Finding]) -> list[Finding]:
        """Return the findings, with those that are sure among the `stale` ones in the text of `pages`."""
        settings = [file for file in self._files if file.kind == SETTINGS and not file.error]
        found = [*self._unreadable(), *self._rules(), *self._secrets()]
        found += [finding for file in self._prompts for finding in formats.findings(self._repository, file)]
        found += Settings(self._lookup).findings([*settings, *self._prompts], self._settings)
        unread = {finding.file for finding in found if finding.kind == "not-loaded"}  # their text misleads no agent
        found += prompts.sifted(stale, [page for page in self.pages if page.path not in unread], self._lookup)
        # `init` rewrites none of these files, so no finding carries a replacement.
        return [
            each._replace(subject=masked(each.subject), message=masked(each.message), replacement=None)
            for each in found
        ]

    def _unreadable(self) -> Iterator[Finding]:
        known = {file.path for file in self._all_instructions}
        for path, target in agent_files.broken_links(self._repository):
            if path not in known and not self._lookup.may_be_hidden(path):
                finding = Finding(path, 1, "broken-link", target, f"This is a broken link (to {target}).")
                # An installer of skills may yet make what it leads to.
                is_unknown = self._lookup.never_existed(posixpath.normpath(f"{posixpath.dirname(path)}/{target}"))
                yield finding.as_note(NEVER_EXISTED) if is_unknown else finding
        for file in self._files:
            if file.error:
                line, message = file.error.line or 1, f"This is {file.error.cause}."
                yield Finding(file.path, line, "unreadable", file.path, message, is_advice=is_secret(file.path))

    def _rules(self) -> Iterator[Finding]:
        for file in self._instructions:
            yield from scoped_rules.findings(self._lookup, file)
        yield from scoped_rules.drifted(self._instructions, self._written())
        loaded = [file.text for file in self._instructions]
        listed = {
            p for _, entry in hosts.entries(self._settings) for p in agent_files.listed_files(self._repository, entry)
        }
        for rule in (file for file in self._prompts if file.kind == RULE):
            yield from scoped_rules.findings(self._lookup, InstructionFile(rule.loaded_as, text=rule.text), rule.base)
            path, form = posixpath.normpath(f"{rule.base}/{rule.loaded_as}"), scopes.form_of(rule.loaded_as)
            if form and path not in listed:
                yield from scoped_rules.wrong_suffix(path, form, loaded)

    def _secrets(self) -> Iterator[Finding]:
        for path, text in {file.real_path: file.text for file in self._instructions}.items():
            yield from secrets.findings(path, text)
        for file in (file for file in self._files if not file.is_general):
            yield from secrets.findings(file.path, file.text, is_settings=file.kind == SETTINGS)

    def _written(self) -> set[str]:
        try:
            return set(table(yaml.load(decode(read(self._repository.root, RECORD), RECORD), RECORD), "written"))
        except FileError:
            return set()  # the commands that need the record name its faults
