"""Rewrites Jira wiki text and typed bullets as Markdown. Every line keeps its number."""

import re

from groundrules.text.patterns import lazy

_JIRA = lazy(r"^(h[1-6]\. |\{(code|noformat)[:}]|\|\|\w)", re.MULTILINE)
_JIRA_FENCE = lazy(r"\s*\{(?:code|noformat)(?::(\w{1,20}(?=[|}]))?[^{}]{0,200})?\}\s*")
_JIRA_RULES = [
    (lazy(pattern), replacement)
    for pattern, replacement in [
        (r"^ ?([#*]{0,5})([#*]) ", lambda match: "    " * len(match[1]) + ("1. " if match[2] == "#" else "- ")),
        (r"^h([1-6])\. ", lambda match: "#" * int(match[1]) + " "),
        (r"\{\{([^{}]{1,200})\}\}", lambda match: f"`{match[1]}`"),
        (r"\[([^\[\]|]{1,200})\|[^\[\]]{1,500}\]", lambda match: match[1]),
        (r"^\|", lambda match: "- |"),  # a table has no ruler, so `blocks` reads its rows from a list
        (r"\{(quote|panel|color)(:[^{}]{0,200})?\}|^bq\. ", lambda match: ""),
        (r"^\*([^*]{1,60})\*(?=:|\s|$)", lambda match: f"**{match[1]}**"),
    ]
]
_BULLET = lazy(r"^([ \t]{0,40})(?:[•◦▪▫‣●○·∙・■□◆◇❖➢➤►⁃][ \t]*+|[–—][ \t]|(?=[☐☑☒]))")
_NUMBER = lazy(r"^([ \t]{0,40})(?:[(（](\d{1,2})[)）] ?|(\d{1,2})(?:[、．）] ?|\.(?=[^\x00-\x7f])))")
_LETTER = lazy(r"^([ \t]{0,40})(?:\(?[a-h]\)|[a-h]\.)[ \t]")
_QUOTE = lazy(r"^ {0,3}(?:>(?: |$)){1,9}(?:\[![A-Z]{3,9}\])?")


def from_jira(lines: list[str]) -> list[str]:
    if not _JIRA.search("\n".join(lines)):
        return lines
    found, is_code = [], False
    for line in lines:
        if fence := _JIRA_FENCE.fullmatch(line):
            line, is_code = f"```{fence[1] or ''}", not is_code
        elif is_code and line.rstrip().endswith(("{code}", "{noformat}")):
            line, is_code = f"{line.rpartition('{')[0]}```", False
        elif not is_code:
            for pattern, replacement in _JIRA_RULES:
                line = pattern.sub(replacement, line)
        found.append(line)
    return found


def unquoted(line: str) -> str:
    return _QUOTE.sub("", line)


def with_markdown_bullet(line: str) -> str:
    line = _LETTER.sub(r"\1- ", _BULLET.sub(r"\1- ", line))
    return _NUMBER.sub(lambda match: f"{match[1]}{match[2] or match[3]}. ", line)
