"""Passes once over the elements of a source, and collects its statements, samples and divisions."""

import posixpath
import re
from dataclasses import replace
from itertools import zip_longest

from groundrules.model.evidence import Citation
from groundrules.model.request import Kind, Sample, Source, Statement
from groundrules.request import rules, samples, sections, titles, verbs
from groundrules.request.blocks import continues_list, is_empty, layout
from groundrules.request.boilerplate import is_boilerplate
from groundrules.request.code import Code
from groundrules.request.division_finder import NUMBERED, DivisionFinder
from groundrules.request.divisions import Rank
from groundrules.request.heading_stack import ENCLOSING, HeadingStack, Scope
from groundrules.request.inline import folded
from groundrules.request.lists import holds_rules, is_outline, section_of_list
from groundrules.request.opening import opening
from groundrules.request.passages import LONG_HEADING, Element, Heading, Passage
from groundrules.request.sections import Section
from groundrules.request.statements import Sentence, classify, units
from groundrules.text import markdown
from groundrules.text.words import headline

_WITHOUT_PARTS = (*ENCLOSING, Section.REPRODUCTION, Section.CRITERION)
_WITH_SUBJECTS = (Section.CRITERION, Section.CONSTRAINT, Section.GOAL)
_DESCRIPTIVE = (Section.PROBLEM, Section.REPRODUCTION, Section.ASIDE, Section.NON_GOAL, Section.QUESTION)
_WORK = (Kind.GOAL, Kind.STEP)
_LONGEST_INLINED_SAMPLE = 120
_OPENING_STATEMENTS = 8


