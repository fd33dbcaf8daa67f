"""Reads a team's banks and templates. The flows check what they hold."""

import os
from pathlib import Path

from groundrules.evidence import guard
from groundrules.model.team import BANKS, HOME, TEMPLATES, Team
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.system.files import resolve_inside
from groundrules.text.display import listing
from groundrules.text.encoding import decode

MAX_BYTES = 200_000


def read(root: Path) -> Team:
    files, unread = {}, []
    for folder, known in ((f"{HOME}/banks", BANKS), (f"{HOME}/templates", TEMPLATES)):
        for path in known.values():
            try:
                if os.path.lexists(root / path):
                    files[path] = _load(root, path)
            except FileError as fault:
                unread.append(fault)
        cause = f"not read: the files of this folder are {listing([f'{name}.yaml' for name in known])}"
        unread += (FileError(path, 1, cause) for path in _listed(root, folder) if path not in known.values())
    return Team(files, tuple(unread))


def _load(root: Path, path: str) -> object:
    if len(data := guard.read(root, path, MAX_BYTES + 1)) > MAX_BYTES:
        raise FileError(path, None, f"larger than {MAX_BYTES // 1000} kB")
    return yaml.load(decode(data, path), path)


def _listed(root: Path, folder: str) -> list[str]:
    if not (os.path.isdir(root / folder) and resolve_inside(root, folder)):
        return []
    names = (path.name for path in (root / folder).glob("[!.]*[!~]"))
    return sorted(f"{folder}/{name}" for name in names if not name.lower().startswith("readme"))
