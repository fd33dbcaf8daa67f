"""A team's own questions and templates, as they stand in `.groundrules/`."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from groundrules.system.errors import FileError

HOME = ".groundrules"
RECORD, IGNORE_FILE = f"{HOME}/record.yaml", f"{HOME}/ignore"
BANKS = {flow: f"{HOME}/banks/{flow}.yaml" for flow in ("init", "plan", "start")}
TEMPLATES = {name: f"{HOME}/templates/{name}.yaml" for name in ("agents", "planning", "documents")}

T = TypeVar("T")


@dataclass(frozen=True)
class Team:
    files: Mapping[str, Any] = field(default_factory=dict)  # path → its YAML, not yet checked
    unread: tuple[FileError, ...] = ()
    _made: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    def has(self, path: str) -> bool:
        return self.files.get(path) is not None or any(fault.path == path for fault in self.unread)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Checking and compiling are too slow to do again for each key press."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made
