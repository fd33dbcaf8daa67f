"""The input of the checks."""

from collections.abc import Callable
from dataclasses import dataclass

from groundrules.evidence.repository import Repository
from groundrules.model.code import Search
from groundrules.model.evidence import Evidence
from groundrules.model.gate import WrittenRule
from groundrules.model.request import Request
from groundrules.plans.paths import Tree


@dataclass(frozen=True, eq=False)
class RepoContext:
    """The repository as evidence, the weightiest part first. One serves a whole backlog."""

    evidence: Evidence
    repository: Repository  # for verifying a draft
    tree: Tree
    search: Search
    text: Callable[[str], str]  # of a file of the repository; empty for one that cannot be read
    decisions: tuple[WrittenRule, ...] = ()
    conventions: tuple[WrittenRule, ...] = ()
    unread: tuple[str, ...] = ()  # why a file of decisions or conventions was passed over


@dataclass(frozen=True)
class CheckContext:
    """A request and its repository. The request has what the answers added, and lacks what they retracted."""

    request: Request
    repo_context: RepoContext
