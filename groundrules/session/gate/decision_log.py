"""`decisions.log.jsonl`: one object to a line, only ever added to."""

import contextlib
import datetime
import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from groundrules.model.evidence import Citation
from groundrules.model.gate import Precedent
from groundrules.system.state import StateDirectory, notices
from groundrules.text.masking import masked_data

NAME = "decisions.log.jsonl"
VERSION = 1
GATE, ASSUMPTION, ANSWER, MINOR = "READINESS_GATE", "READINESS_ASSUMPTION", "READINESS_ANSWER", "READINESS_MINOR"


class DecisionLog:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._state = StateDirectory.of(root)

    @cached_property
    def _entries(self) -> dict[int, dict[str, Any]]:
        """By line. One that a crash cut short, or that a newer release wrote, is named and passed over."""
        found, path = {}, self._state.path / NAME
        with contextlib.suppress(OSError):
            for number, line in enumerate(path.read_bytes().split(b"\n"), 1):
                if entry := _parse(line):
                    found[number] = entry
                elif line.strip():
                    notices.append(f"{path}:{number} is damaged or from a newer groundrules, and is passed over")
        return found

    @cached_property
    def _seen(self) -> set[str]:
        return {_compact([e.get("event"), e.get("spec_id"), e["data"]]) for e in self._entries.values()}

    def append(self, request_id: str, events: Iterable[tuple[str, dict[str, Any]]]) -> None:
        """An event that is there already is skipped."""
        now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        common = {"_v": VERSION, "session_id": None, "spec_id": request_id, "ts": now, "worktree_root": str(self._root)}
        lines = ""
        for event, data in masked_data(list(events)):
            if (key := _compact([event, request_id, data])) not in self._seen:
                self._seen.add(key)
                lines += _compact(common | {"event": event, "data": data}) + "\n"
        if lines:
            self._state.append_lines(NAME, lines.encode(errors="replace"))

    def precedents(self) -> list[tuple[str, Precedent]]:
        """The answers that decided something and were not overturned, each with the id of its request."""
        standing: dict[tuple[str, str], Precedent] = {}
        for line, entry in self._entries.items():
            data = entry["data"] if entry.get("event") == ANSWER else {}
            if quotes := tuple(str(quote).removesuffix("…") for quote in data.get("overturns") or () if quote):
                standing = {key: entry for key, entry in standing.items() if not entry.text.startswith(quotes)}
            key = (str(entry.get("spec_id")), str(data.get("id")))
            standing.pop(key, None)  # an answer that was changed
            if text := str(data.get("decides") or ""):
                cited = Citation(str(self._state.path / NAME), line)
                standing[key] = Precedent(text, cited, "an earlier answer")
        return [(request_id, precedent) for (request_id, _), precedent in standing.items()]


def _parse(line: bytes) -> dict[str, Any] | None:
    with contextlib.suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
        entry: dict[str, Any] = json.loads(line)
        if isinstance(entry["data"].get("overturns") or [], list) and entry.get("_v", VERSION) <= VERSION:
            return entry
    return None


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
