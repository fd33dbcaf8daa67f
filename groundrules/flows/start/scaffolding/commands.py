"""Chooses the shell lines behind `check`, `test`, `dev` and `prod`."""

import re
from collections.abc import Sequence

from groundrules.evidence.commands import shell, tools
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.tools import Does
from groundrules.flows.start.scaffolding.stacks import is_chosen, runtimes
from groundrules.flows.start.scaffolding.tasks import unranked
from groundrules.flows.start.scaffolding.workspace import SCRIPT_NAMES, SCRIPT_PATH, Workspace
from groundrules.model.evidence import DISPUTED, Command, Field, Role
from groundrules.text.patterns import lazy

MAX_PACKAGES = 6

_CHECK_STEPS = ("build", "format", "lint", "types", "test")
_ANY_RUNNER = "npm|pnpm|yarn|bun|deno task|composer|make|just|poe|pdm|pixi|task"
_PLACEHOLDER = lazy(r"<[\w./ -]+>")
_PRODUCTION = lazy(r"[ :_-]prod(uction)?$")
_DEVELOPMENT = lazy(
    r"(?i)watch|dev|nodemon|reload|serve\b|vite|expo|tsx|ts-node|parcel|electron|\brun\b|^(pnpm|yarn) "
    r"|(scripts|craco|rewired|docusaurus|native) start"
)
_NEEDS_SEPARATOR = lazy(r"(^|&& )(npm (test|t|run \S+)|composer (run(-script)? )?\S+|tox( -e \S+)?)$")
_ENDING = lazy(r"""(?<!\s)\s++#[^'"]*+$|(?<![;\s])[;\s]++$""")


def standard(workspace: Workspace) -> dict[str, list[str]]:
    lines = _usual(workspace) if workspace.is_new else _real(workspace)
    return {name: list(dict.fromkeys(lines[name])) for name in SCRIPT_NAMES if lines.get(name)}


def calls_task(text: str, name: str, runners: str = _ANY_RUNNER) -> bool:
    options = r"(?: +(?:run|run-script|-\S+))*"
    return bool(re.search(rf"(?<![\w-])(?:{runners}){options} +{re.escape(name)}(?![\w:./-])", text))


def with_arguments(workspace: Workspace, lines: Sequence[str]) -> tuple[list[str], str]:
    """Return what `test` runs when it is given arguments, and an example that picks one test if known."""
    if any("$@" in line for line in lines):
        return list(lines), ""
    usable = _usable(workspace)
    tests = {command.line: command.cwd for command in usable if command.role is Role.TEST}
    one = next((c for c in usable if c.role is Role.TEST_ONE and c.cwd == tests.get(lines[0])), None)
    if one and all(line in tests for line in lines):
        words = one.line.split(" ")
        start = next((index for index, word in enumerate(words) if "<" in word), len(words))
        selector = "".join(words[start : start + 1])
        if words[start - 1].startswith("-") and words[start - 1] != "--" and not selector.startswith("<file"):
            start -= 1  # the flag that takes it
        # Of `cd <package>` or `./gradlew :<module>:test`, nothing would be left that runs tests.
        if start > 1 or selector.startswith("<file"):
            return [" ".join([*words[:start], '"$@"'])], " ".join(words[start:])
    last = _ENDING.sub("", lines[-1])
    last = last.removesuffix(" ./...") + (" --" if _NEEDS_SEPARATOR.search(last) else "")
    return [*lines[:-1], f'{last} "$@"'], ""


def _usual(workspace: Workspace) -> dict[str, list[str]]:
    stacks = []
    for runtime in runtimes(workspace):
        steps = dict(runtime.entry["steps"])
        for pattern, changed in runtime.entry.get("variants", {}).items():
            steps |= changed if is_chosen(workspace, pattern) else {}
        stacks.append({step: line.format_map(steps) for step, line in steps.items() if line})
    lines = {"check": [steps[step] for step in _CHECK_STEPS for steps in stacks if step in steps]}
    lines["test"] = [steps["test"] for steps in stacks]
    # A server does not end, so a second one would never start.
    return lines | {name: [steps[name] for steps in stacks if name in steps][:1] for name in ("dev", "prod")}


