"""Commands that use the wrong package manager, or a tool that the project does not declare."""

import re
from collections.abc import Sequence

from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Fault
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.commands.tools import Does, find_tools
from groundrules.evidence.ecosystems import node, python
from groundrules.evidence.place import Place
from groundrules.model.evidence import DISPUTED, Fact, Field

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
_DECLARES = (
    r"package\.json|pyproject\.toml|setup\.(py|cfg)|.*requirements.*\.(txt|in)|Pipfile"
    r"|tox\.ini|noxfile\.py|\.pre-commit-config\.yaml|.*\.toml|[Mm]akefile|\.?[Jj]ustfile|\.tool-versions"
)
_PACKAGE_OF = {"tsc": "typescript", "tsgo": "native-preview", "ng": "@angular/cli", "nuxi": "nuxt", "dmypy": "mypy"}
_COMES_WITH_LANGUAGE = {"node", "bun", "unittest", "manage.py", "django", "hatch", "tsx", "vp"}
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


def wrong_manager(lookup: Lookup, call: Call, cwd: str) -> Fault | None:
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
    if rest[0] in ("install", "i") and any(not word.startswith("-") for word in rest[1:]):
        return None  # how others install the project
    manager, facts = module.package_manager(Place(lookup.repository, cwd, ()))
    is_proven = (
        facts and facts[0].detail != DISPUTED and (facts[0].citations[0].line or "lock" in facts[0].citations[0].path)
    )
    if not (is_for_project and is_proven) or manager in (used, "pixi") or lookup.named(_LOCKS[used]):
        return None
    verb = {"ci": "install", "i": "install"}.get(rest[0], rest[0])
    if module is python:
        verb = {
            "install": "sync" if manager == "uv" else verb,
            "sync": "sync" if manager == "uv" else "install",
        }.get(verb, verb)
    elif manager in ("npm", "bun") and verb not in ("run", "install", "add") and (manager, verb) != ("npm", "test"):
        verb = f"run {verb}"
    # Each manager has its own options for workspaces and folders.
    found = invocation(call.arguments)
    is_portable = not found or not (found.spreads or found.folder != "." or "--if-present" in rest)
    better = " ".join([manager, verb, *(word for word in rest[1:] if word != "--" or manager == "npm")])
    return Fault(f"this project uses {manager} ({facts[0].citations[0]})", better if is_portable else "")


def undeclared_tool(lookup: Lookup, call: Call, facts: Sequence[Fact]) -> Fault | None:
    words = core(call.arguments)
    stack = {fact.value for fact in facts if fact.field is Field.STACK}
    for tool in find_tools(words):
        package = _PACKAGE_OF.get(words[0], words[0])
        is_checker = tool.does in (Does.TEST, Does.LINT, Does.FORMAT, Does.FORMAT_CHECK, Does.TYPECHECK)
        is_fetched = re.match("uvx|pipx|uv tool|.*--with|.* dlx|npx -y", call.line)
        if (
            is_checker
            and tool.ecosystem in ("python", "node")
            and stack
            and words[0] not in _COMES_WITH_LANGUAGE
            and not is_fetched
        ):
            configured = any(package in name for name in lookup.repository.children("."))
            workflows = map(lookup.repository.text, lookup.repository.under(".github/workflows"))
            is_declared = package in stack or lookup.mentions(_DECLARES, package)
            if not (configured or is_declared or any(package in text for text in workflows)):
                return Fault(f"the project does not declare {package}")  # it may still be installed
    return None
