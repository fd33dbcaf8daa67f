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
from groundrules.system.state import StateDirectory

NAME = "decisions.log.jsonl"
GATE, ASSUMPTION, ANSWER, MINOR = "READINESS_GATE", "READINESS_ASSUMPTION", "READINESS_ANSWER", "READINESS_MINOR"


class DecisionLog:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._state = StateDirectory.of(root)

    @cached_property
    def _entries(self) -> dict[int, dict[str, Any]]:
        """By line. One that a crash cut short is passed over."""
        found = {}
        with contextlib.suppress(OSError):
            for number, line in enumerate((self._state.path / NAME).read_bytes().split(b"\n"), 1):
                with contextlib.suppress(ValueError, RecursionError):
                    if isinstance(entry := json.loads(line), dict) and isinstance(entry.get("data"), dict):
                        found[number] = entry
        return found

    @cached_property
    def _seen(self) -> set[str]:
        return {_compact([e.get("event"), e.get("spec_id"), e["data"]]) for e in self._entries.values()}

    def append(self, request_id: str, events: Iterable[tuple[str, dict[str, Any]]]) -> None:
        """An event that is there already is skipped."""
        now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        common = {"_v": 1, "session_id": None, "spec_id": request_id, "ts": now, "worktree_root": str(self._root)}
        lines = ""
        for event, data in events:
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


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
