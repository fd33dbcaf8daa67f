"""Signs that a question is worth asking, though they settle nothing."""

import re
from collections.abc import Iterator

from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field

# Only names are looked at: an environment file is never opened.
_SIGNS = {
    "changelog": r"(?i)(changelog|changes|history|news)(\.(md|rst|txt))?",
    "benchmarks": r"(?i)bench(es|marks?)?/|perf/",
    "services": r"(docker-)?compose[\w.-]*\.ya?ml|\.env\.(example|sample|template)",
    "boundary": r"migrations/|generated/|gen/|infra/|terraform/|deploy/",
}


def detect(repository: Repository) -> Iterator[Fact]:
    for hint, pattern in _SIGNS.items():
        if name := next((name for name in repository.children(".") if re.fullmatch(pattern, name)), ""):
            yield Fact(Field.HINT, hint, (Citation(name.rstrip("/")),), name)
    if (
        repository.has_git
        and (repository.root / ".git").is_file()
        and b"/worktrees/" in (repository.root / ".git").read_bytes()
    ):
        yield Fact(Field.HINT, "worktree", (Citation(".git"),), "this checkout is a linked worktree")
