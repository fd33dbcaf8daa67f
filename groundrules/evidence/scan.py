"""Reads a repository, and returns what it found as `Evidence`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from groundrules.evidence.listing import list_files
from groundrules.model.evidence import Evidence, Fact, Field, Progress
from groundrules.system import git
from groundrules.system.background import background
from groundrules.text.display import counted


def scan(
    root: Path, progress: Progress = lambda stage: None, near: Iterable[str] = (), with_names: bool = False
) -> Evidence:
    """Run every detector, and check the instruction files. `root` is a resolved path, as from `git.find_root`.

    Besides the main packages, it visits each one that holds a path in `near`.
    """
    progress("Listing files")
    listing = background(lambda: list_files(root))
    # These load while git lists the files.
    from groundrules.evidence.companions.history import read as read_history

    history = background(lambda: read_history(root))
    from groundrules.evidence import ci, layout, projects, pull_request, team, workspaces
    from groundrules.evidence.companions import facts as together
    from groundrules.evidence.facts.detectors import DETECTORS
    from groundrules.evidence.instructions import files as instructions
    from groundrules.evidence.instructions.hosts import SIGNS
    from groundrules.evidence.repository import Repository

    import_module("markdown_it")
    repository = Repository(root, listing.result())
    branch, links_work = repository.git_answers.branch, repository.git_answers.links_work
    progress(f"Reading docs and CI among {counted(len(repository.files), 'file')}")
    files, settings = instructions.find(repository), instructions.settings(repository)
    if files:
        from groundrules.evidence.check.audit import Audit  # slow to import, and a first run has nothing to check

        audit = Audit(repository, files, settings, with_names)  # git searches while the detectors run
    seen = ci.gather(repository)
    progress("Reading manifests and task runners")
    survey = projects.survey(repository, seen, workspaces.holding(repository, near))
    survey = pull_request.added_to(survey, repository, seen)
    progress("Reading conventions and history")
    facts = [*survey.facts, *(fact for detect in DETECTORS for fact in detect(repository))]
    companions = together.sifted(repository, history.result().companions, facts)
    facts += together.facts(companions)
    has_manifest = any(fact.field in (Field.MANIFEST, Field.PACKAGE) for fact in facts)
    evidence = Evidence(
        folder=root.name,
        state="empty" if not has_manifest and layout.is_empty(repository) else "existing",
        is_git=git.is_worktree(root),
        branch="" if branch.exception() else branch.result(),
        facts=_distinct(facts),
        commands=tuple(survey.commands),
        packages=workspaces.described(repository, [".", *(f.value for f in facts if f.field is Field.PACKAGE)]),
        companions=companions,
        history_gap=history.result().gap,
        instructions=files,
        settings=settings,
        not_checked_out=repository.not_checked_out,
        ignored=instructions.ignored_targets(repository),
        hosts=tuple(host for host, signs in SIGNS.items() if any(os.path.lexists(root / sign) for sign in signs)),
        can_link=not links_work.exception() and links_work.result(),
        team=team.read(root),
    )
    if files:
        progress("Checking the instruction files")
        findings, commands = audit.finish(survey)
        evidence = replace(evidence, findings=findings, line_roles=commands.roles())
    return replace(evidence, problems=repository.problems)


def _distinct(facts: list[Fact]) -> tuple[Fact, ...]:
    """Keep the first fact of each id, and only one name and one purpose."""
    kept: dict[str, Fact] = {}
    for fact in facts:
        kept.setdefault(fact.field if fact.field in (Field.NAME, Field.PURPOSE) else fact.id, fact)
    return tuple(kept.values())
