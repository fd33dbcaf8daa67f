"""Tells which parts of the three-file layout are in place."""

import os
from pathlib import Path
from typing import Any

from groundrules.evidence.guard import read
from groundrules.evidence.shapes import texts
from groundrules.system import jsonc
from groundrules.system.errors import FileError
from groundrules.text import links
from groundrules.text.encoding import decode

FOLDERS = ("", "documents/", "scripts/")
NESTED = ("documents/AGENTS.md", "scripts/AGENTS.md")

_KEYS = {
    "root_agents_md": "AGENTS.md",
    "claude_md": "CLAUDE.md",
    "documents_agents_md": "documents/AGENTS.md",
    "documents_claude_md": "documents/CLAUDE.md",
    "scripts_agents_md": "scripts/AGENTS.md",
    "scripts_claude_md": "scripts/CLAUDE.md",
}


def inventory(root: Path) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, path in _KEYS.items():
        target = _link(root / path)
        found[key] = {"exists": os.path.lexists(root / path), "is_symlink": bool(target), "symlink_target": target}
    found |= {
        f"{name.lstrip('.')}_dir": os.path.isdir(root / name) for name in ("documents", "scripts", ".devcontainer")
    }
    config = next((name for name in ("opencode.json", "opencode.jsonc") if os.path.lexists(root / name)), "")
    listed = set(texts(_parsed(root, config), "instructions")) if config else set()
    return found | {"opencode_json": {"exists": bool(config), "has_subdirectory_globs": listed >= set(NESTED)}}


def verification(root: Path) -> dict[str, Any]:
    checks = [(os.path.isdir(root / "documents"), "documents/", "exists", "is missing")]
    for folder in FOLDERS:
        checks.append((os.path.isfile(root / folder / "AGENTS.md"), f"{folder}AGENTS.md", "exists", "is missing"))
        checks.append(
            (
                _is_bridge(root, f"{folder}CLAUDE.md"),
                f"{folder}CLAUDE.md",
                "leads to AGENTS.md",
                "is not a link to AGENTS.md",
            )
        )
    results = [{"ok": ok, "message": f"{path} {good if ok else bad}"} for ok, path, good, bad in checks]
    return {"passed": all(ok for ok, *_ in checks), "checks": results}


def _is_bridge(root: Path, path: str) -> bool:
    """Tell whether it is a link, or the import that stands in where links cannot work."""
    if target := _link(root / path):
        return target == "AGENTS.md"
    try:
        return bool({"AGENTS.md", "./AGENTS.md"} & set(links.imports_as_rendered(decode(read(root, path), path))))
    except FileError:
        return False


def _link(path: Path) -> str | None:
    return os.readlink(path) if os.path.islink(path) else None


def _parsed(root: Path, path: str) -> Any:
    try:
        return jsonc.load(decode(read(root, path), path), path)
    except (FileError, RecursionError):
        return None
