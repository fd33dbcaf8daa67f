"""Lists the checks that a pull request must pass in CI and that can run in a clone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from groundrules.evidence import rules
from groundrules.evidence.ci.jobs import Job
from groundrules.evidence.commands import names, roles
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.pull_request import recipes, setup
from groundrules.evidence.pull_request.project import Project, does_work, of_command, without_ci_flags
from groundrules.model.evidence import Command, Role

_CHECKING = {Does.TEST, Does.LINT, Does.FORMAT_CHECK, Does.TYPECHECK}
_REWRITING = {Does.FORMAT, Does.FIX}


def find(project: Project) -> list[Command]:
    """Return each check once. Where the project's own command for a role does the same, it stands for CI's."""
    picked = [command for command in reversed(project.picked) if "<" not in command.run]
    own = {_purpose(project, of_command(command)): command for command in picked}
    found: dict[tuple[str, ...], Command] = {}
    for seen in (seen for job in project.jobs if not job.is_side for seen in _of_job(project, job)):
        purpose, covers = _purpose(project, seen), roles.covered(project.effects(seen))
        if same := own.get(purpose) or _same_tests(project, seen):
            found.setdefault((same.line,), Command(Role.CI, same.run, (seen.citation,), seen.cwd, covers))
        elif project.can_be_typed(seen) and covers != {Role.BUILD} and not project.does(seen) <= _REWRITING:
            run = " ".join((*seen.variables, *seen.call.environment, seen.call.line))
            found.setdefault(purpose, Command(Role.CI, run, (seen.citation,), seen.cwd, covers))
    return list(found.values())


def _of_job(project: Project, job: Job) -> Iterator[SeenCommand]:
    compared = [seen for seen, _ in recipes.compared(job)]
    local = [seen for step in job.steps if not step.needs_secret for seen in step.commands if seen.gates]
    local = [seen for seen in local if does_work(seen)]
    for seen in local:
        does = project.does(seen)
        if Does.PUBLISH in does or rules.matches("setup.not_local", seen.call.line):
            continue
        named = project.name_of(seen)
        if rules.matches("setup.only_checks", seen.call.line) or does == {Does.BUILD}:
            yield without_ci_flags(seen)
        elif _says("preparing_word", named) and not {"check", "lint", "verify"} & set(named):
            continue
        elif seen in compared:
            yield from [without_ci_flags(seen)] if does & (_CHECKING | _REWRITING) and Does.GENERATE not in does else []
        elif does & _CHECKING:
            yield without_ci_flags(seen)
        elif named and does <= {Does.UNKNOWN, Does.BUILD, Does.OTHER} and not setup.kind_of(project, seen):
            # An unknown program of the project's own is a check if its name says so, or the job's that it ends.
            in_job = names.tokens(job.name)[-2:] if seen is local[-1] else ()
            yield from [without_ci_flags(seen)] if _says("checking_word", (*named, *in_job)) else []


def _says(rule: str, words: Sequence[str]) -> bool:
    return any(rules.matches(f"setup.{rule}", word) for word in words)


def _same_tests(project: Project, seen: SeenCommand) -> Command | None:
    """Return the folder's test command, if CI only runs its tool on a part of the tests, or with a report."""
    tools = project.test_tools(seen)
    if not tools or rules.matches("setup.other_suite", seen.call.line) or project.does(seen) & _CHECKING - {Does.TEST}:
        return None
    tests = (command for command in project.picked if command.role is Role.TEST and command.cwd == seen.cwd)
    return next((command for command in tests if tools <= project.test_tools(of_command(command))), None)


def _purpose(project: Project, seen: SeenCommand) -> tuple[str, ...]:
    """Return what two command lines share if one is only the other with other options."""
    words = core(seen.call.arguments)
    tools = [f"{e.tool.name} {e.does}" for e in project.effects(seen) if e.tool and e.words == words]
    checks = ["check"] if "--check" in words else []
    if words[0] == "gradle":
        goals = (word for before, word in pairwise(words) if before not in ("-x", "-P") and not word.startswith("-"))
        return (seen.cwd, *goals)
    if not tools and (called := invocation(words)):
        return (seen.cwd, called.runner, called.folder, *called.names, *called.filters, *checks)
    return (seen.cwd, *(tools or project.name_of(seen) or words), *checks)
