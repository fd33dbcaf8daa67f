"""One pass over the blocks of a source, which gives its statements, samples and divisions."""

import posixpath
import re
from dataclasses import replace

from groundrules.model.evidence import Citation
from groundrules.model.request import Kind, Sample, Source, Statement
from groundrules.request import cues, kinds, order, sections, sequences, titles
from groundrules.request.blocks import Block, layout
from groundrules.request.boilerplate import is_boilerplate
from groundrules.request.code import Code
from groundrules.request.divisions import Division, Rank, story_in
from groundrules.request.inline import folded, one_line
from groundrules.request.lists import section_of_list
from groundrules.request.opening import opening
from groundrules.request.passages import Heading, Passage
from groundrules.request.sections import Section
from groundrules.request.statements import Said, said
from groundrules.request.trail import Scope, Trail, item_name

_NUMBERED = re.compile(r"(\d{1,3})[.)]? +")
_PRIORITY = re.compile(r" \(priority:? [^()]{1,20}\).{0,20}$", re.IGNORECASE)
_FAILURE = re.compile(r"Traceback \(most recent|^[\w.]{0,80}(?:Error|Exception): |^panic: ", re.MULTILINE)
_WITHOUT_PARTS = (Section.NON_GOAL, Section.ASIDE, Section.ORDER, Section.REPRODUCTION, Section.QUESTION)


