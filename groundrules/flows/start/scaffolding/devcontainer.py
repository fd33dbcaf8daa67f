"""Writes `.devcontainer/devcontainer.json` for the project's stack."""

import json
from typing import Any

from groundrules.evidence.languages import merged
from groundrules.flows.start.scaffolding.commands import standard
from groundrules.flows.start.scaffolding.stacks import Runtime, runtimes
from groundrules.flows.start.scaffolding.workspace import Scaffold, Workspace, left_alone
from groundrules.model.evidence import Field, Role
from groundrules.model.proposal import Change
from groundrules.system.errors import GroundrulesError
from groundrules.text.patterns import lazy

PATH = ".devcontainer/devcontainer.json"
BASE_IMAGE = "mcr.microsoft.com/devcontainers/base:ubuntu"

_CONFIGURATION = lazy(r"\.devcontainer(/([^/]+/)?devcontainer)?\.json")


def devcontainer(workspace: Workspace) -> Scaffold:
    try:
        before = workspace.read(PATH)
    except GroundrulesError as error:
        return Scaffold(notes=(left_alone(PATH, error),))
    configuration, notes = _configuration(workspace)
    after = (json.dumps(configuration, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")
    if kept := PATH if before is not None else next(filter(_CONFIGURATION.fullmatch, workspace.files), ""):
        return Scaffold() if before == after else Scaffold(notes=(f"{kept} exists, and stays as it is.",))
    return Scaffold((Change(PATH, None, after, "the dev container"),), tuple(notes))


def _configuration(workspace: Workspace) -> tuple[dict[str, Any], list[str]]:
    stack = runtimes(workspace)
    setup = [f"npm install --global {_npm_package(r)}" for r in stack if "npm_package" in r.entry]
    if setup and not any(runtime.name == "Node" for runtime in stack):
        stack = [*stack, Runtime("Node", merged("stacks")["Node"])]
    stack = [runtime for runtime in stack if "npm_package" not in runtime.entry]
    if workspace.evidence.first(Field.STACK, "flutter"):  # Dart's image cannot build any part that uses it
        flutter = Runtime("Flutter", {})
        stack = [runtime for runtime in stack if runtime.name not in ("Dart", "Flutter")] + [flutter]
    # One that has no feature can only come with the image.
    stack.sort(key=lambda runtime: "feature" in runtime.entry or "image" not in runtime.entry)
    image = _image(stack[0]) if stack else ""
    installs = [
        c for c in workspace.evidence.commands_for(Role.INSTALL) if c.picked and not c.manager and not workspace.is_new
    ]
    lines = [
        *(command.run for command in installs),
        *(line for lines in standard(workspace).values() for line in lines),
    ]
    programs = {line.partition(" ")[0] for line in lines} | {fact.value for fact in workspace.facts(Field.MANAGER)}
    features: dict[str, dict[str, Any]] = {}
    notes = []
    for runtime in stack:
        options = {option: True for program, option in runtime.entry.get("options", {}).items() if program in programs}
        setup += [line for program, line in runtime.entry.get("tools", {}).items() if program in programs]
        if image and runtime is stack[0]:
            features |= {runtime.entry["feature"]: {"version": "none", **options}} if options else {}
        elif "feature" in runtime.entry:
            version = _version(runtime)
            features[runtime.entry["feature"]] = ({"version": version} if version else {}) | options
        else:
            notes.append(f"{PATH} lacks {runtime.name}, which has no official feature: add it to the image.")
    if not stack:
        notes.append(f"{PATH} has the base image only: no stack with an official image was found.")
    configuration = {
        "name": " ".join((workspace.project.name or workspace.evidence.folder).split()),
        "image": image or BASE_IMAGE,
        "features": features,
        "onCreateCommand": " && ".join(dict.fromkeys(setup)),
        "postCreateCommand": " && ".join(command.run for command in installs),
    }
    return {key: value for key, value in configuration.items() if value}, notes


def _npm_package(runtime: Runtime) -> str:
    return f"{runtime.entry['npm_package']}@{runtime.version}".removesuffix("@")


def _version(runtime: Runtime) -> str:
    """Return the version to ask for. Empty means any, which also serves a minimum older than every image."""
    version, tags = runtime.version, runtime.entry.get("tags", ())
    if not version or tags == [] or (runtime.is_floor and len(tags) < 2):
        return ""
    if runtime.name == ".NET":  # global.json names an SDK build, which only the feature can install
        return version if "." in version else f"{version}.0"
    if runtime.name == "Java":
        return version.removeprefix("1.").partition(".")[0]
    if not runtime.is_floor:
        return version
    oldest = min((tag for tag in tags if tag.count(".") == tags[-1].count(".")), key=_numbers)
    series = ".".join(version.split(".")[: oldest.count(".") + 1])
    return "" if _numbers(series) < _numbers(oldest) else series


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def _image(runtime: Runtime) -> str:
    """Return the image, or nothing if none is known to have the version."""
    if "image" not in runtime.entry:
        return ""
    version = _version(runtime)
    is_published = not version or version in runtime.entry.get("tags", [version])
    return f"{runtime.entry['image']}:{version or 'latest'}" if is_published else ""
