"""Keeps a copy of our own keys in `design.comment`, since wipnote's save drops keys that it does not know."""

import contextlib
import re
from typing import Any

from groundrules.system import yaml
from groundrules.system.errors import FileError

KEYS = ("source", "phase", "readiness", "readiness_report", "open_assumptions", "source_fingerprint", "last_num")

_HEADING = "A copy of groundrules' keys in meta, which wipnote does not save:"
_COPY = re.compile(rf"{re.escape(_HEADING)}\n((?:(?:{'|'.join(KEYS)}):.*\n?| +.*\n?)*)")


def of(data: Any) -> dict[str, Any]:
    """Return those of our keys that the plan has, in `meta` or at its top level."""
    places = [data, data.get("meta")] if isinstance(data, dict) else []
    return {key: place[key] for key in KEYS for place in places if isinstance(place, dict) and key in place}


def with_copy(data: dict[str, Any], is_new: bool = False) -> dict[str, Any]:
    """Return the plan with its copy brought up to date. Only a new plan is given one: another's comment is not ours."""
    design = data.get("design") or {}
    text = f"{_HEADING}\n{yaml.dump(of(data), portable=True)}"
    comment, found = _COPY.subn(lambda _: text, design.get("comment") or "", 1)
    if of(data) and (found or is_new):
        return data | {"design": design | {"comment": comment or text}}
    return data


def restored(data: Any) -> Any:
    """Return the plan with the keys of its copy, if it has lost them all."""
    with contextlib.suppress(FileError, LookupError, TypeError):
        if not of(data) and (found := _COPY.search(data["design"]["comment"])):
            # The blank lines give each value the line that it has in the file.
            above = (yaml.line_of(found.string) or 1) + found.string.count("\n", 0, found.start())
            return data | {"meta": data["meta"] | of(yaml.load("\n" * above + found[1], ""))}
    return data
