"""Describes an unfinished interview as it is saved, and finds the one that was left last."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from groundrules.flows.registry import BUILT_IN, FLOWS
from groundrules.model.interview import Answer
from groundrules.session.stored import dump_answer, parse_answer
from groundrules.system.state import StateDirectory, text_of


@dataclass(frozen=True)
class Edit:
    """Holds a proposed file as the user left it in their editor."""

    proposed: str  # what the editor was given, so that later changes to the proposal can be laid over the edit
    text: str


@dataclass
class Unfinished:
    answers: dict[str, Answer] = field(default_factory=dict)
    pending: dict[str, Answer] = field(default_factory=dict)  # ticked or typed, not yet entered
    extra: list[str] = field(default_factory=list)  # questions that the user called up
    position: str = ""
    edits: dict[str, Edit] = field(default_factory=dict)
    subject: dict[str, Any] = field(default_factory=dict)  # what the flow was started on, to start it again
    draft: str = ""  # the name of the saved draft that its answers are about

    @property
    def holds_work(self) -> bool:
        return bool(self.answers or self.pending or self.edits)

    def dump(self) -> dict[str, Any]:
        return {
            "answers": {name: dump_answer(answer) for name, answer in self.answers.items()},
            "pending": {name: dump_answer(answer) for name, answer in self.pending.items()},
            "extra": self.extra.copy(),
            "position": self.position,
            "edits": {path: asdict(edit) for path, edit in self.edits.items()},
            "subject": self.subject,
            **({"draft": self.draft} if self.draft else {}),
        }

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "Unfinished":
        return cls(
            {name: parse_answer(answer) for name, answer in data["answers"].items()},
            {name: parse_answer(answer) for name, answer in data["pending"].items()},
            [str(name) for name in data["extra"]],
            str(data["position"]),
            {path: Edit(text_of(edit["proposed"]), text_of(edit["text"])) for path, edit in data["edits"].items()},
            _subject(dict(data.get("subject", {}))),
            text_of(data.get("draft", "")),
        )


def latest(root: Path) -> tuple[str, dict[str, Any]]:
    """Give the flow and subject of the interview that was left last, or nothing if there is none."""
    state = StateDirectory.of(root)
    flows = {
        file: name
        for name in BUILT_IN
        for file in state.path.glob(f"{name}-*.json" if FLOWS[name].subject else f"{name}.json")
    }
    for file in sorted(flows, key=lambda file: file.lstat().st_mtime_ns, reverse=True):
        if left := state.salvage(file.name, Unfinished.parse):
            return (flows[file], left.subject) if left.subject or not FLOWS[flows[file]].subject else ("init", {})
    return "", {}


def _subject(data: dict[str, Any]) -> dict[str, Any]:
    """Check the subject while parsing, so that a damaged one is set aside with the rest of its file."""
    shapes = (row.subject for row in FLOWS.values() if row.subject)
    if data and not any(all(k in data and isinstance(data[k], kind) for k, kind in s.items()) for s in shapes):
        raise TypeError("what it was started on cannot be read")
    for name, text in (*data.get("sources", ()), *filter(None, [data.get("document")])):
        text_of(name + text)
    for name in data.get("files", ()):
        text_of(name)
    return data
