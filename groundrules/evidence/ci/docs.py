"""The command lines in the README and the contributor guides."""

import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence import documents
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.findings import Source, Witness
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.text.markdown import Block, code_spans

SHELL_LANGUAGES = {
    "",
    "sh",
    "bash",
    "shell",
    "console",
    "zsh",
    "shell-session",
    "sh-session",
    "text",
    "terminal",
    "powershell",
}
_PROMPT = re.compile(r"^[ \t]*(\(\w+\) )?[$%>❯] ", re.MULTILINE)
_WARNING = re.compile(r"\b(do not|don't|never|avoid|instead of|rather than)\b", re.IGNORECASE)


def witnesses(repository: Repository) -> Iterator[Witness]:
    for path in documents.guides(repository):
        for block in _not_warned_against(documents.blocks(repository, path)):
            yield from _in_block(repository, path, block, Source.GUIDE)
    if readme := documents.readme(repository):
        for block in _not_warned_against(documents.for_contributors(documents.blocks(repository, readme))):
            yield from _in_block(repository, readme, block, Source.README)


def _not_warned_against(blocks: list[Block]) -> Iterator[Block]:
    """A code block that follows "Never run this:" is no recommendation."""
    lead = ""
    for block in blocks:
        if not (block.kind == "code" and re.match(r"(?i)\W*(do not|don't|never) (run|use)\b.*:$", lead)):
            yield block
        lead = re.split(r"[.!] ", " ".join(block.text.split()))[-1] if block.kind == "text" else ""


def _in_block(repository: Repository, path: str, block: Block, source: Source) -> Iterator[Witness]:
    scripts = []
    if block.kind == "code" and block.language in SHELL_LANGUAGES:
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
            yield Witness(call, cwd, source, Citation(path, line + call.offset))


def without_prompts(script: str) -> str:
    """Where lines have prompts, the others are output."""
    if not _PROMPT.search(script):
        return script
    lines = script.split("\n")
    kept = (_PROMPT.match(line) or before.endswith("\\") for before, line in zip(["", *lines], lines, strict=False))
    return "\n".join(_PROMPT.sub("", line) if keep else "" for line, keep in zip(lines, kept, strict=True))
