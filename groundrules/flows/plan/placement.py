"""Picks the slice that a passage of the request belongs to: by the request's structure, else by a name they share."""

import re
from collections import defaultdict
from collections.abc import Sequence

from groundrules.flows.plan import new_statements, outline
from groundrules.flows.plan.design import Design, Goal
from groundrules.interview.lists import Rows
from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS
from groundrules.model.plan import FINISHED, Slice
from groundrules.model.request import Kind, Sample, Statement
from groundrules.plans import gaps, paths
from groundrules.request import extra_tasks, sections
from groundrules.request.divisions import story_in
from groundrules.request.rules import with_subject
from groundrules.request.wording import says
from groundrules.text.patterns import lazy
from groundrules.text.words import folded, terms

BINDING = (Kind.CRITERION, Kind.QUESTION, Kind.DECISION, Kind.CONSTRAINT)  # also added to a slice that exists

_BARE_NAME = lazy(r"(?<![\w-])(?:[A-Z]{1,4}-?\d{1,4}[a-z]?\b|[a-z\d]{1,40}+_\w++|--[a-z][\w-]++)")
_ROUTE = lazy(r"(?<![^\s`(])(?:/[\w{}:<>-]{1,80}+){2,20}")
_IN_CODE = lazy(r"(?:--)?[^\W\d][\w/-]++(?:\.[a-z]{1,4}\b)?")


class Placement:
    """Finds the slices for a statement, sample or goal. A slice is given by its index in `groups`."""

    def __init__(
        self,
        design: Design,
        groups: Sequence[Rows],
        olds: Sequence[Slice | None],
        deleted: Sequence[Rows],
        covers: Sequence[set[Citation]],
    ) -> None:
        """`covers` holds the lines of the request that a drafter gave to each slice."""
        self._covers, self._title = covers, folded(design.title)
        self.new = [place for place, old in enumerate(olds) if old is None]
        self._open = [place for place, old in enumerate(olds) if old is None or old.execution_status not in FINISHED]
        self._deleted = list(range(len(groups), len(groups) + len(deleted)))
        self._sources = [set(outline.sources(group)) for group in (*groups, *deleted)]
        pairs = list(zip([*groups, *deleted], [*olds, *[None] * len(deleted)], strict=True))
        self._writing = [_changes_only_documents([row.text for row in g[1:] or g], old) for g, old in pairs]
        self._section_terms = [terms(" ".join(row.text for row in g[1:] if g[2:])) for g, _ in pairs]
        self._terms = [terms(" ".join(row.text for row in g)) for g, _ in pairs]
        self._holders: dict[str, set[int]] = defaultdict(set)  # by source, text, list item, heading or name
        for place, (group, old) in enumerate(pairs):
            wording = new_statements.wording(old) if old else "\n".join(row.text for row in group)
            rows = [f"text {folded(row.text)}" for row in group]
            for key in (*self._sources[place], *rows, _heading(group[0].text), *_names(wording)):
                self._holders[key].add(place)
        labels = {goal.statement: goal.label for goal in design.goals}
        for work in design.request.all(*new_statements.WORK):
            if holders := self._holding(work.part, labels.get(work, ""), with_subject(work), work.text):
                for key in (*_item(work), *_headings(work), *_names(" ".join([work.label, *work.headings]))):
                    self._holders[key] |= holders

    def covering(self, passage: Statement | Sample | None) -> list[int]:
        return [place for place, lines in enumerate(self._covers) if passage and passage.citation in lines]

    def of_statement(self, statement: Statement) -> list[int]:
        """Return the statement's slices. What describes the request as a whole has none, unless there is only one."""
        if holders := self.covering(statement):
            return _first_or_last(statement.kind, holders)
        places = self._places(statement)
        told = self._told(statement, [*places, *self._deleted])
        if told and told[0] in self._deleted:  # it goes with that slice, unless the user wrote another for it
            places = [place for place in self.new if not self._sources[place]]
            told = self._told(statement, places) or places
        told = [place for place in told if place in places]
        is_lost_title = statement.is_title and folded(statement.text) != self._title
        is_general = statement.kind not in BINDING or (statement.kind is Kind.DECISION and self.new)
        if is_general and len(places) > 1 and statement.citation.path != ANSWERS:
            return told[:1] or (places[:1] if statement.part or is_lost_title else [])
        if statement.kind in (Kind.CRITERION, Kind.QUESTION):
            return _first_or_last(statement.kind, self._fitting(statement.text, told or places))
        return told or places

    def is_guess(self, statement: Statement) -> bool:
        """Tell whether the request leaves open which of several slices the statement belongs to."""
        places = self._places(statement)
        return not self.covering(statement) and len(self._told(statement, places) or places) > 1

    def is_writing(self, place: int) -> bool:
        return self._writing[place]

    def of_sample(self, sample: Sample) -> list[int]:
        names = _names(sample.introduction) | _in_code(sample.text)
        told = self.covering(sample) or self._narrowed(
            self.new, [sample.part, *_item(sample)], names, sample.introduction
        )
        places = told or self._fitting(sample.introduction, self.new)
        return places[-1:] if sample.kind is Kind.CRITERION else places[:1]

    def of_goal(self, goal: Goal) -> list[int]:
        """Return the slices that serve the goal: all of them, unless the request ties it to some."""
        own = goal.statement
        if len(self.new) > 1 and (holders := self._holding(own.part if own else "", goal.label, goal.text)):
            return [place for place in self.new if place in holders] or self.covering(own)
        told = self._told(own, self.new) if own and not own.is_title else []
        return self.covering(own) or told or self.new

    def _holding(self, part: str, label: str, *texts: str) -> set[int]:
        """Return the slices that hold a piece of work: by its part or label, or else by its very words."""
        keys = (part, label, *(f"text {folded(text)}" for text in texts))
        return next(filter(None, map(self._holders.get, keys)), set())

    def _told(self, statement: Statement, places: list[int]) -> list[int]:
        above = [statement.part, *_item(statement), *_headings(statement)]
        told = self._narrowed(places, above, _names(f"{statement.label} {with_subject(statement)}"), statement.text)
        is_by_name = statement.kind is Kind.CRITERION and told and not self._narrowed(places, above, set(), "")
        if not is_by_name:
            return told
        place = max([*told, *self._on_route(statement.text, places)])
        return [] if self._may_need_more(statement.text, place, places) else [place]

    def _on_route(self, criterion: str, places: list[int]) -> list[int]:
        """Find each slice that alone has a part of a route in the criterion, such as `api` in `/api/loans`."""
        parts, among = terms(" ".join(_ROUTE.findall(criterion)).replace("/", " ")), self._fitting(criterion, places)
        holders = ([place for place in among if part in self._terms[place]] for part in parts)
        return [own[0] for own in holders if len(own) == 1]

    def _may_need_more(self, criterion: str, place: int, places: list[int]) -> bool:
        """Tell whether it also has words of a later section: a name from "Backend" may show only in "Frontend"."""
        foreign = terms(criterion) - self._section_terms[place]
        later = (other for other in self._fitting(criterion, places) if other > place)
        return bool(self._section_terms[place]) and any(foreign & self._section_terms[other] for other in later)

    def _narrowed(self, places: list[int], above: list[str], names: set[str], text: str) -> list[int]:
        """Keep the slices under the nearest part, list item or heading `above`; or the one that the names point to."""
        holders = (self._holders.get(key, set()).intersection(places) for key in above)
        under = next(filter(None, holders), set())
        among = under or set(self._fitting(text, places))
        named = {place for name in names if len(own := self._holders.get(name, set()) & among) == 1 for place in own}
        return sorted(named if len(named) == 1 else under)

    def _places(self, statement: Statement) -> list[int]:
        return self._open if statement.kind in BINDING and (statement.part or not self.new) else self.new

    def _fitting(self, text: str, places: list[int]) -> list[int]:
        """Keep the slices of documents for text about documents, and the others for the rest.

        Both use the same names.
        """
        is_of_documents = says("about_documents", text)
        return [place for place in places if self._writing[place] == is_of_documents] or places


