"""Finds what a command line does in the end, by following it through tasks and scripts down to the tools."""

import fnmatch
import functools
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from groundrules.evidence import languages, rules
from groundrules.evidence.commands import names, shell
from groundrules.evidence.commands.findings import Task
from groundrules.evidence.commands.runners import DEFAULT, Invocation, invocation
from groundrules.evidence.commands.tools import Does, Tool, action, find_tools
from groundrules.evidence.commands.wrappers import container, program, unwrap
from groundrules.evidence.guard import is_secret
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Role

MAX_DEPTH = 8

_BY_NAME = {
    Role.TEST: Does.TEST,
    Role.LINT: Does.LINT,
    Role.FORMAT: Does.FORMAT,
    Role.TYPECHECK: Does.TYPECHECK,
    Role.BUILD: Does.BUILD,
    Role.GENERATE: Does.GENERATE,
    Role.DEV: Does.SERVE,
}
_REWRITE_OR_CHECK = {Does.LINT, Does.FIX, Does.FORMAT, Does.FORMAT_CHECK}
_ALSO_LAUNCH = ("node", "pdm", "pixi", "hatch")  # these run any installed program that is not one of their tasks


@dataclass(frozen=True)
class Effect:
    does: Does
    tool: Tool | None = None
    words: tuple[str, ...] = ()
    partial: bool = False  # it reaches only a part of the project
    started_by: str = field(default="", compare=False)  # the first word as it was written
    is_aside: bool = False  # an end-to-end test, or a check that stands beside the linter
    in_container: bool = field(default=False, compare=False)
    folder: str = ""  # where it runs; empty for a workspace's task that no known member has