class Reading:
    """All that one source says. A statement's `part` is here the key of its innermost division."""

    def __init__(self, source: Source, first_comment_line: int | None = None, *, finds_topics: bool) -> None:
        page = layout(source.text)
        self.name = source.name
        self.opening = opening(page, source.text, finds_topics=finds_topics)
        self.is_task_file = posixpath.basename(self.name).lower() == "tasks.md" or self.opening.names_tasks
        self.divisions = DivisionFinder(self.name, is_task_file=self.is_task_file)
        self.statements: list[Statement] = []
        self.samples: list[Sample] = []
        self._stack = HeadingStack([Scope(section=Section.STEP if self.is_task_file else Section.OPEN)])
        self._first_comment_line = first_comment_line
        self._topics: set[str] = set()  # their keys
        self._introduction = ""  # the sentence before, if it ends in a colon
        self._add([Sentence(Kind.CONTEXT, field.text, field.line) for field in page.front_matter if field.text])
        self._read(self.opening.blocks)

    def _read(self, blocks: list[Element]) -> None:
        at = 0
        while at < len(blocks):
            block, end = blocks[at], at + 1
            following = blocks[end] if end < len(blocks) else None
            if isinstance(block, Heading):
                self._heading(block, following)
            elif isinstance(block, Code):
                self._sample(block, self._stack.here)
                if self._stack.here.section not in (Section.REPRODUCTION, Section.STEP):
                    self._stack.leave_label()
            elif block.depth:
                while end < len(blocks) and continues_list(blocks[end], block):
                    end += 1
                self._list(blocks[at:end])
            else:
                self._paragraph(block, following.text if isinstance(following, Passage) and not following.depth else "")
            at = end

    def _heading(self, heading: Heading, following: Element | None) -> None:
        self._introduction = ""
        if heading.line == self.opening.line:
            self._add([Sentence(self.opening.kind, self.opening.title, heading.line, is_title=True)])
            return
        self._stack.enter(heading)
        outer, here = self._stack.scopes[-2:]
        is_alone = is_empty(heading, following)
        if not here.part and self._names_division(heading, following):
            division = self.divisions.at_heading(heading)
            self._stack.assign(division.key, Section.GOAL if division.rank is Rank.STORY else Section.STEP)
            if heading.is_topic:
                self._topics.add(division.key)
                if not heading.text.rstrip(".").endswith(headline(division.title)):  # the slice's title will cut it
                    self._add([Sentence(Kind.STEP, heading.text, heading.line)], division.key)
            elif not self.is_task_file and (verbs.verb(folded(division.title)) or is_alone):
                self._add([Sentence(Kind.GOAL, division.title, heading.line)], division.key)
        elif (is_alone or len(heading.text) >= LONG_HEADING) and not sections.suggested(heading.text):
            section = outer.section if is_alone and not isinstance(following, Code) else Section.ASIDE
            self._add(self._classify(Passage(heading.text, heading.line), heading.section or section), here.part)

    def _names_division(self, heading: Heading, following: Element | None) -> bool:
        outer, here = self._stack.scopes[-2:]
        if heading.is_topic or sections.part_name(heading.text):
            return here.section not in _WITHOUT_PARTS and not self._is_comment(heading.line)
        if here.section is Section.NON_GOAL or not heading.text:
            return False
        holds_tasks = isinstance(following, Passage) and following.is_ticked is not None
        if outer.section is Section.STEP and (holds_tasks or NUMBERED.match(heading.text)):
            return self.is_task_file or not sections.named(heading.text) or holds_tasks
        return outer.section is Section.STEP and not self.is_task_file and not sections.suggested(heading.text)

    def _paragraph(self, passage: Passage, following: str) -> None:
        here, name = self._stack.here, sections.part_name(passage.text)
        section, part = here.section, here.part
        if section is Section.STEP and self.is_task_file:
            section = Section.ASIDE
        if passage.section and here.section not in (Section.ORDER, Section.NON_GOAL):
            section = section if passage.section is Section.OPEN else passage.section
        if name and name.is_announced and not part and section not in _WITHOUT_PARTS:
            section, part = Section.STEP, self.divisions.at_item(passage, "", 0).key
        if section is Section.OPEN and not passage.section and self._sets_values(passage):
            section = Section.CRITERION
        classed = self._classify(passage, section)
        if self._bans(here.heading, section) and not passage.section:
            classed = [_banned(each, here.heading) if verbs.verb(folded(each.text)) else each for each in classed]
        self._introduction = classed[-1].text if classed and classed[-1].text.endswith((":", "：")) else ""
        if section is Section.STEP and part in self._topics:
            work = [s for s in classed if s.kind in (Kind.CONTEXT, Kind.GOAL) and s.text != self._introduction]
            classed = [replace(each, kind=Kind.STEP) if each in work else each for each in classed]
        if not part and section in (Section.OPEN, Section.GOAL, Section.STEP) and not self._is_comment(passage.line):
            classed = self.divisions.in_prose(classed, following, is_english=self.opening.is_english)
        self._add(classed, part, passage)

    def _drop_introduction(self) -> None:
        self.statements[-4:] = [s for s in self.statements[-4:] if s.text != self._introduction or s.is_title]

    def _list(self, blocks: list[Element]) -> None:
        blocks = [block for block in blocks if not (isinstance(block, Passage) and _is_template(block))]
        top = [block for block in blocks if isinstance(block, Passage) and block.depth == 1 and block.marker]
        section = self._stack.here.section
        if top and self.is_task_file and section is Section.STEP and self.opening.has_boxes:
            section = section if self._stack.here.part or top[0].is_ticked is not None else Section.ASIDE
        elif top and self._bans(self._introduction or self._stack.here.heading, section):
            section = Section.CRITERION if section is Section.CRITERION else Section.CONSTRAINT
        elif top:
            has_work = self.opening.lists_work or any(s.kind in _WORK for s in self.statements[:_OPENING_STATEMENTS])
            section = section_of_list(top, section, self._introduction, self.opening, has_work=has_work)
            if section is Section.OPEN and is_outline(
                blocks, self._introduction or self._stack.here.heading, self.opening
            ):
                section = Section.STEP
        # Without the words that lead to them, alternatives would read as work.
        are_alternatives = section is Section.ASIDE and sections.names_alternatives(self._introduction)
        lead = self._introduction if are_alternatives else ""
        are_rules = bool(top) and self._holds_rules(blocks, section)
        if are_rules and rules.only_announces(self._introduction):
            self._drop_introduction()
        elif (are_rules or section in _WITH_SUBJECTS) and rules.is_subject(self._introduction):
            lead = self._introduction
            self._drop_introduction()
        if are_rules and section is not Section.OPEN:
            section = Section.CRITERION if section is Section.STEP else Section.OPEN
        holders = [Scope(lead, section=section, part=self._stack.here.part)]
        for block, following in zip_longest(blocks, blocks[1:]):
            if isinstance(block, Code):
                self._sample(block, holders[-1])
            elif isinstance(block, Passage):
                while holders[-1].level >= block.depth + (not block.marker):
                    holders.pop()
                holder = holders[-1]._replace(item=holders[-1].item or block.line)
                is_ban = self._bans(block.text, section)
                if (is_ban or are_rules or section in _WITH_SUBJECTS) and _leads_items(block, following):
                    inner = Section.CONSTRAINT if is_ban and section is not Section.CRITERION else holder.section
                    holders.append(holder._replace(heading=block.text, level=block.depth, section=inner))
                    continue
                is_rule = are_rules and not block.section and rules.is_plain_rule(block.text)
                item = replace(block, section=Section.CRITERION) if is_rule else block
                holders.append(self._item(item, holder, blocks[0].line))
                self._introduction = block.text if block.text.endswith(":") else ""
        self._introduction = ""
        if section is not Section.REPRODUCTION:
            self._stack.leave_label()

    def _bans(self, lead: str, section: Section) -> bool:
        """Tell whether the lead-in forbids what follows. In a bug report, "Guests cannot:" leads to what is wrong."""
        is_told = section in _DESCRIPTIVE or (self.opening.is_bug_report and rules.tells_inability(lead))
        return rules.forbids(lead) and not is_told

    def _sets_values(self, passage: Passage) -> bool:
        """Tell whether this is prose under a heading such as "Production" that gives figures for the task above."""
        if self.opening.is_bug_report or not rules.is_subject(self._stack.here.heading):
            return False
        has_task = any(
            s.kind is Kind.GOAL and verbs.is_work(folded(s.text)) for s in self.statements[:_OPENING_STATEMENTS]
        )
        return has_task and all(rules.sets_value(text) for _, text in units(passage.text))

    def _holds_rules(self, blocks: list[Element], section: Section) -> bool:
        here = self._stack.here
        if self.opening.is_bug_report or not self.opening.is_english or here.section is not Section.OPEN:
            return False
        lead = self._introduction or here.heading
        before = None if rules.is_subject(self._introduction) else next(iter(self._latest()[::-1]), None)
        items = [block for block in blocks if isinstance(block, Passage)]
        return not self._is_comment(items[0].line) and holds_rules(items, section, before, lead)

    def _item(self, item: Passage, holder: Scope, series: int) -> Scope:
        if item.label and item.section and item.text.rstrip(":： ") == item.label:
            heading = item.label if sections.names_alternatives(item.label) else ""
            return holder._replace(heading=heading, level=item.depth, section=item.section)
        section, part = item.section or holder.section, holder.part
        cites_id = (
            holder.section is Section.CRITERION and item.section in (Section.GOAL, Section.STEP) and not item.label
        )
        if holder.section in ENCLOSING or item.section is Section.OPEN or cites_id:
            section = holder.section
        name = sections.part_name(item.text)
        is_named = (name and name.is_announced) or re.fullmatch(r"F\d+", item.id)
        is_step = section is Section.STEP or (is_named and section in (Section.OPEN, Section.GOAL, Section.DECISION))
        if is_step and item.marker and not holder.level and not self._is_comment(item.line):
            division = self.divisions.at_item(item, part, series)
            division.is_implied = self._stack.here.section is Section.OPEN and not (is_named or item.section or item.id)
            section, part = Section.GOAL if division.rank is Rank.STORY else Section.STEP, division.key
        classed = self._classify(item, section)
        if section in (Section.CRITERION, Section.CONSTRAINT):
            lead = holder.heading or ("" if part else self._stack.here.heading)
            classed = [replace(each, text=rules.completed(each.text, lead)) for each in classed]
        if self._stack.here.part in self._topics and not self.opening.has_criteria:
            checks = (each for each in classed if each.kind is Kind.STEP and rules.is_plain_rule(each.text))
            classed = [*classed, *(replace(each, kind=Kind.CRITERION) for each in checks)]
        self._add(classed, part, item, holder)
        return holder._replace(level=item.depth, section=section, part=part)

    def _classify(self, passage: Passage, section: Section) -> list[Sentence]:
        if section is Section.EXPECTED and self._stack.here.part:
            section = Section.CRITERION
        wish = next((s.text for s in self._latest() if s.kind is Kind.GOAL and not s.is_listed), "")
        classed = classify(passage, section, in_bug_report=self.opening.is_bug_report, wish=wish)
        if classed and passage.line == self.opening.line and not passage.section:
            first = classed[0]
            keeps_kind = self.opening.kind is Kind.CONTEXT
            kind, text = first.kind if keeps_kind else self.opening.kind, titles.without_prefix(first.text)[1]
            others = [each for each in classed[1:] if (each.kind, each.text) != (kind, first.text)]
            return [replace(first, kind=kind, text=text, is_title=True), *others]
        return classed

    def _latest(self) -> list[Statement]:
        """Return the statements of the latest line, unless a heading has come since."""
        latest = self.statements[-4:]
        return [s for s in latest if s.citation == latest[-1].citation and s.headings == self._stack.headings]

    def _add(
        self, classed: list[Sentence], part: str = "", passage: Passage | None = None, holder: Scope | None = None
    ) -> None:
        lead = holder.heading if holder else ""
        self.statements += [
            Statement(
                each.kind,
                each.text,
                Citation(self.name, each.line),
                label=passage.id if passage else "",
                part=each.part or part,
                headings=(*self._stack.headings, lead) if lead else self._stack.headings,
                is_listed=bool(passage and passage.depth),
                is_done=bool(passage and passage.is_ticked),
                is_title=each.is_title,
                item=holder.item if holder else 0,
            )
            for each in classed
        ]

    def _sample(self, code: Code, scope: Scope) -> None:
        lead, self._introduction = self._introduction, ""
        before = lead or " ".join(statement.text for statement in self._latest())
        kind = samples.kind(code, scope.section, lead, before, in_bug_report=self.opening.is_bug_report)
        citation = Citation(self.name, code.line)
        self.samples.append(Sample(code.text, citation, code.language, kind, scope.part, lead, scope.item))
        if lead and "\n" not in code.text and len(code.text) <= _LONGEST_INLINED_SAMPLE:
            # "It should print:" is no criterion without what follows it.
            whole = f"{lead} {markdown.code(code.text)}"
            self.statements[-4:] = [replace(s, text=whole) if s.text == lead else s for s in self.statements[-4:]]

    def _is_comment(self, line: int) -> bool:
        return self._first_comment_line is not None and line >= self._first_comment_line


def _leads_items(item: Passage, following: Element | None) -> bool:
    has_items = isinstance(following, Passage) and following.depth > item.depth
    return has_items and not (item.section or item.id) and item.text.endswith(":") and rules.is_subject(item.text)


def _banned(instruction: Sentence, heading: str) -> Sentence:
    return replace(instruction, kind=Kind.CONSTRAINT, text=rules.completed(instruction.text, heading))


def _is_template(item: Passage) -> bool:
    return is_boilerplate(item.text, is_box=item.is_ticked is not None)
