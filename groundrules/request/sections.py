"""What a heading or label says about the text under it."""

import functools
import re
from enum import Enum, auto
from typing import NamedTuple

from groundrules.request.inline import folded
from groundrules.text.patterns import lazy


class Section(Enum):
    OPEN = auto()  # a description or summary: each sentence speaks for itself
    BACKGROUND = auto()
    ASIDE = auto()  # personas, risks, versions: never a requirement, however it is worded
    ORDER = auto()
    PROBLEM = auto()
    EXPECTED = auto()
    REPRODUCTION = auto()
    GOAL = auto()
    STEP = auto()
    CRITERION = auto()
    CONSTRAINT = auto()
    NON_GOAL = auto()
    DECISION = auto()
    QUESTION = auto()


_ALTERNATIVES = (
    r"alternatives|alternative(?= \w\b|$)|(?:options|approaches|ideas|solutions) (?:considered|rejected)"
    r"|(?:rejected|discarded|abandoned|considered|alternative|other(?! options))"
    r" (?:options?|approach(?:es)?|ideas?|solutions?|designs?)"
    r"|rejected|ruled out|not chosen|also considered"
)
# The first that matches wins.
_NAMES = {
    Section.NON_GOAL: r"non[- ]?goals?|out[- ]of[- ]scope|not in scope|not (?:included|doing|planned)"
    r"|exclu(?:sions|ded)"
    r"|won't (?:have|do|fix)|future(?: \w+)?|deferred|what (?:we're|we are|this is) not(?: \w+)?|no[- ]gos"
    r"|非目标|不在范围内|不做|対象外|nicht im umfang|hors périmètre|вне рамок|не входит|nicht-ziele|fuera de alcance",
    Section.REPRODUCTION: r"(?:steps?|code|how|sample|example)(?:[/ ]\w+){0,3} (?:to )?reproduce(?: \w+){0,3}"
    r"|to reproduce|repro(?:duce|duction|ducer|ducible|ducing)?(?: steps| code| example)?|minimal \w+(?: example)?"
    r"|mc?[vw]e"
    r"|what did you do|[复重]现步骤|шаги (?:для )?воспроизведения|как воспроизвести|pasos para reproducir",
    Section.EXPECTED: r"(?:expected|desired)(?: (?:behaviou?r|results?|outputs?|outcomes?))?|expectations?"
    r"|what (?:did )?you expect(?:ed)?(?: \w+){0,3}|what should happen|[预期][期望](?:行为|结果)|ожидаем\w+ \w+",
    Section.CRITERION: r"acceptance(?: (?:criteri\w+|scenarios?|tests?))?|(?:success|exit|done) (?:criteri\w+|metrics)"
    r"|definition of done|done(?: when| means)?|dod|ac|measurable outcomes|independent test|checkpoint|scenario"
    r"|verification|how to (?:test|verify)|test plan|criteri(?:a|on)|验收标准|критерии \w+|akzeptanzkriterien",
    Section.QUESTION: r"(?:open|unresolved|outstanding) (?:questions?|issues|points)|questions?|unknowns|tbd|вопросы",
    Section.CONSTRAINT: r"constraints?|non[- ]?functional(?: requirements?)?|nfrs?|restrictions|limits|guardrails"
    r"|(?:backwards? )?compatibility|(?:performance|security|technical) (?:requirements|goals)|invariants"
    r"|forbidden(?: \w+)?|anti-behaviou?rs?|must not|约束|限制|ограничения",
    Section.ORDER: r"dependenc(?:ies|y)(?: (?:graph|chain))?|(?:execution|implementation) order|depends on|blocked by"
    r"|sequencing",
    Section.ASIDE: r"(?:user )?personas?|(?:target )?(?:audience|users)|stakeholders|risks?|mitigations?|trade-?offs"
    rf"|alternatives?(?: \w+){{0,2}}|{_ALTERNATIVES}"
    r"|workarounds?|versions?|environment|platform|operating system|os|installation"
    r"|system(?: (?:info\w*|details))?|references?|related(?: \w+)?|links|glossary|appendix|key entities|screenshots?"
    r"|why this priority|rationale|labels|status|created|priority|author|date|feature branch|branch|prerequisites"
    r"|removed requirements|format|path conventions|parallel (?:example|opportunities)s?|implementation strategy"
    r"|project structure"
    r"|constitution check|complexity tracking|table of contents|impact|organization|code of conduct|assumptions?",
    Section.PROBLEM: r"problems?(?: statement)?|(?:actual|current"
    r"|observed)(?: (?:behaviou?r|results?|outputs?|outcomes?|state))?"
    r"|(?:describe the|the) (?:bug|problem)|bug(?: (?:summary|description|report))?|what happen(?:ed|s)(?: instead)?"
    r"|motivation|why|pain points?|what did you see(?: instead)?|is your feature request related to a problem"
    r"|as[- ]is|status quo|(?:current|existing|present|old) (?:behaviou?r|situation)"
    r"|what's the problem(?: \w+){0,5}|问题|实际(?:行为|结果)|проблема|фактическ\w+ \w+",
    Section.DECISION: r"(?:\w+ )?decisions?|(?:proposed|possible|suggested|potential) (?:fix|solution|implementation)s?"
    r"|(?:technical )?(?:approach|design)|solution|fix|clarifications|architecture|tech(?:nology)? stack",
    Section.STEP: r"(?:sub-?)?tasks?|(?:next |implementation )?steps|to[- ]?dos?|(?:implementation|migration) plan|plan"
    r"|implementation|work (?:items|breakdown)|action items|phases|milestones|slices|roadmap|任务|步骤|задачи|шаги",
    Section.GOAL: r"goals?|objectives?|requirements?|(?:core |key |new )?(?:features|capabilities)|(?:in[- ])?scope"
    r"|user stor(?:y|ies)|must[- ]haves?|(?:should|could|nice)[- ](?:to[- ])?haves?|deliverables?|what(?: changes)?"
    r"|describe the (?:solution|feature)(?: you(?:'d| would) like)?|proposal|proposed changes?|changes|purpose"
    r"|edge cases|feature request|目标|需求|цел[ьи]|требования|ziele|objetivos|objectifs",
    Section.BACKGROUND: r"(?:additional )?(?:context|information|info)|background|notes?|logs?|anything else",
    Section.OPEN: r"description|summary|overview|details|introduction|(?:describe the )?issue|tl;dr|input|comment"
    r"|vision",
}
_WHOLE = {section: lazy(names) for section, names in _NAMES.items()}
# "Python version" and "Risks and costs" name a section; "Version history" and "Risk scoring" don't.
_WITHIN = {
    section: lazy(rf"(?<![\w-])(?:{names})(?=$| ?[/&,:+]| (?:and|or|for|of|about|to|in|on|you\S*|[-–—]) )")
    for section, names in _NAMES.items()
}
_EXCLUDED = lazy(r"\([^()]{0,40}(?:out of scope|not in this|deferred)", re.IGNORECASE)
# Too common to say anything when they are only one word of a longer heading.
_ONLY_WHOLE = lazy(
    r"what|why|done|ac|plan|changes|system|users|format|branch|date|status|priority|author|current|actual|design|input"
    r"|platform|installation|labels|created|organization|links|limits|scope|issue|bug|comment|logs?|dependency|impact"
    r"|deferred|future|excluded|fix|as[- ]is|rejected|ruled out|not chosen"
)
_NOT_CHOSEN = lazy(rf"\b(?:{_ALTERNATIVES}|considered)\b")
_DECORATION = lazy(r"\([^()]{0,80}\)|(?<=[?.]) please (?:describe|explain)\b.*|^\W{0,9}(?:\d[\d.]{0,9}\W{1,3})?")
_PART = lazy(
    r"\W{0,4}(?:\d[\d.]{0,6} )?(?:(phase|milestone|stage|step|slice|sprint|part|task|week|epic|iteration|pr|этап|фаза"
    r"|阶段)"
    r" ?#?(\d{1,3}(?:\.\d{1,2})?[a-z]?|[a-e]|[ivx]{1,4}|one|two|three|four|five|[一二三四五六])"
    r"|(user story|story|us)[ -]?#?(\d{1,3})|(?:slice )?([fm])(\d{1,2}))(?![\w'])\s*+([-–—:：.)]|(?=\())?\s*+",
    re.IGNORECASE,
)


