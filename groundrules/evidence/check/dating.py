"""Tells a reference that went stale from one that was written when the thing was not there.

The second kind is as often on purpose as not: it tells of a rename, of an older release, or of a plan.
"""

import contextlib
import posixpath
from collections.abc import Sequence

from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.model.instructions import Finding
from groundrules.system import git, git_names
from groundrules.text.patterns import lazy

MAX_FINDINGS = 100
MAX_WRITINGS = 5  # of one reference, the oldest first
NEAR = 20  # characters before a reference, or else after it

_DOUBT = "That was already so when this was written."
_MARKER_AND_LABEL = lazy(r"[\W\d]*+([^.:|]{1,40}[:|]\W*+)?")
_FORMER_HOMES = ("AGENTS.md", "CLAUDE.md")  # text often moves between these


def dated(findings: Sequence[Finding], pages: Sequence[Page], lookup: Lookup) -> list[Finding]:
    """Turn a finding into a note if a sentence mentions what was absent each time that it was written."""
    by_path = {page.path: page for page in pages}
    doubtful = [each for each in findings if not each.is_advice and _is_doubtful(each, by_path[each.file])]
    deliberate: set[Finding] = set()
    with contextlib.suppress(git.GitError):  # a partial clone lacks the old texts
        if doubtful and lookup.moves.is_whole:
            deliberate = _written_in_absence(doubtful[:MAX_FINDINGS], by_path, lookup)
    return [each.as_note(_DOUBT) if each in deliberate else each for each in findings]


def _is_doubtful(finding: Finding, page: Page) -> bool:
    """Tell whether it may be on purpose. Code, and a line that lists only this, give it as a thing to use."""
    line, block = page.line(finding.line), page.block_at(finding.line)
    is_wrapped = block and block.line < finding.line and "|" not in line
    is_entry = line.count("`") == 2 and _MARKER_AND_LABEL.fullmatch(line.partition("`")[0]) and not is_wrapped
    is_sample = page.is_on_demand and "::" in finding.subject  # a skill shows how to run any one test
    is_for_use = (page.is_code(finding.line) or is_entry) and not is_sample
    return bool(finding.missing and (finding.missing.may_be_installed or not is_for_use))


def _written_in_absence(findings: Sequence[Finding], pages: dict[str, Page], lookup: Lookup) -> set[Finding]:
    root, files = lookup.repository.root, {finding.file for finding in findings}
    beside = {posixpath.join(posixpath.dirname(file), name) for file in files for name in _FORMER_HOMES}
    # Text that is being moved, as by `init`, was written where the last commit has it.
    left = [
        path
        for path in lookup.repository.ending_in(".md") + lookup.repository.ending_in(".mdc")
        if not lookup.exists(path)
    ]
    additions = git_names.additions(root, {*files, *beside, *left[:MAX_FINDINGS]})[::-1]
    found = set()
    for finding in findings:
        assert finding.missing
        line, (places, word, _) = pages[finding.file].line(finding.line).strip(), finding.missing
        # Other words around it make another sentence, which may tell that it is gone.
        before, mentioned, after = line.partition(word or finding.subject)
        phrase = (before[-NEAR:] + mentioned + after)[: len(mentioned) + NEAR]
        writings = [commit for commit, text in additions if phrase in text]
        is_committed = any(line in text for _, text in additions)
        if is_committed and writings and not git_names.had(root, writings[:MAX_WRITINGS], places, word):
            found.add(finding)
    return found
