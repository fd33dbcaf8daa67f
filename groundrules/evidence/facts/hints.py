"""Finds signs that a question is worth asking, though they settle nothing."""

from collections.abc import Iterator

from groundrules.evidence import rules
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field


def detect(repository: Repository) -> Iterator[Fact]:
    for hint, rule in rules.entry("facts.hints").items():
        if name := next(filter(rules.matcher(rule), repository.children(".")), ""):
            yield Fact(Field.HINT, str(hint), (Citation(name.rstrip("/")),), name)
    if name := repository.git_answers.origin.result()[0]:
        yield Fact(Field.HINT, "origin", (Citation(".git"),), name)
    if (
        repository.has_git
        and (repository.root / ".git").is_file()
        and b"/worktrees/" in (repository.root / ".git").read_bytes()
    ):
        yield Fact(Field.HINT, "worktree", (Citation(".git"),), "this checkout is a linked worktree")
