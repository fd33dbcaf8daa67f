"""An unfinished interview, saved after every change so that a dropped connection loses nothing."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from groundrules.model.interview import Answer
from groundrules.session.stored import dump_answer, parse_answer
from groundrules.system.state import StateDirectory, text_of

# What plan, gate and start are started on.
_SUBJECTS: tuple[dict[str, Any], ...] = (
    {"sources": list, "files": list, "amend": str, "out": str, "only": int | None, "phase": int | None},
    {"sources": list, "mode": str | None, "path": str},
    {"document": list | None},
)


@dataclass(frozen=True)
class Edit:
    """A proposed file as the user left it in their editor."""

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
        )


def latest(root: Path) -> tuple[str, dict[str, Any]]:
    """The flow and subject of the interview that was left last; nothing if there is none."""
    state = StateDirectory.of(root)
    files = [
        file
        for pattern in ("init.json", "start-*.json", "plan-*.json", "gate-*.json")
        for file in state.path.glob(pattern)
    ]
    for file in sorted(files, key=lambda file: file.lstat().st_mtime_ns, reverse=True):
        if left := state.salvage(file.name, Unfinished.parse):
            return (file.name.partition("-")[0], left.subject) if left.subject else ("init", {})
    return "", {}


def _subject(data: dict[str, Any]) -> dict[str, Any]:
    """Checked here, so that a damaged one is set aside like the rest of its file."""
    if data and not any(all(k in data and isinstance(data[k], kind) for k, kind in s.items()) for s in _SUBJECTS):
        raise TypeError("what it was started on cannot be read")
    for name, text in (*data.get("sources", ()), *filter(None, [data.get("document")])):
        text_of(name + text)
    for name in data.get("files", ()):
        text_of(name)
    return data
