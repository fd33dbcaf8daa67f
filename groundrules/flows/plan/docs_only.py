"""Tells work on documents, and what is said of them, from work on the program."""

import re
from collections.abc import Sequence

from groundrules.model.plan import Slice
from groundrules.plans import gaps, paths
from groundrules.text.patterns import lazy

_PAPER = (
    r"`?(?:[\w./-]{1,200}\.(?:mdx?|rst|adoc)|docs/[\w./-]{0,200}|readme|changelog|docs|documentation|guide|tutorial"
    r"|release notes|man ?page|faq|adr)\b`?"
)
_EDIT = r"(?:add|update|write|rewrite|revise|edit|fix|correct|extend|improve|create|note|list|record|cover|put)"
_WRITING = lazy(
    r"(?:document|describe|mention|explain|reword|proofread) (?!upload|stor|search|model)|(?:docs|documentation):"
    rf"|(?:{_EDIT} )?(?:\w+ ){{0,3}}{_PAPER}(?: (?:entry|section|page|updates?))?"
    r"(?:\W*$|,| (?:and|with|for|on|about|to|in)\b)"
    rf"|{_EDIT} (?:(?!that |which |and )\S+ ){{1,10}}(?:in|to) (?:the )?(?:\w+ )?{_PAPER}\W*$",
    re.IGNORECASE,
)
_PROGRAMMING = lazy(
    r"(?:generate|render|parse|read|load|export|import|serve|build|show|print|search|index|sync|validate|check) "
    r"|.{0,300}?(?:\w\.(?!md|rst|adoc|txt)[a-z]{1,4}\b|(?:\band|,) (?:add |write |update )?(?:the )?tests?\b)"
    r"|(?:\w+ ){0,3}tests? and ",
    re.IGNORECASE,
)
_ABOUT = lazy(
    rf"^(?:(?:the|an?|our|its|each|every) )?(?:\w+ )?{_PAPER}|\bdocumented\b"
    rf"|\b(?:described|mentioned|explained|listed|covered|noted|appears?|examples?|section|entry) in (?:the )?{_PAPER}",
    re.IGNORECASE,
)


def is_all_writing(steps: Sequence[str], old: Slice | None) -> bool:
    """By its files if a plan has them. A new slice's are chosen after the request has been shared out."""
    if old and (files := [path for path in old.files if gaps.stated(path)]):
        return all(map(paths.is_prose, files))
    return all(_WRITING.match(step) and not _PROGRAMMING.match(step) for step in steps)


def is_about_them(text: str) -> bool:
    return bool(_ABOUT.search(text))
