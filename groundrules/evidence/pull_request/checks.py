"""Lists the checks that a pull request must pass in CI and that can run in a clone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from groundrules.evidence import rules
from groundrules.evidence.ci.jobs import Job
from groundrules.evidence.commands import names, roles
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.tools import CONFIG_OPTIONS, Does
from groundrules.evidence.pull_request import recipes, setup
from groundrules.evidence.pull_request.project import Project, does_work, of_command, without_ci_flags
from groundrules.model.evidence import Command, Role
from groundrules.text.masking import masked

_CHECKING = {Does.TEST, Does.LINT, Does.FORMAT_CHECK, Does.TYPECHECK}
_REWRITING = {Does.FORMAT, Does.FIX}
_NO_CHECKS = (Role.INSTALL, Role.DEV, Role.FORMAT, Role.FIX, Role.GENERATE)


def find(project: Project) -> list[Command]:
    """Return each check once. Where the project's own command for a role does the same, it stands for CI's."""
    picked = [c for c in reversed(project.picked) if "<" not in c.run and c.role not in _NO_CHECKS]
    own = {
        _purpose(project, of_command(command)): command
        for command in picked
        if not _rewrites(project, of_command(command))
    }
    found: dict[tuple[str, ...], Command] = {}
    for seen in (seen for job in project.jobs if not job.is_side for seen in _of_job(project, job)):
        purpose, covers = _purpose(project, seen), roles.covered(project.effects(seen))
        same = own.get(purpose) or _same_tests(project, seen)
        strict = rules.matches("setup.stricter", seen.call.line)
        if same and (not strict or strict[0] in project.reached(of_command(same)) or not project.can_be_typed(seen)):
            found.setdefault((same.line,), Command(Role.CI, same.run, (seen.citation,), seen.cwd, covers))
        elif (
            project.can_be_typed(seen) and (strict or not _only_builds(project, seen)) and not _rewrites(project, seen)
        ):
            run = " ".join((*_variables(seen), seen.call.with_environment))
            found.setdefault((*purpose, *_configs(seen)), Command(Role.CI, run, (seen.citation,), seen.cwd, covers))
    return list(found.values())


def _of_job(project: Project, job: Job) -> Iterator[SeenCommand]:
    compared = [seen for seen, _ in recipes.compared(job)]
    steps = ((step, seen) for step in job.steps for seen in step.commands if seen.gates and does_work(seen))
    local = [seen for step, seen in steps if not step.needs_secret or _is_plain_test(project, seen)]
    local = [seen for seen in local if masked(seen.call.line) == seen.call.line]
    for seen in local:
        does = project.does(seen)
        if Does.PUBLISH in does or rules.matches("setup.not_local", seen.call.line):
            continue
        named = project.name_of(seen)
        is_known = _only_builds(project, seen) or _same_tests(project, seen)
        if is_known or rules.matches("setup.only_checks", seen.call.line):
            yield without_ci_flags(seen)
        elif _says("preparing_word", named) and not {"check", "lint", "verify"} & set(named):
            continue
        elif seen in compared:
            yield from [without_ci_flags(seen)] if does & (_CHECKING | _REWRITING) and Does.GENERATE not in does else []
        elif does & _CHECKING:
            yield without_ci_flags(seen)
        elif named and does <= {Does.UNKNOWN, Does.BUILD, Does.OTHER}:
            # An unknown program of the project's own is a check if its name says so, or the job's that it ends.
            in_job = names.tokens(job.name)[-2:] if seen is local[-1] else ()
            if _says("checking_word", (*named, *in_job)) and not setup.kind_of(project, seen):
                yield without_ci_flags(seen)


def _configs(seen: SeenCommand) -> list[str]:
    """Return the settings files that the line names. With another one, the same tool checks other code."""
    return [word for before, word in pairwise(core(seen.call.arguments)) if before in CONFIG_OPTIONS]


def _variables(seen: SeenCommand) -> list[str]:
    return [pair for pair in seen.variables if not pair.startswith("RUSTDOC") or "doc" in seen.call.line]


def _rewrites(project: Project, seen: SeenCommand) -> bool:
    does = project.does(seen)
    return does <= _REWRITING or bool(does & _REWRITING and not does & _CHECKING)


def _only_builds(project: Project, seen: SeenCommand) -> bool:
    does = project.does(seen)
    return does == {Does.BUILD} or (Does.BUILD in does and not does & _CHECKING and project.name_of(seen) == ("build",))


def _is_plain_test(project: Project, seen: SeenCommand) -> bool:
    return (same := _same_tests(project, seen)) is not None and same.role is Role.TEST


def _says(rule: str, words: Sequence[str]) -> bool:
    return any(rules.matches(f"setup.{rule}", word) for word in words)


def _same_tests(project: Project, seen: SeenCommand) -> Command | None:
    """Return the folder's test command, if CI only runs its tool on a part of the tests, or with a report."""
    tools = project.test_tools(seen)
    if not tools or project.does(seen) & _CHECKING - {Does.TEST}:
        return None
    if rules.matches("setup.other_suite", seen.call.line):
        # Such a suite needs preparing, which a task that ends in this very line does.
        suites = (command for command in project.picked if command.role is Role.TEST_E2E and command.cwd == seen.cwd)
        words = core(seen.call.arguments)
        return next((c for c in suites if words in (e.words for e in project.effects(of_command(c)))), None)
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
