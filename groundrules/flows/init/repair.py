"""Mends links that lead nowhere, or that git checked out as text."""

import posixpath

from groundrules.flows.init import relink
from groundrules.flows.init.files import AGENTS, CLAUDE, beside, is_private
from groundrules.flows.init.relink import Place
from groundrules.flows.init.worktree import Worktree
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Evidence
from groundrules.model.instructions import InstructionFile
from groundrules.model.proposal import Link, Offer
from groundrules.text import links
from groundrules.text.display import listing

STUB = f"@{AGENTS}\n".encode()


def damaged(evidence: Evidence) -> list[InstructionFile]:
    ours = (file for file in evidence.instructions if posixpath.basename(file.path) in (AGENTS, CLAUDE))
    return [
        file for file in ours if file.is_broken_link or (file.is_flattened and not is_private(evidence, file.real_path))
    ]


def repair(situation: Situation, tree: Worktree) -> None:
    broken = damaged(situation.evidence)
    if broken and not situation.just_asked("repair_links", "repair"):
        tree.offers.append(Offer(f"Repair {listing([file.path for file in broken])}", "repair_links", ("repair",)))
        return
    for file in broken:
        if file.path.endswith(CLAUDE):
            use_link = situation.evidence.can_link and not file.is_flattened
            tree.put(file.path, Link(AGENTS) if use_link else STUB, "repaired", (beside(file.path, AGENTS),))
        elif file.is_flattened:
            if not tree.holds_secret(file.real_path):
                _swap(file, tree)
        elif lost := _namesake(file, situation.evidence):
            link = posixpath.relpath(lost.path, posixpath.dirname(file.path) or ".")
            tree.relink(file.path, link, lost.path, lost.text, f"it pointed to {file.link}")
        else:
            tree.put(file.path, b"", f"in place of a dead link to {file.link}")


def _swap(file: InstructionFile, tree: Worktree) -> None:
    """Make AGENTS.md the real file. A CLAUDE.md that held the text then only imports it."""
    moves = {Place(file.real_path, name): Place(file.path, name) for name in links.anchors(file.text)}
    text = relink.rewritten(tree, file.text, file.real_path, file.path, moves)
    tree.put(file.path, text.encode(file.encoding), f"in place of a link to {file.link}, which cannot work here")
    tree.written[file.path] = tree.written.pop(file.real_path, {})
    if file.real_path == beside(file.path, CLAUDE):
        tree.put(file.real_path, STUB, f"its text moves to {file.path}", (file.path,))
        relink.follow(tree, moves, but=[file.path])


def _namesake(file: InstructionFile, evidence: Evidence) -> InstructionFile | None:
    """Return the one real file with the name that the link was after."""
    name = posixpath.basename(file.link)
    found = [other for other in evidence.instructions if posixpath.basename(other.path) == name]
    found = [other for other in found if not (other.link or other.problem or other.is_private)]
    return found[0] if len(found) == 1 and ".." not in file.link else None
