"""Finds the lines that reach an agent twice, from two files that it loads together."""

import functools
import posixpath
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from groundrules.evidence.check.mentions import Page
from groundrules.evidence.instructions import hosts, scopes
from groundrules.evidence.instructions.hosts import AGENTS, BY_NAME, HOSTS
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.text import outline
from groundrules.text.display import counted, listing
from groundrules.text.patterns import lazy

SHORTEST_DUPLICATE = 25  # characters; shorter lines agree by chance

_COPILOTS = (".github/copilot-instructions.md", ".github/instructions/")  # in some editors it reads nothing else
_BOILERPLATE = lazy(r"This file provides guidance|(AGENTS|CLAUDE)\.md|^\W*$|^\|")


def findings(
    pages: Sequence[Page], files: Sequence[InstructionFile], settings: Sequence[InstructionFile]
) -> Iterator[Finding]:
    """Report each page that repeats one that is loaded with it. Two packages' files never load together."""
    generated = {file.real_path for file in files if file.generator or file.is_private}
    pages = sorted(
        (page for page in pages if page.path not in generated), key=lambda p: (_area(p) != ".", p.path != AGENTS)
    )
    # A tool that manages a block would write it again.
    rules = {page.path: rules_of(page, outline.managed_lines(page.text)) for page in pages}
    forms = {file: form for file in files if (form := scopes.form_of(file.real_path) or scopes.form_of(file.path))}
    framed = {file.real_path for file in forms}
    scoped = {
        file.real_path: (form.host, scope.globs)
        for file, form in forms.items()
        if (scope := scopes.scope_of(file)).when != "always"
    }
    readers = functools.cache(lambda page: _readers(page, files, settings))
    for index, page in enumerate(pages):
        for first in (first for first in pages[:index] if _overlap(first, page, scoped)):
            shared = [(text, line) for text, line in rules[page.path].items() if text in rules[first.path]]
            if not shared:
                continue
            own, others = readers(page), readers(first)
            if own.isdisjoint(others):
                continue  # each agent needs its copy
            text, line = shared[0]
            message = f"{counted(len(shared), 'line')} also in {first.path}:{rules[first.path][text]}."
            fix = _fix(first, page, others, own, "them" if shared[1:] else "it")
            # Less than most of a file is a reminder, and one line in two rules is a stock phrase.
            is_most = 2 * len(shared) > min(len(rules[page.path]), max(len(rules[first.path]), 2))
            is_stray = not is_most or (not shared[1:] and {page.path, first.path} <= framed)
            # Only Copilot loads two names in one subfolder, and it drops an exact copy.
            is_dropped = page.text == first.text and _area(first) != "."
            is_advice = is_stray or is_dropped or not fix
            yield Finding(
                page.path,
                line,
                "duplicate",
                first.path,
                message,
                fix,
                is_advice=is_advice,
                cause=f"These files repeat lines of {first.path}.",
            )
            break


def _fix(first: Page, page: Page, of_first: set[str], of_page: set[str], lines: str) -> str:
    """Say how to keep one copy, given the agents that load each page. There is no way if one would then get none."""
    if page.path.startswith(_COPILOTS):
        return ""
    fix, without = f"keep {lines} in {first.path} only", [BY_NAME[name] for name in sorted(of_page - of_first)]
    if not without:
        return fix
    if _area(first) != _area(page) or scopes.form_of(page.path) or scopes.form_of(first.path):
        return ""  # an import would lose the scope
    if of_first < of_page:
        return f"keep {lines} in {page.path} only"
    # One that passes over the first file for this one is reported as such.
    if not all(host.imports or host.knows(first.path) for host in without):
        return ""
    importing = [host.title for host in without if host.imports]
    target = posixpath.relpath(f"/{first.path}", f"/{posixpath.dirname(page.path)}")
    return f"{fix}, and add the line `@{target}` for {listing(importing)}" if importing else fix


def _area(page: Page) -> str:
    """Return the folder that the page holds for. An AGENTS.md in .github/ names paths from the root all the same."""
    return ".github" if re.fullmatch(r"\.github/(AGENTS|CLAUDE|GEMINI)\.md", page.path) else page.folder


def _readers(page: Page, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]) -> set[str]:
    """Name the agents that load the page, also through a link or an import."""
    names = {file.path for file in files if file.real_path == page.path}
    folders = {"", *map(hosts.folder_of, names)}
    return {
        host.name
        for host in HOSTS
        for folder in (folders if host.nested else [""])
        if not names.isdisjoint(hosts.loading(host, files, settings, folder).loads)
    }


def _overlap(first: Page, page: Page, scoped: Mapping[str, object]) -> bool:
    """Tell whether both hold for some file. `scoped` gives the agent and the globs of each rule that has a scope."""
    if first.path in scoped and page.path in scoped:
        return scoped[first.path] == scoped[page.path]
    if first.path in scoped or page.path in scoped:
        return _area(first) == _area(page)  # a nested file is how other agents take a scoped rule
    return _area(first) == "." or f"{_area(page)}/".startswith(f"{_area(first)}/")


def rules_of(page: Page, skipped: Collection[int] = ()) -> dict[str, int]:
    """Map each line of prose that is long enough to be a rule to its number. `skipped` counts lines from 0."""
    blocks = (block for block in page.blocks if block.kind == "text")
    lines = ((number, " ".join(line.split())) for b in blocks for number, line in enumerate(b.text.split("\n"), b.line))
    found: dict[str, int] = {}
    for number, text in lines:
        if len(text) >= SHORTEST_DUPLICATE and not _BOILERPLATE.search(text) and number - 1 not in skipped:
            found.setdefault(text, number)
    return found
