"""Finds the README and the contributor guides, and reads them as blocks."""

import re
from collections.abc import Iterable, Iterator, Sequence

from groundrules.evidence import rules
from groundrules.evidence.repository import Repository
from groundrules.text.markdown import Block, anchor
from groundrules.text.patterns import lazy

MAX_GUIDES = 6
LONGEST_HEADING = 1000

_TEXT = r"(\.(md|mdx|markdown|rst|txt|adoc))?"
_UNDERLINE = lazy(r"([=\-~^#*+\"'])\1{2,}\s*")


def readme(repository: Repository) -> str:
    found = _named(repository, rf"(?i)readme{_TEXT}", (".", ".github", "docs"))
    return min(found, key=lambda path: ("/" in path, not path.lower().endswith(".md")), default="")


def guides(repository: Repository) -> list[str]:
    """List the contributor guides, the main one first."""
    paths = _named(repository, rules.pattern(rules.entry("guides.guide")), (".", ".github"))
    # In a docs folder, "testing" and "building" are as likely to be about using the project.
    paths += _named(
        repository, rf"(?i)(contributing|hacking|development|developing){_TEXT}", ("docs", "doc", "docs/source")
    )
    for folder in ("docs/contributing", "docs/development", "docs/dev"):
        paths += _named(repository, r"(?i)(index|readme|setup|testing|tests)\.(md|mdx|rst)", (folder,))
    paths = [path for path in paths if "." in path.rpartition("/")[2] or path.isupper()]
    return sorted(paths, key=lambda path: "contribut" not in path.lower())[:MAX_GUIDES]


def on_contributing(repository: Repository) -> list[tuple[str, list[Block]]]:
    """Return each contributor guide with its blocks, then the README with its sections on contributing."""
    found = [(path, blocks(repository, path)) for path in guides(repository)]
    if path := readme(repository):
        sections = blocks(repository, path)
        found.append(
            (path, [b for b in sections if any(re.search("(?i)contribut|develop", h) for h in b.headings[1:])])
        )
    return found


def section(path: str, block: Block) -> str:
    """Return the target of a link to the section that a block stands in."""
    return f"{path}#{anchor(block.headings[-1])}" if block.headings and not path.endswith(".rst") else path


def blocks(repository: Repository, path: str) -> list[Block]:
    return with_short_headings(
        _restructured(repository.lines(path)) if path.endswith(".rst") else repository.blocks(path)
    )


def with_short_headings(found: Iterable[Block]) -> list[Block]:
    """Cut the headings that each block stands under, since they are read again for every block."""
    return [block._replace(headings=tuple(h[:LONGEST_HEADING] for h in block.headings)) for block in found]


def for_contributors(found: Sequence[Block]) -> list[Block]:
    """Return the parts of a README about working on the project. Most of one is about using it."""
    title = {block.headings[0] for block in found[:3] if block.kind == "heading" and len(block.headings) == 1}
    return [b for b in found if any(rules.matches("guides.for_contributors", h) for h in b.headings if h not in title)]


def _named(repository: Repository, pattern: str, folders: Sequence[str]) -> list[str]:
    names = ((folder, name) for folder in folders for name in repository.children(folder))
    paths = (name if folder == "." else f"{folder}/{name}" for folder, name in names if re.fullmatch(pattern, name))
    return [path for path in paths if repository.has(path)]


def _restructured(lines: list[str]) -> Iterator[Block]:
    """Read as much of reStructuredText as we need: underlined headings, paragraphs and literal blocks."""
    headings: tuple[str, ...] = ()
    literal_below: int | None = None
    text = "\n".join(line.rstrip() for line in lines)
    line, position = 1, 0
    for match in re.finditer(r"(?m)^.+(\n.+)*", text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        chunk = match[0].split("\n")
        indent = len(chunk[0]) - len(chunk[0].lstrip())
        if literal_below is not None and indent > literal_below:
            yield Block("code", match[0], line, headings)
            continue
        literal_below = indent if re.search(r"::$|\.\. (code|code-block|sourcecode)::", match[0]) else None
        if len(chunk) in (2, 3) and _UNDERLINE.fullmatch(chunk[-1]):
            headings = (*headings[:1], chunk[-2].strip())
            yield Block("heading", headings[-1], line + len(chunk) - 2, headings, level=len(headings))
        elif not chunk[0].lstrip().startswith(("..", ":", "|")):
            prose = re.sub(r"`([^`<]{1,200}?) ?(<[^<>]{1,300}>)?`__?", r"\1", match[0]).replace("``", "`")
            yield Block("text", prose, line, headings, listed=bool(re.match(r"\s*([-*]|\d+\.) ", prose)))