class TaskBook:
    """Every task of the repository, by folder."""

    def __init__(self, repository: Repository, tasks: Mapping[str, Sequence[Task]]) -> None:
        self._repository = repository
        self._tasks: dict[tuple[str, str], dict[str, Task]] = {}
        self._known: dict[tuple[str, Task, tuple[str, ...]], tuple[Effect, ...]] = {}
        self._calls: dict[tuple[tuple[str, ...], str], tuple[Effect, ...]] = {}
        for cwd, found in tasks.items():
            for task in found:
                for name in (task.name, *task.aliases):
                    self._tasks.setdefault((cwd, task.runner), {}).setdefault(name, task)

    def tasks(self, cwd: str) -> list[Task]:
        found = (task for (folder, _), named in self._tasks.items() if folder == cwd for task in named.values())
        return list(dict.fromkeys(found))

    def called(self, call: shell.Call, cwd: str) -> list[Task]:
        """Return the tasks of `cwd` that a command line runs directly."""
        call = without_container(call)
        words = core(call.arguments)
        if script := self._tasks.get((cwd, "script"), {}).get(self._script(call.arguments, cwd)):
            return [script]
        found = invocation(words)
        return self._named(found, cwd) if found and found.folder == "." and not found.spreads else []

    def of_call(self, call: shell.Call, cwd: str, depth: int = 0) -> tuple[Effect, ...]:
        cwd = posixpath.normpath(posixpath.join(cwd, call.cd))
        if (effects := self._calls.get((call.words, cwd))) is None:
            effects = tuple(self._of_words(call.arguments, cwd, depth))
            if not depth:  # deeper down, a circle of tasks may have cut the answer short
                self._calls[call.words, cwd] = effects
        return effects if call.cd == "." else _partial(effects)

    def of_line(self, line: str, cwd: str) -> tuple[Effect, ...]:
        return self._of_body([line], (), cwd, 0)

    def of_task(self, task: Task, cwd: str, extra: tuple[str, ...] = (), depth: int = 0) -> tuple[Effect, ...]:
        if (key := (cwd, task, extra)) not in self._known:
            self._known[key] = ()  # tasks may call each other in a circle
            self._known[key] = _read_with_name(self._of_body(task.body, extra, cwd, depth + 1), task.name)
        return self._known[key]

    def _of_body(self, body: Iterable[str], extra: tuple[str, ...], cwd: str, depth: int) -> tuple[Effect, ...]:
        calls = [call for script in body for call in shell.calls(script)] if depth <= MAX_DEPTH else []
        if calls and extra:
            calls[-1] = replace(calls[-1], words=calls[-1].words + extra)
        return tuple(dict.fromkeys(effect for call in calls for effect in self.of_call(call, cwd, depth)))

    def _of_words(self, arguments: tuple[str, ...], cwd: str, depth: int) -> Iterator[Effect]:
        if start := container(arguments):
            yield from (replace(e, in_container=True) for e in self._of_words(arguments[start:], cwd, depth))
            return
        words = core(arguments)
        tools, found = find_tools(words), invocation(words)
        script = self._script(arguments, cwd)
        if not (tools or script) and words[0] in rules.entry("commands.housekeeping"):
            return
        if words[0] in rules.entry("commands.takes_lines") or (words[0] in ("sh", "bash") and "-c" in words):
            lines = [re.sub(r"^(npm|pnpm|yarn|bun):", "run-s ", word) for word in words[1:] if re.search("[ :]", word)]
            yield from self._of_body(lines, (), cwd, depth + 1)
        elif len(arguments) > 1 and " " in words[0]:  # a launcher was handed a whole quoted command
            yield from self._of_body([arguments[unwrap(arguments)]], (), cwd, depth + 1)
        elif tools:
            for tool in tools:
                yield Effect(
                    action(tool, words), tool, words, _selects(tool, words), arguments[0], tool.is_aside, folder=cwd
                )
        elif found and (effects := self._of_invocation(found, cwd, depth)) is not None:
            yield from effects
        elif script and is_shell_script(self._repository, path := _join(cwd, script)):
            task = Task("script", script, "", (self._repository.text(path),), Citation(path))
            yield from self.of_task(task, cwd, (), depth)
        elif found and found.runner in _ALSO_LAUNCH and depth <= MAX_DEPTH:
            yield from self._of_words(found.names + found.extra, cwd, depth + 1)
        elif found and found.runner == "rake" and names.is_usual(found.names[0], Role.TEST):
            yield Effect(Does.TEST, words=words, folder=cwd)  # a library defines the task
        else:
            yield Effect(Does.UNKNOWN, words=words, folder=cwd)

    def _of_invocation(self, found: Invocation, cwd: str, depth: int) -> Sequence[Effect] | None:
        if found.spreads:
            folders = [folder for folder, runner in self._tasks if runner == found.runner and folder != cwd]
            single = len(found.filters) == 1 and not re.search(r"[*!]|\.\.\.", found.filters[0])
            folders = [folder for folder in folders if not single or self._is_called(folder, found.filters[0])]
            effects = [
                e for name in found.names for e in self._in_packages(replace(found, names=(name,)), folders, depth)
            ]
            # A filter for many shows that there are such members, although the scan has not visited them.
            unseen = cwd if found.filters and not single else ""
            return [replace(effect, partial=single, folder=effect.folder or unseen) for effect in effects]
        folder = _join(cwd, found.folder)
        tasks = self._named(found, folder)
        if not tasks and found.runner == "tox":  # an environment that is not spelled out runs the base commands
            tasks = self._named(replace(found, names=(DEFAULT,)), folder)
        if not tasks:
            return None
        effects = [effect for task in tasks for effect in self.of_task(task, folder, found.extra, depth)]
        return effects if folder == cwd else _partial(effects)

    def _in_packages(self, found: Invocation, folders: Sequence[str], depth: int) -> Sequence[Effect]:
        """Return what one task does in other packages. Their bodies differ, so its name says what is meant."""
        effects = [e for f in folders for task in self._named(found, f) for e in self.of_task(task, f, (), depth)]
        meant = _BY_NAME.get(names.suggested_role(found.names[0]) or Role.CHECK)
        if meant:
            kin = _REWRITE_OR_CHECK if meant in _REWRITE_OR_CHECK else {meant}
            effects = [effect for effect in effects if effect.does in kin] or [Effect(meant)]
        return _read_with_name(tuple(effects), found.names[0])

    def _is_called(self, folder: str, name: str) -> bool:
        """Tell whether a workspace's filter means the package in this folder."""
        own = str(self._repository.json(f"{folder}/package.json").get("name"))
        return posixpath.normpath(name) in (folder, posixpath.basename(folder), own, posixpath.basename(own))

    def _named(self, found: Invocation, cwd: str) -> list[Task]:
        tasks = self._tasks.get((cwd, found.runner), {})
        matches = (fnmatch.filter(tasks, name) if "*" in name else [name] for name in found.names)
        return [tasks[name] for matched in matches for name in matched if name in tasks]

    def _script(self, arguments: Sequence[str], cwd: str) -> str:
        """Return the path from `cwd` of the repository's file that the words run."""
        words = list(arguments[unwrap(arguments) :])
        if program(words[0]) in ("sh", "bash", "zsh", "pwsh", "python"):
            words = [word for word in words[1:] if not word.startswith("-")]
        elif "/" not in words[0]:
            return ""
        return posixpath.normpath(words[0]) if words and self._repository.has(_join(cwd, words[0])) else ""


