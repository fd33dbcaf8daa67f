"""Instructions that do not reach an agent, or reach it twice."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from groundrules.evidence.check.mentions import Page
from groundrules.evidence.instructions import hosts
from groundrules.evidence.instructions.hosts import AGENTS, HOSTS
from groundrules.evidence.repository import Repository
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.system.text import counted, listing

SHORTEST_DUPLICATE = 25  # characters; shorter lines agree by chance
POINTER_BYTES = 400

_BOILERPLATE = re.compile(r"This file provides guidance|AGENTS\.md|^\W*$|^\|")


def findings(
    repository: Repository, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]
) -> Iterator[Finding]:
    for file in files:
        if file.is_broken_link:
            yield Finding(
                file.path,
                1,
                "broken-link",
                file.link,
                f"This is {file.problem.partition(': ')[2]}.",
                "`groundrules init` offers a repair",
            )
        elif file.is_flattened:
            message = f"A link to {file.link} that was checked out as text, so agents read only that name."
            yield Finding(file.path, 1, "broken-link", file.link, message, "`groundrules init` offers a repair")
        elif file.problem:
            place, _, cause = file.problem.partition(": ")
            line = place.rpartition(":")[2]
            yield Finding(file.path, int(line) if line.isdecimal() else 1, "unreadable", file.path, f"This is {cause}.")
    yield from _shadowed(repository, files, settings)
    yield from _over_limit(files)


def _shadowed(
    repository: Repository, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]
) -> Iterator[Finding]:
    by_path = {file.path: file for file in files}
    victims: dict[tuple[str, str], list[hosts.Host]] = {}
    for folder in dict.fromkeys(posixpath.dirname(file.path) for file in files if file.path.endswith(AGENTS)):
        for host in (host for host in HOSTS if host.nested or not folder):
            for pair in hosts.loading(host, files, settings, folder).shadowed:
                if pair[0].endswith(AGENTS) and not by_path[pair[1]].is_flattened:
                    victims.setdefault(pair, []).append(host)
    for (hidden, hider), affected in victims.items():
        text = by_path[hider].text
        is_pointer = AGENTS in text and len(text) < POINTER_BYTES
        only_zed = [host.name for host in affected] == ["zed"]
        # Claude Code usually follows a mention, and most repositories are never opened in Zed.
        is_advice = (only_zed and not is_pointer and not repository.under(".zed") and hider != ".rules") or (
            not only_zed and AGENTS in text and "CLAUDE" in hider
        )
        fix = (
            f"put the line `@{AGENTS}` in CLAUDE.md"
            if "CLAUDE" in hider
            else f"move its text to {hidden} and remove it"
        )
        what = "only this pointer" if is_pointer else "this file"
        who = listing([host.title for host in affected])
        message = f"{who} {'loads' if len(affected) == 1 else 'load'} {what}, not {hidden}."
        yield Finding(hider, 1, "shadowed", hidden, message, fix, is_advice=is_advice)


def _over_limit(files: Sequence[InstructionFile]) -> Iterator[Finding]:
    for host in (host for host in HOSTS if host.limit):
        for path in hosts.loading(host, files, ()).cut:
            room = max(hosts.room_before(host, files, posixpath.dirname(path)), 0)
            data = next(file.text for file in files if file.path == path).encode()
            lost = counted(len(data) - room, "byte")
            message = f"{host.title} reads {host.limit:,} bytes in all, so it cuts {path} here and loses {lost}."
            yield Finding(
                path, data.count(b"\n", 0, room) + 1, "over-limit", path, message, "shorten it, or the files above it"
            )


def duplicates(pages: Sequence[Page], files: Sequence[InstructionFile]) -> Iterator[Finding]:
    """One finding for each pair of files that load together; two packages' files never do."""
    generated = {file.real_path for file in files if file.generator or file.is_private}
    pages = sorted(
        (page for page in pages if page.path not in generated), key=lambda p: (p.folder != ".", p.path != AGENTS)
    )
    rules = {page.path: _rules(page) for page in pages}
    for index, page in enumerate(pages):
        for first in pages[:index]:
            together = first.folder == "." or f"{page.folder}/".startswith(f"{first.folder}/")
            shared = (
                [(text, line) for text, line in rules[page.path].items() if text in rules[first.path]]
                if together
                else []
            )
            if shared:
                text, line = shared[0]
                message = f"{counted(len(shared), 'line')} also in {first.path}:{rules[first.path][text]}."
                yield Finding(
                    page.path,
                    line,
                    "duplicate",
                    first.path,
                    message,
                    f"keep {'them' if shared[1:] else 'it'} in {first.path} only",
                )
                break


def _rules(page: Page) -> dict[str, int]:
    blocks = (block for block in page.blocks if block.kind == "text")
    lines = ((number, " ".join(line.split())) for b in blocks for number, line in enumerate(b.text.split("\n"), b.line))
    found: dict[str, int] = {}
    for number, text in lines:
        if len(text) >= SHORTEST_DUPLICATE and not _BOILERPLATE.search(text):
            found.setdefault(text, number)
    return found
