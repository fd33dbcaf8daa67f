"""Finds a roadmap in `.planning/`, and the name that it gives the project."""

from collections.abc import Iterator

from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field

_PROJECT, _ROADMAP = ".planning/PROJECT.md", ".planning/ROADMAP.md"

ROADMAP_FACT = Fact(Field.PLANNING, "roadmap", (Citation(_ROADMAP),))


def detect(repository: Repository) -> Iterator[Fact]:
    if not all(map(repository.has, (_PROJECT, _ROADMAP, ".planning/STATE.md"))):
        return
    yield ROADMAP_FACT
    if (first := next(iter(repository.lines(_PROJECT)), "")).startswith(("# ", "#\t")):
        yield Fact(Field.NAME, first[2:].strip(), (Citation(_PROJECT, 1),))
