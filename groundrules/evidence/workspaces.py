"""Describes each package by its languages and by the workspace that it is a member of."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from groundrules.evidence import layout
from groundrules.evidence.ecosystems import node
from groundrules.evidence.kinds import Kind, kind_of
from groundrules.evidence.place import Place
from groundrules.evidence.repository import Repository
from groundrules.evidence.runners import RUNNER_FILES
from groundrules.evidence.shapes import table, texts
from groundrules.model.evidence import Package
from groundrules.text import globs


def holding(repository: Repository, paths: Iterable[str]) -> list[str]:
    """List the folders around these paths that have a manifest or a task runner, however deep or small they are."""
    around = {str(folder) for path in paths for folder in PurePosixPath(path, "_").parents} - {".", "/"}
    return [folder for folder in sorted(around) if _is_project(repository, folder)]


def _is_project(repository: Repository, folder: str) -> bool:
    if not repository.under(folder):
        return False
    if kind_of(f"{folder}/_") in (Kind.FIXTURE, Kind.BORROWED):  # unless a workspace lists it as a member
        *_, package = described(repository, map(str, [*PurePosixPath(folder).parents, folder]))
        return bool(package.workspace and package.ecosystems & {"node", "python", "rust"})
    manifests = (path for _, path in layout.ecosystems_at(repository, folder))
    # A list of requirements in docs/ or scripts/ belongs to the project around it.
    has_manifest = any(layout.may_be_a_package(folder) or not path.endswith(".txt") for path in manifests)
    return has_manifest or bool(Place(repository, folder, [], "").named(RUNNER_FILES))


def described(repository: Repository, folders: Iterable[str]) -> tuple[Package, ...]:
    found = {folder: {each.name for each, _ in layout.ecosystems_at(repository, folder)} for folder in folders}

    def workspace(folder: str) -> str:
        for above in map(str, PurePosixPath(folder).parents):
            place, inside = Place(repository, above, [], ""), folder.removeprefix(f"{above}/")
            if any(_is_listed(place, inside, name) for name in found[folder] & found.get(above, set())):
                return above
        return ""

    return tuple(Package(folder, frozenset(names), workspace(folder)) for folder, names in found.items())


def _is_listed(place: Place, folder: str, ecosystem: str) -> bool:
    """Tell whether a tool that is started in `place` takes in the package in `folder`."""
    match ecosystem:
        case "node":
            patterns = node.member_patterns(place)
            members, others = patterns, [pattern[1:] for pattern in patterns if pattern.startswith("!")]
        case "python":
            workspace = table(place.toml("pyproject.toml"), "tool", "uv", "workspace")
            members, others = texts(workspace, "members"), texts(workspace, "exclude")
        case "rust":
            workspace = table(place.toml("Cargo.toml"), "workspace")
            members, others = texts(workspace, "members"), texts(workspace, "exclude")
        case _:
            return ecosystem not in ("go", "terraform")  # these tools stop at the edge of a module
    is_member = any(globs.matches(pattern.removeprefix("./"), folder) for pattern in members)
    return is_member and not any(globs.covers(pattern.removeprefix("./"), folder) for pattern in others)
