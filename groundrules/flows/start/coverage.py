"""Finds the text that a draft is made from, and the lines of it that the draft has to cover."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from groundrules.flows.start import origin
from groundrules.flows.start.extraction.headings import OF_THE_WORK, topic
from groundrules.flows.start.extraction.tree import Node, read_tree
from groundrules.flows.start.subject import FEATURES, StartContext
from groundrules.interview import lists
from groundrules.model.evidence import Citation
from groundrules.model.interview import Answer
from groundrules.model.kickoff import Project, Requirement
from groundrules.model.request import Source
from groundrules.request.blocks import layout
from groundrules.request.cleaning import cleaned
from groundrules.request.parser import parse
from groundrules.request.passages import Passage
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy
from groundrules.text.sentences import sentences, split_sentences
from groundrules.text.words import folded

MUST_HAVES = "your must-haves"

_COLONS = (":", "：")  # a line that ends so only leads up to others
_WRAPPED = lazy(r"(?<=[\w,])\n(?=[a-z])")


@dataclass(frozen=True)
class Idea:
    """Holds what a draft is made from. It is taken apart only for a run that has a drafter."""

    source: Source
    is_document: bool

    @property
    def is_must_haves(self) -> bool:
        return self.source.name == MUST_HAVES

    @property
    def guessed(self) -> tuple[str, ...]:
        """Name the fields that rules can only guess from a pitch's wording. A draft's reading of them is taken."""
        return () if self.is_document or self.is_must_haves else ("name", "users", "problem")

    @functools.cached_property
    def sources(self) -> tuple[Source, ...]:
        """Give the text as a draft cites it. A typed sentence has a line of its own, so each has to be covered."""
        if self.is_document:
            return parse([self.source]).sources
        text = cleaned(self.source.text)
        text = text if self.is_must_haves else _WRAPPED.sub(" ", text)
        lines = (sentence for line in split_lines(text) for sentence in split_sentences(line) or [""])
        return (Source(self.source.name, "\n".join(lines)),)

    @functools.cached_property
    def wanted(self) -> tuple[Requirement, ...]:
        """Give each line to cover, as it is kept if the draft leaves it out."""
        if self.is_document:
            return tuple(sorted(_of_document(origin.extracted(self.source), self.sources), key=place))
        return tuple(
            Requirement(entry, Citation(self.source.name, number))
            for number, line in enumerate(split_lines(self.sources[0].text), 1)
            for entry in lists.lines(line)
            if not entry.endswith(_COLONS)
        )


_remembered = functools.lru_cache(maxsize=4)(Idea)


def idea(context: StartContext) -> Idea | None:
    """Give the document or the pitch, or else the must-haves, which are all that an existing project is asked for."""
    source, is_document = origin.given(context)
    if source is None:
        text = context.answers.get(FEATURES, Answer()).text.strip()
        source, is_document = Source(MUST_HAVES, text), origin.is_document(text)
    return _remembered(source, is_document) if source.text.strip() else None


def _of_document(read: Project, sources: tuple[Source, ...]) -> list[Requirement]:
    """Take the list items and table rows or, without any, the sentences; and whatever is read as a requirement."""
    criteria = [text for each in read.requirements for text in each.criteria]
    criteria += (text for each in read.milestones for text in (each.goal, *each.criteria))
    placed = set(map(folded, [*criteria, *read.out_of_scope, *read.constraints]))
    nodes = [node for each in sources for node in _passages(read_tree(each))]
    if listed := [node for node in nodes if node.marker]:
        cited = {each.citation for each in read.requirements}
        others = (n for n in listed if n.citation not in cited and folded(n.text) not in placed)
        return [*read.requirements, *(Requirement(node.text, node.citation) for node in others)]
    paragraphs = {node.citation for node in nodes}
    elsewhere = (each for each in read.requirements if each.citation not in paragraphs)
    return [*elsewhere, *(sentence for each in sources for sentence in _sentences(each, paragraphs))]


def place(requirement: Requirement) -> tuple[str, int]:
    at = requirement.citation or Citation("")
    return at.path, at.line or 0


def _passages(node: Node, is_of_the_work: bool = True, is_root: bool = True) -> Iterator[Node]:
    """Yield what stands under the node, except under a heading for something else, such as users or risks."""
    has_title = is_root and sum(child.is_heading for child in node.children) == 1
    for child in (child for child in node.children if has_title or not child.is_retired):
        named = topic(child.text) if child.is_heading and not has_title else None
        if is_of_the_work and not (child.is_heading or (child.children and child.text.endswith(_COLONS))):
            yield child
        yield from _passages(child, named in OF_THE_WORK if named else is_of_the_work, False)


def _sentences(source: Source, paragraphs: set[Citation]) -> Iterator[Requirement]:
    for block in layout(source.text).blocks:
        if isinstance(block, Passage) and Citation(source.name, block.line) in paragraphs:
            for breaks, text in sentences(block.text):
                yield Requirement(" ".join(text.split()), Citation(source.name, block.line + breaks))
