"""How each task runner is called: from a command line to the names of the tasks that it runs."""

import posixpath
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Syntax(NamedTuple):
    runner: str
    verbs: str = ""  # words that may stand before the task's name
    needs_verb: bool = False
    name_option: str = ""  # options whose value names the tasks
    folder_option: str = ""
    file_option: str = ""
    valued: str = ""  # other options that take a value
    flags: str = ""  # options that take none. Neither kind changes which tasks there are
    many: bool = False  # every further word is another task
    reads_on: bool = False  # its own options may follow the task's name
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
    file: str = ""  # the runner's file, where an option names it
    has_verb: bool = False
    is_understood: bool = True  # False after an unknown option, which may take a value or bring other tasks


DEFAULT = "(default)"  # the name of the task that a runner starts when it is given none

_FILTERS = ("--filter", "-F", "--workspace", "-w", "--scope", "workspace")
_RUN_ALL = Syntax("node", flags="-s -p -l -c --serial --parallel --silent", many=True)
_SYNTAX = {
    "make": Syntax(
        "make",
        folder_option="-C --directory",
        file_option="-f --file --makefile",
        valued="-W --what-if --new-file --assume-new -o --old-file --assume-old",
        flags="-j --jobs -l --load-average -O --output-sync -B --always-make -k --keep-going -s --silent --quiet -i -n "
        "--dry-run -r -w --no-print-directory",
        many=True,
        default=DEFAULT,
    ),
    "npm": Syntax(
        "node",
        "run run-script",
        folder_option="-C --prefix",
        valued="--loglevel",
        flags="-s --silent --ignore-scripts",
        reads_on=True,
        spread_option="--workspace -w --workspaces -ws",
    ),
    "pnpm": Syntax(
        "node",
        "run",
        folder_option="-C --dir",
        valued="--reporter --workspace-concurrency",
        flags="-s --silent -w --workspace-root --parallel --stream",
        spread_option="--filter -F -r --recursive",
    ),
    "yarn": Syntax(
        "node",
        "run",
        folder_option="--cwd",
        flags="-s --silent -T --top-level -A --all -p -t",
        spread_option="workspace workspaces foreach",
    ),
    "bun": Syntax(
        "node", "run", folder_option="--cwd", flags="-b --bun --silent", spread_option="--filter -F --workspaces"
    ),
    "node": Syntax("node", name_option="--run"),
    "run-s": _RUN_ALL,
    "run-p": _RUN_ALL,
    "npm-run-all": _RUN_ALL,
    "npm-run-all2": _RUN_ALL,
    "turbo": Syntax(
        "node",
        "run watch",
        valued="--concurrency",
        flags="--force --parallel --continue --affected",
        many=True,
        spread_option="--filter -F",
        spreads=True,
    ),
    "lerna": Syntax("node", "run", needs_verb=True, flags="--stream --parallel", spread_option="--scope", spreads=True),
    "nx": Syntax("node", name_option="-t --target --targets", spreads=True),
    "deno": Syntax(
        "deno",
        "task",
        needs_verb=True,
        folder_option="--cwd",
        file_option="-c --config",
        flags="-q --quiet",
        spread_option="-r --recursive --filter",
    ),
    "just": Syntax(
        "just",
        folder_option="-d --working-directory",
        file_option="-f --justfile",
        valued="--shell --color -E --dotenv-path --dotenv-filename",
        flags="-q --quiet -v --verbose -n --dry-run --yes --unstable --no-deps",
        default="default",
    ),
    "task": Syntax(
        "task",
        folder_option="-d --dir",
        file_option="-t --taskfile",
        valued="-C --concurrency -o --output -I --interval",
        flags="-f --force -p --parallel -s --silent -v --verbose -w --watch -y --yes -n --dry",
        many=True,
        default="default",
    ),
    "mise": Syntax(
        "mise", "run r", folder_option="-C --cd", valued="-j --jobs -E --env", flags="-f --force -q --quiet"
    ),
    "tox": Syntax(
        "tox",
        "run r run-parallel p",
        name_option="-e",
        file_option="-c --conf",
        flags="-r --recreate -q -v -vv -p --parallel",
        reads_on=True,
        default=DEFAULT,
    ),
    "nox": Syntax(
        "nox",
        name_option="-s -e --session --sessions",
        file_option="-f --noxfile",
        valued="-p --python",
        flags="-r -R -x -v",
        reads_on=True,
    ),
    "poe": Syntax("poe", folder_option="-C --directory --root", flags="-q -v"),
    "pdm": Syntax("pdm", "run", folder_option="-p --project", flags="-q -v"),
    "pixi": Syntax("pixi", "run r", needs_verb=True, valued="-e --environment", flags="--frozen --locked"),
    "hatch": Syntax("hatch", "run", needs_verb=True, valued="-e --env"),
    "rake": Syntax("rake", many=True, default=DEFAULT),
    "composer": Syntax(
        "composer", "run run-script", folder_option="-d --working-dir", valued="--timeout", flags="-n -q", reads_on=True
    ),
    "melos": Syntax("melos", "run", flags="--no-select"),
    "cargo": Syntax("cargo"),
    "mix": Syntax("mix"),
}
# After a task's name an unknown option is the task's own, but these excuse a missing task or bring others.
_LATE_DOUBTS = ("--if-present", "--override", "-x", "--root")