class PartName(NamedTuple):
    noun: str  # phase, story, f
    number: str
    title: str
    is_announced: bool  # "Phase 1: Storage", not "Phase 1 took a week"


def bare(heading: str) -> str:
    return " ".join(_DECORATION.sub("", folded(heading[:200])).split()).rstrip(" .:：?!")


@functools.lru_cache(maxsize=4096)
def named(label: str) -> Section | None:
    """The section of which `label` is the very name."""
    words = bare(label)
    return next((section for section, pattern in _WHOLE.items() if pattern.fullmatch(words)), None)


@functools.lru_cache(maxsize=4096)
def suggested(heading: str) -> Section | None:
    """The section that a heading names, among other words or not."""
    words = bare(heading)
    if _EXCLUDED.search(heading):
        return Section.NON_GOAL
    if section := named(heading) or named(re.split("[:：]", words)[0]):
        return section
    if re.fullmatch(r"goals\W{1,5}(?:and )?non-?goals", words):
        return Section.GOAL
    for section, pattern in _WITHIN.items():
        if len(words.split()) <= 8 and any(not _ONLY_WHOLE.fullmatch(match[0]) for match in pattern.finditer(words)):
            return section
    return None


def names_alternatives(heading: str) -> bool:
    """Also true of a sentence that leads to a list of them."""
    is_aside = heading.endswith(":") or suggested(heading) is Section.ASIDE
    return is_aside and bool(_NOT_CHOSEN.search(bare(heading)))


def part_name(heading: str) -> PartName | None:
    if not (match := _PART.match(heading)):
        return None
    noun = "story" if match[3] else (match[1] or match[5]).lower()
    return PartName(noun, (match[2] or match[4] or match[6]).lower(), heading[match.end() :], match[7] is not None)
