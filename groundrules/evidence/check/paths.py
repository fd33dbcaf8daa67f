"""Paths, links, anchors and imports that lead nowhere."""

import contextlib
import functools
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from groundrules.evidence.check import diagrams
from groundrules.evidence.check.mentions import Mention, Page
from groundrules.evidence.check.moves import Moves
from groundrules.evidence.listing import ignored
from groundrules.evidence.repository import Repository
from groundrules.model.instructions import Finding
from groundrules.system import markdown

_SUFFIX = (
    r"\.(py|pyi|[cm]?[jt]sx?|go|rs|java|kts?|rb|php|cs|csproj|swift|dart|exs?|zig|c|h|cc|cpp|hpp|sh|ps1|mdx?|rst|txt"
    r"|jsonc?|ya?ml|toml|ini|cfg|xml|sql|proto|css|scss|html|vue|svelte|gradle)"
)
_PATH = re.compile(r"[\w.@+\[\]()-]+(/[\w.@+\[\]()-]+)*/?")
_PLACEHOLDER = re.compile(
    r"(?i)(^|[/_.-])(foo|bar|baz|xxx+|[xyn]|my|your|some|name|path/to|new|etc|yyyy|nnn+|example|file(name)?)([/_.-]|$)"
    r"|\.\.\.|(?-i:\b(My|Your|Foo|Xxx|New)[A-Z])|(?-i:Name\b)"
)
_USUAL_FOLDERS = {
    "src",
    "lib",
    "app",
    "docs",
    "doc",
    "test",
    "tests",
    "scripts",
    "packages",
    "apps",
    "cmd",
    "internal",
    "pkg",
    "config",
}
_OUTPUT = re.compile(
    r"(^|/)(dist|build|out|target|coverage|node_modules|\.venv|venv|bin|obj|tmp|\.git|\.env[\w.]*|__pycache__)(/|$)"
)
_NOT_THERE_YET = re.compile(
    r"(?i)\b(creat\w+|generat\w+|outputs?|emit\w*|produces?|writes?|written|saves?d?|if (it )?(exists?|present)|optional\w*"
    r"|ignored|untracked|branch(es)?|repos?|repository|upstream|planned|future|new)\b"
)
_FORBIDS_MAKING = re.compile(
    r"(?i)\b(add|put|place|commit|introduce|use|no|removed|instead of|rather than|formerly|legacy)\b"
)
_EXAMPLE = re.compile(r"(?i)e\.g|\bexamples?\b|such as|\blike\b|for instance")


class _Suspect(NamedTuple):
    page: Page
    line: int
    subject: str
    path: str  # from the root
    kind: str  # how it was mentioned
    is_sure: bool  # else it counts only if the history shows that it existed
    is_whole_line: bool = False


