"""Finds how a project applies its database migrations, and how it writes one."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from groundrules.evidence import rules
from groundrules.evidence.commands.findings import SeenCommand, Task
from groundrules.evidence.ecosystems import django
from groundrules.evidence.place import Place
from groundrules.evidence.pull_request.project import Project, as_seen, gating, without_ci_flags
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text.markdown import code
from groundrules.text.patterns import lazy

_CHECKING = lazy(r" --(check|dry-run|no-?input)\b")


def appliers(project: Project) -> Iterator[SeenCommand]:
    """Yield the tasks that are named as applying migrations, and then each tool's own command."""
    in_use = list(_in_use(project))
    tasks = (seen for cwd in dict.fromkeys([".", *(folder for _, folder, _ in in_use)]) for seen in project.tasks(cwd))
    yield from (seen for seen in tasks if rules.matches("setup.database", seen.call.line))
    for tool, folder, sign in in_use:
        yield from _made(project, tool.get("applies", ""), folder, sign)


def writers(project: Project) -> Iterator[Fact]:
    """Yield the command that writes a migration, with the change that calls for it unless it writes an empty one."""
    in_use = list(_in_use(project))
    found = [fact for tool, folder, sign in in_use if "writer" in tool for fact in _writer(project, tool, folder, sign)]
    yield from found or islice(_creators(project, in_use), 1)


def _writer(project: Project, tool: dict[str, Any], folder: str, sign: Citation) -> Iterator[Fact]:
    is_writer = rules.matcher(tool["writer"])
    tasks = [task for task in project.book.tasks(folder) if task.callable and task.runner != "script"]
    tasks = [task for task in tasks if is_writer("\n".join(task.body))]
    tasks = [task for task in tasks if not rules.matches("setup.only_checks", "\n".join(task.body))]
    own = [_from_the_root(project, task, folder) for task in sorted(tasks, key=lambda task: len(str(task.body)))]
    shown = (without_ci_flags(seen) for job in project.jobs for seen in gating(job) if is_writer(seen.call.line))
    in_ci = [as_seen(_CHECKING.sub("", seen.call.line), seen.cwd, seen.citation) for seen in shown]
    made = list(_made(project, tool.get("writes", ""), folder, sign))
    if seen := next(filter(project.can_be_typed, (*own, *in_ci, *made)), None):
        typed = f"{project.as_typed(seen)} {tool.get('argument', '') if seen in made else ''}".rstrip()
        yield Fact(Field.MIGRATION, typed, (seen.citation,), _schema(project, tool, sign))


def _creators(project: Project, in_use: Sequence[tuple[dict[str, Any], str, Citation]]) -> Iterator[Fact]:
    for task in project.book.tasks("."):
        if rules.matches("setup.creates_migration", task.name):
            yield Fact(Field.MIGRATION, task.run if task.callable else f"{task.run} <name>", (task.citation,))
    for tool, folder, sign in in_use:
        for seen in _made(project, tool.get("creates", ""), folder, sign):
            yield Fact(Field.MIGRATION, f"{project.as_typed(seen)} <name>", (sign,))


def writes(text: str) -> bool:
    return any(rules.matcher(tool["writer"])(text) for tool in rules.entry("setup.migrations") if "writer" in tool)


def _in_use(project: Project) -> Iterator[tuple[dict[str, Any], str, Citation]]:
    """Yield each tool that is in use, with its folder and the file that shows it."""
    for tool in rules.entry("setup.migrations"):
        for folder in project.near:
            paths = (posixpath.normpath(f"{folder}/{name}") for name in tool["files"])
            sign = next(filter(project.repository.has, paths), "")
            if sign and ("kept_in" not in tool or project.repository.find(f"{tool['kept_in']}.*", folder)):
                yield tool, folder, Citation(sign)
                break


def _made(project: Project, command: str, folder: str, sign: Citation) -> Iterator[SeenCommand]:
    """Yield a tool's own command, started as the project's other commands are, such as in its container."""
    if not command or not django.starts_in_a_clone(Place(project.repository, folder, ()), "manage.py"):
        return
    program, _, rest = command.removeprefix("python ").partition(" ")
    for cwd, path in ((folder, program), (".", f"{folder}/{program}")):
        runs = (c.run for c in project.picked if c.cwd == cwd and c.role in ("dev", "test"))
        if start := next((match[0] for run in runs if (match := re.match(rf".*\b{re.escape(path)}(?= )", run))), ""):
            yield as_seen(f"{start} {rest}", cwd, sign)
            return
    yield as_seen(command, folder, sign)


def _from_the_root(project: Project, task: Task, folder: str) -> SeenCommand:
    """Return the root's task that calls this task of a package, or else the task itself."""
    wanted = {task.name, posixpath.basename(folder)}
    callers = (each for each in project.book.tasks(".") if wanted <= set(re.split(r"[\s/=]", " ".join(each.body))))
    caller = next(callers, None) if folder != "." else None
    return as_seen(caller.run, ".", caller.citation) if caller else as_seen(task.run, folder, task.citation)


def _schema(project: Project, tool: dict[str, Any], sign: Citation) -> str:
    if "schema" not in tool:
        return str(tool.get("change", code(sign.path)))
    named = rules.matcher(tool["schema"])(project.repository.text(sign.path))
    path = posixpath.normpath(posixpath.join(posixpath.dirname(sign.path), named[1])) if named else ""
    return code(path) if project.repository.has(path) or project.repository.under(path) else "the schema"
