"""Finds commands that use the wrong package manager, or a tool that the project does not declare."""

import re
from collections.abc import Callable, Sequence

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
_CHECKS = (Does.TEST, Does.LINT, Does.FORMAT, Does.FORMAT_CHECK, Does.TYPECHECK)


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
    if any(re.search(rf"(?m)\b{used} (install|ci|sync)$", text) for text in lookup.workflows()):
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


def undeclared_tool(lookup: Lookup, call: Call, facts: Callable[[], Sequence[Fact]]) -> Fault | None:
    """Find a checking tool that no file declares. The `facts` are slow to gather, so they are asked last."""
    words = core(call.arguments)
    is_checker = any(tool.does in _CHECKS and tool.ecosystem in _ECOSYSTEMS for tool in find_tools(words))
    if not is_checker or words[0] in rules.entry("check.comes_with_language"):
        return None
    package = rules.entry("check.package_of").get(words[0], words[0])
    if (
        re.match("uvx|pipx|uv tool|.*--with|.* dlx|npx -y", call.line)  # it is fetched as it runs
        or any(package in name for name in lookup.repository.children("."))
        or lookup.mentions(rules.pattern(rules.entry("check.declares_tools")), package)
        or any(package in text for text in lookup.workflows())
    ):
        return None
    stack = {fact.value for fact in facts() if fact.field is Field.STACK}
    missing = Missing(("*package.json", "*.toml", "*.txt", "*.cfg", "*setup.py"), package, may_be_installed=True)
    return Fault(f"the project does not declare {package}", missing=missing) if stack and package not in stack else None
