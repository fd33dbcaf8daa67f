"""Turns the output of `gh issue view --json` and `gh issue list --json` into the text that people wrote."""

import json
from typing import Any, NamedTuple

from groundrules.model.request import Source

_FIELDS = {
    *("assignees", "author", "closed", "closedAt", "comments", "createdAt", "id", "isPinned", "labels", "milestone"),
    *("number", "projectCards", "projectItems", "reactionGroups", "state", "stateReason", "title", "updatedAt", "url"),
}


class Issue(NamedTuple):
    source: Source
    first_comment_line: int | None = None


def issues(source: Source) -> list[Issue]:
    """Return the issues in the source, or none if it is not GitHub's JSON."""
    try:
        value = json.loads(source.text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return []
    entries = value if isinstance(value, list) else [value]
    if not all(map(_is_issue, entries)):
        return []
    if len(entries) == 1:
        return [_issue(entries[0], source.name)]
    return [_issue(entry, f"{source.name}#{entry.get('number', place)}") for place, entry in enumerate(entries, 1)]


def _is_issue(entry: Any) -> bool:
    """Tell GitHub's issues from those of other trackers, which have a title too but no `body`."""
    has_text = _field(entry, "title") or _field(entry, "body")
    return bool(has_text) and ("body" in entry or _FIELDS.issuperset(entry))


def _issue(entry: dict[str, Any], name: str) -> Issue:
    title = " ".join(_field(entry, "title").split())
    labels = ", ".join(_each(entry, "labels", "name"))
    pieces = [title and f"# {title}", labels and f"Labels: {labels}", _field(entry, "body")]
    text = "\n\n".join(piece for piece in pieces if piece) + "\n"
    comments = "".join(f"\n# Comment\n\n{body}\n" for body in _each(entry, "comments", "body"))
    # JSON can spell half of a surrogate pair, which no file or terminal takes.
    return Issue(Source(name, (text + comments).encode(errors="replace").decode()), text.count("\n") + 1)


def _field(entry: object, key: str) -> str:
    value = entry.get(key) if isinstance(entry, dict) else None
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""


def _each(entry: dict[str, Any], key: str, inner: str) -> list[str]:
    values = entry.get(key)
    return [text for value in values if (text := _field(value, inner))] if isinstance(values, list) else []