class Paths:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def findings(self, pages: Sequence[Page]) -> Iterator[Finding]:
        suspects = [s for page in pages for source in (self._links, self._named, self._drawn) for s in source(page)]
        suspects = list({(s.page.path, s.line, s.path): s for s in reversed(suspects)}.values())
        unshared = ignored(self._repository.root, [suspect.path for suspect in suspects])
        suspects = [suspect for suspect in suspects if suspect.path not in unshared]
        moves = Moves(self._repository, [suspect.path for suspect in suspects])
        for suspect in suspects:
            if suspect.is_sure or moves.once_existed(suspect.path):
                yield _finding(suspect, moves.destination(suspect.path))
        for page in pages:
            yield from self._anchors(page)

    def _links(self, page: Page) -> Iterator[_Suspect]:
        imports = page.find(r"(?<!\S)@((?:\.{1,2}/)*[\w.-][\w./-]*\.(?:md|mdc|txt|json))\b")
        for kind, found in (("link", _link_targets(page)), ("import", imports)):
            for mention in found:
                target = unquote(mention.text.partition("#")[0].partition("?")[0])
                places = self._places(page, target) if _PATH.fullmatch(target.lstrip("/").replace(" ", "-")) else []
                if places and not any(map(self._exists, places)) and not _PLACEHOLDER.search(target):
                    is_word = kind == "link" and not re.search(r"[./]", target)  # as in [text](url)
                    yield _Suspect(page, mention.line, mention.text.partition("#")[0], places[0], kind, not is_word)

    def _named(self, page: Page) -> Iterator[_Suspect]:
        bare = page.find(rf"(?<![^\s(*])((?:[\w.-]+/)+[\w.-]+{_SUFFIX})(?![\w/-])")
        arguments = (
            mention._replace(text=word if call.cd == "." else f"{call.cd}/{word}")
            for call, mention in page.calls
            for before, word in zip(("", *call.arguments), call.arguments, strict=False)
            if "/" in word
            and call.words[0] not in ("git", "gh", "mkdir", "touch", "cp", "mv", "docker", "rm", "curl")
            and not re.match("-o$|--out", before)
        )
        for mention in (*page.spans, *bare, *arguments):
            subject = re.sub(r"(::.*|:\d+(-\d+)?|:[A-Za-z_]\w*(\(\))?|#.*|/\.\.\.|/\*+(\.\w+|/.*)?)$", "", mention.text)
            if suspect := self._suspect(page, mention, subject):
                yield suspect

    def _suspect(self, page: Page, mention: Mention, subject: str) -> _Suspect | None:
        path = subject.removeprefix("./")
        is_file, is_folder = bool(re.search(rf"\w{_SUFFIX}$", path)), path.endswith("/") or subject != mention.text
        if not _PATH.fullmatch(path) or not ("/" in path or is_file) or path.startswith("@") or _OUTPUT.search(path):
            return None
        places = self._places(page, path)
        if not places or any(map(self._exists, places)) or self._ends_a_path(path):
            return None
        if (mention.is_warned_against and _FORBIDS_MAKING.search(mention.before)) or re.search(
            r"(?i)\b(removed|deleted|no longer|gone|(not|never|n't) (\w+ )?(re)?(create|exist))", mention.context
        ):
            return None
        top = path.partition("/")[0]
        anchored = [
            place
            for place in places
            if "/" in path.rstrip("/") and self._exists(place[: len(place) - len(path.rstrip("/"))] + top)
        ]
        is_runnable = subject.startswith("./") and mention.context.count(subject) and not is_folder
        looks_real = (
            bool(anchored)
            or top in _USUAL_FOLDERS
            or bool(re.fullmatch(r"[A-Z_]+\.md", path))
            or (is_runnable and is_file)
        )
        is_plain = (is_file or is_folder or (bool(anchored) and path.count("/") > 1)) and not _PLACEHOLDER.search(path)
        is_sure = (
            looks_real
            and is_plain
            and not (
                _NOT_THERE_YET.search(mention.context.replace(mention.text, "")) or _EXAMPLE.search(mention.before)
            )
        )
        leads = bool(re.match(rf"\s*([-*+]|\|)\s*\W*{re.escape(subject)}\W*(\s[-–—:]|:|\||$)", page.line(mention.line)))
        return _Suspect(page, mention.line, subject, (anchored or places)[0], "path", bool(is_sure), leads)

    def _drawn(self, page: Page) -> Iterator[_Suspect]:
        for block in (block for block in page.blocks if block.kind == "code"):
            drawn = [entry for entry in diagrams.entries(block) if _PATH.fullmatch(entry[2])]
            tops = {path.partition("/")[0] for _, _, path in drawn}
            if len(tops) == 1 and not self._ends_a_path(min(tops)):  # the checkout's own folder
                drawn = [(number, name, path.partition("/")[2]) for number, name, path in drawn[1:]]
            dead = {path for _, _, path in drawn if not self._ends_a_path(path) and not self._exists(path)}
            outermost = [entry for entry in drawn if entry[2] in dead and posixpath.dirname(entry[2]) not in dead]
            if len(outermost) * 2 > len(drawn) - len(dead) + 1:
                continue  # a layout to follow, or another project's
            for number, name, path in outermost:
                is_named = "/" in name or "." in name
                if is_named and not (
                    _PLACEHOLDER.search(path)
                    or _OUTPUT.search(path)
                    or re.search("(?i)generated|ignored|optional", page.line(number))
                ):
                    is_leaf = not any(other.startswith(f"{path}/") for other in dead)
                    yield _Suspect(page, number, name, self._full_path(page, path), "diagram", True, is_leaf)

    def _anchors(self, page: Page) -> Iterator[Finding]:
        for mention in _link_targets(page):
            target, _, fragment = mention.text.partition("#")
            path = next(filter(self._repository.has, self._places(page, unquote(target))), "") if target else page.path
            if not fragment or not path.endswith(".md") or re.fullmatch(r"L\d+(-L\d+)?|top|readme", fragment):
                continue
            text = page.text if path == page.path else self._repository.text(path)
            headings = [markdown.anchor(block.text) for block in markdown.blocks(text) if block.kind == "heading"]
            wanted = unquote(fragment).lower()
            if (
                text
                and not {wanted, re.sub(r"-\d+$", "", wanted)} & set(headings)
                and not re.search(rf"""(?i)["'#]{re.escape(wanted)}["'}}]""", text)
            ):
                import difflib

                close = next(iter(difflib.get_close_matches(wanted, headings, 1, 0.7)), "")
                new = f"{target}#{close}" if close else None
                message = f"{path} has no heading for #{fragment}."
                yield Finding(
                    page.path, mention.line, "stale-path", mention.text, message, f"link to {new}" * bool(new), new
                )

    def _places(self, page: Page, path: str) -> list[str]:
        """Where a path may be meant from. None if it leaves the repository."""
        bases = (
            (".",)
            if path.startswith("/")
            else (posixpath.dirname(page.path) if ".." in path else page.folder, posixpath.dirname(page.path), ".")
        )
        places = [posixpath.normpath(posixpath.join(base, path.lstrip("/"))) for base in bases]
        return (
            []
            if places[0].startswith("..")
            else [place for place in dict.fromkeys(places) if not place.startswith("..")]
        )

    def _exists(self, path: str) -> bool:
        with contextlib.suppress(ValueError):
            return os.path.lexists(f"{self._repository.root}/{path}") or self._is_in_submodule(path)
        return False

    def _is_in_submodule(self, path: str) -> bool:
        return any(
            self._repository.has(folder)
            for folder in _parents(path)
            if os.path.isdir(f"{self._repository.root}/{folder}")
        )

    @functools.cached_property
    def _all_paths(self) -> str:
        return "".join(f"/{path}\n" for path in self._repository.files)

    def _ends_a_path(self, path: str) -> bool:
        """Files are often named from a folder that the text has set, or without their suffix."""
        tail = f"/{path.strip('/')}"
        deleted = self._repository.find(re.escape(tail[1:])) if f"{tail}\n" in self._all_paths else []
        return not (deleted and not self._exists(deleted[0])) and any(tail + end in self._all_paths for end in "\n/.")

    def _full_path(self, page: Page, path: str) -> str:
        """A diagram may start below the root; its nearest living folder tells where."""
        parent = posixpath.dirname(path)
        if (
            parent
            and not self._exists(parent)
            and (match := re.search(rf"(?m)^/(.*/){re.escape(parent)}/", self._all_paths))
        ):
            return match[1] + path
        return path if parent else self._places(page, path)[0] if self._places(page, path) else path


