"""From a request to a project. A heading that names a field decides; failing that, the wording of the opening does."""

import functools
from collections.abc import Callable, Iterable

from groundrules.flows.start.extraction import actions, features, naming, pitch, stack, strays
from groundrules.flows.start.extraction.audience import users
from groundrules.flows.start.extraction.chapters import Chapters, chapters
from groundrules.flows.start.extraction.outline import Node, Quote, outline
from groundrules.flows.start.extraction.scope import scope
from groundrules.flows.start.extraction.slots import (
    Slots,
    architecture,
    audience,
    decisions,
    described,
    risks,
    summary,
    technologies,
)
from groundrules.flows.start.extraction.topics import Topic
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
    roots = [strays.dissolved(outline(source)) for source in sources]
    titles = [title for root in roots if (title := naming.from_title(root))]
    is_pitch = not any(node.is_heading and node.children for root in roots for node in root.children)
    document = chapters(roots)
    opening = _opening(document, titles)
    asked = scope(document, is_pitch=is_pitch)
    slots = Slots()

    def listed(topic: Topic) -> list[Quote]:
        return [Quote(features.without_id(each.text), each.citation) for each in document.entries(topic)]

    def split(topic: Topic) -> list[Quote]:
        """`Out of scope: sync, sharing` on one line is a list too."""
        entries = document.entries(topic)
        return [Quote(text, each.citation) for each in entries for text in _parts(each, is_alone=len(entries) == 1)]

    def worded(read: Callable[[str], str | list[str]], quotes: list[Quote] = opening) -> list[Quote]:
        return _worded(read, quotes)

    passing = opening if is_pitch else []  # in a document, "no account is needed" is praise and not a limit
    description = described(opening, is_pitch=is_pitch)
    kind = pitch.kind(" ".join(quote.text for quote in [*titles, *description]))
    technical = [*document.quotes(Topic.STACK), *document.quotes(Topic.ARCHITECTURE)]
    name = [*listed(Topic.NAME), *(title for title in titles if title.text), *worded(pitch.name, opening[:2])]
    if name and not description:  # a document with no overview may still say what the product is for
        said = [*document.prose(Topic.PROBLEM), *document.prose(Topic.GOALS)]
        description = [each for each in said if each.text.lstrip("`").startswith(name[0].text)][:1]
    wanted = [Quote(each.text, each.citation) for each in asked.requirements if each.citation]
    slots.first("requirements", wanted)
    platforms = split(Topic.PLATFORMS) or worded(pitch.platforms)
    deliverable = listed(Topic.DELIVERABLES) or worded(pitch.deliverable)
    return Project(
        name=slots.first("name", name).rstrip("."),
        description=slots.joined("description", description),
        users=slots.joined("users", audience(document) or worded(users)[:1], "; "),
        value=slots.joined("value", summary(document, Topic.VALUE) or worded(actions.benefit, passing)[:1]),
        problem=slots.joined("problem", summary(document, Topic.PROBLEM) or worded(pitch.problem)[:2]),
        differentiators=slots.joined(
            "differentiators", summary(document, Topic.DIFFERENTIATORS) or worded(pitch.difference)[:2]
        ),
        risks=slots.all("risks", risks(document) or worded(pitch.risks)),
        kind=kind,
        requirements=tuple(asked.requirements),
        milestones=tuple(asked.milestones),
        out_of_scope=slots.all(
            "out_of_scope", [*split(Topic.EXCLUDED), *asked.dropped, *worded(pitch.exclusions, passing)]
        ),
        constraints=slots.all(
            "constraints", [*listed(Topic.CONSTRAINTS), *asked.qualities, *worded(pitch.constraints, passing)]
        ),
        assets=slots.all("assets", split(Topic.ASSETS)),
        timeline=slots.joined("timeline", summary(document, Topic.TIMELINE) or worded(pitch.timeline, passing)[:1]),
        stack=tuple(
            stack.without_repeats(
                list(slots.all("stack", technologies(document, [*opening, *wanted, *_built_with(document)])))
            )
        ),
        architecture=slots.joined("architecture", architecture(document) or worded(pitch.architecture)[:1]),
        key_decisions=slots.all(
            "key_decisions", [*decisions(document), *worded(pitch.methods, [*opening, *technical])]
        ),
        deploy_target=slots.first(
            "deploy_target", listed(Topic.DEPLOYMENT) or worded(pitch.deploy_target, [*opening, *technical])
        ),
        platforms=slots.all("platforms", platforms if kind == "marketing" else []),
        devices=slots.all("devices", (split(Topic.DEVICES) or worded(pitch.devices)) if kind == "design" else []),
        deliverable=slots.first("deliverable", deliverable if kind == "research" else []),
        citations=slots.citations,
    )


def _opening(document: Chapters, titles: list[Quote]) -> list[Quote]:
    """The sentences of the overview, and of the prose before the first heading."""
    cited = [title.citation for title in titles]
    before = [node for node in document.opening if node.citation not in cited and not node.marker]
    overview = [node for chapter in document[Topic.OVERVIEW] for node in chapter.walk() if not node.is_heading]
    if any(document.by_topic.values()) and (titles or overview):
        before = [node for node in before if _is_prose(node)]
    prose = [*(node for node in overview if not node.marker), *before] or overview
    return [Quote(text, node.citation) for node in prose[:_LONGEST_OPENING] for text in node.sentences()][
        :_LONGEST_OPENING
    ]


def _built_with(document: Chapters) -> list[Quote]:
    """Sentences that name the stack under a heading for something else."""
    nodes = (node for chapter in [*document.loose, *document[Topic.FEATURES]] for node in chapter.children)
    said = (Quote(text, node.citation) for node in nodes if not node.marker for text in node.sentences())
    return [each for each in said if stack.is_choice(each.text)]


def _is_prose(node: Node) -> bool:
    """Not a date, an author or a subtitle, which stand under a title too."""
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
