"""Finds commands that name a script, target, package or test that is gone."""

import difflib
import posixpath
import re

from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Fault
from groundrules.evidence.check.task_lists import RUNNERS, TaskLists
from groundrules.evidence.commands import names
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.findings import TaskList
from groundrules.evidence.commands.runners import Invocation, invocation
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.commands.tools import find_tools
from groundrules.evidence.place import Place
from groundrules.model.evidence import Role
from groundrules.model.instructions import Missing
from groundrules.text.patterns import lazy

MAX_COMPARED = 500  # tasks, in the search for a near spelling

_PACKAGE_NAME = lazy(r"""(?m)(?:^[ \t]*+name|"name")[ \t]*+[=:]\s*+["']?([\w@/.-]+)""")
_HAS_OWN_COMMANDS = ("node", "mise", "pdm", "pixi", "hatch", "composer", "melos")  # a bare word need not be a task
_RUNS_PROGRAMS = ("pdm", "pixi", "hatch", "yarn", "bun")  # after `run` too
# Built-in commands that sound like a script.
_BUILT_IN = {"bun": ("build",), "turbo": ("gen", "generate"), "mise": ("fmt", "format", "gen", "generate")}


def missing_task(lists: TaskLists, call: Call, cwd: str) -> Fault | None:
    words = core(call.arguments)
    found = None if find_tools(words) else invocation(words)
    if not found or found.runner not in RUNNERS or not found.is_understood or words[0] == "nx":
        return None  # Nx's plugins make up targets as they run
    place = Place(lists.repository, posixpath.normpath(posixpath.join(cwd, found.folder)), ())
    is_configured = any(setting.lower().startswith(words[0]) for setting in call.environment)  # MAKEFILES=...
    if is_configured or not lists.repository.under(place.cwd):
        return None
    dead = [
        path
        for name in dict.fromkeys(found.names)
        if _must_be_task(name, found, words) and (path := _dead_name(lists, place, found, name))
        if not (found.runner == "node" and _runs_without_script(lists.lookup, place, found, words[0], name))
    ]
    if not dead:
        return None
    # A command that is sent to members would not find this folder's tasks.
    known = [] if found.spreads else [name for own in lists.own(place, found) if own for name in own.names]
    better = _respelled(call, dead[0], _successors(dead[0], known[:MAX_COMPARED]))
    is_only_task = len(dead) == len(set(found.names)) and not (found.runner in ("just", "nox", "mise") and found.extra)
    is_only_task &= not any(re.match(rf"{re.escape(dead[0])}\w", name) for name in known)  # it may be cut short
    runner = RUNNERS[found.runner]
    missing = Missing(tuple(f"*{file}" for file in runner.files), dead[0].rpartition("::")[2])
    return Fault(f"there is no {runner.noun} {dead[0]}", better, is_only_task, missing=missing)


def _dead_name(lists: TaskLists, place: Place, found: Invocation, name: str) -> str:
    """Return the task's full name, if every list that it could be on was read whole and lacks it."""
    paths = []
    for tasks in lists.reachable(place, found, name):
        if tasks is None:
            return ""
        paths.append(_in_modules(name, found, tasks) if found.runner == "just" else name)
        if paths[-1] in tasks.names or tasks.also_runs(paths[-1]):
            return ""
    return paths[0] if paths else name


def _in_modules(name: str, found: Invocation, tasks: TaskList) -> str:
    """Work out the name of a recipe in a module: `just backend test` runs `backend::test`."""
    for word in found.extra:
        if not (_is_plain_name(word) and any(other.startswith(f"{name}::") for other in tasks.names)):
            break
        name = f"{name}::{word}"
    return name


def _runs_without_script(lookup: Lookup, place: Place, found: Invocation, program: str, name: str) -> bool:
    """Tell whether it is a task of Turborepo or Nx, or a program or a file that the package manager starts."""
    if program in ("turbo", "lerna"):
        return bool(lookup.named(r"nx\.json")) or lookup.mentions(r"turbo\.jsonc?", f'{name}"')
    if program not in _RUNS_PROGRAMS and (program != "pnpm" or found.has_verb):
        return False
    is_file = program == "bun" and (place.matching(f"{name}.[jt]s*") or place.matching(f"{name}/index.[jt]s*"))
    is_installed = any(lookup.exists(folder.path(f"node_modules/.bin/{name}")) for folder in place.upwards())
    return bool(is_file) or is_installed


def missing_package(lookup: Lookup, call: Call, cwd: str) -> Fault | None:
    words = core(call.arguments)
    found = invocation(words)
    if words[0] == "cargo":
        wanted, files = (
            re.findall(r" (?:-p|--package)[ =]([\w-]+)(?!\S)", " ".join(words).partition(" -- ")[0]),
            r"Cargo\.(toml|lock)",
        )
    elif found and found.runner == "node" and found.names[0] not in ("init", "create"):
        wanted, files = (
            [name for name in found.filters if re.fullmatch(r"[\w@][\w/-]*", name)],
            r"package\.(json5?|yaml)",
        )
    else:
        return None
    if not wanted or not lookup.has_read(files) or lookup.repository.has(".gitmodules"):
        return None
    text = "\n".join(lookup.texts(files))
    packages = _PACKAGE_NAME.findall(text)
    # Cargo's -p also takes a dependency.
    dependencies = re.findall(r"(?m)^(?:\[.{0,99}\.)?([\w-]++)[ .=\]]", text) if words[0] == "cargo" else []
    known = {*packages, *dependencies, *(package.rpartition("/")[2] for package in packages)}
    for name in wanted:
        is_folder = any(lookup.repository.under(posixpath.normpath(f"{base}/{name}")) for base in (cwd, "."))
        if name not in known and not is_folder and not re.search(r"(?i)name|package|crate|pkg|^my|foo|^x+$", name):
            better = _respelled(call, name, _in_folder_named(lookup, files, name) or _alike(name, packages))
            missing = Missing(("*Cargo.toml" if words[0] == "cargo" else "*package.json",), name)
            return Fault(f"there is no package {name}", better, missing=missing)  # it may only be renamed
    return None


