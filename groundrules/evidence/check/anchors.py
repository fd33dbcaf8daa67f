"""Finds links to headings that are not there."""

import difflib
import functools
import re
from collections.abc import Iterator
from urllib.parse import unquote

from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.model.instructions import Finding
from groundrules.text import markdown

MAX_COMPARED = 200  # headings, in the search for a near spelling


def findings(page: Page, lookup: Lookup) -> Iterator[Finding]:
    @functools.cache
    def anchors(path: str) -> tuple[list[str], set[str]]:
        """Return the file's headings, and those with the anchors that `<a id="...">` or `{#...}` sets."""
        text = page.text if path == page.path else lookup.repository.text(path)
        blocks = page.blocks if path == page.path else lookup.repository.blocks(path)
        headings = [markdown.anchor(block.text) for block in blocks if block.kind == "heading"]
        return headings, {*headings, *re.findall(r"""["'#]([^"'#}\n]++)(?=["'}])""", text.lower())}

    for mention in page.links:
        target, _, fragment = mention.text.partition("#")
        path = next(filter(lookup.repository.has, lookup.places(page, unquote(target))), "") if target else page.path
        if not fragment or not path.endswith(".md") or re.fullmatch(r"L\d+(-L\d+)?|top|readme", fragment):
            continue
        headings, known = anchors(path)
        wanted = unquote(fragment).lower()
        if (path == page.path or lookup.repository.text(path)) and not {wanted, re.sub(r"-\d+$", "", wanted)} & known:
            close = difflib.get_close_matches(wanted, headings[:MAX_COMPARED], 1, 0.7)
            new = f"{target}#{close[0]}" if close else None
            message = f"{path} has no heading for #{fragment}."
            advice = f"link to {new}" if new else ""
            finding = Finding(page.path, mention.line, "stale-path", mention.text, message, advice, new, cause=message)
            yield finding._replace(is_advice=not target)  # an agent has this whole file anyway