class Reading:
    """A statement's `part` is here the key of its innermost division, then those of the outer ones."""

    def __init__(self, source: Source, first_comment_line: int | None = None) -> None:
        self.name = source.name
        self.statements: list[Statement] = []
        self.samples: list[Sample] = []
        self.divisions: list[Division] = []
        self.outer: dict[str, str] = {}
        page = layout(source.text)
        self.opening = opening(page, source.text)
        self.is_english = cues.is_english(folded(" ".join(b.text for b in page.blocks if not isinstance(b, Code))))
        self.is_task_file = posixpath.basename(self.name).lower() == "tasks.md" or self.opening.names_tasks
        self.trail = Trail([Scope(section=Section.STEP if self.is_task_file else Section.OPEN)])
        self.first_comment_line = first_comment_line
        self.introduction = ""
        self.last_step: tuple[Said, int] | None = None
        self.series = 0
        for field in page.front_matter:
            self._state(Said(Kind.CONTEXT, field.text, field.line))
        self._read(self.opening.blocks)

    def _read(self, blocks: list[Block]) -> None:
        at = 0
        while at < len(blocks):
            block, end = blocks[at], at + 1
            if isinstance(block, Heading):
                self._heading(block, blocks[end] if end < len(blocks) else None)
            elif isinstance(block, Code):
                self._sample(block, self.trail.here.section, self.trail.here.part)
            elif block.depth:
                while end < len(blocks) and _continues_list(blocks[end], block):
                    end += 1
                self._list(blocks[at:end])
            else:
                self._paragraph(block)
            at = end

    def _heading(self, heading: Heading, following: Block | None) -> None:
        self.introduction, self.last_step = "", None
        if heading.line == self.opening.line:
            self._state(Said(self.opening.kind, self.opening.title, heading.line), is_title=True)
            self.trail.scopes[0] = self.trail.scopes[0]._replace(heading=heading.text)
            return
        self.trail.enter(heading)
        here, name, number = self.trail.here, sections.part_name(heading.text), _NUMBERED.match(heading.text)
        holds_tasks = isinstance(following, Passage) and following.is_ticked is not None
        is_task_section = (self.is_task_file and bool(number or holds_tasks)) or (
            not sections.named(heading.text) and self.trail.scopes[-2].section is Section.STEP and not self.is_task_file
        )
        if not here.part and ((name and here.section not in _WITHOUT_PARTS) or is_task_section):
            is_story = bool(name and name.noun == "story")
            title = (name.title if name else heading.text[number.end() if number else 0 :]) or heading.text
            division = self._divide(title, heading.line, Rank.STORY if is_story else Rank.PHASE, "")
            division.name = name[:2] if name else ("phase", number[1] if number else "")
            division.story = story_in(heading.text)
            division.is_sequenced = bool(name or number) and not is_story
            self.trail.assign(division.key, Section.GOAL if is_story else Section.STEP)
            if cues.verb(folded(division.title)) and not self.is_task_file:
                self._state(Said(Kind.GOAL, division.title, heading.line), part=division.key)
        elif not (name or item_name(heading.text) or sections.named(heading.text)) and (
            following is None or (isinstance(following, Heading) and following.level <= heading.level)
        ):
            # A heading with nothing under it would otherwise be lost.
            self._say(Passage(heading.text, heading.line), self.trail.scopes[-2].section, here.part)

    def _paragraph(self, passage: Passage) -> None:
        here, name = self.trail.here, sections.part_name(passage.text)
        part = here.part
        if name and name.title[:1].isupper() and not part and here.section not in _WITHOUT_PARTS:
            part = self._step(passage, "", 0).key
        section = passage.section or (Section.STEP if part != here.part else here.section)
        if section is Section.STEP and self.is_task_file and not passage.section:
            section = Section.ASIDE
        spoken = self._say(passage, section, part)
        self.introduction = spoken[-1].text if spoken and spoken[-1].text.endswith((":", "：")) else ""
        if not part and section in (Section.OPEN, Section.GOAL, Section.STEP):
            for sentence in spoken:
                self._sequence(sentence)

    def _sequence(self, sentence: Said) -> None:
        """Makes parts of "this, then that", within a sentence or across several."""
        if sentence.is_secondary or self._is_comment(sentence.line):
            return
        clauses = sequences.clauses(sentence.text)
        is_work = [sequences.is_work(clause, self.is_english) for clause in clauses]
        goes_on = self.last_step is not None and sequences.follows(sentence.text)
        if sentence.kind not in (Kind.GOAL, Kind.STEP, Kind.CONTEXT) or not (is_work[0] or goes_on):
            return
        if self.opening.is_bug_report and sentence.kind is not Kind.GOAL:
            return
        steps = [replace(sentence, kind=Kind.STEP, text=sequences.bare(clause)) for clause in clauses]
        if goes_on and self.last_step and not self.last_step[1]:
            steps.insert(0, self.last_step[0])
        if len(steps) == 1 and not goes_on:
            self.last_step = steps[0], 0
            return
        series = (self.last_step[1] if goes_on and self.last_step else 0) or -len(self.statements)
        for step in steps:
            division = self._divide(step.text, step.line, Rank.STEP, "")
            division.series, division.is_sequenced = series, True
            self._state(step, part=division.key)
        self.last_step = steps[-1], series

    def _list(self, blocks: list[Block]) -> None:
        here = self.trail.here
        items = [block for block in blocks if isinstance(block, Passage) and not _is_template(block)]
        top = [item for item in items if item.depth == 1 and item.marker] or items
        section = here.section
        if top:
            section = section_of_list(
                top, section, self.introduction, in_bug_report=self.opening.is_bug_report, is_english=self.is_english
            )
        holders = [Scope(section=section, part=here.part)]
        for at, block in enumerate(blocks):
            if isinstance(block, Code):
                self._sample(block, holders[-1].section, holders[-1].part)
            elif isinstance(block, Passage) and not _is_template(block):
                while holders[-1].level >= block.depth + (not block.marker):
                    holders.pop()
                holders.append(self._item(block, holders[-1], blocks[0].line))
                self.introduction = block.text if at == len(blocks) - 1 else ""
        self.introduction = ""
        self.trail.leave_label()

    def _item(self, item: Passage, holder: Scope, series: int) -> Scope:
        heads = sections.named(item.text) if len(item.text) < 60 else None
        if (
            heads
            and (item.label or item.is_ticked is None)
            and holder.section is not Section.STEP
            or (heads and item.label)
        ):
            return Scope("", item.depth, heads, holder.part)
        section, part = item.section or holder.section, holder.part
        if holder.section in (Section.NON_GOAL, Section.ASIDE, Section.ORDER) and not item.id:
            section = holder.section
        is_named = sections.part_name(item.text) or re.fullmatch(r"F\d+", item.id)
        is_step = section is Section.STEP or (is_named and section in (Section.OPEN, Section.GOAL, Section.DECISION))
        if is_step and item.marker and not holder.level and not self._is_comment(item.line):
            section, part = Section.STEP, self._step(item, part, series).key
        self._say(item, section, part)
        return Scope("", item.depth, section, part)

    def _step(self, item: Passage, outer: str, series: int) -> Division:
        name = sections.part_name(item.text) or sections.part_name(item.id)
        title = name.title if name and name.title else item.text
        rank = Rank.STEP if not name or outer else Rank.STORY if name.noun == "story" else Rank.PHASE
        division = self._divide(sequences.bare(one_line(title)), item.line, rank, outer)
        division.name = name[:2] if name else ("step", item.id or item.marker)
        division.story = item.story or (name.number if name and rank is Rank.STORY else "")
        division.series = 0 if name else series
        division.is_parallel = item.is_parallel or order.is_parallel(item.text)
        is_numbered = bool(name) or item.marker.isdecimal() or item.id[-1:].isdecimal()
        division.is_sequenced = rank is not Rank.STORY and (is_numbered or sequences.follows(item.text))
        return division

    def _divide(self, title: str, line: int, rank: Rank, outer: str) -> Division:
        if self.is_task_file and not outer:
            rank = Rank.TASK_FILE
        key = f"{self.name}:{line}:{len(self.divisions)}"
        title = _PRIORITY.sub("", title)
        title = story.title if (story := sections.part_name(title)) and story.title else title
        self.divisions.append(Division(key, titles.of_part(title), Citation(self.name, line), rank))
        self.outer[key] = outer
        return self.divisions[-1]

    def _say(self, passage: Passage, section: Section, part: str) -> list[Said]:
        spoken = said(passage, section, in_bug_report=self.opening.is_bug_report)
        for place, each in enumerate(spoken):
            is_title = passage.line == self.opening.line and not place
            if is_title and (
                each.kind in (Kind.CONTEXT, Kind.GOAL, Kind.PROBLEM) or passage.text == self.opening.title
            ):
                each = spoken[0] = replace(each, kind=self.opening.kind, text=titles.without_prefix(each.text)[1])
            self._state(each, part, passage, is_title)
        return spoken

    def _state(self, each: Said, part: str = "", passage: Passage | None = None, is_title: bool = False) -> None:
        statement = Statement(
            each.kind,
            each.text,
            Citation(self.name, each.line),
            label=passage.id if passage else "",
            part=part,
            headings=self.trail.headings,
            is_listed=bool(passage and passage.depth),
            is_done=bool(passage and passage.is_ticked),
            is_title=is_title,
        )
        self.statements.append(statement)

    def _sample(self, code: Code, section: Section, part: str) -> None:
        lead = folded(self.introduction)
        kind = Kind.CRITERION if section is Section.EXPECTED else kinds.usual(section)
        if code.language in ("diff", "patch") or code.text.startswith(("diff --git", "--- a/")):
            kind = Kind.DECISION
        elif kind in (Kind.CONTEXT, Kind.PROBLEM, Kind.REPRODUCTION) and section is not Section.ASIDE:
            if _FAILURE.search(code.text) and kind is not Kind.REPRODUCTION:
                kind = Kind.PROBLEM
            elif cues.is_expectation(lead) or (self.opening.is_bug_report and "should" in lead):
                kind = Kind.CRITERION
            elif cues.implied(lead) is Kind.DECISION:
                kind = Kind.DECISION
            elif self.opening.is_bug_report and kind is Kind.CONTEXT:
                kind = Kind.REPRODUCTION
        self.samples.append(Sample(code.text, Citation(self.name, code.line), code.language, kind, part))
        self.introduction = ""

    def _is_comment(self, line: int) -> bool:
        return self.first_comment_line is not None and line >= self.first_comment_line


def _continues_list(block: Block, first: Passage) -> bool:
    if isinstance(block, Passage):
        return block.depth > 0 and (block.marker == "|") == (first.marker == "|")
    return isinstance(block, Code)


def _is_template(item: Passage) -> bool:
    return is_boilerplate(item.text, is_box=item.is_ticked is not None)
