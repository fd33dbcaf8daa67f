"""Finds which stacks a project has, by its evidence or by the user's choice."""

import re
from typing import Any, NamedTuple

from groundrules.evidence.languages import merged
from groundrules.flows.start.scaffolding.workspace import Workspace
from groundrules.model.evidence import PINNED, Field


class Runtime(NamedTuple):
    name: str
    entry: dict[str, Any]  # its part of the bank
    version: str = ""
    is_floor: bool = False  # later versions do as well


def runtimes(workspace: Workspace) -> list[Runtime]:
    """Return the project's runtimes, with the main one first."""
    return (not workspace.is_new and _detected(workspace)) or _chosen(workspace)


def detected(workspace: Workspace, name: str, entry: dict[str, Any]) -> Runtime:
    """Return the runtime with the version that the repository pins, or else with its oldest."""
    versions = sorted(workspace.facts(Field.RUNTIME), key=lambda fact: fact.detail != PINNED)
    version = next((f.value.rpartition(" ")[2] for f in versions if f.value.startswith(f"{name} ")), "")
    return Runtime(name, entry, version.removesuffix("+"), version.endswith("+"))


def is_chosen(workspace: Workspace, pattern: str) -> bool:
    return _mention(" , ".join((*workspace.project.stack, *workspace.project.key_decisions)), pattern) is not None


def _bank() -> dict[str, Any]:
    return merged("stacks")


def _mention(text: str, pattern: str) -> re.Match[str] | None:
    version = r"(?:[ @]?v?(?P<version>\d+(?:\.\d+){0,2})(?P<floor>\+)?)?"
    return re.search(rf"(?ai)(?<![\w.-])(?:{pattern}){version}(?![\w#+])", text)


def _chosen(workspace: Workspace) -> list[Runtime]:
    text = " , ".join(workspace.project.stack)
    found: dict[str, tuple[int, Runtime]] = {}
    for name, entry in _bank().items():
        named = _mention(text, entry["names"])
        implied = _mention(text, entry["implied_by"]) if "implied_by" in entry else None
        if places := [match.start() for match in (named, implied) if match]:
            version, is_floor = (named["version"] or "", bool(named["floor"])) if named else ("", False)
            found[name] = min(places), Runtime(name, entry, version, is_floor)
    replaced = {runtime.entry.get("replaces") for _, runtime in found.values()}
    return [runtime for _, runtime in sorted(found.values(), key=lambda pair: pair[0]) if runtime.name not in replaced]


def _detected(workspace: Workspace) -> list[Runtime]:
    by_ecosystem = {entry.get("ecosystem"): (name, entry) for name, entry in _bank().items()}
    facts = workspace.facts(Field.STACK)
    at_root = [fact for fact in facts if fact.value in by_ecosystem and "/" not in "".join(map(str, fact.citations))]
    # Where the root has commands in several languages, the one that the tests are in leads.
    tested = {c.path for command in workspace.evidence.commands if command.role == "test" for c in command.citations}
    facts = sorted(at_root or facts, key=lambda fact: not any(c.path in tested for c in fact.citations))
    return [detected(workspace, *by_ecosystem[fact.value]) for fact in facts if fact.value in by_ecosystem]