def invocation(words: Sequence[str]) -> Invocation | None:
    """`words` start with the program's plain name."""
    syntax = _SYNTAX.get(words[0])
    if syntax is None or {"-l", "--list", "--help", "--version", "list"} & set(words[1:2]):
        return None
    spreading = syntax.spread_option.split()
    valued = f"{syntax.name_option} {syntax.folder_option} {syntax.file_option} {syntax.valued}".split()
    valued += [option for option in spreading if option in _FILTERS]
    known = [*valued, *spreading, *syntax.flags.split()]
    names: list[str] = []
    filters: list[str] = []
    extra: list[str] = []
    folder, file, spreads, verb, is_understood = ".", "", syntax.spreads, False, True
    rest = deque(words[1:])
    while rest and rest[0] != "--" and (syntax.many or syntax.reads_on or not names):
        word = rest.popleft()
        option, value = _option(word, known, valued)
        if option in valued and not value and rest:
            value = rest.popleft()
        if option in spreading:
            spreads = True
            filters += [value] if option in valued else []
        elif option in syntax.name_option.split():
            names += value.split(",")
        elif option in syntax.folder_option.split():
            folder = posixpath.join(folder, value).removeprefix("./")
        elif option in syntax.file_option.split():
            is_understood &= not file  # make reads them all as one
            file = value
        elif names and not syntax.many:
            is_understood &= option in known or option not in _LATE_DOUBTS
            extra += [] if option in valued else [word]
        elif word in syntax.verbs.split() and not verb:
            verb = True
        elif option in known or re.match(r"\+|\w[\w.:+?-]*=|[\d.]+$", word):
            continue
        elif word.startswith("-") or syntax.name_option:
            is_understood = False
        else:
            names.append(word)
    if (syntax.needs_verb and not verb) or not (names or syntax.default):
        return None
    extra += (word for word in rest if word != "--")
    return Invocation(
        syntax.runner,
        tuple(names or [syntax.default]),
        tuple(extra),
        folder,
        spreads,
        tuple(filters),
        file,
        verb,
        is_understood,
    )


def _option(word: str, known: list[str], valued: list[str]) -> tuple[str, str]:
    """An option and the value that is joined to it, as in `--file=x`, `-Cdocs` and `-j4`."""
    option, _, value = word.partition("=") if word.startswith("-") else (word, "", "")
    if option not in known and word.startswith("-") and (word[:2] in valued or word[2:].isdecimal()):
        return word[:2], word[2:]
    return option, value
