"""What a heading or label of a PRD says about the text under it."""

import functools
from enum import Enum, auto
from typing import NamedTuple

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
    ASIDE = auto()  # metrics, appendices, schemas: nothing under it is read


_NEVER = (
    r"non[- ]?goals?|out[- ]of[- ]scope|not in (?:scope|mvp|v1|this \w+)|not (?:included|doing|planned|building|mvp)"
    r"|won'?t[- ](?:have|do|build)|will not (?:have|do|build)|exclusions|excluded|deferred|what (?:\S+ ){1,2}"
    r"(?:is|are) not"
    r"|非目标|不做|不在范围内|対象外|범위 외|제외|вне рамок|не входит|nicht-ziele|fuera de alcance|hors périmètre"
)
_LATER = r"future|post[- ](?:mvp|launch|beta|v1)|(?:^|\()later$|beyond (?:the )?(?:mvp|v1)|backlog|stretch|未来|향후"
_QUALITIES = (
    r"performance|security|privacy|scalability|reliability|availability|accessibility|usability|compliance|quality"
    r"|compatibility|maintainability|technical|system|platform|browser|infrastructure|legal|hardware"
)
# The first that matches wins. `^…$` marks words that say nothing inside a longer heading.
_NAMES = [
    (Topic.GOALS, r"^goals\W+(?:and )?non-?goals"),
    (Topic.EXCLUDED, f"{_NEVER}|{_LATER}"),
    (
        Topic.RISKS,
        r"risks?$|^risks? (?:and|&|assessment|analysis|mitigation|register|/)|^challenges|风险|риски|riesgos",
    ),
    (
        Topic.ASIDE,
        r"appendi(?:x|ces)|glossary|references|contents|(?:success|key|product|business) (?:metrics|criteria)|kpis?"
        r"|^metrics|questions|go[- ]to[- ]market|^(?:marketing|launch|rollout|release) (?:plan|strategy|phases"
        r"|criteria)"
        r"|^(?:business|revenue|pricing) model|^moneti[sz]ation|^stakeholders|^team$|(?:revision|document) history"
        r"|^change ?log|data models?|schema|^api (?:endpoints|spec\w*|design)|(?:file|project|folder) structure"
        r"|dependency chain|^test(?:ing)?(?: strategy| plan| requirements)?$|^assumptions$|^conclusion|^next steps"
        r"|^acceptance criteria|^definition of done|journeys?|user flows?|^competit\w+|^market (?:analysis|research)"
        r"|^status$|^authors?$|^version$|^owner$|^date$|^last updated$|^related$|^resources?(?: requirements)?$",
    ),
    (
        Topic.CONSTRAINTS,
        rf"constraints?|non[- ]?functional|nfrs?|^limitations|^business rules|^budget$|^(?:{_QUALITIES})$"
        rf"|(?:{_QUALITIES}|ux|user experience|design) (?:requirements|goals|targets|considerations)"
        r"|非功能\w*|约束|비기능|ограничения"
        r"|нефункциональн\w+|no funcionales|não funcionais|nicht-?funktional\w*",
    ),
    (Topic.NAME, r"^(?:(?:product|project|app|working|code) ?)?(?:name|title)$|^(?:product|project)$"),
    (
        Topic.STACK,
        r"stack|^tech(?:nolog(?:y|ies))?(?: used| choices| notes)?$|^built with|^how (?:we|i)(?:'ll| will)? build it$"
        r"|技术栈|기술 스택|стек",
    ),
    (Topic.DECISIONS, r"decisions?(?: log)?$"),
    (Topic.DEPLOYMENT, r"^(?:deploy(?:ment)?|hosting|distribution)(?: target| strategy| (?:and|&) \w+)?$"),
    (
        Topic.ARCHITECTURE,
        r"architecture|^technical (?:design|approach|overview|spec\w*|implementation)|架构|архитектура",
    ),
    (Topic.STORIES, r"user stor(?:y|ies)|^stories$|use cases|用户故事|historias de usuario"),
    (
        Topic.ROADMAP,
        r"roadmap|milestones|phases|phasing|(?:implementation|development|delivery|build) plan|里程碑|этапы",
    ),
    (Topic.TIMELINE, r"timeline|^deadline$|^schedule$|^(?:target|launch|due|release) date$|^сроки$"),
    (
        Topic.USERS,
        r"personas?|audiences?|(?:target|primary|intended) (?:users?|customers?|market)|^users?(?: (?:and|&) \w+)?$"
        r"|^who (?:is )?(?:it|this)(?:'s| is)? for|^customers$|^user (?:roles|types)$|目标用户|пользователи|аудитория"
        r"|zielgruppe|usuarios",
    ),
    (Topic.DIFFERENTIATORS, r"differentiat\w+|unique selling|^usps?$|what makes .{1,30} different"),
    (Topic.VALUE, r"value prop\w*|^(?:core |key )?(?:value|benefits?)$"),
    (Topic.PROBLEM, r"problems?|pain points?|^motivation$|^why(?: now)?$|问题|痛点|проблем\w|problema"),
    (Topic.ASSETS, r"^existing (?:assets|work|code|materials?)|^assets$"),
    (Topic.PLATFORMS, r"^(?:(?:target|marketing|social) )?(?:channels|platforms)$"),
    (Topic.DEVICES, r"^(?:(?:target|supported) )?devices$"),
    (Topic.DELIVERABLES, r"deliverables?"),
    (Topic.GOALS, r"goals?|objectives?|^business requirements|^目标$|^цел[ьи]$|ziele|objetivos"),
    (
        Topic.FEATURES,
        r"features?|requirements?|functionalit(?:y|ies)|capabilities|scope|(?:must|should|could|nice)[- ]"
        r"(?:to[- ])?haves?"
        r"|^epics$|^functional spec\w*|\w*功能\w*|\w*需求|\w*機能\w*|요구사항|기능|требования|функци\w+|возможности"
        r"|funktionen|anforderungen|requisitos|funcionalidades|fonctionnalités|exigences",
    ),
    (
        Topic.OVERVIEW,
        r"overview|summary|introduction|description|vision|purpose|background|^about|^context$|^tl;dr$|solution|pitch"
        r"|concept|^one[- ]liner|^what (?:is|we)|\w*概述|\w*简介|\w*概要|개요|обзор|описание|überblick|resumen"
        r"|visão geral",
    ),
]
_PATTERNS = [(found, lazy(rf"(?<![\w-])(?:{names})(?![\w-])")) for found, names in _NAMES]
_NEVER_BUILT = lazy(rf"\b(?:{_NEVER}|future)\b")
_REMARK = lazy(r" ?\([^()]{0,80}\)")
_DOCUMENT = lazy(r"\bprd\b|requirements? doc")
_RELEASE = lazy(
    r"(?i)(?:(mvp|alpha|beta)|(?:v|version |release )(\d{1,2}(?:\.[\dx]{1,2}){0,2}))(?![\w.'])\+? *([-–—:] *)?"
)
_DURATION = lazy(r"(?i) ?[(\[][^()\[\]]{0,30}(?:week|day|month|sprint|hour|q[1-4]|20\d\d)[^()\[\]]{0,30}[)\]]")


class Stage(NamedTuple):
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
    found = stage(heading)
    if found and found.noun in ("mvp", "version") and ":" not in bare:  # "MVP goals" are goals
        rest = topic(bare.partition(" ")[2])
        found = found if rest in (None, Topic.FEATURES, Topic.DELIVERABLES) else None
    if found and (found.number or len(bare.split()) <= 3 or ":" in bare):
        return Topic.EXCLUDED if _NEVER_BUILT.search(words) else Topic.PHASE
    if words != bare and _NEVER_BUILT.search(words):
        return Topic.EXCLUDED
    return next((found for found, pattern in _PATTERNS if pattern.search(bare)), None)


def stage(heading: str) -> Stage | None:
    """`Phase 2: Lending (weeks 3-4)` is named `Lending`; one with no title of its own keeps all its words."""
    text = _DURATION.sub("", heading).rstrip(": ")
    if (part := part_name(text)) and part.noun not in ("story", "task", "step", "pr", "f", "part"):
        title = part.title if part.is_announced and part.title[:1].isalpha() else ""
        return Stage(part.noun, part.number, title or text)
    if release := _RELEASE.match(text):
        return Stage((release[1] or "version").lower(), release[2] or "", text)
    return None
