"""Knows the coding agents that have a preset, and finds their programs."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from groundrules.system.resources import packaged


class Preset(NamedTuple):
    name: str
    title: str
    arguments: str
    login: str
    files: dict[str, str]

    def filled(self, schema: str, folder: str) -> list[str]:
        """Return the arguments, with the schema and the folder of the helper files in their places."""
        return [word.format(schema=schema, files=folder) for word in self.arguments.split()]

    def write_files(self, schema: str, folder: Path) -> None:
        for name, text in self.files.items():
            (folder / name).write_text(text.replace("{schema}", schema), "utf-8")


def presets() -> dict[str, Preset]:
    return {name: Preset(name, **{"files": {}} | row) for name, row in packaged("banks", "agents.yaml").items()}


def titles() -> dict[str, str]:
    return {name: preset.title for name, preset in presets().items()}


def installed(root: Path) -> list[str]:
    """Return the names of the presets whose program is on PATH. Nothing is run. GROUNDRULES_NO_ASSIST hides all."""
    return [] if os.environ.get("GROUNDRULES_NO_ASSIST") else [name for name in presets() if program(name, root)]


def program(name: str, root: Path) -> str | None:
    """Return the first program of that name on PATH that the repository did not supply."""
    found = (shutil.which(name, path=folder) for folder in search_path(root))
    return next((path for path in found if path and not _is_supplied(path, root)), None)


def search_path(root: Path) -> list[str]:
    """Return the folders of PATH, without those that are relative or inside the repository."""
    return [folder for folder in os.get_exec_path() if os.path.isabs(folder) and not _is_supplied(folder, root)]


def _is_supplied(path: str, root: Path) -> bool:
    """Tell whether the path leads into the repository, or through it by a link."""
    real = os.path.realpath(root)
    if Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(real):
        return False  # the home folder is the user's own, and agents are installed there
    return any(Path(os.path.realpath(step)).is_relative_to(real) for step in (Path(path), *Path(path).parents))
