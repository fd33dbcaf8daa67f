"""Writes `.devcontainer/devcontainer.json` for the project's stack."""

import json
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any

from groundrules.evidence import rules
from groundrules.evidence.commands import shell
from groundrules.flows.start.scaffolding import bounds
from groundrules.flows.start.scaffolding.commands import standard
from groundrules.flows.start.scaffolding.stacks import Runtime, detected, runtimes
from groundrules.flows.start.scaffolding.workspace import Scaffold, Workspace, left_alone
from groundrules.model.evidence import Field, Role
from groundrules.model.proposal import Change
from groundrules.system.errors import GroundrulesError
from groundrules.system.resources import packaged
from groundrules.text.display import listing
from groundrules.text.patterns import lazy

PATH = ".devcontainer/devcontainer.json"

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
    bank = packaged("banks", "containers.yaml")
    picked = [c for c in workspace.evidence.commands_for(Role.INSTALL) if c.picked and not c.manager]
    installs = [] if workspace.is_new else [command.run for command in picked]
    found = [runtime._replace(entry=bank["stacks"].get(runtime.name, {})) for runtime in runtimes(workspace)]
    as_programs = {runtime.entry["program"]: runtime.version for runtime in found if "program" in runtime.entry}
    called = _called(workspace, installs) | as_programs.keys()
    programs = {name: entry for name, entry in bank["programs"].items() if name in called}
    stack = _stack(workspace, found, programs.values())
    image = _image(workspace, stack[0]) if stack else ""

    features: dict[str, dict[str, Any]] = {}
    lacking = []
    for runtime in stack:
        options = {p["option"]: True for p in programs.values() if "option" in p and p["needs"] == runtime.name}
        if image and runtime is stack[0]:
            features |= {runtime.entry["feature"]: {"version": "none", **options}} if options else {}
        elif "feature" in runtime.entry:
            version = _version(workspace, runtime)
            features[runtime.entry["feature"]] = ({"version": version} if version else {}) | options
        else:
            lacking.append(runtime.name)
    had = stack[0].entry.get("has", ()) if image else ()
    if packages := [entry["apt"] for name, entry in programs.items() if "apt" in entry and name not in had]:
        features[bank["apt_feature"]] = {"packages": ",".join(packages)}
    features |= {entry["feature"]: entry.get("options", {}) for entry in programs.values() if "feature" in entry}
    setup = [
        entry["run"].format(version=_stated(workspace, entry.get("pins", ())) or as_programs.get(name) or "latest")
        for name, entry in programs.items()
        if "run" in entry and entry.get("needs") not in lacking
    ]

    notes = [] if stack else [f"{PATH} has the base image: no stack with an official image was found."]
    if lacking := lacking + [name for name, entry in programs.items() if not entry]:
        notes.append(f"{PATH} lacks {listing(lacking)}, which you have to add.")
    configuration = {
        "name": " ".join((workspace.project.name or workspace.evidence.folder).split()),
        "image": image or bank["base_image"],
        "features": features,
        "containerEnv": {k: v for entry in programs.values() for k, v in entry.get("environment", {}).items()},
        "onCreateCommand": " && ".join(dict.fromkeys(setup)),
        "postCreateCommand": " && ".join(installs),
    }
    return {key: value for key, value in configuration.items() if value}, notes


def _called(workspace: Workspace, installs: list[str]) -> set[str]:
    """Return the programs that the project's commands start, themselves or through their tasks."""
    lines = [*installs, *(line for lines in standard(workspace).values() for line in lines)]
    own = [c for c in workspace.evidence.commands if c.line in lines or (c.picked and c.cwd == "." and not c.manager)]
    lines += [line for command in own for line in (command.run, *command.body) if not workspace.is_new]
    started = {call.arguments[0] for line in lines for call in shell.calls(line) if call.arguments}
    return started | {fact.value for fact in workspace.facts(Field.MANAGER)}


def _stack(workspace: Workspace, found: list[Runtime], programs: Iterable[dict[str, Any]]) -> list[Runtime]:
    """Return the runtimes to install, with those that the programs need. The image is for the first."""
    stack = {runtime.name: runtime for runtime in found if "program" not in runtime.entry}
    for name in (entry["needs"] for entry in programs if "needs" in entry):
        entry = packaged("banks", "containers.yaml")["stacks"][name]
        stack.setdefault(name, detected(workspace, name, entry))
    if workspace.evidence.first(Field.STACK, "flutter"):  # Dart's image cannot build any part that uses it
        stack.pop("Dart", None)
        stack["Flutter"] = Runtime("Flutter", {})
    # One that has no feature can only come with the image.
    return sorted(stack.values(), key=lambda runtime: "feature" in runtime.entry or "image" not in runtime.entry)


def _stated(workspace: Workspace, places: Iterable[rules.Rule]) -> str:
    """Return what the first rule finds that finds anything, at the root or else in a folder that has commands."""
    folders = {"", *(command.cwd for command in workspace.evidence.commands if command.picked)}
    files = [path for path in workspace.files if path.rpartition("/")[0] in folders] if places else []
    for path in sorted(files, key=lambda path: path.count("/")):
        for rule in (rule for rule in places if fnmatchcase(path.rpartition("/")[2], rule["file"])):
            if match := rules.matcher(rule)(workspace.text(path)):
                return match[1]
    return ""


def _version(workspace: Workspace, runtime: Runtime) -> str:
    """Return the version to ask for. Empty means the latest."""
    version, tags = runtime.version, runtime.entry.get("tags")
    if runtime.name == "Java":  # its images and SDKMAN know major versions only
        version = re.sub(r"^1\.|\..*", "", version)
    elif runtime.name == ".NET" and version.isdecimal():
        version += ".0"
    stated = _stated(workspace, runtime.entry.get("bounds", ()))
    wanted = (stated or (version and f">={version}")) if runtime.is_floor or not version else version
    if not wanted or tags == []:
        return ""
    if tags is None and wanted != version and bounds.accepts(wanted, version.partition(".")[0] or "0"):
        return ""
    return bounds.choose(wanted, tags or ())


def _image(workspace: Workspace, runtime: Runtime) -> str:
    """Return the image, or nothing if none is known to have the version."""
    version = _version(workspace, runtime)
    is_published = not version or version in runtime.entry.get("tags", [version])
    return f"{runtime.entry['image']}:{version or 'latest'}" if is_published and "image" in runtime.entry else ""