def _in_folder_named(lookup: Lookup, manifests: str, name: str) -> list[str]:
    """Return the name of the one package whose folder is called as the missing one was."""
    found = [path for path in lookup.named(manifests) if path.split("/")[-2:-1] == [name.rpartition("/")[2]]]
    return _PACKAGE_NAME.findall(lookup.repository.text(found[0]))[:1] if len(found) == 1 else []


def missing_test(lookup: Lookup, call: Call, cwd: str) -> Fault | None:
    selected = [word.partition("::") for word in call.arguments if re.search(r"\.\w++::", word)]
    for path, _, test in selected:
        source = lookup.repository.text(file := posixpath.normpath(f"{cwd}/{path}"))
        name = test.partition("[")[0].rpartition("::")[2]
        is_inherited = "::" in test and re.search(r"class \w+\((?!(unittest\.)?TestCase\)|\))", source)
        if (
            source
            and name.isidentifier()
            and not (is_inherited or "import *" in source or re.search(rf"\b{name}\b", source))
            and not re.search("(?i)name$|foo|func|method|something|specific|_x+$", name)
        ):
            close = difflib.get_close_matches(name, re.findall(r"(?:def|class) (\w+)", source), 1, 0.7)
            better, missing = _respelled(call, name, close), Missing((f":(literal){file}",), name)
            return Fault(f"{path} has no test {name}", better, len(selected) == 1, missing=missing)
    return None


def _must_be_task(name: str, found: Invocation, words: tuple[str, ...]) -> bool:
    if not _is_plain_name(name) or any(word.endswith(f"={name}") and word[0] != "-" for word in words):
        return False  # `make BIN=app app` names its own target
    if found.runner not in _HAS_OWN_COMMANDS or (found.has_verb and words[0] not in _RUNS_PROGRAMS):
        return True
    # Composer's plugins add commands such as `drupal:scaffold`, and it has `check-platform-reqs` itself.
    start = re.split(":|(?<!^check)-", name)[0] if found.runner == "composer" else name
    is_script_name = ":" in start or any(names.is_usual(start, role) for role in Role if role is not Role.INSTALL)
    is_built_in = not found.has_verb and (found.runner in ("pdm", "melos") or name in _BUILT_IN.get(words[0], ()))
    is_unclear = name in ("ci", "validate") or (name == "check" and words[0] in _RUNS_PROGRAMS)
    return is_script_name and not is_built_in and not is_unclear


def _is_plain_name(word: str) -> bool:
    """Tell whether it is neither a pattern, a file nor a placeholder."""
    is_placeholder = re.search(r"(?i)\.\w+$|name|^(default|target|task|script|recipe|x)$", word)
    return bool(re.fullmatch(r"\w[\w:.-]*(?<!:)", word)) and not is_placeholder


def _successors(name: str, known: list[str]) -> list[str]:
    """Find near spellings, and the same name give or take a word that says nothing. `lint:fix` is not `lint`."""
    words = set(names.tokens(name))
    differences = {other: words ^ set(names.tokens(other)) for other in known}
    same = [other for other, odd in differences.items() if odd <= {"unit", "all", "ci", "run"} and words - odd]
    unrelated = [other for other in known if not (words < set(names.tokens(other)) or words > set(names.tokens(other)))]
    return same[:1] or _alike(name, unrelated)


def _alike(name: str, known: list[str]) -> list[str]:
    """Find the nearest spelling. A shared scope or first word is left out, as it makes any two names look alike."""
    space = name[: max(map(name.rfind, ":/-")) + 1]
    tails = {other.removeprefix(space): other for other in known if other.startswith(space)}
    elsewhere = [other for other in known if not other.startswith(space)]
    close = [tails[tail] for tail in difflib.get_close_matches(name.removeprefix(space), tails, 1, 0.8)]
    return close or difflib.get_close_matches(name, elsewhere, 1, 0.8)


def _respelled(call: Call, name: str, successors: list[str]) -> str:
    """Return the command with the first successor in the name's place, or nothing unless the name stands there once."""
    written = "(?:::| )".join(map(re.escape, name.split("::")))
    found = list(re.finditer(rf"(?<![\w@/.-]){written}(?![\w:/.-])", call.line))
    if not successors or len(found) != 1:
        return ""
    successor = successors[0].replace("::", " ") if " " in found[0][0] else successors[0]
    return call.line[: found[0].start()] + successor + call.line[found[0].end() :]
