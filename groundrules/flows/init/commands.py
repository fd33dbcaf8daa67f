"""Chooses and words the lines of the commands section."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from groundrules.interview.bank import Situation
from groundrules.model.document import Line, Need, answer_origin
from groundrules.model.evidence import DISPUTED, WORKSPACE_MEMBER, Command, Fact, Field, Role
from groundrules.model.setup import SetupStep
from groundrules.text.display import listing
from groundrules.text.markdown import code, inert, quoted

MAX_PACKAGES, MAIN_PACKAGES = 6, 2
MAX_FROM_GUIDES = 4  # lines, and commands on a line
_CHECKS = (Role.BUILD, Role.LINT, Role.FORMAT, Role.TYPECHECK)
_PACKAGE_ROLES = (Role.INSTALL, Role.BUILD, Role.TEST, Role.LINT, Role.TYPECHECK)
_MAIN_PACKAGE_ROLES = (Role.DEV, Role.TEST_ONE, Role.FIX, Role.FORMAT, Role.GENERATE)  # besides those


def usable(situation: Situation) -> list[Command]:
    """Return the picked commands that hold for the project's package manager."""
    manager = chosen_manager(situation) or supposed_manager(situation)
    return [c for c in situation.evidence.commands if c.picked and c.manager in ("", manager)]


def chosen_manager(situation: Situation) -> str:
    return next((f.value for f in disputed(situation) if situation.chose("package_manager", f.value)), "")


def supposed_manager(situation: Situation) -> str:
    """Return the package manager to write scripts with, where nobody has settled the lockfiles."""
    return "" if chosen_manager(situation) else next((fact.value for fact in disputed(situation)), "")


def lines(situation: Situation, template: Mapping[str, Any], cwd: str = ".") -> Iterator[Line]:
    """Yield a folder's commands; for a package, those that differ from the root's."""
    commands = trusted(situation)
    recipes = {fact.value for fact in situation.evidence.all(Field.RECIPE, Field.MIGRATION)}
    commands = [c for c in commands if c.role is not Role.CI and not (c.role is Role.GENERATE and c.line in recipes)]
    steps = {fact.value for fact in situation.evidence.all(Field.SETUP) if fact.detail == SetupStep.SCRIPT}
    commands = [c for c in commands if c.line not in steps]
    inherited = {command.run for command in commands if command.cwd == "." != cwd}
    own = [command for command in commands if command.cwd == cwd and command.run not in inherited]
    for role in Role:
        if found := [command for command in own if command.role is role and not _repeats(command, own)]:
            runs = listing([code(c.run) for c in found], "or" if found[0].tied or role is Role.TEST_ONE else "and")
            is_core = role is Role.TEST or (role in _CHECKS and found[0].attested)
            yield Line(
                f"- {template['roles'][_kind(found[0])]}: {runs}",
                f"command.{role}",
                _origins(found),
                tuple(command.run for command in found if role is not Role.TEST_ONE),
                role,
                Need.ALWAYS if is_core else Need.WITHOUT_COMMANDS,
            )


def package_lines(situation: Situation, template: Mapping[str, Any], having_files: Sequence[str]) -> Iterator[Line]:
    """Yield one line for each package that the root's commands do not reach, and that gets no file of its own."""
    commands = trusted(situation)
    at_root = [command for command in commands if command.cwd == "." and command.role is not Role.CI]
    has_root_tests = any(command.role in (Role.TEST, Role.CHECK) for command in at_root)
    packages = [f for f in situation.evidence.all(Field.PACKAGE) if f.detail != WORKSPACE_MEMBER or not has_root_tests]
    for place, package in enumerate([each for each in packages if each.value not in having_files][:MAX_PACKAGES]):
        roles = _PACKAGE_ROLES + (_MAIN_PACKAGE_ROLES if place < MAIN_PACKAGES else ())
        own = {c.role: c for c in reversed(commands) if c.cwd == package.value and c.role in roles}
        found = [own[role] for role in Role if role in own]
        found = [command for command in found if not _repeats(command, found)]
        is_application = {Role.BUILD, Role.DEV} <= own.keys() and package.detail != WORKSPACE_MEMBER
        if Role.TEST in own or is_application or (found and not at_root):
            runs = ", ".join(f"{template['roles'][c.role].lower()} {code(c.run)}" for c in found)
            text = template["phrases"]["package"].format(folder=code(f"{package.value}/"), commands=runs)
            yield Line(
                f"- {text}",
                f"package.{package.value}",
                (package.id, *_origins(found)),
                (f"{package.value}/",),
                need=Need.WITHOUT_COMMANDS,
            )


def guide_lines(situation: Situation, template: Mapping[str, Any]) -> Iterator[Line]:
    """Yield the other tasks that the guides teach, under the guide's own words where it has any."""
    by_label: dict[str, list[Fact]] = {}
    for fact in situation.evidence.all(Field.GUIDE_COMMAND):
        by_label.setdefault(fact.detail, []).append(fact)
    for comment, facts in list(by_label.items())[:MAX_FROM_GUIDES]:
        runs = [fact.value for fact in facts[:MAX_FROM_GUIDES]]
        label = inert(quoted(comment[0].upper() + comment[1:])) if comment else template["phrases"]["other_tests"]
        text, origins = f"- {label}: {listing([*map(code, runs)])}", tuple(fact.id for fact in facts)
        yield Line(text, f"guide.{runs[0] if comment else 'tests'}", origins, tuple(runs), need=Need.WITHOUT_COMMANDS)


def _kind(command: Command) -> str:
    if command.role is Role.INSTALL and command.run.startswith(("cmake", "meson")):
        return "configure"
    return "static_check" if command.role is Role.CHECK and Role.TEST not in command.covers else command.role


def trusted(situation: Situation) -> list[Command]:
    """Return the usable commands that no answer, or missing answer, speaks against."""
    commands = usable(situation)
    if not chosen_manager(situation):  # installing with the wrong manager rewrites a lockfile
        commands = [command for command in commands if not (command.role is Role.INSTALL and command.manager)]
    if situation.chose("verify", "none"):
        commands = [c for c in commands if c.role not in (Role.TEST, Role.TEST_ONE, Role.CHECK, Role.CI)]
    tied = [rival.run for rival in situation.evidence.commands if rival.tied]
    passed_over = [run for run in tied if situation.chose("verify", *tied) and not situation.chose("verify", run)]
    # Their one-test forms go too.
    return [c for c in commands if not any(f"{c.run} ".startswith(f"{run} ") for run in passed_over)]


def _repeats(command: Command, commands: list[Command]) -> bool:
    """Tell whether the command is already written under an earlier role."""
    return any(other.run == command.run for other in commands[: commands.index(command)])


def _origins(commands: list[Command]) -> tuple[str, ...]:
    asked = ["verify"] if any(command.tied for command in commands) else []
    if any(command.manager for command in commands):
        asked.append("package_manager")
    return (*(command.id for command in commands), *map(answer_origin, asked))


def disputed(situation: Situation) -> list[Fact]:
    """Return the package managers whose lockfiles disagree."""
    return [fact for fact in situation.evidence.all(Field.MANAGER) if fact.detail == DISPUTED]
