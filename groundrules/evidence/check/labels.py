"""Tells what a command in an instruction file is for, from the label or the heading that its author gave it."""

import re

from groundrules.evidence import rules
from groundrules.evidence.check.mentions import Mention, Page
from groundrules.evidence.commands.shell import Call
from groundrules.text.patterns import lazy

MAX_WORDS = 5  # of a label

_BEFORE = lazy(r"[\s>|*+\d.-]*+([^`|:]{1,60}?)[*_ ]*+[:|][*_ ]*+`(?:\$ )?(?P<command>[^`]+)")
_AFTER = lazy(r"[\s|*+\d.-]*+`(?P<command>[^`]+)`[* ]*+[-–—:|] *+(?P<label>[^`|]+)")
_COMMAND = lazy(r"([A-Z_]+=\S* )*+(\.?/|bin/|scripts?/)\S+.*|([A-Z_]+=\S* )*+[a-z][\w.-]* [^=(){}]+")


def roles(page: Page, call: Call, mention: Mention, is_known: bool) -> set[str]:
    """Return the roles that the command's label names. Its heading counts only for a command that is not known."""
    line, above = page.line(mention.line), page.line(mention.line - 1).strip()
    if not (block := page.block_at(mention.line)):
        return set()
    if block.kind == "code":
        label = line.partition(" #")[2] or (above if above.startswith("#") else "").lstrip("#")
    elif (match := _BEFORE.match(line)) and call.line in match["command"]:
        label = match[1]
    elif not _COMMAND.fullmatch(call.line):  # a name or a path
        return set()
    else:
        label = match["label"] if (match := _AFTER.match(line)) and call.line in match["command"] else ""
    if found := _named(label):
        return found
    is_command = block.kind == "code" or _COMMAND.fullmatch(call.line)
    return _named(block.headings[-1]) if block.headings and is_command and not is_known else set()


def _named(label: str) -> set[str]:
    """Return the one role that a short label names. With several, nothing says which of them the command has."""
    words = re.sub(r"\(.*\)|[^\w -]", " ", label[:200]).split()
    table = rules.entry("check.labels") if 0 < len(words) <= MAX_WORDS else {}
    found = {str(role) for role in table if rules.matcher(table[role])(" ".join(words))}
    return found if len(found) == 1 else set()
