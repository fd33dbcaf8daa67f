"""Finds the part of a repository that ships, without tests, examples, vendored code or tooling, and bounded in size."""

import functools
import posixpath
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from groundrules.evidence import rules
from groundrules.evidence.guard import read_heads
from groundrules.evidence.languages import is_test_file, language_of
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.text.encoding import skim
from groundrules.text.patterns import lazy

MAX_FOLDERS = 3000
MAX_FILES = 12_000
MAX_MANIFESTS = 60  # of one kind
MAX_SOURCES = 800
MAX_MATCHES = 20  # in one file
HEAD_BYTES = 60_000
HEADLINE = 400  # characters of a README, which say what the project is called
MAX_LABEL_PATH = 45
MAX_SOURCE_BYTES = 6_000_000

_COMMENT = lazy(r"\s*(//|/?\*|#(?![\[i])|>>>)")


class Sign(NamedTuple):
    """What source code of one language says when it does something."""

    language: str
    pattern: str  # starts with plain text, which is much faster to look for
    path: str = ""  # a pattern that the file's path must hold

    @classmethod
    def of(cls, language: str, rule: rules.Rule) -> "Sign":
        return cls(language, rules.pattern(rule), rules.pattern(rule["only_in"]) if "only_in" in rule else "")


class Product:
    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.files = _files(repository)  # shallow ones first
        self._by_name: dict[str, list[str]] = {}
        for path in self.files:
            self._by_name.setdefault(posixpath.basename(path), []).append(path)
        self._listing = "\n".join(path for path in self.files if "\n" not in path)

    def named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])[:MAX_MANIFESTS]

    def matching(self, pattern: str) -> list[str]:
        """Return the files whose path ends in `pattern`, which starts at a name or at a suffix's dot."""
        listing, found = self._listing, []
        for match in re.finditer(rf"(?m)(?:{pattern})$", listing):
            start = listing.rfind("\n", 0, match.start()) + 1
            if match.start() == start or listing[match.start() - 1] == "/" or match[0].startswith("."):
                found.append(listing[start : match.end()])
        return found

    def saying(self, rule: rules.Rule, then: str = "") -> Iterator[Citation]:
        """Cite where the files that the rule's `file` matches say what it looks for, followed by `then`."""
        for path in self.matching(rules.pattern(rule["file"]))[:MAX_MANIFESTS]:
            if (citation := self.repository.cite(path, rules.pattern(rule) + then)).line:
                yield citation

    def showing(self, *signs: Sign) -> list[Citation]:
        """Return the first line of each source file that shows one of `signs`, outside comments and strings."""
        found: dict[str, Citation] = {}
        for sign in signs:
            pattern, wanted = lazy(sign.pattern, re.MULTILINE), lazy(sign.path)
            for path, text in self._sources.get(sign.language, {}).items():
                if wanted.search(path) and (line := next(_code_lines(pattern, text), None)):
                    found.setdefault(path, Citation(path, line))
        return list(found.values())

    def weight(self, folder: str) -> int:
        return len(self.repository.under(folder))

    def mentions(self, name: str, within: int = HEAD_BYTES) -> int:
        """Count how often the README uses this name in its first characters."""
        word = rf"{re.escape(name.lower())}(?![\w-])(?<![\w-].{{{len(name)}}})"
        return len(re.findall(word, self._readme[:within])) if name else 0

    def is_namesake(self, name: str) -> bool:
        return bool(self.mentions(name, HEADLINE))

    @functools.cached_property
    def _readme(self) -> str:
        names = [name for name in self.repository.children(".") if re.fullmatch(r"(?i)readme(\.\w+)?", name)]
        return self.repository.text(names[0]).lower() if names else ""

    @functools.cached_property
    def shares(self) -> dict[str, float]:
        counts = Counter(language for path in self.files if (language := language_of(path)))
        return {language: count / counts.total() for language, count in counts.items()}

    @functools.cached_property
    def _sources(self) -> dict[str, dict[str, str]]:
        paths = sorted(filter(language_of, self.files), key=lambda path: not rules.matches("product.read_first", path))
        sources: dict[str, dict[str, str]] = {}
        budget = MAX_SOURCE_BYTES
        for path, head in read_heads(self.repository.root, paths[:MAX_SOURCES], HEAD_BYTES):
            # Rust keeps its tests at the end of the file that they test.
            text = skim(head).partition("#[cfg(test)]\nmod ")[0]
            sources.setdefault(language_of(path), {})[path] = text
            if (budget := budget - len(text)) < 0:
                break
        return sources


@functools.lru_cache(maxsize=1)
def product_of(repository: Repository) -> Product:
    return Product(repository)


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def beside(manifest: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder_of(manifest), name))


def is_for_developers(name: str) -> bool:
    """Tell whether a folder or program of this name serves the project's developers and not its users."""
    return bool(rules.matches("product.for_developers", name))


def home_of(paths: Sequence[str]) -> str:
    """Return the deepest folder that holds most of `paths`, with a slash, or the file itself if it stands alone."""
    home = ""
    while True:
        steps: Counter[str] = Counter(
            "".join(path[len(home) :].partition("/")[:2]) for path in paths if path.startswith(home)
        )
        step, count = steps.most_common(1)[0]
        if home and count * 2 <= len(paths) and len(steps) > 1:
            return home
        home += step
        if not step.endswith("/"):
            return home


def shortened(path: str) -> str:
    """Shorten a long path for a label, keeping its ends, which say most."""
    parts = path.split("/")
    tail = parts[-3:] if path.endswith("/") else parts[-2:]
    return "/".join([parts[0], "…", *tail]) if len(path) > MAX_LABEL_PATH and len(parts) > len(tail) + 1 else path


def _files(repository: Repository) -> list[str]:
    files: list[str] = []
    pending = deque([""])
    for _ in range(MAX_FOLDERS):
        if not pending or len(files) >= MAX_FILES:
            break
        folder = pending.popleft()
        names = repository.children(folder.rstrip("/") or ".")[:MAX_FILES]
        if folder.endswith("test/") and any(name.endswith(".go") for name in names):
            continue  # Go calls the helpers for testing with package x `xtest`
        for name in names:
            if not name.endswith("/"):
                if not (rules.matches("product.test_file", name) or is_test_file(name)):
                    files.append(folder + name)
            elif rules.matches("product.package_path", folder) or not (
                is_for_developers(name[:-1]) or rules.matches("product.for_developers_at_root", folder + name[:-1])
            ):
                pending.append(folder + name)
    return files[:MAX_FILES]


def _code_lines(pattern: re.Pattern[str], text: str) -> Iterator[int]:
    for match in islice(pattern.finditer(text), MAX_MATCHES):
        start = text.rfind("\n", 0, match.start()) + 1
        is_quoted = text.count('"', start, match.start()) % 2 or any(text.count(q, 0, start) % 2 for q in ('"""', "`"))
        if not _COMMENT.match(text, start) and not is_quoted:
            yield text.count("\n", 0, start) + 1
