"""Reads the command lines in the README and the contributor guides."""

import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence import documents, rules
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.findings import SeenCommand, Source
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.text.markdown import Block, code_spans
from groundrules.text.negation import DO_NOT, INSTEAD_OF, NOT
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences

MAX_LEAD_IN = 2000  # characters
MAX_PAGES, MAX_SETUP_GUIDES = 3000, 2

_PROMPT = lazy(r"^[ \t]*(\(\w+\) )?[$%>❯] ", re.MULTILINE)
_WARNING = lazy(rf"(?i)\b({DO_NOT}|{NOT} (run|use)|{INSTEAD_OF})\b")


def commands(repository: Repository) -> Iterator[SeenCommand]:
    for path in dict.fromkeys((*documents.guides(repository), *_setup_guides(repository))):
        for block in _not_warned_against(documents.blocks(repository, path)):
            yield from _in_block(repository, path, block, Source.GUIDE)
    if readme := documents.readme(repository):
        for block in _not_warned_against(documents.for_contributors(documents.blocks(repository, readme))):
            yield from _in_block(repository, readme, block, Source.README)


def _setup_guides(repository: Repository) -> list[str]:
    """List the pages that are named as the way to set up for development."""
    below = (path for folder in ("docs", "doc", "dev") for path in repository.under(folder)[:MAX_PAGES])
    pages = (path for path in (*repository.children("."), *below) if ".md" in path)
    return sorted((path for path in pages if rules.matches("ci.setup_guide", path)), key=len)[:MAX_SETUP_GUIDES]


def _not_warned_against(blocks: list[Block]) -> Iterator[Block]:
    """Leave out each code block that follows a warning such as "Never run this:"."""
    for before, block in zip([None, *blocks], blocks, strict=False):
        if not (block.kind == "code" and re.match(rf"(?i)\W*{DO_NOT} (run|use)\b.*:$", lead_in(before))):
            yield block


def lead_in(block: Block | None) -> str:
    """Return the block's last sentence if it ends in a colon, and so introduces the next block."""
    if block and block.kind != "code" and block.text.rstrip("* \n").endswith(":"):
        return split_sentences(" ".join(block.text.split())[-MAX_LEAD_IN:])[-1]
    return ""


def holds_commands(block: Block) -> bool:
    return block.kind == "code" and block.language in rules.entry("ci.shell_languages")


def _in_block(repository: Repository, path: str, block: Block, source: Source) -> Iterator[SeenCommand]:
    scripts = []
    if holds_commands(block):
        scripts = [(without_prompts(block.text), block.line)]
    elif block.kind == "text":
        lines = [(line, number) for number, line in enumerate(block.text.split("\n"), block.line)]
        scripts = [
            (span, n) for line, n in lines if not _WARNING.search(line) for span in code_spans(line) if " " in span
        ]
    for script, line in scripts:
        is_cloning = "git clone" in script
        for call in shell.calls(script):
            # `cd` into anything but a folder of this repository is the step after `git clone`.
            cwd = posixpath.normpath(call.cd) if repository.under(call.cd) and not is_cloning else "."
            yield SeenCommand(call, cwd, source, Citation(path, line + call.offset), job="".join(block.headings[-1:]))


def without_prompts(script: str) -> str:
    """Remove the prompts from a script that has them, and blank its other lines, which are output."""
    if not _PROMPT.search(script):
        return script
    lines = script.split("\n")
    kept = (_PROMPT.match(line) or before.endswith("\\") for before, line in zip(["", *lines], lines, strict=False))
    return "\n".join(_PROMPT.sub("", line) if keep else "" for line, keep in zip(lines, kept, strict=True))