def _real(workspace: Workspace) -> dict[str, list[str]]:
    usable = [command for command in _usable(workspace) if not _PLACEHOLDER.search(command.run)]
    harmless = [command for command in usable if not _rewrites(command)]
    folders = ["."]
    if not _best(workspace, usable, Role.TEST):
        folders += list(dict.fromkeys(c.cwd for c in usable if c.role is Role.TEST))[:MAX_PACKAGES]

    def best(role: Role, commands: list[Command] = harmless) -> list[Command]:
        return [command for folder in folders for command in _best(workspace, commands, role, folder)]

    configure = [c for c in best(Role.INSTALL) if c.run.startswith(("cmake", "meson"))]
    build = configure + [c for c in best(Role.BUILD, usable) if c.attested or c.body != ("unknown-program",)]
    static, tests = best(Role.LINT) + best(Role.TYPECHECK), best(Role.TEST) or best(Role.TEST, usable)
    covered = {role for command in static + tests for role in command.covers}
    static += [c for c in best(Role.CHECK) if not static or c.covers - covered - {Role.CHECK, Role.BUILD, Role.INSTALL}]
    formats = [c for c in harmless if c.cwd == "." and _does(c) == {Does.FORMAT_CHECK}][:1]
    if any(Does.FORMAT_CHECK in _does(command) for command in static):
        formats = []
    is_tested = any(command.role is Role.CHECK and Role.TEST in command.covers for command in static)
    servers = [command for command in usable if command.role is Role.DEV and command.cwd == "."]
    prod = sorted(filter(_is_production, servers), key=lambda command: command.run.endswith(" start"))[:1]
    dev = best(Role.DEV, [command for command in usable if not _is_production(command)])
    starts = [command for command in servers if command.run.endswith(" start")]
    steps = {
        "check": build + formats + static + ([] if is_tested else tests),
        "test": tests,
        "dev": (dev or starts)[:1],
        "prod": prod and [command for command in build if command.cwd == "."] + prod,
    }
    return {name: [command.line for command in commands] for name, commands in steps.items()}


def _best(workspace: Workspace, commands: list[Command], role: Role, folder: str = ".") -> list[Command]:
    """Return the picked commands, or the runner-up if they cannot be used."""
    found = [command for command in commands if command.role is role and command.cwd == folder]
    picked = [command for command in found if command.picked]
    if picked:
        return [command for command in picked if command is picked[0] or not command.tied]
    return found[:1] if any(command.picked for command in workspace.evidence.commands_for(role, folder)) else []


def _usable(workspace: Workspace) -> list[Command]:
    """Return the commands that fit the package manager, and do not lead to a script of ours."""
    manager = next((fact.value for fact in workspace.evidence.all(Field.MANAGER) if fact.detail == DISPUTED), "")
    theirs = set(workspace.scripts) - workspace.generated
    found = (*workspace.evidence.commands, *unranked(workspace))
    commands = {c: "\n".join((c.run, *c.body)) for c in found if c.manager in ("", manager)}
    looping = [
        command
        for command, text in commands.items()
        if any(match[0] not in theirs for match in SCRIPT_PATH.finditer(text))
        or (command.citations and command.citations[0].path in workspace.generated)
    ]
    for command in looping:  # it grows on the way
        commands.pop(command, None)
        task = command.run.rpartition(" ")[2]
        looping += [other for other in commands if other not in looping and calls_task("\n".join(other.body), task)]
    return list(commands)


def _does(command: Command) -> set[Does]:
    calls = (core(call.arguments) for text in command.body or (command.run,) for call in shell.calls(text))
    return {tools.action(tool, words) for words in calls if words for tool in tools.find_tools(words)}


def _rewrites(command: Command) -> bool:
    return Role.FORMAT in command.covers or bool(_does(command) & {Does.FIX, Does.FORMAT})


def _is_production(command: Command) -> bool:
    """Judge by the command alone, because its rank changes once the manifest has our `dev`."""
    is_start = command.run.endswith(" start") and not _DEVELOPMENT.search(" ".join(command.body))
    only_builds = _does(command) == {Does.BUILD}
    return not only_builds and (is_start or bool(_PRODUCTION.search(command.run)))
