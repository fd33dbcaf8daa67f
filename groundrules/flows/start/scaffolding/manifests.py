"""Adds entries for the standard scripts to the project's manifest, and changes nothing else in it."""

import json
import re
import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from groundrules.evidence.shapes import table
from groundrules.flows.start.scaffolding.commands import calls_task
from groundrules.flows.start.scaffolding.stacks import runtimes
from groundrules.flows.start.scaffolding.workspace import Scaffold, Workspace, left_alone
from groundrules.model.proposal import Change
from groundrules.system import jsonc
from groundrules.system.errors import FileError, GroundrulesError
from groundrules.text.display import listing
from groundrules.text.encoding import decode, encode
from groundrules.text.patterns import lazy

MAX_INCLUDES = 20

_DENO = ("deno.json", "deno.jsonc")
_OWN = {"Node": ("package.json",), "Deno": _DENO, "PHP": ("composer.json",), "Python": ("pyproject.toml",)}
_RECIPES = ("GNUmakefile", "makefile", "Makefile", "justfile", "Justfile", ".justfile")
_TASK_TABLES = {"poe": "tasks", "pdm": "scripts", "pixi": "tasks", "taskipy": "tasks"}
_INCLUDE = lazy(r"(?m)^(?:[-s]?include|import\??)[ \t]+([^#\r\n]+)")
_TAKES_ANY_TARGET = lazy(r"(?m)^(%|\.DEFAULT) *:|^\.RECIPEPREFIX|^set +fallback")


class _Manifest(NamedTuple):
    runners: str  # a pattern for the programs that run its entries
    has: Callable[[str], bool]
    add: Callable[[Mapping[str, str]], str]


def entries(
    workspace: Workspace,
    tasks: Mapping[str, tuple[str, str]],
    lines: Sequence[str],
    new: Collection[str],
    on_deno: bool,
) -> Scaffold:
    """Add the entries. `tasks` has each script's path and command, `lines` all they run, and `new` the unwritten."""
    if not tasks:
        return Scaffold()
    own = [path for runtime in runtimes(workspace) for path in _OWN.get(runtime.name, ())]
    known = _DENO if on_deno else (*own, *(path for paths in _OWN.values() for path in paths), *_RECIPES)
    present = [path for path in dict.fromkeys(known) if path in workspace.files]
    for path in present or (["deno.json"] if on_deno else []):
        try:
            before = workspace.read(path)
            text = '{\n  "tasks": {}\n}\n' if before is None and on_deno else decode(before or b"", path)
            if not (manifest := _open(workspace, path, text)):
                continue
            free = [name for name in tasks if not manifest.has(name)]
            called = "\n".join([*lines, *(body for command in workspace.evidence.commands for body in command.body)])
            looping = [name for name in free if calls_task(called, name, manifest.runners)]
            added = {name: tasks[name][1] for name in free if name not in looping}
            needs = tuple(tasks[name][0] for name in added if tasks[name][0] in new)
            about = f"entries for {listing(list(added))}"
            changes = (Change(path, before, encode(manifest.add(added), before), about, needs),) if added else ()
        except GroundrulesError as error:
            return Scaffold(notes=(left_alone(path, error),))
        kept = [name for name in tasks if name not in free and tasks[name][0] in new]
        notes = [f"{path} keeps its own {listing(kept)}."] if kept else []
        notes += [f"{path} gets no entry for {name}: the scripts would then call themselves." for name in looping]
        return Scaffold(changes, tuple(notes))
    return Scaffold()


def _open(workspace: Workspace, path: str, text: str) -> _Manifest | None:
    if path in _RECIPES:
        return _recipes(workspace, path, text)
    return _pyproject(path, text) if path.endswith(".toml") else _json(path, text)


