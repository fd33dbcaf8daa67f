"""Commands whose script, target, package, test or tool is gone, or that use the wrong package manager."""

import difflib
import functools
import posixpath
import re
from collections.abc import Iterator, Sequence

from groundrules.evidence import projects
from groundrules.evidence.check.mentions import Mention, Page
from groundrules.evidence.commands import names, roles
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import DEFAULT, Invocation, invocation
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.commands.tools import Does, find_tools
from groundrules.evidence.ecosystems import node, python
from groundrules.evidence.place import DISPUTED, Place
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Fact, Field, Role
from groundrules.model.instructions import Finding

MAX_MANIFESTS = 400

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
_MANAGERS = {
    "npm": node,
    "pnpm": node,
    "yarn": node,
    "bun": node,
    "uv": python,
    "poetry": python,
    "pdm": python,
    "pipenv": python,
}
_DECLARES = r"package\.json|pyproject\.toml|setup\.(py|cfg)|.*requirements.*\.(txt|in)|Pipfile|tox\.ini|noxfile\.py|\.pre-commit-config\.yaml|.*\.toml|[Mm]akefile|\.?[Jj]ustfile|\.tool-versions"
_PACKAGE_OF = {"tsc": "typescript", "tsgo": "native-preview", "ng": "@angular/cli", "nuxi": "nuxt", "dmypy": "mypy"}
_COMES_WITH_LANGUAGE = {"node", "bun", "unittest", "manage.py", "django", "hatch", "tsx", "vp"}


