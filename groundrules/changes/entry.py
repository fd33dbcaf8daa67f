"""One write as it is stored, in the journal and in the undo folder alike."""

import base64
from collections.abc import Mapping
from typing import Any, NamedTuple

from groundrules.model.proposal import Change, Content, Link
from groundrules.system.state import text_of


class JournalEntry(NamedTuple):
    changes: tuple[Change, ...]
    new_folders: list[str]
    modes: dict[str, int]  # of the files before, so that one that was removed comes back as it was
    process: int
    undoes: str = ""  # the undo file that this uses up
    interviews: Mapping[str, Any] = {}  # those that the write ended, as they are saved, by the name of their file

    def dump(self) -> dict[str, Any]:
        files = [
            {
                "path": change.path,
                "before": _dump_content(change.before),
                "after": _dump_content(change.after),
                "needs": change.needs,
                "git_modes": change.git_modes,
                "executable": change.executable,
            }
            for change in self.changes
        ]
        return {"files": files} | {name: value for name, value in self._asdict().items() if name != "changes"}

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "JournalEntry":
        return cls(
            tuple(map(_change, data["files"])),
            [*map(text_of, data["new_folders"])],
            {path: int(mode) for path, mode in data["modes"].items()},
            int(data["process"]),
            text_of(data.get("undoes", "")),
            dict(data.get("interviews", {})),
        )


def _change(data: dict[str, Any]) -> Change:
    modes = data["git_modes"]
    return Change(
        text_of(data["path"]),
        _content(data["before"]),
        _content(data["after"]),
        needs=tuple(map(text_of, data["needs"])),
        git_modes=(modes[0], modes[1]) if modes else None,
        executable=bool(data.get("executable")),
    )


def _dump_content(content: Content) -> Any:
    if isinstance(content, Link):
        return {"link": content.target}
    return None if content is None else base64.b64encode(content).decode()


def _content(stored: Any) -> Content:
    if isinstance(stored, dict):
        return Link(text_of(stored["link"]))
    return None if stored is None else base64.b64decode(stored, validate=True)
