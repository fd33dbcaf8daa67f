"""Tells from an agent's stream of events what it is doing."""

import json
import re
from pathlib import Path
from typing import Any

from groundrules.drafting.reply import at
from groundrules.text.display import visible

WIDTH = 60

_VERBS = {
    **dict.fromkeys(("Read", "read_file"), "Reading"),
    **dict.fromkeys(("Grep", "grep_search"), "Searching for"),
    **dict.fromkeys(("Glob", "glob", "list_directory"), "Listing"),
}
_SUBJECTS = ("file_path", "pattern", "dir_path")


def described(line: bytes, folder: Path) -> str:
    """Return a few words, safe to show, for one line of the stream. Most lines give none."""
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return ""
    words = " ".join(visible(_doing(event).replace(f"{folder}/", "")).split())
    return words if len(words) <= WIDTH else f"{words[: WIDTH - 1]}…"


def _doing(event: Any) -> str:
    if isinstance(command := at(event, "item", "command"), str):  # Codex
        return "Running " + re.sub(r"(?s)^\S+ -l?c (['\"]?)(.*)\1$", r"\2", command)
    call = at(event, "message", "content", -1) or event  # Claude Code's, or else Gemini's
    if at(call, "type") != "tool_use":
        return ""
    tool, given = str(call.get("name") or call.get("tool_name")), call.get("input") or call.get("parameters")
    if tool == "StructuredOutput":
        return "Writing the draft"
    subject = next((value for key in _SUBJECTS if isinstance(value := at(given, key), str)), "")
    return f"{_VERBS[tool]} {subject}" if tool in _VERBS and subject else ""
