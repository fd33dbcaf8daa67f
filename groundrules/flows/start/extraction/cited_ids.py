"""Finds the requirements that a phase or a criterion cites by id, as in `R1, R2` or `FR-001 to FR-004`."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from groundrules.flows.start.extraction import features
from groundrules.flows.start.extraction.headings import is_label
from groundrules.flows.start.extraction.tree import ANY_ID, Node
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy
from groundrules.text.words import folded

_ID = r"\b[A-Z]{1,6}(?:-[A-Z]{1,12})?[-.]?\d{1,4}(?:\.\d{1,2})?[a-z]?\b"
_RANGE = rf"({_ID})(?: ?(?:[-–—…]|\.\.\.?|to|through) ?({_ID}|\d{{1,4}}\b))?"
_RANGES = lazy(_RANGE)
_LEADING_ID = lazy(rf"\[?({_ID})(?:[:)\]]| [-–—] |(?<=-\d\d\d) |$)")  # not "S3 upload"
_IDS = rf"(?P<ids>{_RANGE}(?:[,;]? ?(?:and |[&+/] ?)?{_RANGE}){{0,200}}+)[)\]]?"
_BEFORE = r"(?:^|: |\(|\[| [-–—] )(?:(?i:covers|delivers|includes|implements|requirements?|stories|features|scope):? )?"
_CITING = lazy(rf"{_BEFORE}{_IDS}\.?$")
_REMARKED = lazy(rf"{_BEFORE}{_IDS}(?= \(| [-–—] |: )")  # "MVP: FR-1, FR-2 (March)"
_OPENING = lazy(rf"(?:{_ID} )?[(\[]?{_IDS}(?:[:.] | [-–—] |(?<=[)\]]) |:?$)")  # "AC-1 (FR-1): …"
_GLOSS = lazy(rf"({_ID}) \([^()]{{1,80}}\)(?=(,|;| and )|)")  # "FR-1 (sign-in), FR-2 (export)"
_PARTS = lazy(r"(\D{1,40}?)[-.]?(\d+)(?:\.(\d+))?([a-z]?)")
_USUAL = frozenset(["R", "FR", "NFR", "REQ", "US", "UC"])

Key = tuple[str, int, int, str]


class IdIndex:
    def __init__(self, sections: Iterable[Node]) -> None:
        nodes = [node for section in sections for node in _outside_criteria(section)]
        # An id that comes again only refers to its first place.
        self._nodes = {_key(own): node for node in reversed(nodes) if (own := _own_id(node))} or _numbered(nodes)
        self._keys = sorted(self._nodes)
        self._prefixes = _USUAL | {key[0] for key in self._nodes}
        self.own: dict[Citation | None, str] = {node.citation: _own_id(node) for node in nodes}
        self.taken: dict[str, str] = {}  # what is left of each text whose ids were all found

    def cites(self, node: Node) -> bool:
        """Tell whether the node names requirements, on its line or under it, without standing for one itself."""
        return not self._led_by(node) and bool(self._take(copy.deepcopy(node)))

    def take(self, phase: Node) -> list[Citation]:
        """Return where the cited requirements stand, and remove the ids, which would pass for the phase's own work."""
        return [each.citation for node in self._take(phase) for each in (node, *node.walk())]

    def criteria(self, section: Node, owners: Sequence[Node] = ()) -> Iterator[tuple[Citation, str]]:
        """Yield each criterion of a section that names a requirement, after the place of that requirement."""
        for child in section.children:
            cited, text = self._criterion(child)
            if child.is_retired or features.is_remark(child):
                continue
            if child.is_heading or not (cited or owners) or self._is_name(child):
                yield from self.criteria(child, cited or owners)
            elif text:
                yield from ((owner.citation, text) for owner in cited or owners)

    def _is_name(self, node: Node) -> bool:
        """Tell whether the node only repeats a requirement's id or text, as a caption over its criteria."""
        cited, text = self._criterion(Node(node.text, node.citation, id=node.id))
        return bool(cited and not node.columns) and all(folded(text) in folded(each.text) for each in cited)

    def _criterion(self, node: Node) -> tuple[list[Node], str]:
        """Split a criterion into the requirements that it names and its words."""
        led = self._led_by(node)
        if node.columns:
            cells = [(header, *self._split(cell)) for header, cell in node.columns if not ANY_ID.fullmatch(cell)]
            named = [each for _, cell in node.columns for each in self._split(cell)[0]]
            return led or named, _of_row([(header, rest) for header, _, rest in cells if rest])
        if (match := _OPENING.match(node.text)) and (cited := self._named(match["ids"])):
            text = node.text[match.end() :]
        else:
            cited, text = ([], node.text) if led else self._split(node.text)
        words = features.with_list(Node(text, node.citation, children=node.children))
        # A criterion of FR-1 as a whole is none of FR-1.1.
        parts = {part for each in cited for part in each.walk()}
        return [*led, *(each for each in cited if each not in parts)], words

    def _led_by(self, node: Node) -> list[Node]:
        return [self._nodes[_key(own)]] if (own := _own_id(node)) and _key(own) in self._nodes else []

    def _take(self, phase: Node) -> list[Node]:
        cited, phase.text = ([], phase.text) if phase.columns else self._split(phase.text, has_remark=True)
        cells = [(header, *self._split(cell)) for header, cell in phase.columns if not _is_remark_column(header, phase)]
        cited += [node for _, nodes, _ in cells for node in nodes]
        phase.columns = tuple((header, rest) for header, _, rest in cells)
        return [*cited, *self._under(phase)]

    def _under(self, parent: Node) -> list[Node]:
        found, kept = [], []
        for child in parent.children:
            if features.is_remark(child) or features.is_criteria(child):  # "Depends on: R1" delivers nothing
                kept.append(child)
                continue
            cited, rest = self._split(child.text)
            if child.id and not rest:  # "R1 - R3" was read as an id and its text
                cited, rest = self._split(f"{child.id}-{child.text}")
            elif rest and (led := self._led_by(child)):
                cited, rest = led, child.text if child.children else ""
            found += [*cited, *self._under(child)]
            kept += [child] if rest else []
        parent.children = kept
        return found

    def _split(self, text: str, has_remark: bool = False) -> tuple[list[Node], str]:
        """Return the nodes that the ids at the end of a text stand for, and the text without them."""
        if len(text) >= 2000:
            return [], text
        bare = _GLOSS.sub(r"\1", text) if any(each[2] for each in _GLOSS.finditer(text)) else text
        match = _CITING.search(bare) or (_REMARKED.search(bare) if has_remark else None)
        if not match or any(_key(first)[0] not in self._prefixes for first, _ in _RANGES.findall(match["ids"])):
            return [], text
        rest = (bare[: match.start()].rstrip() + bare[match.end() :]).strip()
        if all(self._named(each[0]) for each in _RANGES.finditer(match["ids"])):
            self.taken[bare] = rest
        return self._named(match["ids"]), rest

    def _named(self, ids: str) -> list[Node]:
        spans = (_span(first, last) for first, last in _RANGES.findall(ids))
        keys = (self._keys[bisect_left(self._keys, low) : bisect_right(self._keys, high)] for low, high in spans)
        return [self._nodes[key] for span in keys for key in span]


def _outside_criteria(parent: Node) -> Iterator[Node]:
    for child in parent.children:
        if child.columns or not features.is_criteria(child):
            yield child
            yield from _outside_criteria(child)


def _of_row(cells: list[tuple[str, str]]) -> str:
    """Return the criterion in a row: its column of criteria, or else its longest cell."""
    said = [cell for header, cell in cells if is_label("criteria", header)]
    return "; ".join(said) or max((cell for _, cell in cells), key=len, default="")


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
