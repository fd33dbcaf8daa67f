"""Finds commands that use the wrong package manager, or a tool that the project does not declare."""

import re
from collections.abc import Iterator, Sequence

from groundrules.evidence import languages, rules
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Fault
from groundrules.evidence.commands.effects import core
from groundrules.evidence.commands.runners import invocation
from groundrules.evidence.commands.shell import Call
from groundrules.evidence.commands.tools import Does, find_tools
from groundrules.evidence.ecosystems import node, python
from groundrules.evidence.place import Place
from groundrules.model.evidence import DISPUTED, Fact, Field
from groundrules.model.instructions import Missing

_ECOSYSTEMS = {"node": node, "python": python}  # those that have a choice of package managers


def wrong_manager(lookup: Lookup, call: Call, cwd: str) -> Fault | None:
    used, *rest = call.words
    module = next((m for name, m in _ECOSYSTEMS.items() if used in languages.named(name).get("lockfiles")), None)
    is_elsewhere = re.search(r" (-g|--global|publish|view|pack|tool|pip|dlx|x|create)\b", call.line)
    if not module or used == "pixi" or not rest or is_elsewhere:  # pixi works beside any other manager
        return None
    is_for_project = re.match(r"(run|test|install|i|ci|sync|add|start|build|lint|dev)$", rest[0]) and not re.search(
        r"\.[jt]sx?\b", call.line
    )
    if rest[0] in ("install", "i") and any(not word.startswith("-") for word in rest[1:]):
        return None  # how others install the project
    if rest[0] == "add" and any(lookup.mentions(r"package\.json", f'"name": "{word}"') for word in rest[1:]):
        return None
    manager, facts = module.package_manager(Place(lookup.repository, cwd, ()))
    is_proven = (
        facts and facts[0].detail != DISPUTED and (facts[0].citations[0].line or "lock" in facts[0].citations[0].path)
    )
    own_lockfile = rules.any_of(languages.merged("lockfiles")[used])
    if not (is_for_project and is_proven) or manager in (used, "pixi") or lookup.named(own_lockfile):
        return None
    if any(re.search(rf"(?m)\b{used} (install|ci|sync)$", text) for text in _workflows(lookup)):
        return None  # CI installs with it, whatever the lockfile says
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
    missing = Missing(tuple(f"*{name}" for name in languages.merged("lockfiles")[used]))
    return Fault(
        f"this project uses {manager} ({facts[0].citations[0]})", better if is_portable else "", missing=missing
    )


def undeclared_tool(lookup: Lookup, call: Call, facts: Sequence[Fact]) -> Fault | None:
    words = core(call.arguments)
    stack = {fact.value for fact in facts if fact.field is Field.STACK}
    for tool in find_tools(words):
        package = rules.entry("check.package_of").get(words[0], words[0])
        is_checker = tool.does in (Does.TEST, Does.LINT, Does.FORMAT, Does.FORMAT_CHECK, Does.TYPECHECK)
        is_fetched = re.match("uvx|pipx|uv tool|.*--with|.* dlx|npx -y", call.line)
        if (
            is_checker
            and tool.ecosystem in ("python", "node")
            and stack
            and words[0] not in rules.entry("check.comes_with_language")
            and not is_fetched
        ):
            configured = any(package in name for name in lookup.repository.children("."))
            is_declared = package in stack or lookup.mentions(
                rules.pattern(rules.entry("check.declares_tools")), package
            )
            if not (configured or is_declared or any(package in text for text in _workflows(lookup))):
                missing = Missing(("*package.json", "*.toml", "*.txt", "*.cfg", "*setup.py"), package, True)
                return Fault(f"the project does not declare {package}", missing=missing)
    return None


def _workflows(lookup: Lookup) -> Iterator[str]:
    return map(lookup.repository.text, lookup.repository.under(".github/workflows"))
