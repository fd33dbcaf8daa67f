"""The files that coding agents load, and what is wrong with them."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class InstructionFile:
    """A file that some coding agent loads, or a settings file that tells one what to load."""

    path: str
    hosts: tuple[str, ...] = ()
    real_path: str = ""  # where its text is: another path for a link
    text: str = ""
    link: str = ""  # what a symbolic link points to
    is_flattened: bool = False  # a link that git checked out as a text file holding its target's name
    is_private: bool = False  # git ignores it, so its text never goes into a shared file
    generator: str = ""  # the folder or tool that it is generated from
    problem: str = ""  # why it cannot be read, with its path and line
    encoding: str = "utf-8"
    # The files and folders that its links and imports reach.
    names: frozenset[str] = frozenset()

    @property
    def content(self) -> bytes:
        return self.text.encode(self.encoding)

    @property
    def id(self) -> str:
        return f"file:{self.path}"

    @property
    def is_broken_link(self) -> bool:
        return bool(self.link and self.problem and not self.real_path)


class Loading(NamedTuple):
    """What one agent reads when it starts at the root."""

    host: str
    loads: tuple[str, ...]
    shadowed: tuple[tuple[str, str], ...]  # a file, and the one that hides it
    cut: tuple[str, ...] = ()


class Missing(NamedTuple):
    """Says where in an older commit to look for a thing that is gone."""

    places: tuple[str, ...]  # as git's pathspecs
    word: str = ""  # the name of a task or a symbol in those files
    may_be_installed: bool = False  # it can work although the repository lacks it


class Finding(NamedTuple):
    file: str
    line: int
    kind: str
    subject: str
    message: str
    fix: str = ""  # in words
    replacement: str | None = None  # for `subject` on that line; empty to remove the line
    is_advice: bool = False
    written: str = ""  # `subject` as it stands on the line, where that differs
    cause: str = ""  # what several findings have in common, such as the folder that was removed
    missing: Missing | None = None

    @property
    def told(self) -> str:
        return self.message + (f" Fix: {self.fix}." if self.fix else "")

    def as_note(self, doubt: str) -> "Finding":
        """Return it as advice that changes no line, with the reason for the doubt."""
        return self._replace(message=f"{self.message} {doubt}", replacement=None, is_advice=True)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.told}"
