"""What the lenses are given."""

from collections.abc import Callable
from dataclasses import dataclass

from groundrules.model.code import Search
from groundrules.model.evidence import Evidence
from groundrules.model.gate import Precedent
from groundrules.model.request import Request
from groundrules.plans.paths import Tree


@dataclass(frozen=True, eq=False)
class RepoContext:
    """The repository, in the order in which it counts as evidence. One serves a whole backlog."""

    evidence: Evidence
    tree: Tree
    search: Search
    text: Callable[[str], str]  # of a file of the repository; empty for one that cannot be read
    decisions: tuple[Precedent, ...] = ()
    conventions: tuple[Precedent, ...] = ()
    unread: tuple[str, ...] = ()  # why a file of decisions or conventions was passed over


@dataclass(frozen=True)
class CheckContext:
    """From the second pass on, `request` has what the answers added, and lacks what they retracted."""

    request: Request
    repo_context: RepoContext
