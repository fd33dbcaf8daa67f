"""The instruction files as they are going to be. Each step of the flow edits this, and the changes fall out."""

import functools
import posixpath
from dataclasses import replace

from groundrules.flows.init.files import beside, is_kept_private, is_private
from groundrules.flows.init.surroundings import Surroundings
from groundrules.model.evidence import Evidence
from groundrules.model.instructions import InstructionFile
from groundrules.model.proposal import Change, Content, Link, Offer
from groundrules.system import git
from groundrules.text import outline
from groundrules.text.encoding import encode, exact_encoding_of
from groundrules.text.masking import secret_lines

_secret_lines = functools.lru_cache(maxsize=16)(secret_lines)  # a split asks for each section


class Worktree:
    """Holds the edited files. Text is kept under its real path, so a file with several names is written once."""

    def __init__(self, evidence: Evidence, around: Surroundings | None = None) -> None:
        self.evidence, self.around = evidence, around or Surroundings()
        self.notes: list[str] = []
        self.offers: list[Offer] = []
        self.written = {path: dict(lines) for path, lines in evidence.written.items()}
        self.roles = dict(evidence.line_roles)
        self.origins: dict[str, str] = {}  # a carried line → the id of the file that it came from
        # The paths that links are known to lead to.
        self.known = {path for file in evidence.instructions for path in (file.path, *file.names)}
        self.allowed: set[str] = set()  # private files that an answer lets us write
        self.copied: set[str] = set()  # the real paths of files whose rules were carried, and that stay
        self.too_long: list[str] = []  # the files whose rules were to be carried, and do not fit
        self._changes: dict[str, Change] = {}
        self._before: dict[str, Content] = {}
        self._real: dict[str, str] = {}
        for file in (*evidence.instructions, *evidence.settings):
            if file.link:
                self._before[file.path] = file.link.encode() if file.is_flattened else Link(file.link)
                self._real[file.path] = file.real_path
            if not file.problem:
                self._before[file.real_path] = file.content

    def real(self, path: str) -> str:
        return self._real.get(path) or path

    def content(self, path: str) -> Content:
        return self._changes[path].after if path in self._changes else self._before.get(path)

    def text(self, path: str) -> str:
        content = self.content(self.real(path))
        return content.decode(exact_encoding_of(content)) if isinstance(content, bytes) else ""

    def file(self, path: str) -> InstructionFile | None:
        """Return the file as an agent is going to find it."""
        content = self.content(path)
        if content is None:
            return None
        real = posixpath.normpath(beside(path, content.target)) if isinstance(content, Link) else path
        return InstructionFile(path, real_path=self.real(real), text=self.text(real))

    def encoded(self, path: str, text: str) -> bytes:
        content = self.content(self.real(path))
        return encode(text, content if isinstance(content, bytes) else None)

    def is_writable(self, path: str) -> bool:
        file = self.evidence.instruction_file(path)
        if path in self._changes or self.real(path) in self.allowed:
            return True
        return not (file and file.problem) and not is_kept_private(self.evidence, path)

    def can_move(self, source: str, destination: str) -> bool:
        """Tell whether text may move.

        Private text never reaches a shared file, and shared text does not vanish into a private one.
        """
        is_alike = is_private(self.evidence, source) == is_private(self.evidence, destination)
        return is_alike and self.is_writable(source) and self.is_writable(destination)

    def secrets(self, path: str) -> list[int]:
        """Return the lines that hold a secret, from 1."""
        return list(_secret_lines(self.text(path)))

    def holds_secret(self, path: str, lines: range | None = None) -> bool:
        """Tell whether the file, or these lines of it from 0, hold a secret. A note then says that the text stays."""
        found = [n for n in self.secrets(path) if lines is None or n - 1 in lines]
        if found:
            self.notes.append(f"{path}:{found[0]} holds a secret, so its text is not moved. Take the secret out first.")
        return bool(found)

    def paths(self) -> list[str]:
        """Return the paths of the instruction files that are going to be there."""
        paths = dict.fromkeys((*(file.path for file in self.evidence.instructions), *self._changes))
        return [path for path in paths if path not in self._changes or self.content(path) is not None]

    def pages(self) -> list[str]:
        """Return the real paths of the instruction files that hold text, and that we may edit."""
        generated = {file.real_path for file in self.evidence.instructions if file.generator}
        paths = dict.fromkeys(map(self.real, self.paths()))
        return [path for path in paths if path not in generated and self.is_writable(path) and self.text(path)]

    def write(self, path: str, text: str, about: str = "", needs: tuple[str, ...] = ()) -> None:
        """Set the file's text, through a link if `path` is one."""
        real = self.real(path)
        self._change(real, self.encoded(real, text), f"{path} links to it" if real != path else about, needs)

    def put(self, path: str, content: Content, about: str, needs: tuple[str, ...] = (), once: bool = False) -> None:
        """Replace whatever is at `path`, a link included."""
        self._real.pop(path, None)
        self._change(path, content, about, needs)
        file = self.evidence.instruction_file(path)
        modes = (git.LINK_MODE, git.FILE_MODE) if file and file.is_flattened and self.evidence.is_git else None
        self._changes[path] = replace(self._changes[path], about=about, once=once, git_modes=modes)

    def relink(self, path: str, link: str, real: str, text: str, about: str) -> None:
        self.put(path, Link(link), about)
        self._real[path] = real
        self._before.setdefault(real, text.encode())

    def changes(self) -> tuple[Change, ...]:
        generators = {file.real_path: file.generator for file in self.evidence.instructions if file.generator}
        changes = []
        for change in self._changes.values():
            if change.before != change.after:
                if source := generators.get(change.path):
                    self.notes.append(
                        f"{change.path} is generated from {source}, so an edit here would be lost. Make it there."
                    )
                if isinstance(change.after, bytes) and exact_encoding_of(change.after) != "utf-8":
                    self.notes.append(f"{change.path} keeps its encoding, but agents expect UTF-8. Save it as that.")
                changes.append(replace(change, ticked=not source))
        return tuple(sorted(changes, key=lambda change: not change.path.endswith(("AGENTS.md", "AGENTS.override.md"))))

    def _change(self, path: str, after: Content, about: str, needs: tuple[str, ...]) -> None:
        earlier = self._changes.get(path) or Change(path, self._before.get(path), None)
        needs = tuple(other for other in dict.fromkeys((*earlier.needs, *map(self.real, needs))) if other != path)
        self._changes[path] = replace(earlier, after=after, about=earlier.about or about, needs=needs)


def line_ending(text: str) -> str:
    return "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"


def appended(text: str, lines: list[str], ending: str = "\n") -> str:
    """Return the text with `lines` after a blank line, in its own line endings if it has any."""
    ending = line_ending(text) if "\n" in text else ending
    if text.strip():
        gap = [] if text.endswith(ending * 2) else [""]
        lines = [*filter(None, [outline.closer(text)]), *gap, *lines]
    return ended(text, ending) + "".join(line + ending for line in lines)


def ended(text: str, ending: str) -> str:
    """Return the text with its last line ended."""
    return text + ending if text and not text.endswith("\n") else text
