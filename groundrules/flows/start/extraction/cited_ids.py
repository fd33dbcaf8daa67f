"""Finds the requirements that a phase cites by id, as in `R1, R2` or `FR-001 to FR-004`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from groundrules.flows.start.extraction import features
from groundrules.flows.start.extraction.tree import Node
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy

_ID = r"\b[A-Z]{1,6}(?:-[A-Z]{1,12})?[-.]?\d{1,4}(?:\.\d{1,2})?[a-z]?\b"
_RANGE = rf"({_ID})(?: ?(?:[-–—…]|\.\.\.?|to|through) ?({_ID}|\d{{1,4}}\b))?"
_RANGES = lazy(_RANGE)
_LEADING_ID = lazy(rf"\[?({_ID})(?:[:)\]]| [-–—] |(?<=-\d\d\d) |$)")  # not "S3 upload"
_CITING = lazy(
    r"(?:^|: |\(|\[| [-–—] )(?:(?i:covers|delivers|includes|implements|requirements?|stories|features|scope):? )?"
    rf"(?P<ids>{_RANGE}(?:[,;]? ?(?:and |[&+/] ?)?{_RANGE}){{0,200}}+)[)\]]?\.?$"
)
_PARTS = lazy(r"(\D{1,40}?)[-.]?(\d+)(?:\.(\d+))?([a-z]?)")
_USUAL = frozenset(["R", "FR", "NFR", "REQ", "US", "UC"])

Key = tuple[str, int, int, str]


class IdIndex:
    def __init__(self, sections: Iterable[Node]) -> None:
        nodes = [node for section in sections for node in section.walk()]
        self._nodes = {_key(own): node for node in nodes if (own := _own_id(node))} or _numbered(nodes)
        self._keys = sorted(self._nodes)
        self._prefixes = _USUAL | {key[0] for key in self._nodes}

    def take(self, phase: Node) -> list[Citation]:
        """Return where the cited requirements stand, and remove the ids, which would pass for the phase's own work."""
        cited, phase.text = ([], phase.text) if phase.columns else self._split(phase.text)
        cells = [(header, *self._split(cell)) for header, cell in phase.columns if not _is_remark_column(header, phase)]
        cited += [node for _, nodes, _ in cells for node in nodes]
        phase.columns = tuple((header, rest) for header, _, rest in cells)
        return [each.citation for node in [*cited, *self._under(phase)] for each in (node, *node.walk())]

    def _under(self, parent: Node) -> list[Node]:
        found, kept = [], []
        for child in parent.children:
            if features.is_remark(child) or features.is_criteria(child):  # "Depends on: R1" delivers nothing
                kept.append(child)
                continue
            cited, rest = self._split(child.text)
            if child.id and not rest:  # "R1 - R3" was read as an id and its text
                cited, rest = self._split(f"{child.id}-{child.text}")
            elif rest and (own := _own_id(child)) and _key(own) in self._nodes:
                cited, rest = [self._nodes[_key(own)]], child.text if child.children else ""
            found += [*cited, *self._under(child)]
            kept += [child] if rest else []
        parent.children = kept
        return found

    def _split(self, text: str) -> tuple[list[Node], str]:
        """Return the nodes that the ids at the end of a text stand for, and the text before them."""
        match = _CITING.search(text) if len(text) < 2000 else None
        spans = [_span(first, last) for first, last in _RANGES.findall(match["ids"])] if match else []
        if not match or any(low[0] not in self._prefixes for low, _ in spans):
            return [], text
        keys = (self._keys[bisect_left(self._keys, low) : bisect_right(self._keys, high)] for low, high in spans)
        return [self._nodes[key] for span in keys for key in span], text[: match.start()].strip()


def _is_remark_column(header: str, row: Node) -> bool:
    return header != row.columns[0][0] and features.is_remark(Node(header, row.citation, is_heading=True))


def _own_id(node: Node) -> str:
    match = _LEADING_ID.match(node.id or node.text)
    return match[1] if match else ""


def _numbered(nodes: list[Node]) -> dict[Key, Node]:
    """Give ids to a single numbered list, so that R1 is its first item."""
    items = [node for node in nodes if node.marker.isdecimal()]
    found = {("R", int(node.marker), 0, ""): node for node in items}
    return found if len(found) == len(items) else {}


def _key(identifier: str) -> Key:
    """Parse an id so that `FR-001` and `FR1` are equal."""
    ((prefix, number, part, letter),) = _PARTS.findall(identifier)
    return prefix, int(number), int(part or 0), letter


def _span(first: str, last: str) -> tuple[Key, Key]:
    """Return the first and last key of a range. `R2` includes `R2.1` and `R2a`."""
    low = _key(first)
    high = _key(f"{low[0]}{last}" if last.isdecimal() else last or first)
    return low, (low[0], high[1], high[2] or 99, high[3] or "z")
