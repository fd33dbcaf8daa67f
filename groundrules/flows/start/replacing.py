"""Carries a corrected name, audience, host or technology into the texts that mention the old one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from groundrules.evidence.technologies import mentions
from groundrules.model.kickoff import Project
from groundrules.text.display import listing
from groundrules.text.words import distinct, unstopped

_PROSE = ("description", "value", "problem", "differentiators")
# A problem or a requirement may name a technology that is no part of the stack, as in "Import from MySQL".
_TECHNICAL = ("description", "value", "architecture", "constraints", "key_decisions")
_LONGEST_PHRASE = 12  # words; a longer answer does not fit into a sentence
_START, _END = r"(?<![\w./-])", r"(?![\w#+/-]|\.\w)"
_ARTICLE = r"(?P<article>\b[Aa]n? )?"
_LEAD = r"(?P<lead>,? (?:(?:built|written|made|based) )?(?:with|in|on|using) )?"


def replace_mentions(project: Project, field: str, gone: Sequence[str], new: Sequence[str]) -> Project:
    """Put a field's new value where the description and its like have the old one."""
    if gone and field == "stack":
        return _reworded(project, _TECHNICAL, lambda text: _with_new_stack(text, project.stack, gone, new))
    if field not in ("name", "users", "deploy_target") or not (gone and new) or len(new[0].split()) > _LONGEST_PHRASE:
        return project
    if field == "name":
        return _reworded(project, _PROSE, lambda text: _swapped(text, re.escape(gone[0]), new[0]))
    parts = [unstopped(part) for part in new[0].split("; ")]
    if field == "users":
        parts = [part[0].lower() + part[1:] if part[1:2].islower() else part for part in parts]
    pattern = f"(?i:{re.escape(gone[0])})"
    return _reworded(project, ("description", "value"), lambda text: _swapped(text, pattern, listing(parts), False))


def _families(name: str) -> set[str]:
    """Return the families of a technology. Members of one family are rivals."""
    return {mention.technology.family for mention in mentions(f"use {name}")}


def _with_new_stack(text: str, stack: Sequence[str], gone: Sequence[str], new: Sequence[str]) -> str:
    """Replace each run of names, such as "React and SQLite", by what the stack now has."""
    if any(_has_name(text, name) for name in new):
        return text
    spare = [name for name in new if not any(_families(name) & _families(each) for each in gone)]
    successors = {each: [name for name in new if _families(name) & _families(each)] or spare for each in gone}
    one = "|".join(map(re.escape, sorted({*gone, *stack}, key=len, reverse=True)))
    one = f"{_START}(?:{one}){_END}"

    def now(run: re.Match[str]) -> str:
        before = re.findall(one, run["names"])
        if (after := distinct(name for each in before for name in successors.get(each, [each]))) == before:
            return run[0]
        if after:
            return (run["lead"] or "") + _with_article(run["article"], listing(after)) + run["space"]
        return run["space"] if run["lead"] else run["article"] or ""

    runs = rf"{_LEAD}{_ARTICLE}(?P<names>{one}(?:(?:,? and |, | \+ ){one})*)(?P<space> ?)"
    return re.sub(r"(?:^|(?<=\.) )[.,](?!\w)", "", re.sub(runs, now, text)).strip()


def _swapped(text: str, pattern: str, now: str, is_name: bool = True) -> str:
    def put(match: re.Match[str]) -> str:
        opens = match["was"][0].isupper() and re.search(r"(^|[.!?] )$", text[: match.start("was")])
        return _with_article(match["article"], now[0].upper() + now[1:] if opens and not is_name else now)

    return text if _has_name(text, now) else re.sub(f"{_ARTICLE}{_START}(?P<was>{pattern}){_END}", put, text)


def _has_name(text: str, name: str) -> bool:
    return bool(re.search(f"{_START}{re.escape(name)}{_END}", text))


def _with_article(article: str | None, word: str) -> str:
    if not article:
        return word
    return f"{article[0]}n {word}" if re.match(r"(?i)[aeio]", word) else f"{article[0]} {word}"


def _reworded(project: Project, fields: Sequence[str], reword: Callable[[str], str]) -> Project:
    texts: dict[str, Any] = {field: getattr(project, field) for field in fields}
    for field, value in texts.items():
        texts[field] = reword(value) if isinstance(value, str) else tuple(filter(None, map(reword, value)))
    return replace(project, **texts)
