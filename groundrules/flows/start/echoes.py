"""A corrected name, audience or technology is corrected too where the project's other texts repeat it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from groundrules.evidence.technologies import mentions
from groundrules.flows.start.origin import SHAPES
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


def followed(project: Project, field: str, gone: Sequence[str], new: Sequence[str]) -> Project:
    if not gone:
        return project
    if field == "stack":
        return _reworded(project, _TECHNICAL, lambda text: _restacked(text, project.stack, gone, new))
    if not new or len(new[0].split()) > _LONGEST_PHRASE:
        return project
    was, now = gone[0], new[0]
    if field == "name":
        return _renamed(project, was, now)
    if field == "users" or (field == "architecture" and now in (*SHAPES, "Library")):
        now = listing([_uncapitalised(unstopped(part)) for part in now.split("; ")])
    elif field != "deploy_target":
        return project
    pattern = f"(?i:{SHAPES.get(was) or re.escape(was)})"
    return _reworded(project, ("description", "value"), lambda text: _swapped(text, pattern, now, is_name=False))


def families(name: str) -> set[str]:
    """Technologies of one family are rivals."""
    return {mention.technology.family for mention in mentions(f"use {name}")}


def _renamed(project: Project, was: str, now: str) -> Project:
    name = re.escape(was)
    project = _reworded(project, _PROSE, lambda text: _swapped(text, name, now))
    # At the start of an entry the word may be a verb, as in "Tally the hours".
    noun = rf"(?<=.){name}|{name}(?='s | (?:must|shall|should|will|is) )"
    project = _reworded(project, ("constraints", "risks", "out_of_scope"), lambda text: _swapped(text, noun, now))
    wanted = tuple(replace(each, text=_swapped(each.text, noun, now)) for each in project.requirements)
    return replace(project, requirements=wanted)


def _restacked(text: str, stack: Sequence[str], gone: Sequence[str], new: Sequence[str]) -> str:
    """Each run of names, such as "React and SQLite", is put as the stack now has it."""
    if any(_names(text, name) for name in new):
        return text
    spare = [name for name in new if not any(families(name) & families(each) for each in gone)]
    heirs = {each: [name for name in new if families(name) & families(each)] or spare for each in gone}
    one = "|".join(map(re.escape, sorted({*gone, *stack}, key=len, reverse=True)))
    one = f"{_START}(?:{one}){_END}"

    def now(run: re.Match[str]) -> str:
        before = re.findall(one, run["names"])
        if (after := distinct(name for each in before for name in heirs.get(each, [each]))) == before:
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

    return text if _names(text, now) else re.sub(f"{_ARTICLE}{_START}(?P<was>{pattern}){_END}", put, text)


def _names(text: str, name: str) -> bool:
    return bool(re.search(f"{_START}{re.escape(name)}{_END}", text))


def _with_article(article: str | None, word: str) -> str:
    takes_an = re.match(r"(?i)[aeio]", word)
    return f"{article[0]}{'n' * bool(takes_an)} {word}" if article else word


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:] if text[1:2].islower() else text


def _reworded(project: Project, fields: Sequence[str], reword: Callable[[str], str]) -> Project:
    texts: dict[str, Any] = {field: getattr(project, field) for field in fields}
    for field, value in texts.items():
        texts[field] = reword(value) if isinstance(value, str) else tuple(filter(None, map(reword, value)))
    return replace(project, **texts)