def _parents(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path


def _link_targets(page: Page) -> list[Mention]:
    found = page.find(r"\]\(<?([^()\s<>]+)>?(?:\s+\"[^\"]*\")?\)")
    return [mention for mention in found if not re.match(r"[a-zA-Z][\w+.-]*:|//", mention.text)]


def _finding(suspect: _Suspect, destination: str) -> Finding:
    what = {"link": "The link to {} is dead.", "import": "The import of {} is dead."}.get(
        suspect.kind, "{} does not exist."
    )
    subject = suspect.subject
    shown = suspect.path + "/" * subject.endswith("/") if suspect.kind == "diagram" else subject
    fix, replacement = "", None
    if destination:
        written = subject.strip("/").removeprefix("./")
        start = suspect.path.removesuffix(written) if suspect.path.endswith(written) else None
        fix = f"it is now {destination}"
        if suspect.kind in ("link", "import") and not subject.startswith("/"):
            replacement = posixpath.relpath(destination, posixpath.dirname(suspect.page.path) or ".")
        elif start is not None and destination.startswith(start):
            replacement = subject.replace(written, destination.removeprefix(start))
        elif suspect.kind != "diagram":
            replacement = destination + "/" * subject.endswith("/")
    if replacement is None and suspect.is_whole_line and not destination:
        fix, replacement = "remove the line", ""
    return Finding(
        suspect.page.path, suspect.line, "stale-path", shown, what.format(shown), fix, replacement, written=subject
    )
