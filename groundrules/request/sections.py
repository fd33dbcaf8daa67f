"""Tells what a heading or label says about the text under it."""

import functools
import re
from enum import Enum, auto
from typing import NamedTuple

from groundrules.request.inline import folded
from groundrules.request.wording import table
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


# "Python version" and "Risks and costs" name a section; "Version history" and "Risk scoring" don't.
_WITHIN = r"(?<![\w-])(?:{})(?=$| ?[/&,:+]| (?:and|or|for|of|about|to|in|on|you\S*|[-–—]) )"
_LONGEST_HEADING = 8  # words
_EXCLUDED = lazy(r"\([^()]{0,40}(?:out of scope|not in this|deferred)", re.IGNORECASE)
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
    """Return the section of which `label` is the very name."""
    words = bare(label)
    return next((section for section in _names() if _named(section).fullmatch(words)), None)


@functools.lru_cache(maxsize=4096)
def suggested(heading: str) -> Section | None:
    """Return the section that a heading names, among other words or not."""
    words = bare(heading)
    if _EXCLUDED.search(heading):
        return Section.NON_GOAL
    if section := named(heading) or named(re.split("[:：]", words)[0]):
        return section
    if re.fullmatch(r"goals\W{1,5}(?:and )?non-?goals", words):
        return Section.GOAL
    for section in _names() if len(words.split()) <= _LONGEST_HEADING else ():
        if any(not re.fullmatch(_listed("too_common"), match[0]) for match in _named(section, _WITHIN).finditer(words)):
            return section
    return None


def names_alternatives(heading: str) -> bool:
    """Tell whether a heading, or a sentence that leads to a list, announces options that were not chosen."""
    is_aside = heading.endswith(":") or suggested(heading) is Section.ASIDE
    return is_aside and bool(re.search(rf"\b(?:{_listed('alternatives')}|considered)\b", bare(heading)))


def names_aims(heading: str) -> bool:
    """Tell a heading such as Goals, which says what the work is for, from one such as Requirements."""
    return bool(re.search(rf"\b(?:{_listed('aims')})\b", bare(heading)))


def names_work(column: str) -> bool:
    return bool(re.fullmatch(_listed("work_columns"), bare(column)))


def rejects(column: str, cell: str) -> bool:
    """Tell whether a table's cell marks its row as not to be built."""
    is_status = re.fullmatch(_listed("status_columns"), bare(column))
    return bool(is_status and re.match(rf"(?:{_listed('rejected')})(?![a-z])", bare(cell) or cell))


def part_name(heading: str) -> PartName | None:
    if not (match := _PART.match(heading)):
        return None
    noun = "story" if match[3] else (match[1] or match[5]).lower()
    return PartName(noun, (match[2] or match[4] or match[6]).lower(), heading[match.end() :], match[7] is not None)


@functools.cache
def _names() -> dict[Section, str]:
    """Return the pattern of each section's names, in the order in which they are tried."""
    names = {Section[name.upper()]: "|".join(rule["whole"]) for name, rule in table("headings")["sections"].items()}
    further = {Section.ASIDE: "alternatives", Section.GOAL: "aims"}
    return names | {section: f"{names[section]}|{_listed(name)}" for section, name in further.items()}


@functools.cache
def _named(section: Section, form: str = "{}") -> re.Pattern[str]:
    return re.compile(form.format(_names()[section]))


def _listed(name: str) -> str:
    return "|".join(table("headings")[name]["whole"])
