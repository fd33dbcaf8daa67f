"""Tells what a heading or label of a PRD says about the text under it."""

import functools
from enum import Enum, auto
from typing import NamedTuple

from groundrules.flows.start import tables
from groundrules.request.sections import part_name
from groundrules.text.patterns import lazy


class Topic(Enum):
    NAME = auto()
    OVERVIEW = auto()
    PROBLEM = auto()
    USERS = auto()
    VALUE = auto()
    DIFFERENTIATORS = auto()
    RISKS = auto()
    GOALS = auto()
    FEATURES = auto()
    STORIES = auto()
    DELIVERABLES = auto()
    ROADMAP = auto()
    PHASE = auto()
    EXCLUDED = auto()
    CONSTRAINTS = auto()
    TIMELINE = auto()
    STACK = auto()
    ARCHITECTURE = auto()
    DECISIONS = auto()
    DEPLOYMENT = auto()
    ASSETS = auto()
    PLATFORMS = auto()
    DEVICES = auto()
    IGNORED = auto()  # metrics, appendices, schemas: what stands under it fills no field


OF_THE_WORK = (None, Topic.FEATURES, Topic.STORIES, Topic.DELIVERABLES, Topic.ROADMAP, Topic.PHASE)
_ALIASES = {"goals_and_non_goals": Topic.GOALS, "later": Topic.EXCLUDED}
_REMARK = lazy(r" ?\([^()]{0,80}\)")
_DOCUMENT = lazy(r"\bprd\b|requirements? doc")
_RELEASE = lazy(
    r"(?i)(?:(mvp|alpha|beta)|(?:v|version |release )(\d{1,2}(?:\.[\dx]{1,2}){0,2}))(?![\w.'])\+? *([-–—:] *)?"
)
_DURATION = lazy(r"(?i) ?[(\[][^()\[\]]{0,30}(?:week|day|month|sprint|hour|q[1-4]|20\d\d)[^()\[\]]{0,30}[)\]]")


class PhaseTitle(NamedTuple):
    noun: str  # phase, week, mvp, version
    number: str
    name: str


@functools.lru_cache(maxsize=8192)
def topic(heading: str) -> Topic | None:
    words = heading[:200].lower().replace("’", "'").strip(" :：?")
    bare = _REMARK.sub("", words)
    if "questions" in bare and "future" in bare:  # its own headings tell the two apart
        return None
    if len(bare.split()) > 8 or _DOCUMENT.search(bare):
        return None
    found = phase_title(heading)
    if found and found.noun in ("mvp", "version") and ":" not in bare:  # "MVP goals" are goals
        rest = topic(bare.partition(" ")[2])
        found = found if rest in (None, Topic.FEATURES, Topic.DELIVERABLES) else None
    if found and (found.number or len(bare.split()) <= 3 or ":" in bare):
        return Topic.EXCLUDED if _is_never_built(words) else Topic.PHASE
    if words != bare and _is_never_built(words):
        return Topic.EXCLUDED
    name = next((name for name, pattern in tables.patterns("headings", "topics").items() if pattern.search(bare)), "")
    return (_ALIASES.get(name) or Topic[name.upper()]) if name else None


def is_label(kind: str, text: str) -> bool:
    """Tell whether the whole text is one of the `labels` in banks/start_headings.yaml."""
    return bool(tables.patterns("headings", "labels")[kind].match(text))


def is_column(kind: str, header: str) -> bool:
    """Tell whether the header is that of one of the `columns` in banks/start_headings.yaml."""
    return bool(tables.patterns("headings", "columns")[kind].search(header))


def _is_never_built(heading: str) -> bool:
    return "future" in heading or bool(tables.patterns("headings", "topics")["excluded"].search(heading))


def phase_title(heading: str) -> PhaseTitle | None:
    """Parse a heading such as `Phase 2: Lending (weeks 3-4)`. One with no title keeps all its words."""
    text = _DURATION.sub("", heading).rstrip(": ")
    if (part := part_name(text)) and part.noun not in ("story", "task", "step", "pr", "f", "part"):
        title = part.title if part.is_announced and part.title[:1].isalpha() else ""
        return PhaseTitle(part.noun, part.number, title or text)
    if release := _RELEASE.match(text):
        return PhaseTitle((release[1] or "version").lower(), release[2] or "", text)
    return None
