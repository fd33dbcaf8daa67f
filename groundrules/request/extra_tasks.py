"""Finds instructions that stand outside the author's list of work and name a file or symbol of their own."""

from dataclasses import replace

from groundrules.model.request import Kind, Statement
from groundrules.request import titles, verbs
from groundrules.request.divisions import Division, Rank
from groundrules.request.inline import folded
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.patterns import lazy

_NAME = lazy(
    r"(?<![\w./:-])(?![A-Z]\w{1,20}\.js\b)"  # Node.js is no file
    r"(?:(?:[\w.-]{1,80}+/){0,20}+[\w-]{2,80}+(?:\.[a-z]{1,4}){1,2}|(?:[\w.-]{1,80}+/){1,20}+|README|CHANGELOG)(?![\w/])"
)


def names(text: str) -> set[str]:
    """Return the code spans and paths in a text."""
    return {span[0].strip("`").removesuffix("()") for span in CODE_SPAN.finditer(text)} | set(_NAME.findall(text))


def is_concrete(text: str) -> bool:
    """Tell whether the text asks for work on a named file or symbol. Advice to use or avoid one is no work."""
    words = folded(text)
    return verbs.is_work(words) and verbs.verb(words) not in ("use", "reuse", "avoid") and bool(names(text))


def as_parts(statements: list[Statement], parts: list[Division]) -> tuple[list[Statement], list[Division]]:
    """Make each concrete instruction one more part, except the one that opens a source and so sums it up."""
    firsts = {part.citation.path: part.citation.line or 0 for part in reversed(parts)}
    covered = {name for each in statements if each.part for name in names(each.text)}
    found, added, opened = [], list[Division](), set[str]()
    for each in statements:
        path = each.citation.path
        if each.kind is Kind.GOAL and not (each.part or each.is_title or each.label) and path in firsts:
            is_before = (each.citation.line or 0) <= firsts[path]
            is_summary = is_before and (path not in opened or each.is_listed or names(each.text) <= covered)
            opened.add(path)
            if is_concrete(each.text) and not is_summary:
                key = f"part-{len(parts) + len(added) + 1}"
                added.append(Division(key, titles.of_part(each.text), each.citation, Rank.STEP))
                each = replace(each, kind=Kind.STEP, part=key)
        found.append(each)
    return found, [*parts, *added]
