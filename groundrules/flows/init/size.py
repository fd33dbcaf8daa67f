"""Tells whether the files that an agent always loads are too long."""

import posixpath

from groundrules.evidence.instructions import hosts
from groundrules.flows.init.worktree import Worktree
from groundrules.model.instructions import InstructionFile

ADVISED_LINES = 200  # by Claude Code's documentation

_CODEX = hosts.BY_NAME["codex"]


def cut(tree: Worktree, path: str = "", text: str = "") -> set[str]:
    """Return the files that Codex would cut off, supposing that `path` held `text`."""
    paths = (each for each in dict.fromkeys([*tree.paths(), path]) if posixpath.basename(each) in _CODEX.patterns)
    after = [
        InstructionFile(each, text=text if tree.real(each) == tree.real(path) else tree.text(each)) for each in paths
    ]
    return set(hosts.loading(_CODEX, after, tree.evidence.settings).cut)


def is_oversized(tree: Worktree, path: str) -> bool:
    return tree.text(path).count("\n") > ADVISED_LINES or bool(cut(tree) - cut(tree, path))
