"""Commands that name a script, target, package or test that is gone."""

import difflib
import posixpath
import re
from itertools import pairwise

from groundrules.evidence import projects
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Fault
from groundrules.evidence.commands import names
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import DEFAULT, Invocation, invocation
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.commands.tools import find_tools
from groundrules.model.evidence import Role

# A runner, what it calls a task, and the files that may define one. Rake and Gradle make up tasks as they run.
_RUNNERS = {
    "node": ("script", r"package\.json"),
    "make": ("target", r"[Mm]akefile.*|GNUmakefile|.*\.mk"),
    "just": ("recipe", r"\.?[Jj]ustfile|.*\.just"),
    "task": ("task", r"[Tt]askfile.*\.ya?ml"),
    "mise": ("task", r"\.?mise.*\.toml"),
    "tox": ("environment", r"tox\.(ini|toml)|pyproject\.toml|setup\.cfg"),
    "nox": ("session", r"noxfile\.py"),
    "poe": ("task", r"pyproject\.toml|poe_tasks\..*"),
    "hatch": ("script", r"pyproject\.toml|hatch\.toml"),
    "pdm": ("script", r"pyproject\.toml"),
    "pixi": ("task", r"pyproject\.toml|pixi\.toml"),
    "deno": ("task", r"deno\.jsonc?|package\.json"),
    "composer": ("script", r"composer\.json"),
    "melos": ("script", r"melos\.yaml|pubspec\.yaml"),
}
_HAS_OWN_COMMANDS = ("node", "mise", "pdm", "pixi", "hatch", "composer", "melos")  # a bare word need not be a task


def missing_task(lookup: Lookup, call: Call, cwd: str) -> Fault | None:
    words = core(call.arguments)
    found = None if find_tools(words) else invocation(words)
    if (
        not found
        or found.runner not in _RUNNERS
        or not lookup.repository.under(folder := posixpath.normpath(f"{cwd}/{found.folder}"))
    ):
        return None
    noun, files = _RUNNERS[found.runner]
    for name in (name for name in found.names if _must_be_task(name, found, words)):
        known = projects.task_names(lookup.repository, folder, found.runner)
        if name in known or _is_defined_elsewhere(lookup, name, found, files):
            continue
        close = _successors(name, known)
        better = " ".join(close[0] if word == name else word for word in call.words) if close else ""
        return f"there is no {noun} {name}", better
    return None


def missing_package(lookup: Lookup, call: Call) -> Fault | None:
    words = core(call.arguments)
    found = invocation(words)
    if words[0] == "cargo":
        wanted, files = (
            re.findall(r" (?:-p|--package)[ =]([\w-]+)(?!\S)", " ".join(words).partition(" -- ")[0]),
            r"Cargo\.(toml|lock)",
        )
    elif found and found.runner == "node":
        wanted, files = [name for name in found.filters if re.fullmatch(r"[\w@/-]+", name)], r"package\.json"
    else:
        return None
    text = "\n".join(lookup.texts(files))
    known = re.findall(r'(?m)^name[ \t]*=[ \t]*"(.+)"|"name":\s*"(.+?)"', text)
    packages = [a or b for a, b in known]
    for name in wanted:
        is_known = any(name in (other, other.rpartition("/")[2]) for other in packages) or lookup.repository.under(name)
        if not is_known and not re.search(r"(?i)name|package|crate|pkg|^my|foo|^x+$", name):
            close = difflib.get_close_matches(name, packages, 1, 0.75)
            return f"there is no package {name}", call.line.replace(name, close[0]) if close else ""
    return None


def missing_test(lookup: Lookup, call: Call, cwd: str) -> Fault | None:
    for path, _, test in (word.partition("::") for word in call.arguments if "::" in word):
        source = lookup.repository.text(posixpath.normpath(f"{cwd}/{path}"))
        name = test.rpartition("::")[2].partition("[")[0]
        if (
            source
            and name.isidentifier()
            and not re.search(rf"\b{name}\b", source)
            and not re.search("(?i)name$|foo|func|method|something|specific|_x+$", name)
        ):
            close = difflib.get_close_matches(name, re.findall(r"(?:def|class) (\w+)", source), 1, 0.7)
            return f"{path} has no test {name}", call.line.replace(name, close[0]) if close else ""
    return None


def _is_defined_elsewhere(lookup: Lookup, name: str, found: Invocation, files: str) -> bool:
    """In another package, or in a way that our parsers do not follow."""
    texts = lookup.texts(files)
    if found.runner == "make":
        is_generated = not texts and lookup.named(r"CMakeLists\.txt|configure.*")
        is_dynamic = any(re.search(r"(?m)^(%:|-?include[ \t][^\n$]*+\$|\$\([\w-]+\) *:[^=])", text) for text in texts)
        stems = (re.findall(r"(?m)^([\w-]*)%([\w-]*):", text) for text in texts)
        if (
            is_generated
            or is_dynamic
            or any(name.startswith(a) and name.endswith(b) for pairs in stems for a, b in pairs)
        ):
            return True
    if found.runner == "tox":  # environments are products of factors
        factors = [part for part in name.split("-") if not re.fullmatch(r"(py|pypy)?[\d.]*t?", part)]
        return bool(texts) and all(
            any(re.search(rf"\b{re.escape(part)}\b", text) for text in texts) for part in factors
        )
    last = re.escape(name.rpartition(":")[2] if found.runner == "task" else name)
    definition = (
        rf'"{last}"\s*:'
        if found.runner in ("node", "deno", "composer")
        else rf"""(?m)^[ @]*(def |alias )?["']?{last}["']?( [^:\n]*)? *[:=(]"""
    )
    return any(re.search(definition, text) for text in texts)


def _must_be_task(name: str, found: Invocation, words: tuple[str, ...]) -> bool:
    if (
        name in (DEFAULT, "default")
        or not re.fullmatch(r"\w[\w:.-]*(?<!:)", name)
        or re.search(r"(?i)\.\w+$|name|^(target|task|script|x)$", name)
    ):
        return False
    if found.runner not in _HAS_OWN_COMMANDS:
        return True
    is_script_name = ":" in name or any(names.is_usual(name, role) for role in Role if role is not Role.INSTALL)
    if found.runner in ("pdm", "pixi", "hatch") or words[0] in ("yarn", "bun"):  # `run` also starts any program
        return is_script_name and (found.runner != "pdm" or "run" in words) and name not in ("ci", "validate", "check")
    follows_run = ("run", name) in pairwise(words) or ("run" in words[:2] and name != "exec")
    return follows_run or (is_script_name and found.runner != "melos" and name not in ("ci", "validate"))


def _successors(name: str, known: list[str]) -> list[str]:
    """A near spelling, or the same name give or take a word that says nothing. `lint:fix` is not `lint`."""
    words = set(names.tokens(name))
    differences = {other: words ^ set(names.tokens(other)) for other in known}
    same = [other for other, difference in differences.items() if difference <= {"unit", "all", "ci", "run"}]
    unrelated = [other for other in known if not (words < set(names.tokens(other)) or words > set(names.tokens(other)))]
    return same[:1] or difflib.get_close_matches(name, unrelated, 1, 0.8)
