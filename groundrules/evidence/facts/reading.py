"""Finds the guides that are worth reading before some kind of work. A fact's detail is its kind."""

import functools
import posixpath
import re
from collections import Counter
from collections.abc import Iterator

from groundrules.evidence import documents, rules
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text import links
from groundrules.text.markdown import plain
from groundrules.text.patterns import lazy

MAX_DEPTH = 4  # of folders, from the docs folder down
MAX_FOLDERS = 100  # at each depth

_DOCS = ("docs", "doc", "documentation")
_DEVELOPER_DOCS = ("dev/docs", "dev-docs", "devdocs", "contributing", "contribute")
_PAGE = lazy(r"(?:\d+[-_.])?(.+)\.(?:mdx?|rst|adoc)")
_OTHER_EDITION = lazy(
    r"(?i)[._].*|v?\d[\d.x]*|version.*|i18n|(?!en)[a-z]{2}([-_][a-z]{2,4})?|archived?|blog|api|static|assets"
)
_LINK = lazy(r"\[([^\[\]]{1,80})\](?:\(([^()\s]+)\)|\[([^\[\]]+)\])")
_OTHER_SITE = lazy(r"(?i)https://(?!.*/(blob|tree)/)[\w.-]+(/[\w./%#~-]*)?")


def detect(repository: Repository) -> Iterator[Fact]:
    found = local_guides(repository)
    for path, kind in found.items():
        if kind == "design":  # of the look or of the code: only its title tells
            title = next((b for b in documents.blocks(repository, path) if b.kind == "heading"), None)
            yield Fact(
                Field.READING, path, (Citation(path),), f"{kind} {plain(title.text)[:80] if title else 'Design'}"
            )
        else:
            yield Fact(Field.READING, path, (Citation(path.rstrip("/")),), kind)
    if "guides" not in found.values() and all(path.count("/") < 3 for path in found):  # else the site is made of these
        yield from _other_site(repository)


@functools.lru_cache(maxsize=1)  # the map asks too
def local_guides(repository: Repository) -> dict[str, str]:
    """Map the paths of guides, and of folders of them, to their kinds. Those nearest the root come first."""
    found = dict(_pages(repository, ".", for_developers=True)) | dict(
        _pages(repository, ".github", for_developers=True)
    )
    level = [(folder, False) for folder in _DOCS]
    for folder in _DEVELOPER_DOCS:
        if len(repository.find(_PAGE.pattern, folder)) > 1 and not repository.has(f"{folder}/package.json"):
            found[f"{folder}/"] = "guides"
            level.append((folder, True))
    for depth in range(MAX_DEPTH):
        below = []
        for folder, for_developers in level[:MAX_FOLDERS]:
            if for_developers or not depth:
                found |= _pages(repository, folder, for_developers)
            for name in repository.children(folder):
                if name.endswith("/") and not _OTHER_EDITION.fullmatch(name[:-1]):
                    path, kind = f"{folder}/{name}", _kind("reading_folders", re.sub(r"^\d+[-_.]", "", name[:-1]))
                    is_inside = for_developers and kind == "guides"
                    if kind and not is_inside and len(repository.find(_PAGE.pattern, path[:-1])) > 1:
                        found[path] = kind
                    if kind in ("", "guides"):
                        below.append((path[:-1], for_developers or bool(kind)))
        level = below
    # On its own, a folder of this name may describe a product's agents.
    if repository.under("docs/agents") and any(re.fullmatch("docs/[^/]+/", path) for path in found):
        found["docs/agents/"] = "guides"
    # A folder whose pages are mostly listed needs no line of its own.
    listed = Counter(posixpath.dirname(path) for path in found if not path.endswith("/"))
    return {path: kind for path, kind in found.items() if 2 * listed[path[:-1]] <= len(repository.children(path[:-1]))}


def _pages(repository: Repository, folder: str, for_developers: bool) -> Iterator[tuple[str, str]]:
    for page in filter(None, map(_PAGE.fullmatch, repository.children(folder))):
        kind = _kind("reading", page[1])
        is_for_them = for_developers or "architecture" in page[1].lower()
        if kind and (is_for_them or "in_docs" in rules.entry("guides.reading")[kind]):
            yield posixpath.normpath(f"{folder}/{page[0]}"), kind


def _kind(table: str, name: str) -> str:
    return next((str(kind) for kind, rule in rules.entry(f"guides.{table}").items() if rules.matcher(rule)(name)), "")


def _other_site(repository: Repository) -> Iterator[Fact]:
    """Yield the first link to a contributor guide on another site that the README has."""
    path = documents.readme(repository)
    for block in documents.for_contributors(documents.blocks(repository, path)) if path else ():
        for label, target, name in _LINK.findall(block.text) if block.kind == "text" else ():
            if rules.matches("guides.guide_link", label):
                defined = (each for each in links.definitions(repository.text(path)) if each.label == name.lower())
                url = target or next((each.link.written for each in defined if each.link), "")
                if _OTHER_SITE.fullmatch(url):
                    yield Fact(Field.READING, url, (Citation(path, block.line),), "site")
                    return
