"""Picks the slice that a sentence of the request belongs to. Where the request does not say, shared words decide."""

import math
from collections import Counter
from collections.abc import Sequence

from groundrules.flows.plan import new_statements, outline
from groundrules.flows.plan.design import Goal
from groundrules.interview.lists import Rows
from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS
from groundrules.model.plan import FINISHED, Slice
from groundrules.model.request import Kind, Sample, Statement
from groundrules.plans import gaps, paths
from groundrules.request.rules import with_subject
from groundrules.request.wording import says
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.words import folded, terms

BINDING = (Kind.CRITERION, Kind.QUESTION, Kind.DECISION, Kind.CONSTRAINT)  # also added to a slice that exists

_ALIKE = 3  # words in common


class Placement:
    """Finds the slices for a statement, sample or goal. A slice is given by its index in `groups`."""

    def __init__(
        self,
        groups: Sequence[Rows],
        olds: Sequence[Slice | None],
        deleted: Sequence[Rows],
        covers: Sequence[set[Citation]],
    ) -> None:
        """`covers` holds the lines of the request that a drafter gave to each slice."""
        self._covers = covers
        self.new = [place for place, old in enumerate(olds) if old is None]
        self._open = [place for place, old in enumerate(olds) if old is None or old.execution_status not in FINISHED]
        self._deleted = list(range(len(groups), len(groups) + len(deleted)))
        self._sources = [set(outline.sources(group)) for group in groups]
        self._texts = [{folded(row.text) for row in group} for group in groups]
        pairs = list(zip([*groups, *deleted], [*olds, *[None] * len(deleted)], strict=True))
        self._terms = [
            _keywords(new_statements.wording(old) if old else " ".join(row.text for row in g)) for g, old in pairs
        ]
        self._titles = [_keywords(group[0].text) for group, _ in pairs]
        self._writing = [_changes_only_documents([row.text for row in g[1:] or g], old) for g, old in pairs]
        self._spread = Counter(word for own in self._terms for word in own)

    def covering(self, passage: Statement | Sample | None) -> list[int]:
        return [place for place, lines in enumerate(self._covers) if passage and passage.citation in lines]

    def of_statement(self, statement: Statement) -> list[int]:
        if holders := self.covering(statement):  # a criterion is met by the last, and a question met by the first
            return {Kind.CRITERION: holders[-1:], Kind.QUESTION: holders[:1]}.get(statement.kind, holders)
        is_binding = statement.kind in BINDING
        places = self._places(statement)
        if holders := [place for place in places if statement.part in self._sources[place]]:
            return self._likeliest(statement.text, holders)
        if statement.part:  # its slice was deleted, or written anew
            return self._likeliest(statement.text, self.new, _ALIKE)
        if statement.kind is Kind.DECISION and len(self.new) > 1 and statement.citation.path != ANSWERS:
            return self._likeliest(statement.text, places, 2)  # one that is like no slice is about them all
        rivals = [*self._deleted, *places]
        rivals = self._fitting(statement.text, rivals) if is_binding else rivals
        best = self._likeliest(with_subject(statement), rivals, 0 if is_binding or len(places) == 1 else _ALIKE)
        if best and best[0] in self._deleted:  # it goes with that slice, unless the user wrote another for it
            written = [place for place in self.new if not self._sources[place]]
            return self._likeliest(statement.text, [place for place in written if place in rivals], 1)
        return best

    def is_guess(self, statement: Statement, place: int) -> bool:
        """Tell whether the statement's words fit another slice about as well."""
        places = self._places(statement)
        if statement.part or len(places) < 2 or self.covering(statement):
            return False
        words = _keywords(with_subject(statement))
        own = words & self._terms[place]
        rivals = [words & self._terms[other] for other in self._fitting(statement.text, places) if other != place]
        return not all(own > shared or len(own) > len(shared) + 1 for shared in rivals)

    def is_writing(self, place: int) -> bool:
        return self._writing[place]

    def of_sample(self, sample: Sample) -> list[int]:
        holders = self.covering(sample) or [place for place in self.new if sample.part in self._sources[place]]
        return self._likeliest(sample.text, holders or self._fitting(sample.introduction, self.new))

    def of_goal(self, goal: Goal) -> list[int]:
        """Return the slices that serve the goal. A goal in prose that is like no slice is served by all."""
        names, text = {goal.label, goal.statement.part if goal.statement else ""}, folded(goal.text)
        holders = [place for place in self.new if names & self._sources[place] or text in self._texts[place]]
        if (holders := holders or self.covering(goal.statement)) or len(self.new) == 1:
            return holders or self.new
        is_title = goal.statement and goal.statement.is_title
        return ([] if is_title else self._likeliest(goal.text, self.new, 1)) or ([] if goal.is_listed else self.new)

    def _places(self, statement: Statement) -> list[int]:
        return self._open if statement.kind in BINDING and (statement.part or not self.new) else self.new

    def _fitting(self, text: str, places: list[int]) -> list[int]:
        """Keep the slices of documents for text about documents, and the others for the rest.

        Both use the same words.
        """
        is_of_documents = says("about_documents", text)
        return [place for place in places if self._writing[place] == is_of_documents] or places

    def _likeliest(self, text: str, places: Sequence[int], at_least: int = 0) -> list[int]:
        """Pick the most similar slice. Rare words, titles and short slices weigh more, and the last wins a tie."""
        words = _keywords(text)
        shared = {place: words & self._terms[place] for place in places}

        def likeness(place: int) -> float:
            weight = math.fsum((1 + (word in self._titles[place])) / self._spread[word] for word in shared[place])
            return weight / math.sqrt(1 + len(self._terms[place]))

        best = max(reversed(places), key=likeness, default=None)
        return [] if best is None or len(shared[best]) < at_least else [best]


def _keywords(text: str) -> frozenset[str]:
    """Return the text's stems, and each code span whole, since `shop list` tells more than its two words."""
    stems = (word.removesuffix("y") for word in terms(text))  # so that "expiry" meets "expired"
    return frozenset([*stems, *(span[0] for span in CODE_SPAN.finditer(text))])


def _changes_only_documents(steps: Sequence[str], old: Slice | None) -> bool:
    """Judge a planned slice by its files, and a new one by its steps, since its files are chosen later."""
    if old and (files := [path for path in old.files if gaps.stated(path)]):
        return all(map(paths.is_prose, files))
    return all(says("writes_documents", step) and not says("writes_code", step) for step in steps)
