"""Finds instructions that do not reach an agent."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from groundrules.evidence.check.duplicates import rules_of
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.guard import is_secret
from groundrules.evidence.instructions import hosts
from groundrules.evidence.instructions.hosts import AGENTS, HOSTS
from groundrules.evidence.repository import Repository
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.text.display import counted, listing

POINTER_BYTES = 400
FULL_LINES = 20  # of rules, in a file that stands by itself


def findings(
    lookup: Lookup, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]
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
                is_advice=lookup.may_be_hidden(file.path),
            )
        elif file.is_flattened:
            message = f"A link to {file.link} that was checked out as text, so agents read only that name."
            yield Finding(file.path, 1, "broken-link", file.link, message, "`groundrules init` offers a repair")
        elif file.problem:
            place, _, cause = file.problem.partition(": ")
            line = place.rpartition(":")[2]
            number, subject = int(line) if line.isdecimal() else 1, file.real_path or file.path
            # Agents read `secrets.instructions.md`, though we never open a file of such a name.
            yield Finding(file.path, number, "unreadable", subject, f"This is {cause}.", is_advice=is_secret(file.path))
    yield from _shadowed(lookup.repository, files, settings)
    yield from _failed_imports(files, settings)
    yield from _hidden_from_above(files)
    yield from _over_limit(files, settings)


def _shadowed(
    repository: Repository, files: Sequence[InstructionFile], settings: Sequence[InstructionFile]
) -> Iterator[Finding]:
    by_path = {file.path: file for file in files}
    victims: dict[tuple[str, str], list[hosts.Host]] = {}
    for folder in dict.fromkeys(hosts.folder_of(file.path) for file in files if file.path.endswith(AGENTS)):
        for host in (host for host in HOSTS if host.nested or not folder):
            for pair in hosts.loading(host, files, settings, folder).shadowed:
                if pair[0].endswith(AGENTS) and not by_path[pair[1]].is_flattened:
                    victims.setdefault(pair, []).append(host)
    for (hidden, hider), affected in victims.items():
        text, name = by_path[hider].text, hidden.removeprefix(f"{hosts.folder_of(hidden)}/")
        is_pointer = name in text and len(text) < POINTER_BYTES
        only_zed = [host.name for host in affected] == ["zed"]
        attempt = _attempt(by_path[hider], hidden) if "CLAUDE" in hider else None
        if attempt:
            yield attempt._replace(message=f"{attempt.message} Claude Code does not load {hidden}.")
            continue
        # Claude Code usually follows a mention, and most repositories are never opened in Zed.
        is_advice = (only_zed and not repository.under(".zed") and hider != ".rules") or (
            not only_zed and name in text and "CLAUDE" in hider
        )
        # A file that sends its readers to CLAUDE.md leaves the main rules there.
        lost = by_path[hidden].text
        back = posixpath.relpath(f"/{hider}", f"/{posixpath.dirname(hidden)}")
        leads_back = f"]({back})" in lost or (back in lost and len(lost) < POINTER_BYTES)
        is_advice |= "CLAUDE" in hider and not by_path[hider].link and leads_back
        # A copy loses nothing, and is reported as a duplicate.
        rules, given = (rules_of(Page(path, by_path[path].text)).keys() for path in (hidden, hider))
        is_advice |= len(rules) > 1 and rules <= given
        is_advice |= "CLAUDE" in hider and len(given) >= max(len(rules), FULL_LINES)  # each agent has a whole text
        if only_zed and hider != ".rules":
            fix = f"add a link named .rules to {hidden}, which Zed looks for first"
        elif "CLAUDE" not in hider:
            fix = f"move its text to {hidden} and remove it"
        elif by_path[hider].link and name != AGENTS:
            fix = f"in place of the link, write a CLAUDE.md with the lines `@{AGENTS}` and `@{name}`"
        else:
            fix = f"put the line `@{name}` in CLAUDE.md"
        what = "only this pointer" if is_pointer else "this file"
        who = listing([host.title for host in affected])
        message = f"{who} {'loads' if len(affected) == 1 else 'load'} {what}, not {hidden}."
        cause = f"{who} {'loads' if len(affected) == 1 else 'load'} these files, not the {name} that goes with each."
        yield Finding(hider, 1, "shadowed", hidden, message, fix, is_advice=is_advice, cause=cause)


def _failed_imports(files: Sequence[InstructionFile], settings: Sequence[InstructionFile]) -> Iterator[Finding]:
    """Report imports that were tried and do not work. Gemini CLI loads no AGENTS.md by itself."""
    paths, gemini = {file.path for file in files}, hosts.BY_NAME["gemini"]
    if AGENTS in hosts.loading(gemini, [file for file in files if file.path == AGENTS], settings).loads:
        return  # its settings name it
    for file in (file for file in files if posixpath.basename(file.path) == "GEMINI.md" and not file.link):
        folder = posixpath.dirname(file.path)
        wanted = posixpath.join(folder, AGENTS)
        attempt = _attempt(file, wanted) if wanted in paths else None
        if attempt and wanted not in hosts.loading(gemini, files, settings, folder).loads:
            yield attempt._replace(message=f"{attempt.message} {gemini.title} does not load {wanted}.")


def _attempt(file: InstructionFile, wanted: str) -> Finding | None:
    """Return the first place where a file that does not import `wanted` was written as if it did."""
    name = posixpath.relpath(f"/{wanted}", f"/{posixpath.dirname(file.path)}")
    match = None if file.link else re.search(rf"@(\./)?{re.escape(name)}", file.text)
    if match is None:
        return None
    message = f"@{name} is no import where punctuation touches it, or in code or a comment."
    line = file.text.count("\n", 0, match.start()) + 1
    return Finding(file.path, line, "shadowed", wanted, message, f"put `@{name}` on a line of its own")


def _hidden_from_above(files: Sequence[InstructionFile]) -> Iterator[Finding]:
    """Report each AGENTS.md further down that a CLAUDE.md at the root keeps Claude Code from reading."""
    own = {hosts.folder_of(f.path): f.path for f in reversed(files) if posixpath.basename(f.path).startswith("CLAUDE")}
    bare = [f.path for f in files if posixpath.basename(f.path) == AGENTS and hosts.folder_of(f.path) not in own]
    imported = hosts.loading(hosts.BY_NAME["claude"], files, ()).loads
    cause = f"Claude Code does not load an {AGENTS} that has no CLAUDE.md beside it."
    private = {file.path for file in files if file.is_private}
    told = "".join(file.text for file in files if file.path in imported or file.path in own.values())
    for path in (path for path in bare if "" in own and path not in imported and "/." not in f"/{path}"):
        message = f"Claude Code does not load {path}, because there is a {own['']} at the root and none beside it."
        fix = f"put a CLAUDE.md with the line `@{AGENTS}` beside it"
        # It usually follows a mention, and a CLAUDE.md with a text of its own may be all that it is meant to read.
        is_advice = path in told or (AGENTS not in imported and not any(f.link for f in files if f.path == own[""]))
        is_advice |= not private.isdisjoint((path, own[""]))
        # Deep among tests it may be their data, and in a template it is for another project.
        is_advice |= bool(re.search(r"(^|/)((tests?|spec)/([^/]+/){2}|(scaffold|template)s?/)", path))
        yield Finding(path, 1, "shadowed", path, message, fix, is_advice=is_advice, cause=cause)


def _over_limit(files: Sequence[InstructionFile], settings: Sequence[InstructionFile]) -> Iterator[Finding]:
    for host in (hosts.configured(host, settings) for host in HOSTS if host.limit):
        cut = hosts.loading(host, files, ()).cut
        for path in cut:
            # A file that is cut leaves no room for those below it.
            first = min((each for each in cut if path.startswith(each.removesuffix(posixpath.basename(each)))), key=len)
            room = max(hosts.room_before(host, files, posixpath.dirname(path)), 0)
            data = next(file.text for file in files if file.path == path).encode()
            lost = counted(len(data) - room, "byte")
            message = f"{host.title} reads {host.limit:,} bytes in all, so it cuts {path} here and loses {lost}."
            line, fix = data.count(b"\n", 0, room) + 1, "shorten it, or the files above it"
            cause = f"{host.title} reads {host.limit:,} bytes in all, so it cuts {first} and drops the files below it."
            yield Finding(path, line, "over-limit", path, message, fix, cause=cause)
