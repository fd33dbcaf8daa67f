"""Reads the code blocks of a Markdown text that hold commands, and the sentences that introduce them."""

import re

from groundrules.evidence import rules
from groundrules.text.markdown import Block
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences

MAX_LEAD_IN = 2000  # characters

_PROMPT = lazy(r"^[ \t]*(\(\w+\) )?[$%>❯] ", re.MULTILINE)


def lead_in(block: Block | None) -> str:
    """Return the block's last sentence if it ends in a colon, and so introduces the next block."""
    if block and block.kind != "code" and block.text.rstrip("* \n").endswith(":"):
        return split_sentences(" ".join(block.text.split())[-MAX_LEAD_IN:])[-1]
    return ""


def holds_commands(block: Block) -> bool:
    return block.kind == "code" and block.language in rules.entry("ci.shell_languages")


def without_prompts(script: str) -> str:
    """Remove the prompts from a script that has them, and blank its other lines, which are output."""
    if not _PROMPT.search(script):
        return script
    lines = script.split("\n")
    kept = (_PROMPT.match(line) or before.endswith("\\") for before, line in zip(["", *lines], lines, strict=False))
    return "\n".join(_PROMPT.sub("", line) if keep else "" for line, keep in zip(lines, kept, strict=True))
