"""Reads a repository into an evidence sheet."""

from collections.abc import Callable
from pathlib import Path

from groundrules.evidence import instructions, layout, projects, witnesses
from groundrules.evidence.facts import DETECTORS
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Evidence, Fact, Field
from groundrules.system import git
from groundrules.system.text import counted

Progress = Callable[[str], None]


def scan(root: Path, progress: Progress = lambda stage: None) -> Evidence:
    """`root` is a resolved path, as `git.find_root` gives it. `progress` hears of each stage as it begins."""
    progress("Listing files")
    repository = Repository(root)
    progress(f"Reading docs and CI among {counted(len(repository.files), 'file')}")
    seen = witnesses.gather(repository)
    progress("Reading manifests and task runners")
    survey = projects.survey(repository, seen)
    progress("Reading conventions and history")
    facts = [*survey.facts, *(fact for detect in DETECTORS for fact in detect(repository))]
    files = instructions.find(repository)
    has_manifest = any(fact.field in (Field.MANIFEST, Field.PACKAGE) for fact in facts)
    return Evidence(
        folder=root.name,
        state="empty" if not has_manifest and layout.is_empty(repository) else "existing",
        is_git=git.is_worktree(root),
        branch="" if repository.branch.exception() else repository.branch.result(),
        facts=_distinct(facts),
        commands=tuple(survey.commands),
        instructions=files,
        problems=repository.problems,
    )


def _distinct(facts: list[Fact]) -> tuple[Fact, ...]:
    """The first of each id, and only one name and one purpose."""
    kept: dict[str, Fact] = {}
    for fact in facts:
        kept.setdefault(fact.field if fact.field in (Field.NAME, Field.PURPOSE) else fact.id, fact)
    return tuple(kept.values())