@functools.lru_cache(maxsize=4096)
def core(arguments: tuple[str, ...]) -> tuple[str, ...]:
    """Return the words from the working program on, with that program under its plain name."""
    words = arguments[unwrap(arguments) :]
    if program(words[0]) == "python" and len(words) > 1 and words[1].endswith("manage.py"):
        words = words[1:]
    return (program(words[0]), *words[1:])


def without_container(call: shell.Call) -> shell.Call:
    return replace(call, words=call.words[start:]) if (start := container(call.words)) else call


def is_shell_script(repository: Repository, path: str) -> bool:
    if is_secret(path) or (repository.root / path).is_dir() or not re.search(r"(^|/)[^./]+$|\.(sh|bash)$", path):
        return False
    return path.endswith("sh") or bool(re.match(r"#!.*\b(ba|z|da)?sh\b", repository.text(path)))


def _read_with_name(effects: tuple[Effect, ...], name: str) -> tuple[Effect, ...]:
    """Let the name explain what the body leaves open: a program we don't know, or `tsc`, which may or may not emit."""
    role = names.suggested_role(posixpath.basename(name))
    meant = _BY_NAME.get(role) if role else None
    if role in (Role.TYPECHECK, Role.LINT, Role.CHECK):
        effects = tuple(
            replace(e, does=Does.TYPECHECK) if e.tool and "ts" in e.tool.name[-4:] and e.does is Does.BUILD else e
            for e in effects
        )
    if names.is_usual(name, Role.LINT) and all(e.is_aside for e in effects if e.does in _REWRITE_OR_CHECK):
        effects = tuple(replace(e, is_aside=False) if e.does in _REWRITE_OR_CHECK else e for e in effects)
    known = {effect.does for effect in effects if effect.does is Does.TEST or not effect.is_aside}
    explained = known & {Does.TEST, Does.LINT, Does.FIX, Does.FORMAT, Does.FORMAT_CHECK, Does.TYPECHECK, meant}
    if meant and Does.UNKNOWN in known and not (explained - {Does.TYPECHECK} if meant is Does.BUILD else explained):
        effects = tuple(replace(effect, does=meant) if effect.does is Does.UNKNOWN else effect for effect in effects)
    if names.suggests(name, Role.TEST_E2E):
        return tuple(replace(effect, is_aside=True) if effect.does is Does.TEST else effect for effect in effects)
    return effects


def _selects(tool: Tool, words: Sequence[str]) -> bool:
    """Tell whether the arguments pick out some packages or tests."""
    if tool.name.startswith("gradle"):
        return "--tests" in words or all(":" in word for word in words[1:] if tool in find_tools((words[0], word)))
    if tool.ecosystem == "jvm":
        return any(re.match("-pl$|-Dtest", word) for word in words)
    if tool.ecosystem == "rust" and "--doc" in words:
        return True
    if tool.does is Does.TEST and any(map(_is_a_test, words[1:2])):
        return True
    can_select = tool.does is not Does.TYPECHECK or tool.ecosystem == "rust"
    return can_select and any(rules.matches("commands.selects", word) for word in words)


def _is_a_test(argument: str) -> bool:
    return "::" in argument or re.sub(r":\d+$", "", argument).endswith(languages.listed("tests_selected_by"))


def _partial(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    return tuple(replace(effect, partial=True) for effect in effects)


def _join(cwd: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(cwd, path))
