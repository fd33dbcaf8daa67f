"""Picks the text of a section that goes into a field of the project, and cites it."""

from dataclasses import dataclass, field

from groundrules.flows.start.extraction import pitch, stack
from groundrules.flows.start.extraction.headings import Topic, is_column, is_label, topic
from groundrules.flows.start.extraction.sections import Sections
from groundrules.flows.start.extraction.tree import Node, Quote
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, sentence, unstopped

_MOST_SENTENCES, _MOST_WORDS, _MOST_USERS = 3, 70, 5
_ABOUT_THE_DOCUMENT = lazy(r"(?i)(?:the purpose of )?this (?:document|section|prd|spec\w*)\b|current state: ")
_RANK = lazy(
    r"(?i)(?:(?:primary|secondary|tertiary|main|target|key|user|persona|audience)s?\b ?)+\d?(?: ?[-–—:] ?|$)|who: "
)
_REMEDY = lazy(r"(?i)(?:mitigations?|solutions?|impact|likelihood|probability|severity|contingency|fallback)\b")
_REMEDY_AFTER = lazy(r"(?i)\W{1,4}(?:mitigation|solution): .*")
_CAPTION = lazy(r"(?i)^(?:\w+ )?(?:vision|goal|idea|summary|overview|description|purpose|objective|solution): ")
_EXAMPLES = lazy(r"(?i)\((?:e\.g|such as|like|for example)[^()]{0,200}\)")
_PROPER_NAME = lazy(r"[A-Z][\w.+-]*\w(?: [A-Z][\w.+-]*\w)?(?: \d[\d.]*)?(?=$|[,.]| for | \(| [-–—] )")
_RISK_LABEL = lazy(r"(?i)^(?:risk|challenge)(?: \d+)?: ")


@dataclass
class CitedFields:
    citations: dict[str, Citation] = field(default_factory=dict)

    def all(self, name: str, quotes: list[Quote]) -> tuple[str, ...]:
        if quotes:
            self.citations[name] = quotes[0].citation
        return tuple(distinct(quote.text for quote in quotes if quote.text))

    def first(self, name: str, quotes: list[Quote]) -> str:
        return "".join(self.all(name, quotes[:1]))

    def joined(self, name: str, quotes: list[Quote], joint: str = " ") -> str:
        texts = self.all(name, quotes)
        if len(texts) < 2:
            return "".join(texts)
        whole = joint.join(sentence(text) if joint == " " else unstopped(text) for text in texts)
        return whole.replace("。 ", "。")


def described(opening: list[Quote], *, is_pitch: bool) -> list[Quote]:
    """Return the start of the overview, or the first sentence of a pitch that no other field takes."""
    own = [each for each in opening if not each.text.endswith(":")] or opening
    if not is_pitch:
        own = [each for each in own if not _ABOUT_THE_DOCUMENT.match(each.text)] or own
        own = [each._replace(text=_CAPTION.sub("", each.text)) for each in own]
        return _short([each for each in own if each.citation == own[0].citation])
    own = [each for each in own if not pitch.is_background(each.text)] or own
    return [each for each in own if pitch.is_requirement(each.text)][:1] or own[:1]


def summary(document: Sections, subject: Topic) -> list[Quote]:
    return _short(document.prose(subject))


def architecture(document: Sections) -> list[Quote]:
    """Return the section's first paragraph. The start of a list of components would pass for the whole."""
    said = [node for section in document[Topic.ARCHITECTURE] for node in section.children if not node.is_heading]
    prose = [node for node in said if not (node.marker or node.children or node.text.endswith(":"))]
    return _short([Quote(text, node.citation) for node in prose[:1] for text in node.sentences()])


def audience(document: Sections) -> list[Quote]:
    return [quote for section in document[Topic.USERS] for quote in _people(section)][:_MOST_USERS]


def _people(group: Node) -> list[Quote]:
    found = []
    for node in group.children:
        text = node.text[rank.end() :] if (rank := _RANK.match(node.text)) else node.text
        label, rest = Node(text, node.citation, node.is_heading, columns=node.columns).halves()
        if node.children and (not text or (text.endswith(":") and not label) or topic(text) is Topic.USERS):
            found += _people(node)
        elif text and not is_label("trait", label):
            who = text if node.is_heading else label or Node(rest, node.citation).sentences()[0]
            found.append(Quote(who.partition(" — ")[0] if len(who) > 80 else who, node.citation))
    return found


def risks(document: Sections) -> list[Quote]:
    return [quote for section in document[Topic.RISKS] for quote in _risks(section)]


def _risks(group: Node) -> list[Quote]:
    found = []
    for node in group.children:
        if _REMEDY.match(node.text):
            continue
        is_group = node.is_heading or not node.marker or not node.halves()[1]
        if is_group and (under := _risks(node)):
            found += under
        elif not node.is_heading or node.children:
            text = node.columns[0][1] if node.columns else _REMEDY_AFTER.sub("", _RISK_LABEL.sub("", node.text))
            found += [Quote(first, node.citation) for first in Node(text, node.citation).sentences()[:1]]
    return found


def decisions(document: Sections) -> list[Quote]:
    return [each for each in _decided(document) if not stack.is_choice(each.text)]


def _decided(document: Sections) -> list[Quote]:
    entries = document.entries(Topic.DECISIONS)
    return [Quote(_choice(each), each.citation) for each in entries if not _ABOUT_THE_DOCUMENT.match(each.text)]


def _choice(entry: Node) -> str:
    """Return a row's subject and what was chosen, without the options that lost."""
    if not entry.columns:
        return entry.text
    return ": ".join(
        [entry.columns[0][1], *[cell for name, cell in entry.columns[1:] if is_column("chosen", name)][:1]]
    )


def technologies(document: Sections, elsewhere: list[Quote]) -> list[Quote]:
    """Return those in the section on the stack. If it names few, add those that are mentioned elsewhere."""
    nodes = [node for section in document[Topic.STACK] for node in section.walk()]
    found = [Quote(name, node.citation) for node in nodes for name in stack.known(node.text) or _unknown(node)]
    if len(nodes) == 1 and len(nodes[0].text.split()) <= 12:  # "Stack: Rust, Ratatui"
        found = [Quote(name, nodes[0].citation) for name in stack.names(nodes[0].text)]
    if len(found) > 2 or (found and not document[Topic.ARCHITECTURE]):
        chosen = [each for each in _decided(document) if stack.is_choice(each.text)]
        return [*found, *(Quote(name, each.citation) for each in chosen for name in stack.known(each.text))]
    others = (Topic.ARCHITECTURE, Topic.CONSTRAINTS, Topic.DECISIONS, Topic.GOALS)
    quotes = [*(quote for subject in others for quote in document.quotes(subject)), *elsewhere]
    return [
        *(Quote(name, each.citation) for each in quotes for name in stack.known(_EXAMPLES.sub("", each.text))),
        *found,
    ]


def _unknown(entry: Node) -> list[str]:
    """Find an unknown technology by its place, as in `Charts: Recharts for the graphs`."""
    label, rest = entry.halves()
    match = _PROPER_NAME.match(rest) if entry.columns or entry.text.startswith(f"{label}:") else None
    return [match[0]] if match else []


def _short(quotes: list[Quote]) -> list[Quote]:
    kept = quotes[:_MOST_SENTENCES]
    while len(kept) > 1 and sum(len(each.text.split()) for each in kept) > _MOST_WORDS:
        kept.pop()
    return kept
