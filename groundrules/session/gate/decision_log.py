"""Reads and appends to `decisions.log.jsonl`, which holds one object to a line."""

import contextlib
import datetime
import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.model.evidence import Citation
from groundrules.model.gate import WrittenRule
from groundrules.model.plan import PlanQuestion
from groundrules.system.state import StateDirectory, notices
from groundrules.text.masking import masked_data

NAME = "decisions.log.jsonl"
VERSION = 1
GATE, ASSUMPTION, ANSWER, MINOR = "READINESS_GATE", "READINESS_ASSUMPTION", "READINESS_ANSWER", "READINESS_MINOR"


class Precedent(NamedTuple):
    request_id: str
    question: str
    rule: WrittenRule


class DecisionLog:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._state = StateDirectory.of(root)

    @cached_property
    def _entries(self) -> dict[int, dict[str, Any]]:
        """Read the entries by line. One that a crash cut short, or a newer release wrote, is named and passed over."""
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
        """Add the events that are not there already."""
        now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        common = {"_v": VERSION, "session_id": None, "spec_id": request_id, "ts": now, "worktree_root": str(self._root)}
        lines = ""
        for event, data in masked_data(list(events)):
            if (key := _compact([event, request_id, data])) not in self._seen:
                self._seen.add(key)
                lines += _compact(common | {"event": event, "data": data}) + "\n"
        if lines:
            self._state.append_lines(NAME, lines.encode(errors="replace"))

    def take_back(self, request_id: str, questions: Iterable[PlanQuestion]) -> None:
        """Log an empty answer to each question, so that later requests are no longer held to it."""
        empty = {"answer": "", "decides": "", "overturns": []}
        self.append(request_id, ((ANSWER, {"id": each.id, "question": each.text} | empty) for each in questions))

    def precedents(self) -> list[Precedent]:
        """List the answers that decided something and were not overturned."""
        standing: dict[tuple[str, str], Precedent] = {}
        for line, entry in self._entries.items():
            data = entry["data"] if entry.get("event") == ANSWER else {}
            if quotes := tuple(str(quote).removesuffix("…") for quote in data.get("overturns") or () if quote):
                standing = {key: each for key, each in standing.items() if not each.rule.text.startswith(quotes)}
            key, question = (str(entry.get("spec_id")), str(data.get("id"))), str(data.get("question") or "")
            if data:  # it replaces an earlier answer, also one that was given to another wording of the request
                standing = {k: each for k, each in standing.items() if k != key and each.question != (question or None)}
            if text := str(data.get("decides") or ""):
                cited = Citation(str(self._state.path / NAME), line)
                standing[key] = Precedent(key[0], question, WrittenRule(text, cited, "an earlier answer"))
        return list(standing.values())


def _parse(line: bytes) -> dict[str, Any] | None:
    with contextlib.suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
        entry: dict[str, Any] = json.loads(line)
        if isinstance(entry["data"].get("overturns") or [], list) and entry.get("_v", VERSION) <= VERSION:
            return entry
    return None


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
