"""How each task runner is called: from a command line to the names of the tasks that it runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Syntax(NamedTuple):
    runner: str
    verbs: str = ""  # words that may stand before the task's name
    needs_verb: bool = False
    name_option: str = ""  # options whose value names the tasks
    folder_option: str = ""
    valued: str = ""  # other options that take a value
    many: bool = False  # every further word is another task
    spread_option: str = ""  # options that run the task in other packages instead
    spreads: bool = False
    default: str = ""


@dataclass(frozen=True)
class Invocation:
    runner: str
    names: tuple[str, ...]
    extra: tuple[str, ...] = ()  # passed on to the task
    folder: str = "."
    spreads: bool = False
    filters: tuple[str, ...] = ()


DEFAULT = "(default)"  # the name of the task that a runner starts when it is given none

_FILTERS = "--filter -F --workspace -w --scope"
_SYNTAX = {
    "make": Syntax("make", folder_option="-C --directory", valued="-f", many=True, default=DEFAULT),
    "npm": Syntax(
        "node", "run run-script", folder_option="-C --prefix", spread_option="--workspace -w --workspaces -ws"
    ),
    "pnpm": Syntax("node", "run", folder_option="-C --dir", spread_option="--filter -F -r --recursive"),
    "yarn": Syntax("node", "run", folder_option="--cwd", spread_option="workspace workspaces foreach"),
    "bun": Syntax("node", "run", folder_option="--cwd", spread_option="--filter -F --workspaces"),
    "node": Syntax("node", name_option="--run"),
    "run-s": Syntax("node", many=True),
    "run-p": Syntax("node", many=True),
    "npm-run-all": Syntax("node", many=True),
    "npm-run-all2": Syntax("node", many=True),
    "turbo": Syntax("node", "run watch", valued="--concurrency", many=True, spread_option="--filter -F", spreads=True),
    "lerna": Syntax("node", "run", needs_verb=True, spread_option="--scope", spreads=True),
    "nx": Syntax("node", name_option="-t --target --targets", spreads=True),
    "deno": Syntax("deno", "task", needs_verb=True, folder_option="--cwd", spread_option="-r --recursive --filter"),
    "just": Syntax("just", folder_option="-d", valued="-f --justfile", default="default"),
    "task": Syntax("task", folder_option="-d --dir", valued="-t", many=True, default="default"),
    "mise": Syntax("mise", "run r", folder_option="-C"),
    "tox": Syntax("tox", name_option="-e", default=DEFAULT),
    "nox": Syntax("nox", name_option="-s -e --session --sessions"),
    "poe": Syntax("poe", folder_option="-C"),
    "pdm": Syntax("pdm", "run"),
    "pixi": Syntax("pixi", "run r", needs_verb=True, valued="-e --environment"),
    "hatch": Syntax("hatch", "run", needs_verb=True, valued="-e"),
    "rake": Syntax("rake", many=True, default=DEFAULT),
    "composer": Syntax("composer", "run run-script", folder_option="-d --working-dir"),
    "melos": Syntax("melos", "run"),
    "cargo": Syntax("cargo"),
    "mix": Syntax("mix"),
}


def invocation(words: Sequence[str]) -> Invocation | None:
    """`words` start with the program's plain name."""
    syntax = _SYNTAX.get(words[0])
    if syntax is None or {"-l", "--list", "--help", "--version", "list"} & set(words[1:2]):
        return None
    names: list[str] = []
    filters: list[str] = []
    folder, spreads, verb = ".", syntax.spreads, False
    rest = list(words[1:])
    while rest and rest[0] != "--" and (syntax.many or not names):
        word = rest.pop(0)
        option, equals, value = word.partition("=") if word.startswith("-") else (word, "", "")
        filtering = option in syntax.spread_option.split() and option in (*_FILTERS.split(), "workspace")
        if (
            filtering or option in f"{syntax.name_option} {syntax.folder_option} {syntax.valued}".split()
        ) and not equals:
            value = rest.pop(0) if rest else ""
        if option in syntax.spread_option.split():
            spreads = True
            filters += [value] if filtering else []
        elif option in syntax.name_option.split():
            names += value.split(",")
        elif option in syntax.folder_option.split():
            folder = value
        elif word in syntax.verbs.split() and not verb:
            verb = True
        elif not re.match(r"[-+]|\w+=|\d+$", word) and not syntax.name_option:
            names.append(word)
    if (syntax.needs_verb and not verb) or not (names or syntax.default):
        return None
    extra = tuple(word for word in rest if word != "--")
    return Invocation(syntax.runner, tuple(names or [syntax.default]), extra, folder, spreads, tuple(filters))
