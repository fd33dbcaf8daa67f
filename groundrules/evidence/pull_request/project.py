"""Answers what the set-up, the checks and the recipes all ask about a command line."""

import functools
import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from groundrules.evidence import ci, layout, rules
from groundrules.evidence.ci.jobs import Job
from groundrules.evidence.commands import names, shell
from groundrules.evidence.commands.effects import Effect, core
from groundrules.evidence.commands.findings import SeenCommand, Source, Task
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.tools import Does, Tool
from groundrules.evidence.commands.wrappers import unwrap
from groundrules.evidence.projects import Survey
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Command, Field
from groundrules.text.masking import masked

MAX_LENGTH = 160  # of a command that a person would still read


class Project:
    def __init__(self, repository: Repository, survey: Survey, seen_commands: Sequence[SeenCommand]) -> None:
        self.repository, self.book = repository, survey.book
        self.picked = [command for command in survey.commands if command.picked]
        self.folders = [".", *(fact.value for fact in survey.facts if fact.field is Field.PACKAGE)]
        self.documented = [seen for seen in seen_commands if seen.source is not Source.CI]
        jobs = [job for job in ci.all_jobs(repository) if any(step.gates for step in job.steps)]
        self.jobs = [job for job in jobs if job.is_on_linux] or jobs

    @functools.cached_property
    def near(self) -> list[str]:
        """The root, the packages and the top folders, which is where a tool keeps its settings."""
        top = (name.rstrip("/") for name in self.repository.children(".") if name.endswith("/"))
        return list(dict.fromkeys([*self.folders, *filter(layout.may_be_a_package, top)]))

    @functools.cached_property
    def test_jobs(self) -> list[Job]:
        """The jobs that run tests on a pull request, those that run the project's test command first."""
        cited = {citation for command in self.picked if command.role == "test" for citation in command.citations}
        jobs = [job for job in self.jobs if not job.is_side and any(Does.TEST in self.does(s) for s in gating(job))]
        return sorted(jobs, key=lambda job: not any(seen.citation in cited for seen in gating(job)))

    def effects(self, seen: SeenCommand) -> tuple[Effect, ...]:
        return self.book.of_call(seen.call if seen.call.cd == "." else replace(seen.call, cd="."), seen.cwd)

    def does(self, seen: SeenCommand) -> set[Does]:
        return {effect.does for effect in self.effects(seen)}

    def task(self, seen: SeenCommand) -> Task | None:
        return next(iter(self.book.called(seen.call, seen.cwd)), None)

    def script(self, seen: SeenCommand) -> str:
        """Return the path of the repository's file that the command line runs, if it does."""
        words = [word for word in seen.call.arguments[unwrap(seen.call.arguments) :] if not word.startswith("-")]
        is_interpreted = bool(words and rules.matches("setup.interpreter", words[0]))
        name = next(iter(words[1:] if is_interpreted else words), "")
        path = posixpath.normpath(posixpath.join(seen.cwd, name))
        return path if (is_interpreted or "/" in name) and self.repository.has(path) else ""

    def name_of(self, seen: SeenCommand) -> tuple[str, ...]:
        """Return the words in the name of the task, script or installed program that the command line starts.

        A program of the machine has none.
        """
        arguments, script = seen.call.arguments, self.script(seen)
        words = core(arguments)
        if called := invocation(words):
            return names.tokens(" ".join(called.names))
        if not script and (not unwrap(arguments) or "-m" in arguments or rules.matches("setup.interpreter", words[0])):
            return ()
        after = [word for word in arguments[unwrap(arguments) + 1 :][:2] if re.fullmatch(r":?[a-z][\w:-]*", word)]
        return names.tokens(" ".join([posixpath.basename(script).partition(".")[0] or words[0], *after[:1]]))

    def test_tools(self, seen: SeenCommand) -> set[Tool]:
        return {effect.tool for effect in self.effects(seen) if effect.tool and effect.does is Does.TEST}

    def runs(self, job: Job, command: Command) -> bool:
        """Tell whether the job runs the tools of a test command, in its folder."""
        wanted = self.test_tools(of_command(command))
        return any(wanted & self.test_tools(seen) for seen in gating(job) if seen.cwd == command.cwd)

    def reached(self, seen: SeenCommand) -> str:
        """Return the command line with the text of all that it runs, without comments."""
        task, script = self.task(seen), self.script(seen)
        body = [self.repository.text(script)] if script else task.body if task else []
        lines = (seen.call.line, *body, *(" ".join(effect.words) for effect in self.effects(seen)))
        return re.sub(r"(?m)^[ \t]*#.*", "", "\n".join(lines))

    def tasks(self, cwd: str) -> Iterator[SeenCommand]:
        """Yield the command line of each of a folder's tasks."""
        yield from (as_seen(task.run, cwd, task.citation) for task in self.book.tasks(cwd) if task.callable)

    def can_be_typed(self, seen: SeenCommand) -> bool:
        """Tell whether the command line would run as it stands in a clone, and holds no secret."""
        line = seen.call.with_environment
        if not seen.call.is_literal or len(line) > MAX_LENGTH or "\n" in line or masked(line) != line:
            return False
        files = [word for word in seen.call.arguments if rules.matches("setup.input_file", word)]
        files += [word for word in seen.call.arguments[:1] if word.startswith("./")]  # CI may have downloaded it
        files = [word for word in files if not rules.matches("setup.installed", word)]
        paths = (posixpath.normpath(posixpath.join(seen.cwd, word)) for word in files)
        is_in_container = seen.call.words[0] == "docker" and bool({"exec", "run"} & set(seen.call.words))
        return bool(self.repository.under(seen.cwd)) and (is_in_container or all(map(self.repository.has, paths)))

    def as_typed(self, seen: SeenCommand) -> str:
        """Return the command as it is typed at the root, with a launcher where the guide had activated a shell."""
        line = seen.call.with_environment
        if (task := self.task(seen)) and task.run.endswith(f" {line}"):
            line = task.run
        elif rules.matches("setup.needs_environment", line):
            launchers = (
                re.match(r"(uv|poetry|pdm|pipenv) run ", c.run) for c in self.picked if c.cwd in (seen.cwd, ".")
            )
            line = next((match[0] for match in launchers if match), "") + line
        return line if seen.cwd == "." else f"cd {shlex.quote(seen.cwd)} && {line}"


def gating(job: Job) -> Iterator[SeenCommand]:
    """Yield the commands of a job that a pull request has to pass."""
    return (seen for step in job.steps for seen in step.commands if seen.gates)


def does_work(seen: SeenCommand) -> bool:
    return seen.call.words[0] not in rules.entry("commands.housekeeping")


def as_seen(line: str, cwd: str, citation: Citation) -> SeenCommand:
    """Treat a command line that we made as one that a guide shows."""
    return SeenCommand(next(iter(shell.calls(line)), shell.Call((line,))), cwd, Source.GUIDE, citation)


def of_command(command: Command) -> SeenCommand:
    return as_seen(command.run, command.cwd, Citation(""))


def without_ci_flags(seen: SeenCommand) -> SeenCommand:
    """Drop the options that only shape CI's reports, or share its work among machines."""
    line = re.sub(rules.pattern(rules.entry("setup.ci_flags")), "", seen.call.line).removesuffix(" --")
    words = next((call.words for call in shell.calls(line)), seen.call.words)
    environment = tuple(each for each in seen.call.environment if "$" not in each and not each.startswith("CI="))
    return seen._replace(call=replace(seen.call, words=words, environment=environment))
