"""A read-only view of a worktree. Every read of the scan goes through here."""

import bisect
import functools
import json
import os
import re
import stat
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from groundrules.evidence.git_answers import GitAnswers
from groundrules.evidence.guard import read
from groundrules.evidence.listing import Listing, covered_without_git, list_files
from groundrules.model.evidence import Citation, Problem
from groundrules.system import git, git_index, jsonc, yaml
from groundrules.system.errors import FileError
from groundrules.system.files import resolve_inside
from groundrules.text import markdown
from groundrules.text.encoding import decode, split_lines
from groundrules.text.masking import masked

_PROSE = (".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc")


class Repository:
    """Reads a worktree's files, each once.

    A file that cannot be used reads as empty, and leaves one entry in `problems`.
    """

    def __init__(self, root: Path, listing: Listing | None = None) -> None:
        self.root = root
        self._problems: dict[str, Problem] = {}
        self._cache: dict[tuple[str, str], Any] = {}
        self.files, self.has_git, trouble = listing or list_files(root)
        if trouble:
            self.report(".git", None, trouble)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(self._problems.values())

    @functools.cached_property
    def git_answers(self) -> GitAnswers:
        return GitAnswers(self.root, self.has_git)

    @functools.cached_property
    def not_checked_out(self) -> frozenset[str]:
        """The files that a sparse checkout leaves out. They exist, but cannot be read."""
        return frozenset(git_index.not_checked_out(self.root, ["."]))

    def report(self, path: str, line: int | None, cause: str) -> None:
        self._problems.setdefault(path, Problem(Citation(path, line), cause))

    def has(self, path: str) -> bool:
        index = bisect.bisect_left(self.files, path)
        return self.files[index : index + 1] == [path] and os.path.lexists(f"{self.root}/{path}")

    def ignored(self, paths: Iterable[str]) -> frozenset[str]:
        """Return the paths that git ignores, or whose links lead to an ignored place. They need not exist."""
        names = {path: {path, self.real_name(path)} for path in paths}
        asked = {name for each in names.values() for name in each if not self.has(name)}
        try:
            found = (git_index.ignored if self.has_git else covered_without_git)(self.root, asked)
        except git.GitError:
            found = covered_without_git(self.root, asked)
        return frozenset(path for path, each in names.items() if each & found)

    def ignored_as_file_or_folder(self, paths: list[str]) -> frozenset[str]:
        """Return the `ignored` ones of paths that are not there, and so may stand for a file or for a folder."""
        found = self.ignored(path + end for path in paths for end in ("", "/"))
        return frozenset(path for path in paths if path in found or f"{path}/" in found)

    def real_name(self, path: str) -> str:
        """Return the path with its links followed, as far as they stay in the repository."""
        real = resolve_inside(self.root, path)
        return (
            str(real).removeprefix(f"{self.root}/") + "/" * path.endswith("/") if real and real != self.root else path
        )

    def under(self, folder: str) -> list[str]:
        if folder == ".":
            return self.files
        return self.files[bisect.bisect_left(self.files, f"{folder}/") : bisect.bisect_left(self.files, f"{folder}0")]

    def find(self, pattern: str, folder: str = ".") -> list[str]:
        """Return the files below `folder` whose path from there matches `pattern` in full."""
        start = 0 if folder == "." else len(folder) + 1
        files = self.under(folder)
        matches = re.compile(pattern if files else "").fullmatch
        return [path for path in files if matches(path, start)]

    def ending_in(self, suffix: str) -> list[str]:
        return self._once("ending", suffix, lambda: [path for path in self.files if path.endswith(suffix)]) or []

    def children(self, folder: str) -> list[str]:
        """Return the names directly in `folder`; a folder's ends in a slash."""
        return self._once("children", folder, lambda: self._children(folder)) or []

    def _children(self, folder: str) -> list[str]:
        files, names, index = self.under(folder), [], 0
        start = 0 if folder == "." else len(folder) + 1
        while index < len(files):
            name, slash, _ = files[index][start:].partition("/")
            names.append(name + slash)
            index = bisect.bisect_left(files, f"{files[index][:start]}{name}0", index) if slash else index + 1
        return names

    def is_executable(self, path: str) -> bool:
        return os.path.isfile(self.root / path) and bool((self.root / path).stat().st_mode & stat.S_IXUSR)

    def text(self, path: str) -> str:
        return self._once("text", path, lambda: self._text(path)) or ""

    def lines(self, path: str) -> list[str]:
        return self._once("lines", path, lambda: split_lines(self.text(path))) or []

    def blocks(self, path: str) -> list[markdown.Block]:
        return self._once("blocks", path, lambda: markdown.blocks(self.text(path))) or []

    def toml(self, path: str) -> dict[str, Any]:
        return self._document(path, _parse_toml)

    def json(self, path: str) -> dict[str, Any]:
        return self._document(path, _parse_json)

    def jsonc(self, path: str) -> dict[str, Any]:
        return self._document(path, jsonc.load)

    def yaml(self, path: str) -> dict[str, Any]:
        return self._document(path, lambda text, path: yaml.load(text, path, strict=False))

    def cite(self, path: str, *patterns: str) -> Citation:
        """Return the line matching the last of `patterns`, each searched from the one before; else the whole file."""
        text, position, found = self.text(path), 0, False
        for pattern in patterns if text else ():
            match = re.compile(pattern, re.MULTILINE).search(text, position)
            found = bool(match)
            position = match.end() - 1 if match else position
        return Citation(path, text.count("\n", 0, position) + 1 if found else None)

    def _text(self, path: str) -> str:
        if not self.has(path):
            return ""
        text = decode(read(self.root, path), path)
        if "\0" in text:
            raise FileError(path, None, "a binary file")
        if path.lower().endswith(_PROSE):  # its sentences are quoted and cut; masking would change what code says
            text = masked(text)
        return "\n".join(line.rstrip(" \t\r") for line in text.split("\n"))  # so that no detector has to allow for them

    def _document(self, path: str, parse: Callable[[str, str], Any]) -> dict[str, Any]:
        def load() -> Any:
            text = self.text(path)
            document = parse(text, path) if text.strip() else None
            if document is not None and not isinstance(document, dict):
                raise FileError(path, 1, "expected keys and values at the top level")
            return document

        return self._once("document", path, load) or {}

    def _once(self, kind: str, path: str, compute: Callable[[], Any]) -> Any:
        if (kind, path) not in self._cache:
            self._cache[kind, path] = None
            try:
                self._cache[kind, path] = compute()
            except FileError as error:
                self.report(error.path, error.line, error.cause)
            except RecursionError:
                self.report(path, None, "nested too deeply")
        return self._cache[kind, path]


def _parse_toml(text: str, path: str) -> Any:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        line = int(match[1]) if (match := re.match(r"line (\d+)", place)) else len(split_lines(text))
        raise FileError(path, line, f"not valid TOML: {cause}") from None


def _parse_json(text: str, path: str) -> Any:
    try:
        return json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise FileError(path, error.lineno, f"not valid JSON: {error.msg}") from None
