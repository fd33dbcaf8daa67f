"""Finds the divisions of one source: in its headings, its list items and its sentences."""

import re
from dataclasses import replace

from groundrules.model.evidence import Citation
from groundrules.model.request import Kind
from groundrules.request import order, prose_steps, sections, titles
from groundrules.request.divisions import Division, Rank, story_in
from groundrules.request.heading_stack import item_name
from groundrules.request.inline import one_line
from groundrules.request.passages import Heading, Passage
from groundrules.request.statements import Sentence
from groundrules.text.patterns import lazy

NUMBERED = lazy(r"(\d{1,3})[.)]? +")

_PRIORITY = lazy(r" \((?:priority:? ?)?P\d\).{0,20}$", re.IGNORECASE)


class DivisionFinder:
    def __init__(self, path: str, *, is_task_file: bool) -> None:
        self.path = path
        self.is_task_file = is_task_file
        self.found: list[Division] = []
        self._latest: dict[str, tuple[int, str]] = {}  # by noun: the series and its last number

    def at_heading(self, heading: Heading) -> Division:
        name, number = sections.part_name(heading.text), NUMBERED.match(heading.text)
        is_story = bool(name and name.noun == "story")
        title = name.title if name else heading.text[number.end() if number else 0 :]
        title = heading.text if title[:1] in ("", "(") else title
        rank = Rank.TOPIC if heading.is_topic else Rank.STORY if is_story else Rank.PHASE
        division = self._add(item_name(title) or title, heading.line, rank)
        division.name = name[:2] if name else ("phase", number[1] if number else "")
        division.series = self._series_of(division)
        division.story = story_in(heading.text)
        division.is_sequenced = bool(name or number) and not is_story
        division.is_parallel, division.is_implied = order.is_parallel(heading.text), heading.is_topic
        return division

    def at_item(self, item: Passage, outer: str, series: int) -> Division:
        in_text = sections.part_name(item.text)
        name = in_text or sections.part_name(item.id)
        title = one_line(in_text.title if in_text and in_text.title else item.text) or item.id
        title = title.partition(" — ")[0] if item.marker == "|" else title
        rank = Rank.STEP if not name or outer else Rank.STORY if name.noun == "story" else Rank.PHASE
        division = self._add(prose_steps.bare(title), item.line, rank, outer)
        division.name = name[:2] if name else ("step", item.id or item.marker)
        division.story = item.story or (name.number if name and rank is Rank.STORY else "")
        division.series = self._series_of(division) if name and not outer else series
        division.is_parallel = item.is_parallel or order.is_parallel(item.text)
        is_numbered = bool(name) or item.marker.isdecimal() or item.id[-1:].isdecimal()
        division.is_sequenced = rank is not Rank.STORY and (is_numbered or prose_steps.follows(item.text))
        return division

    def in_prose(self, classed: list[Sentence], following: str, *, is_english: bool) -> list[Sentence]:
        """Return the sentences with a step added for each link of "this, then that".

        `following` is the next paragraph.
        """
        found = []
        aims = [at for at, each in enumerate(classed) if each.kind in prose_steps.CARRIERS and not each.is_secondary]
        next_texts = dict(zip(aims, [*(classed[at].text for at in aims[1:]), following], strict=False))
        for at, sentence in enumerate(classed):
            clauses = prose_steps.clauses(sentence.text)
            goes_on = bool(self.found) and self.found[-1].series < 0 and prose_steps.follows(sentence.text)
            is_work = at in next_texts and prose_steps.are_work(clauses, is_english, goes_on=goes_on)
            leads = is_work and prose_steps.follows(next_texts[at])
            leads = leads and prose_steps.are_work([next_texts[at]], is_english, goes_on=True)
            if not (is_work and (goes_on or leads or len(clauses) > 1)):
                found.append(sentence)
                continue
            if sentence.is_title or (len(clauses) > 1 and sentence.kind is Kind.GOAL):
                found.append(sentence)
            series = self.found[-1].series if goes_on else -1 - len(self.found)
            for clause in map(prose_steps.bare, clauses):
                division = self._add(clause, sentence.line, Rank.STEP)
                division.series, division.is_sequenced = series, True
                found.append(replace(sentence, kind=Kind.STEP, text=clause, is_title=False, part=division.key))
        return found

    def _series_of(self, division: Division) -> int:
        """Return the division's series. Numbering that starts again, or counts something else, opens a new one."""
        noun, number = division.name
        series, previous = self._latest.get(noun, (0, ""))
        if not series or (number.isdecimal() and previous.isdecimal() and int(number) < int(previous)):
            series = division.citation.line or 0
        self._latest[noun] = series, number
        return series

    def _add(self, title: str, line: int, rank: Rank, outer: str = "") -> Division:
        title = _PRIORITY.sub("", title)
        title = story.title if (story := sections.part_name(title)) and story.title[:1].isalnum() else title
        rank = Rank.TASK_FILE if self.is_task_file and not outer else rank
        key = f"{self.path}:{line}:{len(self.found)}"
        self.found.append(Division(key, titles.of_part(title) or title, Citation(self.path, line), rank, outer))
        return self.found[-1]
