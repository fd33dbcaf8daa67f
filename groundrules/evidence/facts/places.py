"""Finds the folders where a wrong edit is costly, and the documents that the three-file layout has rules for."""

from collections.abc import Iterator

from groundrules.evidence import rules
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field

DEPTH = 3
MAX_FOLDERS = 400  # on each level
MAX_NAMED = 3


def detect(repository: Repository) -> Iterator[Fact]:
    found = folders(repository, DEPTH)
    for hint, rule in rules.entry("candidates.places").items():
        if paths := [*filter(rules.matcher(rule), found)][:MAX_NAMED]:
            name = "the migrations" if hint == "migrations" and paths[1:] else f"{paths[0]}/"
            yield Fact(Field.HINT, str(hint), tuple(map(Citation, paths)), name)
    for name in ("requirements", "design", "whiteboard"):
        if repository.has(path := f"documents/{name}.md"):
            yield Fact(Field.HINT, path, (Citation(path),))


def folders(repository: Repository, depth: int) -> list[str]:
    """List the folders of the project's own code down to this depth, the outermost first."""
    found: list[str] = []
    level = [""]
    for _ in range(depth):
        names = ((above, name) for above in level for name in repository.children(above.rstrip("/") or "."))
        inner = ((above, name) for above, name in names if name.endswith("/"))
        level = [above + name for above, name in inner if not rules.matches("candidates.not_searched", name[:-1])]
        level = level[:MAX_FOLDERS]
        found += (path[:-1] for path in level)
    return found
