"""Tells a command of the repository's from one that a drafter made up. Nothing is run."""

from collections.abc import Iterator
from functools import cached_property

from groundrules.evidence import rules
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.task_lists import RUNNERS, TaskLists
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.tools import Does, action, find_tools
from groundrules.evidence.place import Place
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Evidence

_NOT_BY_NAME = (Does.INSTALL, Does.PUBLISH, Does.OTHER, Does.UNKNOWN)  # their arguments decide what they do


def is_command(call: shell.Call) -> bool:
    """Tell whether a well-known program starts it. Any other may be the product's own, or no command at all."""
    words = core(call.arguments)
    is_launched = len(words) < len(call.words)
    is_general = words[0] in rules.entry("commands.general_programs")
    return bool(is_launched or is_general or find_tools(words) or invocation(words))


class OwnCommands:
    def __init__(self, repository: Repository, evidence: Evidence) -> None:
        self._repository = repository
        scripts = (script for command in evidence.commands for script in (command.run, *command.body))
        self._calls = [call for script in scripts for call in shell.calls(script)]

    def has(self, call: shell.Call) -> bool:
        """Tell whether the repository runs this, perhaps on other files, or defines the task that it starts."""
        if any(call.words == own.words for own in self._calls):
            return True
        if _launcher(call) not in {(), ("npx",), *map(_launcher, self._calls)}:
            return False
        words = core(call.arguments)
        if not find_tools(words) and invocation(words) and self._uses(words[0]) and find_tools(words[1:] or words):
            words = words[1:]  # pnpm and Yarn start a program as they do a script
        if tools := find_tools(words):
            own = {tool for each in self._calls for tool in find_tools(core(each.arguments))}
            return all(tool in own and action(tool, words) not in _NOT_BY_NAME for tool in tools)
        return any(self._starts_like(words)) or self._defines_task(words)

    def _uses(self, program: str) -> bool:
        return any(program in (call.words[0], core(call.arguments)[0]) for call in self._calls)

    def _starts_like(self, words: tuple[str, ...]) -> Iterator[bool]:
        """Compare with each form that takes an argument, such as `bin/rails test <file>`."""
        for own in (core(call.arguments) for call in self._calls):
            fixed = next((place for place, word in enumerate(own) if "{placeholder}" in word), 0)
            yield words == own or (fixed > 0 and words[:fixed] == own[:fixed])

    def _defines_task(self, words: tuple[str, ...]) -> bool:
        if not (found := invocation(words)) or found.runner not in RUNNERS or not found.names:
            return False
        if found.runner == "node" and not self._uses(words[0]):
            return False  # another package manager than the project's
        place = Place(self._repository, ".", ())
        return all(
            any(tasks and name in tasks.names for tasks in self._lists.reachable(place, found, name))
            for name in found.names
        )

    @cached_property
    def _lists(self) -> TaskLists:
        return TaskLists(Lookup(self._repository))


def _launcher(call: shell.Call) -> tuple[str, ...]:
    """Give the words before the working program, such as `uv run`, without their options."""
    return tuple(word for word in call.words[: -len(core(call.arguments))] if not word.startswith("-"))[:2]
