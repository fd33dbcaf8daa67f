"""Builds a project from a request. A heading decides a field first, and then the wording of the opening."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import replace

from groundrules.flows.start.extraction import actions, features, pitch, rest, short_texts, stack
from groundrules.flows.start.extraction.audience import users
from groundrules.flows.start.extraction.fields import (
    CitedFields,
    architecture,
    audience,
    decisions,
    described,
    risks,
    summary,
    technologies,
)
from groundrules.flows.start.extraction.headings import Topic
from groundrules.flows.start.extraction.requirements import find_requirements
from groundrules.flows.start.extraction.sections import Sections, sections
from groundrules.flows.start.extraction.title import name_in_title
from groundrules.flows.start.extraction.tree import Node, Quote, read_tree
from groundrules.model.kickoff import Project
from groundrules.model.request import Request, Source
from groundrules.text.patterns import lazy

_LONGEST_OPENING = 40  # sentences
_BYLINE = lazy(r"(?i)(?:by|written|prepared|created|updated|last|draft|confidential|copyright|status|see|note)\b|©")
_SHORT_ITEMS = lazy(r"(?:(?:^|, )(?!(?:and|or|but|for|at|in|if|even|not|no|yet|etc)\b)[\w/-]+(?: [\w/-]+){0,2}){2,}\.?")


def extract(request: Request) -> Project:
    return _project(request.sources)


@functools.lru_cache(maxsize=4)
def _project(sources: tuple[Source, ...]) -> Project:
    roots = [short_texts.flatten(read_tree(source)) for source in sources]
    titles = [title for root in roots if (title := name_in_title(root))]
    is_pitch = not any(node.is_heading and node.children for root in roots for node in root.children)
    document = sections(roots)
    opening = _opening(document, titles)
    asked = find_requirements(document, titles, is_pitch=is_pitch)
    fields = CitedFields()

    def listed(topic: Topic) -> list[Quote]:
        return [Quote(features.without_id(each.text), each.citation) for each in document.entries(topic)]

    def split(topic: Topic) -> list[Quote]:
        """Return a topic's entries, splitting a single line such as `Out of scope: sync, sharing`."""
        entries = document.entries(topic)
        return [Quote(text, each.citation) for each in entries for text in _parts(each, is_alone=len(entries) == 1)]

    def worded(read: Callable[[str], str | list[str]], quotes: list[Quote] = opening) -> list[Quote]:
        return _worded(read, quotes)

    def whole(field: str, quotes: list[Quote] = opening) -> list[Quote]:
        return [quote for quote in quotes if pitch.belongs_to(field, quote.text)]

    def phrases(field: str, quotes: list[Quote] = opening) -> list[Quote]:
        return _worded(functools.partial(pitch.phrases, field), quotes)

    passing = opening if is_pitch else []  # in a document, "no account is needed" is praise and not a limit
    description = described(opening, is_pitch=is_pitch)
    kind = pitch.kind(" ".join(quote.text for quote in [*titles, *description]))
    technical = [*document.quotes(Topic.STACK), *document.quotes(Topic.ARCHITECTURE)]
    name = [*listed(Topic.NAME), *(title for title in titles if title.text), *worded(pitch.name, opening[:2])]
    if name and not description:  # a document with no overview may still say what the product is for
        said = [*document.prose(Topic.PROBLEM), *document.prose(Topic.GOALS)]
        description = [each for each in said if each.text.lstrip("`").startswith(name[0].text)][:1]
    wanted = [Quote(each.text, each.citation) for each in asked.requirements if each.citation]
    fields.first("requirements", wanted)
    platforms = split(Topic.PLATFORMS) or phrases("platforms")
    deliverable = listed(Topic.DELIVERABLES) or phrases("deliverable")
    project = Project(
        name=fields.first("name", name).rstrip("."),
        description=fields.joined("description", description),
        users=fields.joined("users", audience(document) or worded(users)[:1], "; "),
        value=fields.joined("value", summary(document, Topic.VALUE)),
        problem=fields.joined("problem", summary(document, Topic.PROBLEM) or whole("problem")),
        differentiators=fields.joined(
            "differentiators", summary(document, Topic.DIFFERENTIATORS) or whole("differentiators")[:2]
        ),
        risks=fields.all("risks", risks(document) or whole("risks")),
        kind=kind,
        requirements=tuple(asked.requirements),
        milestones=tuple(asked.milestones),
        out_of_scope=fields.all(
            "out_of_scope", [*split(Topic.EXCLUDED), *asked.dropped, *worded(pitch.exclusions, passing)]
        ),
        constraints=fields.all(
            "constraints", [*listed(Topic.CONSTRAINTS), *asked.qualities, *whole("constraints", passing)]
        ),
        assets=fields.all("assets", split(Topic.ASSETS)),
        timeline=fields.joined("timeline", summary(document, Topic.TIMELINE) or phrases("timeline", passing)[:1]),
        stack=tuple(
            stack.without_repeats(
                list(fields.all("stack", technologies(document, [*opening, *wanted, *_built_with(document)])))
            )
        ),
        architecture=fields.joined("architecture", architecture(document) or phrases("architecture")[:1]),
        key_decisions=fields.all(
            "key_decisions", [*decisions(document), *phrases("key_decisions", [*opening, *technical])]
        ),
        deploy_target=fields.first(
            "deploy_target", listed(Topic.DEPLOYMENT) or worded(pitch.deploy_target, [*opening, *technical])
        ),
        platforms=fields.all("platforms", platforms if kind == "marketing" else []),
        devices=fields.all("devices", (split(Topic.DEVICES) or phrases("devices")) if kind == "design" else []),
        deliverable=fields.first("deliverable", deliverable if kind == "research" else []),
        citations=fields.citations,
        is_by_layout=asked.is_by_layout,
    )
    used = [each.text for each in passing if pitch.is_setting(each.text) or len(actions.apart(each.text)) > 1]
    used += asked.used
    return replace(project, rest=tuple(each for source in sources for each in rest.left_over(source, project, used)))


