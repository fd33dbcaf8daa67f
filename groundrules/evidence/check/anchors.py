"""Links to headings that are not there."""

import difflib
import re
from collections.abc import Iterator
from urllib.parse import unquote

from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.model.instructions import Finding
from groundrules.system import markdown


def findings(page: Page, lookup: Lookup) -> Iterator[Finding]:
    for mention in page.links:
        target, _, fragment = mention.text.partition("#")
        path = next(filter(lookup.repository.has, lookup.places(page, unquote(target))), "") if target else page.path
        if not fragment or not path.endswith(".md") or re.fullmatch(r"L\d+(-L\d+)?|top|readme", fragment):
            continue
        text = page.text if path == page.path else lookup.repository.text(path)
        blocks = page.blocks if path == page.path else lookup.repository.blocks(path)
        headings = [markdown.anchor(block.text) for block in blocks if block.kind == "heading"]
        wanted = unquote(fragment).lower()
        is_explicit = re.search(rf"""(?i)["'#]{re.escape(wanted)}["'}}]""", text)  # <a id="..."> or {#...}
        if text and not is_explicit and not {wanted, re.sub(r"-\d+$", "", wanted)} & set(headings):
            new = next((f"{target}#{close}" for close in difflib.get_close_matches(wanted, headings, 1, 0.7)), None)
            message = f"{path} has no heading for #{fragment}."
            yield Finding(
                page.path, mention.line, "stale-path", mention.text, message, f"link to {new}" * bool(new), new
            )
