"""The part of a repository that ships: no tests, examples, vendored code or tooling, and bounded in size."""

import functools
import posixpath
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.evidence.ecosystems import ECOSYSTEMS
from groundrules.evidence.guard import read_heads
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation

MAX_FOLDERS = 3000
MAX_FILES = 12_000
MAX_MANIFESTS = 60  # of one kind
MAX_SOURCES = 800
HEAD_BYTES = 24_000

# Node comes before Deno, and the first to claim a suffix keeps it.
LANGUAGES = {suffix: ecosystem.name for ecosystem in reversed(ECOSYSTEMS) for suffix in ecosystem.suffixes}

_ASIDE = re.compile(
    r"(?i:\..*|__\w+__|(.*[-_.])?(tests?|testing|testdata|testutils?|testkit|specs?|e2e|fixtures?|mocks?|examples?"
    r"|samples?|demos?|playgrounds?|bench\w*|fuzz\w*|docs?|documentation|website|vendor\w*|third.?party|xtask|stories"
    r"|storybook|codegen|tutorials?|snippets|evals?|perf|conformance|smoke)([-_.].*)?"
    r"|scripts?|hack|ci|dev|devtools|dev-\w+|www|site|dist|build|buildsrc|build-\w+|deps|contrib|stubs?|sandbox|tooling)"
    r"|\w+(Tests?|Examples?|Samples?|Demo|Benchmarks?)|[tT]est[A-Z]\w*|\w+test"
)
_ASIDE_AT_ROOT = {"tools", "tool", "templates", "template", "tasks", "util", "utils", "misc", "extras", "external"}
_TEST_FILE = re.compile(r"(^|[._-])(tests?|spec|stories|bench|min|d|mock|example)[._-]|Tests?\.|^conftest\.")
_PACKAGE_PATH = re.compile(r"src/\w*[mM]ain/(java|kotlin|scala)/")  # where com/example/demo is a name like any other
_LIKELY = re.compile(
    r"(?i)stor(e|age)|db|database|sql|persist|cache|config|setting|pref|state|rout|controller|server|api|job|task"
    r"|worker|schedul|cron|main|app\.|urls"
)
_COMMENT = re.compile(r"\s*(//|/?\*|#(?![\[i])|>>>)")


class Sign(NamedTuple):
    """What source code of one language says when it does something."""

    language: str
    pattern: str  # starts with plain text, which is much faster to look for
    path: str = ""  # a pattern that the file's path must hold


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
        """The files whose path ends in `pattern`, from the start of a folder's or file's name."""
        listing, found = self._listing, []
        for match in re.finditer(rf"(?m)(?:{pattern})$", listing):
            start = listing.rfind("\n", 0, match.start()) + 1
            if match.start() == start or listing[match.start() - 1] == "/" or match[0].startswith("."):
                found.append(listing[start : match.end()])
        return found

    def showing(self, *signs: Sign) -> list[Citation]:
        """The first line of each source file that shows one of `signs`, outside comments."""
        found: dict[str, Citation] = {}
        for sign in signs:
            pattern, wanted = re.compile(sign.pattern, re.MULTILINE), re.compile(sign.path)
            for path, text in self._sources.get(sign.language, {}).items():
                if wanted.search(path) and (line := next(_code_lines(pattern, text), None)):
                    found.setdefault(path, Citation(path, line))
        return list(found.values())

    def weight(self, folder: str) -> int:
        return len(self.repository.under(folder))

    @functools.cached_property
    def shares(self) -> dict[str, float]:
        counts = Counter(language for path in self.files if (language := language_of(path)))
        return {language: count / counts.total() for language, count in counts.items()}

    @functools.cached_property
    def _sources(self) -> dict[str, dict[str, str]]:
        paths = sorted(filter(language_of, self.files), key=lambda path: not _LIKELY.search(path))[:MAX_SOURCES]
        sources: dict[str, dict[str, str]] = {}
        for path, head in read_heads(self.repository.root, paths, HEAD_BYTES):
            # Rust keeps its tests at the end of the file that they test.
            text = head.decode(errors="replace").partition("#[cfg(test)]\nmod ")[0]
            sources.setdefault(language_of(path), {})[path] = text
        return sources


@functools.lru_cache(maxsize=1)
def product_of(repository: Repository) -> Product:
    return Product(repository)


def language_of(path: str) -> str:
    return LANGUAGES.get(path[path.rfind(".") :], "")


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def beside(manifest: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder_of(manifest), name))


def is_aside(name: str) -> bool:
    """Whether a folder or program of this name serves the project's developers and not its users."""
    return bool(_ASIDE.fullmatch(name))


def home_of(paths: Sequence[str]) -> str:
    """The one file, or the folder that holds most of them, with a slash."""
    folder, count = Counter(map(folder_of, paths)).most_common(1)[0]
    shared = posixpath.commonpath(paths)
    if len(paths) > 1 and shared.count("/") >= max(folder.count("/") - 1, 1):
        return f"{shared}/"
    return f"{folder}/" if count > 1 and folder != "." else paths[0]


def _files(repository: Repository) -> list[str]:
    files: list[str] = []
    pending = deque([""])
    for _ in range(MAX_FOLDERS):
        if not pending or len(files) >= MAX_FILES:
            break
        folder = pending.popleft()
        for name in repository.children(folder.rstrip("/") or "."):
            if not name.endswith("/"):
                files += [] if _TEST_FILE.search(name) else [folder + name]
            elif _PACKAGE_PATH.search(folder) or not (is_aside(name[:-1]) or folder + name[:-1] in _ASIDE_AT_ROOT):
                pending.append(folder + name)
    return files[:MAX_FILES]


def _code_lines(pattern: re.Pattern[str], text: str) -> Iterator[int]:
    for match in pattern.finditer(text):
        start = text.rfind("\n", 0, match.start()) + 1
        in_docstring = text.count('"""', 0, start) % 2
        if not _COMMENT.match(text, start) and not in_docstring:
            yield text.count("\n", 0, start) + 1
