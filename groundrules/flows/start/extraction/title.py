"""Finds the name of a project in the title of its document."""

from groundrules.flows.start.extraction.headings import topic
from groundrules.flows.start.extraction.tree import Node, Quote, is_unfilled
from groundrules.text.patterns import lazy

_DOCUMENT = lazy(
    r"(?i)\(?\b(?:(?:product|project|software|technical) (?:requirements?|spec(?:ification)?|brief)"
    r"|requirements?(?= doc)"
    r"|(?:mvp )?prd|srs)(?: (?:document|doc|specification))?\b\)?(?: for\b)?|产品需求文档|需求文档|\(?\b(?:v"
    r"|version )\d[\d.]*\)?"
    r"|\((?:draft|mvp|one[- ]pager)\)| mvp\b"
)
_SEPARATOR = lazy(r"[:：\0]|(?:^| )[-–—](?: |$)")


def name_in_title(root: Node) -> Quote | None:
    first = root.children[0] if root.children else None
    if not first or first.marker:
        return None
    is_called_a_document = bool(_DOCUMENT.search(first.text)) and not first.text.endswith(".")
    is_alone = len(root.children) == 1 and not first.children
    is_line = not is_alone and len(first.text.split()) <= 5 and not first.text.endswith((".", ":", "。"))
    if not is_called_a_document and (not (first.is_heading or is_line) or topic(first.halves()[0] or first.text)):
        return None
    parts = (part.strip(" -–—,.|") for part in _SEPARATOR.split(_DOCUMENT.sub("\0", first.text)))
    name = next((part for part in parts if part and not is_unfilled(part)), "")
    return Quote(name if len(name.split()) <= 8 else "", first.citation)
