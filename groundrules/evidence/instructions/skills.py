"""Finds where our own Agent Skill can stand, and what is there now. It is never taken as evidence about the project."""

import os
from collections.abc import Iterator
from pathlib import Path

from groundrules.evidence.guard import read
from groundrules.evidence.instructions.hosts import HOSTS, Host
from groundrules.model.instructions import InstructionFile
from groundrules.system.errors import FileError
from groundrules.system.files import resolve_inside
from groundrules.text.encoding import decode


def places(host: Host) -> list[str]:
    """Return the paths at which the agent looks for our skill, the best first."""
    return [f"{folder}/skills/groundrules/SKILL.md" for folder in host.skills.split()]


PLACES = tuple(dict.fromkeys(path for host in HOSTS for path in places(host)))


def find(root: Path) -> tuple[InstructionFile, ...]:
    """Describe what is at each place.

    A place that is simply free is left out. One without a `real_path` cannot be written.
    """
    return tuple(dict.fromkeys(file for path in PLACES for file in _at(root, path)))


def _at(root: Path, path: str) -> Iterator[InstructionFile]:
    real = resolve_inside(root, path)
    if real is None:
        yield InstructionFile(path, problem=f"{path} leads outside the repository through a link")
    elif os.path.islink(root / path):
        yield InstructionFile(path, real_path=path, problem=f"{path} is a link of the user's own")
    elif blocker := next((up for up in real.parents if os.path.lexists(up) and not os.path.isdir(up)), None):
        yield InstructionFile(path, problem=f"{blocker.relative_to(root).as_posix()} is not a folder")
    else:
        real_path = real.relative_to(root).as_posix()
        if real_path != path:  # agents' folders are often links to one another
            yield InstructionFile(path, real_path=real_path)
        if os.path.lexists(real):
            yield _copy(root, real_path)


def _copy(root: Path, path: str) -> InstructionFile:
    try:
        return InstructionFile(path, real_path=path, text=decode(read(root, path), path, "utf-8"))
    except FileError as error:
        return InstructionFile(path, real_path=path, problem=str(error))
