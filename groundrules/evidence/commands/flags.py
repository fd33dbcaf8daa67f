"""Takes over the flags and wrappers that maintainers use, without the ones that only serve CI."""

import re
from collections.abc import Sequence
from itertools import pairwise

from groundrules.evidence import rules
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.effects import core, without_container
from groundrules.evidence.commands.findings import SeenCommand, Source
from groundrules.evidence.commands.scored import ScoredCommand
from groundrules.evidence.commands.wrappers import container, is_shell, unwrap
from groundrules.evidence.place import Place


def adopt(run: str, seen_commands: Sequence[SeenCommand], place: Place) -> str:
    """Complete `run` from the most telling of the command lines that run the same tool."""
    literal = [seen._replace(call=without_container(seen.call)) for seen in seen_commands if seen.call.is_literal]
    literal = [seen for seen in literal if not rules.matches("commands.only_for_ci", seen.call.line)]
    literal = [seen for seen in literal if seen.gates or seen.source is not Source.CI]
    own = shell.calls(run)
    if not literal or len(own) != 1:
        return run
    for source in Source:  # the guide is written for people at a keyboard, so it speaks first
        completed = [_complete(own[0], seen, place) for seen in literal if seen.source is source]
        changed = [line for line in completed if line != own[0].line]
        # One run among many with a flag of its own is a special case, not the way to run the tool.
        if changed and completed.count(changed[0]) * 2 >= len(completed):
            return changed[0]
    return run


def as_in_ci(entry: ScoredCommand) -> tuple[str, str]:
    """Return what every gating step puts before a command, a container or variables, and the command to follow it."""
    if not entry.gates:
        return "", entry.run
    call = entry.gates[0].call
    if not (start := container(call.words)):
        shared = (pair for pair in entry.gates[0].variables if all(pair in seen.variables for seen in entry.gates))
        return "".join(f"{pair} " for pair in shared), entry.run
    prefix = shell.Call(tuple(for_a_keyboard(" ".join(call.words[:start])).split()))
    is_own_image = call.words[1] == "run"  # only CI has built it
    if is_own_image or not (
        entry.is_declared and prefix.is_literal and all(container(s.call.words) for s in entry.gates)
    ):
        return "", entry.run
    if entry.task:
        return f"{prefix.line} ", entry.run
    # The container has the tools installed in its own way, so CI's launcher replaces ours.
    theirs, ours = call.words[start:], shell.calls(entry.run)[0].words
    return f"{prefix.line} ", " ".join(theirs[: len(theirs) - len(core(theirs)) + 1] + core(ours)[1:])


def for_a_keyboard(line: str) -> str:
    """Remove the options that only serve CI, such as shards and report files."""
    return re.sub(rules.pattern(rules.entry("commands.serves_ci")), "", line)


def _complete(own: shell.Call, seen: SeenCommand, place: Place) -> str:
    launcher, command = list(own.words[: unwrap(own.words)]), list(own.words[unwrap(own.words) :])
    start = unwrap(seen.call.arguments)
    seen_launcher, seen_command = seen.call.words[:start], seen.call.words[start:]
    # CI's Nix shell stands in for a developer's own toolchain; other shells bring tools that the command needs.
    if is_shell(seen_launcher) and (seen.source is Source.GUIDE or seen_launcher[0] == "devbox"):
        launcher = list(seen_launcher)
    elif launcher[:2] == ["uv", "run"] and (options := _matches("commands.launcher_options", seen_launcher)):
        launcher[2:] = options
    flags = [flag for flag in _matches("commands.meaningful_flags", seen_command) if f" {flag} " not in f" {own.line} "]
    flags = [flag for flag in flags if not (flag.startswith("--features") and " --features" in own.line)]
    flags = [flag for flag in flags if flag != "--all" or command[0] == "cargo"]
    if command[0] in rules.entry("commands.takes_folders") and (folders := _folders(seen_command, place)):
        command = [word for word in command if not place.holds(word)] + folders
    if command[0] == "cargo" and seen_command[1:2] == ("+nightly",) and command[1] == "fmt":
        command.insert(1, "+nightly")  # the project's rustfmt options exist only there
    position = command.index("./...") if "./..." in command else len(command)
    return " ".join([*launcher, *command[:position], *flags, *command[position:]])


def _matches(rule: str, words: Sequence[str]) -> list[str]:
    return [match[0] for match in re.finditer(rules.pattern(rules.entry(rule)), " ".join(words))]


def _folders(words: Sequence[str], place: Place) -> list[str]:
    pairs = pairwise(words)
    return [
        word
        for before, word in pairs
        if not re.match("--(cov|ignore|exclude)", before) and place.repository.under(place.path(word))
    ]
