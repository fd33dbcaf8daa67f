"""Makes pages of skills, commands and subagents, and sifts what is found in them.

More often than an instruction file, a prompt speaks of another project or of files that it is about to make.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence

from groundrules.evidence import rules
from groundrules.evidence.check import diagrams
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.check.task_lists import RUNNERS
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.instructions.agent_files import INCLUDED, RULE, AgentFile
from groundrules.model.instructions import Finding

MAX_STRANGE_PATHS = 2  # a prompt with more paths that were never here is about other projects


class Prompt(Page):
    def __init__(self, file: AgentFile) -> None:
        super().__init__(file.path, _from_toml(file.text) if file.path.endswith(".toml") else file.text)
        self.folder = file.base
        # Rules are about this project, as instruction files are. A README is also for its users.
        self.is_sifted = file.kind not in (RULE, INCLUDED) or "README" in file.path
        # It was written for people, and may tell of plans and of the past.
        self.is_document = file.kind == INCLUDED and "/." not in f"/{file.path}"
        if self.is_sifted:  # its diagrams are layouts to follow
            self.blocks = [block for block in self.blocks if block.kind != "code" or not diagrams.entries(block)]


def sifted(found: Sequence[Finding], pages: Sequence[Prompt], lookup: Lookup) -> Iterator[Finding]:
    """Keep what is surely about this repository."""
    for page in pages:
        own = [finding for finding in found if finding.file == page.path]
        for finding in _sure(own, page, lookup) if page.is_sifted else own:
            is_told = page.is_document and finding.kind != "stale-command" and not _is_link(finding, page)
            # In a procedure, a step that is dead wants another in its place.
            fix = "" if page.is_sifted and finding.replacement == "" else finding.fix
            yield finding._replace(is_advice=finding.is_advice or is_told, fix=fix)


def _sure(found: list[Finding], page: Prompt, lookup: Lookup) -> Iterator[Finding]:
    paths = (finding for finding in found if finding.kind == "stale-path")
    strange = {finding for finding in paths if not any(map(lookup.once_existed, _places(finding, page, lookup)))}
    is_general = len({f.subject for f in found if f in strange and not _is_link(f, page)}) > MAX_STRANGE_PATHS
    for finding in found:
        if rules.matches("check.example", page.line(finding.line).partition(finding.subject)[0]):
            continue
        if finding.kind == "stale-command":
            # Another manager or an undeclared tool may be one choice of several, so only a missing task counts.
            if (
                finding.missing
                and finding.missing.word
                and not finding.missing.may_be_installed
                and not is_general
                and not lacks_runner(finding.subject, page.folder, lookup)
            ):
                yield finding
        elif finding in strange:
            if _is_near(finding, page, lookup) and (not is_general or _is_link(finding, page)):
                yield finding
        elif finding.kind in ("stale-path", "stale-name"):
            yield finding


def _is_link(finding: Finding, page: Page) -> bool:
    return f"]({finding.subject}" in page.line(finding.line)


def _places(finding: Finding, page: Page, lookup: Lookup) -> list[str]:
    """Return where the path may have been. A lone name, a site's address or a neighbouring checkout has no place."""
    path = finding.subject.partition("#")[0].removeprefix("./").rstrip("/")
    is_elsewhere = path.startswith("..") and not _is_link(finding, page)
    is_address = path.startswith("/") and "." not in posixpath.basename(path)
    is_lone = "/" not in path and not (_is_link(finding, page) or finding.subject.startswith("./"))
    return [] if is_elsewhere or is_address or is_lone else lookup.places(page, path)


def _is_near(finding: Finding, page: Page, lookup: Lookup) -> bool:
    """Tell whether so much of the path is there that it must be one of ours."""
    if _is_link(finding, page) and ("#" in finding.subject or page.path.endswith("/SKILL.md")):
        return finding.subject.startswith("#") or bool(_places(finding, page, lookup))
    parts = finding.subject.removeprefix("./").strip("/").split("/")
    missing = 1 if len(parts) < 4 else 2
    return any(lookup.exists(place.rsplit("/", missing)[0]) for place in _places(finding, page, lookup))


def lacks_runner(command: str, folder: str, lookup: Lookup) -> bool:
    """Tell whether the command is for a task runner that has no file in the folder, or one step below it."""
    called = (invocation(core(call.arguments)) for call in shell.calls(command))
    files = (RUNNERS[found.runner].files for found in called if found and found.runner in RUNNERS)
    return any(not lookup.repository.find(rf"(\w[^/]*/)?({rules.any_of(names)})", folder) for names in files)


def _from_toml(text: str) -> str:
    """Return the prompt that a TOML file holds, on the lines where it stands."""
    keys = rules.any_of(rules.entry("agent_files.prompt_keys"))
    match = re.search(rf"""(?ms)^(?:{keys}) *= *("{{3}}|'{{3}}|"|')(.*?)(?<!\\)\1""", text)
    return "\n" * text.count("\n", 0, match.start(2)) + match[2] if match else ""
