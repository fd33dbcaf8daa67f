"""Says what a folder is: in its own words where it has some, else by its role."""

import fnmatch
import re
from collections.abc import Iterator

from groundrules.evidence import languages, layout, rules
from groundrules.evidence.facts import readme
from groundrules.evidence.guard import read_heads
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.text.encoding import skim
from groundrules.text.markdown import plain
from groundrules.text.masking import masked
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences

MAX_WORDS = 160  # characters
MAX_FILES = 500
SAMPLE = 16  # files of a folder that are looked at for a framework's signs
HEAD_BYTES = 2000

Said = tuple[str, Citation]

# One pattern reads JSON, TOML, YAML, XML and Ruby. In a manifest, the package's own comes before any other.
_IN_MANIFEST = lazy(
    r"""(?mi)(?:^(?: {2}| {4}|\t|\{.*?)"description":\s*|^description\s*[=:]\s*|\.summary\s*=\s*)"""
    r"""(?:"([^"\n\\$]+)",?|'([^'\n]+)'|(?<=: )(\w[^\n#]+)$)|<description>([^<$]+)</description>"""
)
_DOCSTRINGS = {
    "__init__.py": lazy(r'\A(?:#.*\n|\n)*+r?"""\s*+((?:[^"\n]|\n(?!\n))++)(?="""|\n)'),
    "doc.go": lazy(r"(?m)^(?:// |/\*\s*)?(Package \w+ .*(?:\n.+)*?)\n(?://\n|\n|\*/|package )"),
    "src/lib.rs": lazy(r"\A(?://(?!!).*\n|\n)*+//! ([^#\n].*(?:\n//! .+)*+)"),
}
# `check` would hold paths and commands against the repository, and these may be stale or start from another folder.
_CHECKED_SPAN = lazy(r"`([^`]*)`")
_UNFIT = lazy(r"[\w.-]/[\w./-]*\.[a-z]|\]\(|[|`]|:$")


def sentence(words: str, folder: str) -> str:
    """Return the first sentence of a description, or nothing if it is too long or only repeats the folder's name."""
    first = masked(next(iter(split_sentences(" ".join(words.split()))), ""))
    first = _CHECKED_SPAN.sub(lambda span: span[0] if span[1].isidentifier() else span[1], first)
    own = set(re.findall(r"[^\W_]+", first.lower())) - set(re.findall(r"[^\W_]+", folder.lower()))
    is_fit = (
        len(first) <= MAX_WORDS
        and (" " in first or not first.isascii())
        and not _UNFIT.search(_CHECKED_SPAN.sub("", first))
    )
    is_fit &= not (rules.matches("map.no_description", first) or rules.matches("map.placeholder", first))
    return first.removesuffix(".") if is_fit and own - set(rules.entry("map.empty_words")) else ""


def own_words(repository: Repository, folder: str) -> Iterator[Said]:
    """Yield what the folder's manifest, docstring and README say that it is."""
    for _, path in layout.ecosystems_at(repository, folder):
        text = repository.text(path)
        if found := _IN_MANIFEST.search(text):
            yield "".join(filter(None, found.groups())), Citation(path, text.count("\n", 0, found.end()) + 1)
    for name, pattern in (*_DOCSTRINGS.items(), (f"{folder.rpartition('/')[2]}.go", _DOCSTRINGS["doc.go"])):
        text = repository.text(path := f"{folder}/{name}")[: 2 * HEAD_BYTES]
        if found := pattern.search(text):
            words = plain(re.sub(r"(?m)^//!?", "", found[1]))
            yield words, Citation(path, text.count("\n", 0, found.start(1)) + 1)
    if repository.has(path := f"{folder}/README.md"):
        for words, block in readme.opening_sentences(repository.blocks(path)[:8])[:1]:
            if readme.describes(words) and len(block.headings) <= 1:
                yield words, Citation(path, block.line)


def role(repository: Repository, package: str) -> Iterator[Said]:
    """Yield what a package is by its build plugins, SDK or framework."""
    names = repository.children(package)
    for rule in rules.entry("map.test_roles" if rules.matches("map.tests", package) else "map.roles"):
        for file in rule["files"]:
            for path in (f"{package}/{name}" for name in (fnmatch.filter(names, file) if "*" in file else [file])):
                if repository.has(path):
                    cited = repository.cite(path, rule["search"]) if "search" in rule else Citation(path)
                    if cited.line or "search" not in rule:
                        yield str(rule["says"]), cited


def signs(path: str) -> dict[str, str]:
    """Return the words that would show a framework in a folder or file of this name, each with the role there."""
    table, parts = rules.entry("map.conventions"), path.split("/")
    return dict(table.get("/".join(parts[-2:])) or table.get(parts[-1]) or {})


def convention(repository: Repository, path: str) -> str:
    """Return the role that a framework gives a folder or file of this name, if its files show that framework."""
    # Base classes have the signs, and they stand near the top.
    files = repository.under(path)[:MAX_FILES] or [path]
    sample = sorted(files, key=lambda f: (languages.is_test_file(f), f.count("/"), "/application" not in f))[:SAMPLE]
    text = "\n".join(skim(head) for _, head in read_heads(repository.root, sample, HEAD_BYTES))
    return next((str(says) for sign, says in signs(path).items() if sign in text), "")
