"""Gives a detector its view of one folder of a repository."""

import glob
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from groundrules.evidence import languages, rules
from groundrules.evidence.commands.findings import Candidate, SeenCommand, Task
from groundrules.evidence.commands.wrappers import container, program
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import DISPUTED, Citation, Fact, Field, Role
from groundrules.text import globs

Finding = Fact | Task | Candidate

MAX_CITED_LINES = 500  # in one file: each costs a search through it
# The names of a skeleton, or of a part that any project may have.
_NO_NAMES = ("root", "monorepo", "workspace", "laravel/laravel", "api", "server", "backend", "frontend")


@dataclass(frozen=True)
class Place:
    repository: Repository
    cwd: str
    seen_commands: Sequence[SeenCommand]  # the command lines that CI and docs run in this folder
    manager: str = ""  # the package manager to suppose where lockfiles disagree
    _cited: Counter[str] = field(default_factory=Counter, compare=False)

    def path(self, name: str) -> str:
        return posixpath.normpath(posixpath.join(self.cwd, name))

    def has(self, name: str) -> bool:
        return self.repository.has(self.path(name))

    def holds(self, name: str) -> bool:
        """Tell whether there is a file or a folder of this name."""
        return self.has(name) or bool(self.repository.under(self.path(name)))

    def first(self, *names: str) -> str:
        return next((name for name in names if self.has(name)), "")

    def named(self, pattern: str) -> list[str]:
        """Return the files directly in this folder whose name matches `pattern`."""
        return [name for name in self.repository.children(self.cwd) if re.fullmatch(pattern, name) and self.has(name)]

    def below(self, pattern: str, folder: str = ".") -> list[str]:
        """Return the files whose path from `folder` matches `pattern`, by their path from this folder."""
        return [path.removeprefix(f"{self.cwd}/") for path in self.repository.find(pattern, self.path(folder))]

    def matching(self, pattern: str) -> list[str]:
        """Return the paths that a glob gives, with those that git ignores or has not checked out."""
        path = self.path(pattern)
        if path.startswith(("/", "..")) or "\0" in path:
            return []
        parts = re.split(r"[*?\[\]]", path)
        near = self.repository.under(posixpath.dirname(parts[0]) or ".")
        # Few files have the glob's plain start and end, and matching the rest is much slower.
        listed = (p for p in near if p.startswith(parts[0]) and p.endswith(parts[-1]) and globs.matches(path, p))
        found = {*listed, *glob.glob(path, root_dir=self.repository.root)}
        return sorted(posixpath.relpath(f"/{match}", f"/{self.cwd}") for match in found)

    def was_read(self, name: str) -> bool:
        """Tell whether the file is there, and neither opening it nor any parsing of it so far has failed."""
        self.text(name)
        return self.has(name) and all(problem.citation.path != self.path(name) for problem in self.repository.problems)

    def example(self, pattern: str) -> Citation | None:
        """Cite some file below this folder whose path ends in `pattern`."""
        search = re.compile(f"(?:{pattern})$").search
        return next(map(Citation, filter(search, self.repository.under(self.cwd))), None)

    def upwards(self) -> Iterator["Place"]:
        """Yield this folder, then each one above it."""
        yield self
        if self.cwd != ".":
            yield from Place(self.repository, posixpath.dirname(self.cwd) or ".", (), self.manager).upwards()

    def text(self, name: str) -> str:
        return self.repository.text(self.path(name))

    def lines(self, name: str) -> list[str]:
        return self.repository.lines(self.path(name))

    def toml(self, name: str) -> dict[str, Any]:
        return self.repository.toml(self.path(name))

    def json(self, name: str) -> dict[str, Any]:
        return self.repository.json(self.path(name))

    def jsonc(self, name: str) -> dict[str, Any]:
        return self.repository.jsonc(self.path(name))

    def yaml(self, name: str) -> dict[str, Any]:
        return self.repository.yaml(self.path(name))

    def cite(self, name: str, *patterns: str) -> Citation:
        self._cited[name] += 1
        is_searched = patterns and self._cited[name] <= MAX_CITED_LINES
        return self.repository.cite(self.path(name), *patterns) if is_searched else Citation(self.path(name))

    def mention(self, name: str, pattern: str) -> Citation | None:
        citation = self.repository.cite(self.path(name), pattern)
        return citation if citation.line else None

    def seen(self, pattern: str) -> SeenCommand | None:
        """Return the first command line of CI or docs that starts with `pattern`."""
        return next((seen for seen in self.seen_commands if re.match(rf"({pattern})( |$)", seen.call.line)), None)

    def runs(self, tool: str) -> list[SeenCommand]:
        """Return the command lines of CI or docs that name a program, under any launcher or path."""
        return [seen for seen in self.seen_commands if tool in seen.call.line and tool in map(program, seen.call.words)]

    def runs_in_container(self, tool: str) -> bool:
        """Tell whether CI and docs start a program in a container, so that it may not work outside."""
        return any(container(seen.call.words) for seen in self.runs(tool))

    def offer(self, role: Role, run: str, *citations: Citation | None, weight: int = 0) -> Candidate:
        """Offer a command that the toolchain itself provides."""
        return Candidate(role, run, tuple(filter(None, citations)), weight)

    def lockfiles(self, language: str) -> dict[str, Citation]:
        """Return the language's package managers that have a lockfile in this folder."""
        managers = languages.named(language).get("lockfiles", {}).items()
        return {str(name): self.cite(file) for name, files in managers if (file := str(self.first(*files)))}

    def choose_manager(self, found: dict[str, Citation]) -> tuple[str, list[Fact]]:
        """Choose among the package managers whose files are present, with a fact for each that is still possible."""
        if len(found) > 1:
            used = {name: citation for name, citation in found.items() if self.seen(rf"{name} (?!.*(-g|--global)\b).*")}
            found = used if len(used) == 1 else found
        detail = DISPUTED if len(found) > 1 else ""
        facts = [Fact(Field.MANAGER, name, (citation,), detail) for name, citation in found.items()]
        return self.manager if self.manager in found else next(iter(found), ""), facts


class Ecosystem(NamedTuple):
    name: str
    manifests: str  # a pattern for the file names that make a folder one of its projects
    suffixes: tuple[str, ...]
    detect: Callable[[Place], Iterator[Finding]]


def identity(place: Place, manifest: str, name: str, description: str) -> Iterator[Fact]:
    """Yield the name and the purpose that a manifest gives the project."""
    plain = re.sub(
        r"^@(.+)/(root|monorepo|workspace)$|[-_](monorepo|repo|workspace|root)$|^_", r"\1", " ".join(name.split())
    )
    plain = plain.rpartition("/")[2] if manifest == "composer.json" and plain != "laravel/laravel" else plain
    is_code = len(plain) == 3 and place.has("README.md") and plain.lower() not in place.text("README.md").lower()
    if len(plain) > 2 and plain not in _NO_NAMES and not is_code:
        yield Fact(Field.NAME, plain, (place.cite(manifest, re.escape(name)),))
    description = " ".join(description.split())
    if says_something(description) and not rules.matches("map.placeholder", description):
        yield Fact(Field.PURPOSE, description, (place.cite(manifest, "(?i)description|summary"),))


def says_something(sentence: str) -> bool:
    """Tell whether the sentence is more than a name, and short enough to open a file with."""
    return len(sentence) <= 300 and (len(sentence.split()) >= 3 or (len(sentence) >= 8 and not sentence.isascii()))


def stack(name: str, citation: Citation | None) -> Fact:
    return Fact(Field.STACK, name, (citation,) if citation else ())
