"""Reads the command lines in the README and the contributor guides."""

import posixpath
import re
from collections.abc import Iterator
from itertools import groupby

from groundrules.evidence import documents, layout, rules
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.code_blocks import holds_commands, lead_in, without_prompts
from groundrules.evidence.commands.findings import SeenCommand, Source
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.text.markdown import Block, code_spans
from groundrules.text.negation import DO_NOT, INSTEAD_OF, NOT
from groundrules.text.patterns import lazy

MAX_PAGES, MAX_SETUP_GUIDES = 3000, 2

_WARNING = lazy(rf"(?i)\b({DO_NOT}|{NOT} (run|use)|{INSTEAD_OF})\b")


def commands(repository: Repository) -> Iterator[SeenCommand]:
    for path in dict.fromkeys((*documents.guides(repository), *_setup_guides(repository))):
        yield from _in_document(repository, path, documents.blocks(repository, path), Source.GUIDE)
    if readme := documents.readme(repository):
        blocks = documents.for_contributors(documents.blocks(repository, readme))
        yield from _in_document(repository, readme, blocks, Source.README)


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


def _in_document(repository: Repository, path: str, blocks: list[Block], source: Source) -> Iterator[SeenCommand]:
    for headings, section in groupby(_not_warned_against(blocks), key=lambda block: block.headings):
        if any(rules.matches("guides.hosted", heading) for heading in headings[1:]):
            continue
        folder = "."
        for script, line in (script for block in section for script in _scripts(block)):
            # A `cd` into a project that stands alone is for the commands that follow in its section.
            if alone := re.fullmatch(r"\s*cd (\S+)\s*", script):
                folder = posixpath.normpath(alone[1])
                folder = folder if layout.ecosystems_at(repository, folder) else "."
            for call in shell.calls(script):
                # `cd` into anything but a folder of this repository is the step after `git clone`.
                is_ours = repository.under(call.cd) and "git clone" not in script
                cwd = folder if call.cd == "." else call.cd if is_ours else "."
                yield SeenCommand(call, cwd, source, Citation(path, line + call.offset), job="".join(headings[-1:]))


def _scripts(block: Block) -> list[tuple[str, int]]:
    """Return a block's shell text, or its code spans, each with its line."""
    if holds_commands(block):
        return [(without_prompts(block.text), block.line)]
    lines = enumerate(block.text.split("\n") if block.kind == "text" else (), block.line)
    return [(span, n) for n, line in lines if not _WARNING.search(line) for span in code_spans(line) if " " in span]