def _json(path: str, text: str) -> _Manifest:
    key = "tasks" if path in _DENO else "scripts"
    runners = {"package.json": "npm|pnpm|yarn|bun(?! test)", "composer.json": "composer"}.get(path, "deno task")

    def add(commands: Mapping[str, str]) -> str:
        members: dict[str, Any] = dict(commands)
        if path == "composer.json":  # which otherwise ends a script after five minutes
            members = {name: ["Composer\\Config::disableProcessTimeout", run] for name, run in commands.items()}
        return jsonc.add_members(text, key, members, path)

    return _Manifest(runners, table(jsonc.load(text, path), key).__contains__, add)


@lru_cache(maxsize=8)
def _toml(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError):
        return None


def _pyproject(path: str, text: str) -> _Manifest | None:
    if (data := _toml(text)) is None:
        raise FileError(path, None, "not valid TOML")
    for tool, key in _TASK_TABLES.items():
        if isinstance(tasks := table(data, "tool", tool).get(key), dict):
            add = partial(_add_to_table, path, text, ("tool", tool, key))
            return _Manifest("poe|pdm|pixi|task", tasks.__contains__, add)
    return None


def _add_to_table(path: str, text: str, keys: tuple[str, ...], commands: Mapping[str, str]) -> str:
    """Try the table's end, its start, and a new header, and keep the first that reads back as meant."""
    newline, header = _newline(text), f"[{'.'.join(keys)}]"
    added = "".join(f"{newline}{name} = {json.dumps(run)}" for name, run in commands.items())
    places = []
    if found := re.search(rf"(?m)^[ \t]*{re.escape(header)}[^\r\n]*", text):
        body = re.split(r"(?m)^\[", text[found.end() :], maxsplit=1)[0]
        ends = [line.end() for line in re.finditer(r"(?m)^[ \t]*[^#\s][^\r\n]*", body)]
        places = [found.end() + end for end in (*ends[-1:], 0)]
    attempts = [text[:place] + added + text[place:] for place in places]
    for attempt in (*attempts, _appended(text, f"{header}{added}".replace(newline, "\n") + "\n")):
        if table(_toml(attempt) or {}, *keys) == table(_toml(text), *keys) | dict(commands):
            return attempt
    raise FileError(path, None, f"{header} is written in a form that cannot be added to")


def _recipes(workspace: Workspace, path: str, text: str) -> _Manifest:
    is_just, paths, texts = "justfile" in path.lower(), [path], []
    for file in paths:  # it grows on the way
        texts.append(workspace.text(file))
        included = [word.strip("'\"") for line in _INCLUDE.findall(texts[-1]) for word in line.split()]
        paths += [name for name in dict.fromkeys(included) if name not in paths]
        if re.search(r"[$*~]", " ".join(included)) or len(paths) > MAX_INCLUDES or _TAKES_ANY_TARGET.search(texts[-1]):
            raise GroundrulesError("not all of its targets can be told from its text")
    # A name in any rule or variable may be a target, or a folder that a phony target would hide.
    heads = "\n".join(re.findall(r"(?m)^[^\s#][^#\n]*" if is_just else r"(?m)^[^\t#\n][^#\n]*", "\n".join(texts)))

    def has(name: str) -> bool:
        pattern = rf"(?m)^(?:@|alias +|mod\?? +)?{name}(?![\w-])" if is_just else rf"(?<![\w./-]){name}(?![\w./-])"
        return bool(re.search(pattern, heads))

    def add(commands: Mapping[str, str]) -> str:
        if not is_just:
            return _appended(text, "\n".join(f".PHONY: {name}\n{name}:\n\t{run}\n" for name, run in commands.items()))
        indent = found[1] if (found := re.search(r"(?m)^[^:\n]*+:.*+\n([ \t]++)\S", text)) else "    "
        recipes = (
            f"test *args:\n{indent}{run} {{{{ args }}}}\n" if name == "test" else f"{name}:\n{indent}{run}\n"
            for name, run in commands.items()
        )
        return _appended(text, "\n".join(recipes))

    return _Manifest("just" if is_just else "make", has, add)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _appended(text: str, block: str) -> str:
    gap = "" if not text or text.endswith(("\n\n", "\n\r\n")) else "\n" if text.endswith("\n") else "\n\n"
    return text + (gap + block).replace("\n", _newline(text))