def _opening(document: Sections, titles: list[Quote]) -> list[Quote]:
    """Return the sentences of the overview, and of the prose before the first heading."""
    cited = [title.citation for title in titles]
    before = [node for node in document.opening if node.citation not in cited and not node.marker]
    overview = [node for section in document[Topic.OVERVIEW] for node in section.walk() if not node.is_heading]
    if any(document.by_topic.values()) and (titles or overview):
        before = [node for node in before if _is_prose(node)]
    prose = [*(node for node in overview if not node.marker), *before] or overview
    return [Quote(text, node.citation) for node in prose[:_LONGEST_OPENING] for text in node.sentences()][
        :_LONGEST_OPENING
    ]


def _built_with(document: Sections) -> list[Quote]:
    """Find sentences that name the stack under a heading for something else."""
    nodes = (node for section in [*document.loose, *document[Topic.FEATURES]] for node in section.children)
    said = (Quote(text, node.citation) for node in nodes if not node.marker for text in node.sentences())
    return [each for each in said if stack.is_choice(each.text)]


def _is_prose(node: Node) -> bool:
    """Tell prose from a date, an author or a subtitle, which also stand under a title."""
    text, count = node.text, len(node.text.split())
    if count > 7 or not text.isascii():
        return True
    is_plain = count > 2 and not (text.istitle() or ":" in text or any(map(str.isdecimal, text)))
    return (is_plain or (count > 1 and text.endswith((".", "!")))) and not _BYLINE.match(text)


def _parts(entry: Node, *, is_alone: bool) -> list[str]:
    is_list = not entry.marker or (_SHORT_ITEMS.fullmatch(entry.text) and " and " not in entry.text)
    return actions.listed(entry.text) if is_alone and is_list else [entry.quote().text]


def _worded(read: Callable[[str], str | list[str]], quotes: Iterable[Quote]) -> list[Quote]:
    found = []
    for quote in quotes:
        said = read(quote.text)
        found += [Quote(text, quote.citation) for text in ([said] if isinstance(said, str) else said) if text]
    return found
