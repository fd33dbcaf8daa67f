"""Lists in the ignore file what `check` would report only because other files were left as the answers asked."""

import posixpath
from collections.abc import Iterator

from groundrules.evidence.instructions import hosts
from groundrules.flows.init.files import AGENTS, CLAUDE, OVERRIDE, beside, is_private
from groundrules.flows.init.worktree import Worktree, appended
from groundrules.model.instructions import InstructionFile
from groundrules.model.proposal import Change
from groundrules.model.team import IGNORE_FILE
from groundrules.text.encoding import encode, exact_encoding_of, split_lines


def changes(tree: Worktree, written: tuple[Change, ...]) -> tuple[Change, ...]:
    """Return the change to the ignore file that goes with those `written`, if they need one."""
    before, main = tree.around.silenced, (AGENTS, OVERRIDE, tree.real(AGENTS))
    needs = tuple(change.path for change in written if change.path.endswith(main))
    if not (needs and tree.around.may_silence):
        return ()
    after = [file for file in map(tree.file, tree.paths()) if file]
    text = before.decode(exact_encoding_of(before), "replace") if before else ""
    new = {
        entry: why for entry, why in (*_repeated(tree, after), *_hidden(tree, after)) if entry not in split_lines(text)
    }
    if not new:
        return ()
    tree.notes += (f"{why} {IGNORE_FILE} tells `check` so." for why in new.values())
    lines = [line for entry, why in new.items() for line in (f"# {why}", entry)]
    added = encode(appended(text, lines), before).removeprefix(encode(text, before))
    return (Change(IGNORE_FILE, before, (before or b"") + added, "what `check` is to accept", needs[:1]),)


def _repeated(tree: Worktree, after: list[InstructionFile]) -> Iterator[tuple[str, str]]:
    if not tree.copied:
        return
    from groundrules.evidence.check import duplicates, mentions  # slow to import, and most runs copy nothing

    shared = {file.real_path: file.text for file in after if not is_private(tree.evidence, file.path)}
    for found in duplicates.findings([mentions.Page(*each) for each in shared.items()], after, tree.evidence.settings):
        source, copy = (found.file, found.subject) if found.file in tree.copied else (found.subject, found.file)
        if found.is_advice:
            continue
        if source in tree.copied:
            yield f"{found.file} duplicate", f"{source} was kept when its rules were copied to {copy}."
        elif split_lines(shared[found.file])[found.line - 1] in tree.origins:  # another agent's copy of such a file
            yield f"{found.file} duplicate", f"{found.file} has lines that were copied to {found.subject}."


def _hidden(tree: Worktree, after: list[InstructionFile]) -> Iterator[tuple[str, str]]:
    """Yield each new AGENTS.md that an agent in use passes over for a file which was there before."""
    paths = [file.path for file in after]
    claude = hosts.BY_NAME["claude"]
    is_bridged = CLAUDE in paths and AGENTS not in dict(hosts.loading(claude, after, ()).shadowed)
    is_root_new = AGENTS in paths and not tree.evidence.instruction_file(AGENTS)
    for path in (path for path in paths if posixpath.basename(path) == AGENTS):
        is_new = not tree.evidence.instruction_file(path)
        folder = posixpath.dirname(path)
        for host in map(hosts.BY_NAME.__getitem__, ("claude", *tree.evidence.hosts)) if is_new else ():
            pairs = hosts.loading(host, after, tree.evidence.settings, folder).shadowed
            hider = dict(pairs).get(path) if host.nested or not folder else None
            if hider and not (host.name == "claude" and f"]({hider})" in tree.text(path)):
                yield f"{hider} shadowed", f"{hider} was left as it is, and {host.title} loads it in place of {path}."
        if folder and is_bridged and (is_new or is_root_new) and beside(path, CLAUDE) not in paths:
            yield f"{path} shadowed", f"{path} has no {CLAUDE} beside it, so Claude Code does not load it."