def _first_or_last(kind: Kind, places: list[int]) -> list[int]:
    """Give a criterion to the slice by which all is built, and a question to the first that meets it."""
    return {Kind.CRITERION: places[-1:], Kind.QUESTION: places[:1]}.get(kind, places)


def _item(passage: Statement | Sample) -> list[str]:
    return [f"item {passage.citation.path}:{passage.item}"] if passage.item else []


def _heading(text: str) -> str:
    return f"heading {sections.bare(text)}"


def _headings(statement: Statement) -> list[str]:
    """Return the author's own headings above a statement, innermost first."""
    return [_heading(text) for text in reversed(statement.headings) if not sections.suggested(text)]


def _names(text: str) -> set[str]:
    """Return the ids, paths and names of code in a sentence."""
    ids = [re.sub(r"^([A-Z]+)-?0*(?=\d)", r"\1", name) for name in _BARE_NAME.findall(text)]
    ids += [f"US{story}"] if (story := story_in(text)) else []
    return _in_code(" ".join([*extra_tasks.names(text), *ids]))


def _in_code(code: str) -> set[str]:
    return {f"name {name}" for path in _IN_CODE.findall(code) for name in (path, path.rpartition("/")[2] or path)}


def _changes_only_documents(steps: Sequence[str], old: Slice | None) -> bool:
    """Judge a planned slice by its files, and a new one by its steps, since its files are chosen later."""
    if old and (files := [path for path in old.files if gaps.stated(path)]):
        return all(map(paths.is_prose, files))
    return all(says("writes_documents", step) and not says("writes_code", step) for step in steps)
