"""Finds the commands that some kind of change calls for: migrations, generators, and what CI regenerates."""

import posixpath
import shlex
from collections.abc import Iterator, Sequence

from groundrules.evidence import rules
from groundrules.evidence.ci.jobs import Job
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.pull_request import migrations, setup
from groundrules.evidence.pull_request.project import Project, as_seen, does_work, without_ci_flags
from groundrules.model.evidence import Citation, Fact, Field


def find(project: Project) -> Iterator[Fact]:
    """Yield each recipe. Its detail says what kind of change calls for it, where that is known."""
    written = list(migrations.writers(project))
    writes = any(fact.detail for fact in written)
    seen_in_ci = (
        without_ci_flags(s) for job in project.jobs for s, is_next in compared(job) if _regenerates(project, s, is_next)
    )
    of_ci = [
        s for s in seen_in_ci if project.can_be_typed(s) and not (writes and migrations.writes(project.reached(s)))
    ]
    yield from written
    yield from _of_generators(project, "\n".join(map(project.reached, of_ci)))
    yield from (fact for seen in of_ci for fact in _of_ci(project, seen))


def _of_generators(project: Project, compared_in_ci: str) -> Iterator[Fact]:
    """Yield each generator whose output is committed, as the task that runs it if there is one."""
    repository = project.repository
    for tool in (tool for tool in rules.entry("setup.generators") if tool["run"] not in compared_in_ci):
        paths = (posixpath.normpath(f"{folder}/{name}") for folder in project.near for name in tool["files"])
        if (path := next(filter(repository.has, paths), "")) and any(map(repository.ending_in, tool["wrote"])):
            folder = posixpath.dirname(path) or "."
            tasks = (task for cwd in (".", folder) for task in project.tasks(cwd))
            own = [task for task in tasks if tool["run"] in project.reached(task)]
            bare = as_seen(tool["run"], folder, Citation(path))
            seen = min(own, key=lambda task: len(project.effects(task)), default=bare)
            yield Fact(Field.RECIPE, project.as_typed(seen), (seen.citation,), tool["change"])


def _of_ci(project: Project, seen: SeenCommand) -> Iterator[Fact]:
    """Yield the command with the file that CI sends its output to, unless that is none of the repository's."""
    if not seen.output or seen.output == "/dev/null":
        yield Fact(Field.RECIPE, project.as_typed(seen), (seen.citation,))
    elif project.repository.has(posixpath.normpath(f"{seen.cwd}/{seen.output}")):
        yield Fact(Field.RECIPE, f"{project.as_typed(seen)} > {shlex.quote(seen.output)}", (seen.citation,))


def compared(job: Job) -> Iterator[tuple[SeenCommand, bool]]:
    """Yield each command after which the job asks git whether a file changed, and whether it asks right away."""
    earlier: list[SeenCommand] = []
    installing: Sequence[SeenCommand] = ()
    for step in (step for step in job.steps if step.gates):
        if not (asks := rules.matches("setup.compares", step.script)):
            # What a step that installs goes on to make is for the steps after it.
            earlier = [seen for seen in earlier if seen not in installing]
            earlier = [] if step.needs_secret else [*earlier, *filter(does_work, step.commands)]
            installing = step.commands if rules.matches("setup.install", step.script) else ()
            continue
        line = step.script.count("\n", 0, asks.start())
        before = [seen for seen in step.commands if seen.call.offset <= line and does_work(seen)]
        yield from ((seen, bool(before) and seen is before[-1]) for seen in before or earlier)
        earlier = []


def _regenerates(project: Project, seen: SeenCommand, is_next: bool) -> bool:
    does, named = project.does(seen), project.name_of(seen)
    if rules.matches("setup.rewrites_lockfile", seen.call.line):
        return True
    if Does.GENERATE in does:
        return not does & {Does.TEST, Does.PUBLISH}
    is_named = any(rules.matches("setup.generating_word", word) for word in named)
    is_unknown = does <= {Does.UNKNOWN, Does.OTHER, *([Does.BUILD] if is_named else [])}
    return bool(named) and (is_named or is_next) and is_unknown and not setup.kind_of(project, seen)
