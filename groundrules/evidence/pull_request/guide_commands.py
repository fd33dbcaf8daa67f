"""Finds the project's tasks that its guides teach, and that no other line of AGENTS.md has."""

import re
from collections.abc import Iterator, Sequence

from groundrules.evidence import rules
from groundrules.evidence.commands import one_test
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.pull_request import setup
from groundrules.evidence.pull_request.project import Project, as_seen, of_command
from groundrules.model.evidence import Command, Fact, Field


def find(project: Project, commands: Sequence[Command], facts: Sequence[Fact]) -> Iterator[Fact]:
    """Yield those that the guide explains in a comment, which becomes the detail, and those that run tests."""
    written = [of_command(command) for command in commands if command.picked]
    tasks, effects = {*map(project.task, written), None}, {*map(project.effects, written)}
    for seen in project.documented:
        if (task := project.task(seen)) in tasks or not task or seen.call.words[-1] not in (task.name, *task.aliases):
            continue
        does, comment = project.does(seen), _comment(project, seen)
        is_daily = Does.PUBLISH not in does and not rules.matches("setup.not_daily", f"{task.name} {seen.job}")
        is_new = project.effects(seen) not in effects and not setup.kind_of(project, seen)
        if task.callable and is_daily and is_new and (project.test_tools(seen) or comment):
            tasks.add(task)
            run = one_test.without_watching(task, project.book, seen.cwd) if Does.TEST in does else task.run
            typed = project.as_typed(as_seen(run, seen.cwd, seen.citation))
            if not rules.matches("setup.destroys", typed) and all(fact.value != typed for fact in facts):
                yield Fact(Field.GUIDE_COMMAND, typed, (seen.citation,), comment)


def _comment(project: Project, seen: SeenCommand) -> str:
    line = project.repository.lines(seen.citation.path)[(seen.citation.line or 1) - 1]
    return match[1] if (match := re.search(r"\s# +(\w[^#]{2,70}?)[.\s]*$", line[:400])) else ""
