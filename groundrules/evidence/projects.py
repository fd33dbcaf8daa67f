"""Runs the ecosystem and runner detectors on the root and on each package, and ranks what they find."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from groundrules.evidence import layout
from groundrules.evidence.commands import roles, shell
from groundrules.evidence.commands.effects import TaskBook, core
from groundrules.evidence.commands.findings import Candidate, SeenCommand, Task
from groundrules.evidence.commands.ranking import rank
from groundrules.evidence.commands.tools import Does, find_tools
from groundrules.evidence.ecosystems import python
from groundrules.evidence.languages import MINOR_SHARE
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.repository import Repository
from groundrules.evidence.runners import RUNNER_FILES, RUNNERS
from groundrules.model.evidence import DISPUTED, WORKSPACE_MEMBER, Citation, Command, Fact, Field, Role

_NEED_ENVIRONMENT = (Does.TEST, Does.LINT, Does.FORMAT, Does.TYPECHECK, Does.SERVE)


class Survey(NamedTuple):
    facts: list[Fact]
    commands: list[Command]
    book: TaskBook


def survey(repository: Repository, seen_commands: Sequence[SeenCommand], others: Sequence[str] = ()) -> Survey:
    """Survey the root, the main packages and the folders in `others`."""
    folders = list(dict.fromkeys([".", *layout.packages(repository), *others]))
    first = _survey(repository, seen_commands, folders, "")
    disputed = [fact.value for fact in first.facts if fact.field is Field.MANAGER and fact.detail == DISPUTED]
    if not disputed:
        return first
    # Lockfiles disagree, and only the user can say which is right: keep the commands for each answer.
    variants = {manager: _survey(repository, seen_commands, folders, manager).commands for manager in disputed}
    commands = [
        command if all(command in each for each in variants.values()) else replace(command, manager=manager)
        for manager, variant in variants.items()
        for command in variant
    ]
    return Survey(
        first.facts, sorted(dict.fromkeys(commands), key=lambda c: (c.cwd != ".", list(Role).index(c.role))), first.book
    )


def tasks_and_stack(repository: Repository) -> Survey:
    """Survey the root and the main packages, without the slow ranking of their commands."""
    return _survey(repository, (), [".", *layout.packages(repository)], "", ranks=False)


def _survey(
    repository: Repository,
    seen_commands: Sequence[SeenCommand],
    folders: Sequence[str],
    manager: str,
    ranks: bool = True,
) -> Survey:
    places = {cwd: Place(repository, cwd, [w for w in seen_commands if w.cwd == cwd], manager) for cwd in folders}
    shares = {cwd: layout.shares(repository, cwd) for cwd in folders}
    findings = {cwd: list(_detect(place, shares[cwd])) for cwd, place in places.items()}
    tasks = {cwd: [task for task in found if isinstance(task, Task)] for cwd, found in findings.items()}
    book = TaskBook(repository, tasks)
    facts = [fact for fact in findings["."] if isinstance(fact, Fact)]
    commands: list[Command] = []
    tested: set[str] = set()  # the languages whose tests the root runs
    for cwd, place in places.items():
        offers = [offer for offer in findings[cwd] if isinstance(offer, Candidate)]
        commands += rank(place, book, tasks[cwd], offers, shares[cwd]) if ranks else ()
        if cwd == ".":
            runs = (c.run for c in commands if c.picked and Role.TEST in c.covers)
            tested = {e.tool.ecosystem for run in runs for e in book.of_line(run, cwd) if e.tool} - {""}
        else:
            facts += _package_facts(place, [fact for fact in findings[cwd] if isinstance(fact, Fact)], tested)
    return Survey([*facts, *_gates(seen_commands, book)], commands, book)


def _detect(place: Place, shares: dict[str, float]) -> Iterator[Finding]:
    present = layout.ecosystems_at(place.repository, place.cwd)
    for ecosystem, manifest in sorted(present, key=lambda pair: -shares.get(pair[0].name, 0)):
        is_minor = bool(shares) and shares.get(ecosystem.name, 0) < MINOR_SHARE
        yield Fact(Field.MANIFEST, manifest, (Citation(manifest),), ecosystem.name)
        if not is_minor:
            yield stack(ecosystem.name, Citation(manifest))
        # A side language's tasks may still drive the main one, but its manifest does not describe the project.
        yield from (found for found in ecosystem.detect(place) if not is_minor or isinstance(found, Task))
    for name in place.named(RUNNER_FILES):
        yield Fact(Field.MANIFEST, place.path(name), (place.cite(name),))
    for detect in RUNNERS:
        yield from (_in_environment(found, place) if isinstance(found, Task) else found for found in detect(place))


def _in_environment(task: Task, place: Place) -> Task:
    """Put the launcher before a task that calls Python's tools as if their environment were active."""
    if task.runner not in ("script", "make", "just", "task") or not place.has("pyproject.toml"):
        return task
    calls = [call.arguments for script in task.body for call in shell.calls(script)]
    bare = (words for words in calls if words[0] in ("python", "python3", "coverage", core(words)[0]))
    tools = (tool for words in bare for tool in find_tools(core(words)) if tool.ecosystem == "python")
    launcher = python.launcher(place) if any(tool.does in _NEED_ENVIRONMENT for tool in tools) else ""
    is_managed = re.search(r"\b(uv|poetry|pdm|pipenv|pixi|hatch|venv|activate)\b", "\n".join(task.body))
    return task._replace(run=launcher + task.run.removeprefix(launcher)) if launcher and not is_managed else task


def _package_facts(place: Place, own: list[Fact], tested: set[str]) -> Iterator[Fact]:
    manifest = next(fact for fact in own if fact.field is Field.MANIFEST)
    is_member = _is_member(place, manifest) and (not tested or manifest.detail in tested)
    yield Fact(Field.PACKAGE, place.cwd, manifest.citations, WORKSPACE_MEMBER if is_member else "")
    if len(place.repository.under(place.cwd)) >= MINOR_SHARE * len(place.repository.files):
        yield from (fact for fact in own if fact.field in (Field.STACK, Field.MANAGER) and fact.detail != DISPUTED)


def _is_member(place: Place, manifest: Fact) -> bool:
    """Tell whether the root's commands reach the package: the root builds the same language as one workspace."""
    root = {ecosystem.name: path for ecosystem, path in layout.ecosystems_at(place.repository, ".")}
    if manifest.detail not in root:
        return manifest.detail == "helm"  # the root's commands take a chart's name
    if manifest.detail in ("node", "python", "rust", "go"):
        declared = re.search(
            r'"workspaces"|^\[(tool\.uv\.)?workspace\]', place.repository.text(root[manifest.detail]), re.M
        )
        return bool(declared) or any(map(place.repository.has, ("pnpm-workspace.yaml", "go.work", "lerna.json")))
    return True


def _gates(seen_commands: Sequence[SeenCommand], book: TaskBook) -> Iterator[Fact]:
    """Yield the checks that a change must pass in CI."""
    gates: dict[Role, Citation] = {}
    for seen in seen_commands:
        if seen.gates:
            for role in roles.covered(book.of_call(replace(seen.call, cd="."), seen.cwd)):
                gates.setdefault(role, seen.citation)
    yield from (
        Fact(Field.GATE, role, (gates[role],)) for role in (Role.TEST, Role.LINT, Role.TYPECHECK) if role in gates
    )