class Commands:
    def __init__(self, repository: Repository, survey: projects.Survey, facts: Sequence[Fact]) -> None:
        self._repository, self._book, self._facts = repository, survey.book, facts
        self.roles: dict[str, frozenset[str]] = {}

    def findings(self, page: Page) -> Iterator[Finding]:
        for call, mention in page.calls:
            if mention.is_warned_against:
                continue
            cwd = self._folder(page, call)
            fault = cwd and (
                self._task(call, cwd)
                or self._package(call)
                or self._test(call, cwd)
                or self._manager(call, cwd)
                or self._tool(call)
            )
            if fault:
                message, better = fault
                is_alone = re.fullmatch(rf"\s*(\$ )?{re.escape(call.line)}\s*(#.*)?", page.line(mention.line))
                fix, replacement = (
                    (f"use `{better}`", better) if better else ("remove the line", "") if is_alone else ("", None)
                )
                yield Finding(
                    page.path, mention.line, "stale-command", call.line, f"`{call.line}`: {message}.", fix, replacement
                )
            if not fault or fault[1]:
                self._note_roles(page, call, mention, cwd or page.folder)

    def _note_roles(self, page: Page, call: Call, mention: Mention, cwd: str) -> None:
        effects = self._book.of_call(Call(call.words), cwd)
        found = {str(role) for role in roles.covered(effects)}
        found |= {Role.FORMAT} if any(effect.does in (Does.FORMAT_CHECK, Does.FIX) for effect in effects) else set()
        if (called := invocation(core(call.arguments))) and (named := names.suggested_role(called.names[0])):
            found.add(named)
        line = page.line(mention.line).strip()
        if found:
            self.roles[line] = self.roles.get(line, frozenset()) | found

    def _folder(self, page: Page, call: Call) -> str:
        """Nothing where a `cd` leads somewhere that we cannot follow."""
        folders = (posixpath.normpath(posixpath.join(base, call.cd)) for base in (page.folder, "."))
        return next((folder for folder in folders if self._repository.under(folder)), "")

    def _task(self, call: Call, cwd: str) -> tuple[str, str] | None:
        words = core(call.arguments)
        found = None if find_tools(words) else invocation(words)
        if (
            not found
            or found.runner not in _RUNNERS
            or not self._repository.under(folder := posixpath.normpath(f"{cwd}/{found.folder}"))
        ):
            return None
        noun, files = _RUNNERS[found.runner]
        for name in (name for name in found.names if _must_be_task(name, found, words)):
            known = projects.task_names(self._repository, folder, found.runner)
            if name in known or self._is_defined_elsewhere(name, found, files, known):
                continue
            kin = [
                other
                for other in known
                if re.match(rf"{re.escape(other)}\W", name) or re.match(rf"{re.escape(name)}\W", other)
            ]
            close = (
                difflib.get_close_matches(name, kin, 1, 0)
                if len(kin) == 1
                else difflib.get_close_matches(name, known, 1, 0.7)
            )
            better = " ".join(close[0] if word == name else word for word in call.words) if close else ""
            return f"there is no {noun} {name}", better
        return None

    def _is_defined_elsewhere(self, name: str, found: Invocation, files: str, known: list[str]) -> bool:
        """In another package, or in a way that our parsers do not follow."""
        texts = [self._repository.text(path) for path in self._named(files)]
        if found.runner == "make":
            is_generated = not texts and self._named(r"CMakeLists\.txt|configure.*")
            is_dynamic = any(re.search(r"(?m)^(%:|-?include +[^\n]*\$|\$\([\w-]+\) *:[^=])", text) for text in texts)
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

    def _package(self, call: Call) -> tuple[str, str] | None:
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
        text = "\n".join(self._repository.text(path) for path in self._named(files))
        known = re.findall(r'(?m)^name *= *"(.+)"|"name":\s*"(.+?)"', text)
        packages = [a or b for a, b in known]
        for name in wanted:
            is_known = any(name in (other, other.rpartition("/")[2]) for other in packages) or self._repository.under(
                name
            )
            if not is_known and not re.search(r"(?i)name|package|crate|pkg|^my|foo|^x+$", name):
                close = difflib.get_close_matches(name, packages, 1, 0.75)
                return f"there is no package {name}", call.line.replace(name, close[0]) if close else ""
        return None

    def _test(self, call: Call, cwd: str) -> tuple[str, str] | None:
        for path, _, test in (word.partition("::") for word in call.arguments if "::" in word):
            source = self._repository.text(posixpath.normpath(f"{cwd}/{path}"))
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

    def _manager(self, call: Call, cwd: str) -> tuple[str, str] | None:
        used, *rest = call.words
        if (
            used not in _MANAGERS
            or not rest
            or re.search(r" (-g|--global|publish|view|pack|tool|pip|dlx|x|create)\b", call.line)
        ):
            return None
        module = _MANAGERS[used]
        is_for_project = re.match(r"(run|test|install|i|ci|sync|add|start|build|lint|dev)$", rest[0]) and not re.search(
            r"\.[jt]sx?\b", call.line
        )
        manager, facts = module.package_manager(Place(self._repository, cwd, ()))
        is_proven = (
            facts
            and facts[0].detail != DISPUTED
            and (facts[0].citations[0].line or "lock" in facts[0].citations[0].path)
        )
        if not (is_for_project and is_proven) or manager in (used, "pixi") or self._named(_LOCKS[used]):
            return None
        verb = {"ci": "install", "i": "install"}.get(rest[0], rest[0])
        if module is python:
            verb = {
                "install": "sync" if manager == "uv" else verb,
                "sync": "sync" if manager == "uv" else "install",
            }.get(verb, verb)
        elif manager in ("npm", "bun") and verb not in ("run", "install", "add") and (manager, verb) != ("npm", "test"):
            verb = f"run {verb}"
        return f"this project uses {manager} ({facts[0].citations[0]})", " ".join(
            [manager, verb, *(w for w in rest[1:] if w != "--")]
        )

    def _tool(self, call: Call) -> tuple[str, str] | None:
        words = core(call.arguments)
        stack = {fact.value for fact in self._facts if fact.field is Field.STACK}
        for tool in find_tools(words):
            package = _PACKAGE_OF.get(words[0], words[0])
            is_checker = tool.does in (Does.TEST, Does.LINT, Does.FORMAT, Does.FORMAT_CHECK, Does.TYPECHECK)
            is_fetched = re.match("uvx|pipx|uv tool|.*--with|.* dlx|npx -y", call.line)
            if (
                is_checker
                and tool.ecosystem in stack & {"python", "node"}
                and words[0] not in _COMES_WITH_LANGUAGE
                and not is_fetched
            ):
                configured = any(package in name for name in self._repository.children("."))
                files = [*self._named(_DECLARES), *self._repository.under(".github/workflows")]
                if (
                    not configured
                    and package not in stack
                    and not any(package in self._repository.text(path) for path in files)
                ):
                    return f"the project does not declare {package}", ""
        return None

    @functools.cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._repository.files:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    def _named(self, pattern: str) -> list[str]:
        matches = re.compile(pattern).fullmatch
        paths = [path for name in filter(matches, self._by_name) for path in self._by_name[name]]
        return [path for path in paths if not re.search("fixtures?/|testdata/", path)][:MAX_MANIFESTS]


_LOCKS = {
    "npm": r"package-lock\.json",
    "pnpm": r"pnpm-lock\.yaml",
    "yarn": r"yarn\.lock",
    "bun": r"bun\.lockb?",
    "uv": r"uv\.lock",
    "poetry": r"poetry\.lock",
    "pdm": r"pdm\.lock",
    "pipenv": "Pipfile",
}


def _must_be_task(name: str, found: Invocation, words: Sequence[str]) -> bool:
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
    return "run" in words or (is_script_name and found.runner != "melos" and name not in ("ci", "validate"))
