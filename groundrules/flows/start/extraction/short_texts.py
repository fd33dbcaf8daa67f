"""Removes the unknown headings of a short text, so that what stands under them is read as a pitch."""

from groundrules.flows.start.extraction import actions
from groundrules.flows.start.extraction.headings import topic
from groundrules.flows.start.extraction.tree import Node

_MOST_WORDS = 150
_LONGEST_CAPTION = 2  # words; a longer heading says something itself


def flatten(root: Node) -> Node:
    if not root.children or sum(len(node.text.split()) for node in root.walk()) > _MOST_WORDS:
        return root
    first, *rest = root.children
    if first.is_heading and not topic(first.text):
        first.children = _as_prose(first.children)
        if not any(node.is_heading for node in first.walk()):  # a title alone makes no document
            rest, first.children = [*first.children, *rest], []
    root.children = [first, *_as_prose(rest)]
    return root


def _as_prose(nodes: list[Node]) -> list[Node]:
    found = []
    for node in nodes:
        if not node.is_heading or topic(node.text) or any(map(_is_formal, node.walk())):
            found.append(node)
        else:
            if len(node.text.split()) > _LONGEST_CAPTION:
                found.append(Node(node.text, node.citation))
            found += node.children
    return found


def _is_formal(node: Node) -> bool:
    """Tell whether a heading over this node would name an area."""
    return bool(node.marker or node.is_heading or node.id or actions.story_role(node.text) or " shall " in node.text)
