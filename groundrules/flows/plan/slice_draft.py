"""Holds one slice while it is being planned: the user's row for it, its share of the request, and its answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from groundrules.flows.plan import grouping, outline
from groundrules.flows.plan import reach as reaches
from groundrules.flows.plan.design import Design, Goal
from groundrules.flows.plan.scope import SKIPPED, Scope, as_keys, as_rows, as_text, remembered
from groundrules.interview import cards
from groundrules.interview.lists import Rows
from groundrules.model.code import Related
from groundrules.model.draft import DraftedSlice
from groundrules.model.interview import Answer
from groundrules.model.plan import PlanQuestion, Slice
from groundrules.model.request import Kind, Sample, Statement
from groundrules.plans import gaps, notes, paths
from groundrules.plans.footprint import names_in
from groundrules.plans.waves import path_of
from groundrules.request.rules import with_subject
from groundrules.text.words import distinct, folded, headline, sentence

FEW_FILES = 3
OWN_QUESTION = "slicequestion."
REPRODUCTION, EXPECTED = "reproduction", "expected"
ON_CARD = {
    "files": cards.FILE,
    "criteria": cards.CRITERION,
    "tests": cards.TESTS,
    "order": cards.AFTER,
    "effort": cards.EFFORT,
    "risk": cards.RISK,
}
NOTED = {"goal": "Goal", "constraint": "Constraint", "state": "State", "trigger": "Trigger", "payload": "Payload"}

# Given again for a plan that holds the criterion already, such a key is no longer an option, and is not text either.
_OFFERED_KEY = re.compile(rf"{REPRODUCTION}|{EXPECTED}|criterion-\d+")
ESTIMATE = re.compile(
    r"(?i)\b(effort|size|estimate|risk)\W{0,2}:\W{0,3}(s|m|l|small|medium|large|low|med|high)\b(?! \w+ )"
)
_ESTIMATES = {"effort": {"s": "S", "m": "M", "l": "L"}, "risk": {"l": "Low", "m": "Med", "h": "High"}}


@dataclass(frozen=True)
class SliceDraft(Scope):
    design: Design
    group: Rows
    num: int
    old: Slice | None  # as the plan has it, with the slices that were merged into it
    merged: tuple[Slice, ...]
    statements: tuple[Statement, ...]
    loose_criteria: tuple[tuple[str, str], ...]  # key and text of those that the request puts under no slice
    samples: tuple[Sample, ...]
    goals: tuple[Goal, ...]  # those that the request ties it to
    card: Rows  # as a person left it; empty if nobody has seen one
    drafted: Mapping[str, DraftedSlice]  # those that it was made from, by their sources
    is_alone: bool  # the whole request is about it
    is_first: bool  # of those that are new and have stages
    is_writing: bool  # it changes only documents
    has_guessed_criteria: bool  # one of them could as well be another slice's
    after: tuple[int, ...] = ()
    has_settled_order: bool = True
    others: tuple[tuple[int, str], ...] = ()  # the number and title of each slice that it could wait for
    reasons_to_wait: Mapping[int, str] = field(default_factory=dict)  # by number, where the request gives no order

    @property
    def name(self) -> str:
        return f"slice-{self.num}"

    @property
    def earlier_gaps(self) -> gaps.Gaps:
        return self._gaps_left if self.old else {}

    @cached_property
    def _gaps_left(self) -> gaps.Gaps:
        """Leave out what a person has now confirmed on the card."""
        seen = [field for field in ("what", *ON_CARD) if self.is_seen and self.known(field)]
        own = ((key, status) for key, status in self.design.earlier_gaps.items() if key[0] == self.name)
        return {key: status for key, status in own if key[1] not in seen or status == gaps.LOWERED}

    @property
    def is_seen(self) -> bool:
        return bool(self.card)

    @property
    def has_card(self) -> bool:
        """Tell whether its fields come together, from a person's card or a draft, and not question by question."""
        return bool(self.card or self.drafted)

    @property
    def is_only_prose(self) -> bool:
        return bool(self.files) and all(map(paths.is_prose, self.files))

    @property
    def is_brief(self) -> bool:
        """Tell whether its card is enough. A complex slice of code that no agent has designed gets every stage."""
        needs_design = self.complexity == "complex" and not (self.drafted or self.is_only_prose)
        return self.has_card and not (self.is_redone or needs_design)

    def drafted_texts(self, field: str) -> list[str]:
        """Give what the drafter wrote for a field. Of several estimates, the largest comes first."""
        values = [getattr(piece, "done_when" if field == "criteria" else field) for piece in self.drafted.values()]
        texts = distinct(text for value in values for text in ([value] if isinstance(value, str) else value) if text)
        return sorted(texts, key=[*_ESTIMATES[field].values()].index, reverse=True) if field in _ESTIMATES else texts

    @property
    def title(self) -> str:
        return self.group[0].text

    @property
    def steps(self) -> list[str]:
        return distinct(row.text for row in self.group[1:]) or [self.title]

    @property
    def is_redone(self) -> bool:
        return self.design.subject.only == self.num

    @cached_property
    def complexity(self) -> str:
        is_triaged = self.is_redone or (self.status_of("class") == gaps.ASSUMED and self.design.said("class"))
        own = "" if is_triaged and self.design.said("class") else self.group[0].tag
        return own or self.design.default_class

    @property
    def has_stages(self) -> bool:
        return self.design.triage != "paste" or bool(self.old or self.group[0].tag)

    def all(self, *kinds: Kind) -> list[Statement]:
        return [statement for statement in self.statements if statement.kind in kinds]

    def without(self, *question_ids: str) -> "SliceDraft":
        if not any(name in self.answers for name in question_ids):
            return self
        return replace(self, answers={name: a for name, a in self.answers.items() if name not in question_ids})

    @cached_property
    def reach(self) -> reaches.Reach:
        """Look the slice's words up in the repository."""
        design, tree, proposed = self.design, self.design.subject.tree, outline.proposed_texts(self.design)
        # A reworded step keeps its files, unless the new words name others.
        rows = self.group[1:] or self.group
        steps = [row.text if tree.named_in(row.text) else proposed.get(row.key, row.text) for row in rows]
        work = [*steps, *(statement.text for statement in self.all(Kind.DECISION))]
        # The first line weighs most, and a heading such as "Backend" says nothing of the subject.
        lead = f"{self.title}: {self.steps[0]}" if self.group[1:] else self.title
        story = [lead, *self.steps, *(s.text for s in self.statements), *(s.text for s in self.samples)]
        names, search = names_in("\n".join(work)), design.subject.search
        footprints = reaches.footprints_of(design)
        if self.old:
            story += [self.old.what, *self.old.done_when]
        elif self.is_alone and not design.old.slices:
            typed = design.said("problem") or SKIPPED
            story = [design.request.text, typed.text, *(s for s in self.steps if s not in design.request.text)]
        elif self.is_writing or (any(map(search.definitions, names)) and not footprints.definitions("\n".join(work))):
            story.append(design.request.text)
        elif not names:  # "show it in both formats" leans on the rest, but not on its files
            story.append(reaches.background(design))
        bans = [*design.rows("constraints"), *self.steps, *(statement.text for statement in self.statements)]
        outside = [text for text in design.rows("constraints") if text.startswith(gaps.NOT_IN_SCOPE)]
        spared = (*tree.spared_in("\n".join(bans)), *footprints.left_out(outside, "\n".join(work)))
        return reaches.of(
            design,
            "\n".join(work),
            "\n".join(distinct(filter(None, story))),
            spared,
            self.is_writing,
            self.is_alone or bool(self.old),
        )

    @cached_property
    def files(self) -> list[str]:
        answer, tree = self.value("files"), self.design.subject.tree
        if answer.assumed and self.old and self.old.files:
            return []  # with nobody there, a second run would only guess what the first did not
        first = cards.values(self.card, cards.FILE) or self.drafted_texts("files")
        first += [*(self.old.files if self.old else ()), *(self.reach.files if self.is_looked_up else ())]
        places = {path: place for place, path in enumerate(dict.fromkeys(first))}
        chosen = sorted(answer.keys, key=lambda path: places.get(path, len(places)))
        return list(dict.fromkeys([*chosen, *tree.typed(answer.text)]))

    @property
    def is_looked_up(self) -> bool:
        """Tell whether the search has a say in its files. In a slice that is planned already, that has to be asked."""
        return not self.old or bool(self.answers_to("files"))

    @cached_property
    def tests(self) -> list[str]:
        """Return the test files among the slice's own and its footprint, or else the one that covers it best."""
        own = [*map(path_of, self.files)]
        is_proposal = self.is_looked_up and not set(own).isdisjoint(self.reach.leading(self.reach.files))
        likely = filter(paths.holds_tests, dict.fromkeys([*own, *(self.reach.footprint if is_proposal else ())]))
        return [*likely] or [
            each.path for each in self.covering_tests if each.path in own or paths.holds_tests(each.path)
        ]

    @property
    def covering_tests(self) -> list[Related]:
        code = [path_of(path) for path in self.reach.leading(self.files) if not paths.is_prose(path)]
        code = [path for path in code if not self.reach.footprints.generated(path)]
        is_guess = any(map(self.reach.is_guess, code))  # then a test that only uses a name is a guess about a guess
        return [
            each
            for each in self.design.subject.search.tests_of(code, 1)
            if not (is_guess and each.why.startswith("uses"))
        ]

    @cached_property
    def questions(self) -> list[PlanQuestion]:
        """Return the slice's own questions, from the plan and from the request."""
        found = list(self.old.questions if self.old else ())
        taken, asked = {question.id for question in found}, {folded(question.text) for question in found}
        ids = (f"q-{number}" for number in count(1) if f"q-{number}" not in taken)
        texts = distinct(statement.text for statement in self.all(Kind.QUESTION))
        found += [PlanQuestion(next(ids), text) for text in texts if folded(text) not in asked]
        return found + [replace(piece.question, id=next(ids)) for piece in self.drafted.values() if piece.question]

    @property
    def offered_criteria(self) -> dict[str, str]:
        """Return the criteria that are tied to no slice, or the one that a bug report implies, by option key."""
        if self.is_writing and not self.is_alone:
            return dict(self.loose_criteria)
        shown = self.all(Kind.REPRODUCTION) or any(sample.kind is not Kind.DECISION for sample in self.samples)
        goals = [goal for goal in self.goals if goal.statement and not goal.statement.is_title]
        if self.design.request.change == "fix" and goals:
            return {EXPECTED: goals[0].text}
        if self.design.request.change == "fix" and shown and (faults := self.all(Kind.PROBLEM)):
            return {REPRODUCTION: f"The request's example no longer shows this: {headline(faults[0].text, 140)}"}
        return dict(self.loose_criteria)

    def rows(self, field: str) -> list[str]:
        keys = [key for answer in self.answers_to(field) for key in answer.keys] if field == "criteria" else []
        own = [row for row in super().rows(field) if not _OFFERED_KEY.fullmatch(row)]
        return distinct([*(text for key, text in self.offered_criteria.items() if key in keys), *own])

    @remembered
    def known(self, field: str) -> Answer | None:
        if field in ON_CARD and field != "order" and self.card:
            return _as_answer(field, cards.values(self.card, ON_CARD[field]))
        if field == "criteria":
            own = [*map(with_subject, self.all(Kind.CRITERION)), *self.drafted_texts(field)]
            own = own or grouping.checks(self.goals, self.steps)
            return as_rows([*(self.old.done_when if self.old else ()), *distinct(own)])
        if field in ON_CARD and field != "order" and not self.old and (texts := self.drafted_texts(field)):
            stated = self._estimate(field) if field in _ESTIMATES else ""  # the author's own stands
            return _as_answer(field, [stated] if stated else texts)
        return self._planned(field, self.old) if self.old else self._requested(field)

    def _planned(self, field: str, old: Slice) -> Answer | None:
        match field:
            case "why" if cited := cited_goals(old.why) & {goal.label for goal in self.design.goals}:
                return as_keys(*(goal.label for goal in self.design.goals if goal.label in cited))
            case "tests" if self.status_of(field) == gaps.ASSUMED and set(self.files) != set(old.files):
                return None  # it was a guess, from other files
            case "what" | "why" | "tests":
                return as_text(getattr(old, field))
            case "files":
                return as_keys(*filter(gaps.stated, old.files))
            case "order":
                return as_keys(*(f"slice-{num}" for num in self.after)) or as_keys("none")
            case "effort" | "risk":
                return as_keys(*(key for key in _ESTIMATES[field].values() if key == getattr(old, field)))
        return as_text(notes.noted(old.decisions_notes, NOTED[field])) if field in NOTED else None

    def _requested(self, field: str) -> Answer | None:
        match field:
            case "what":
                return as_text(" ".join(map(sentence, self.steps)))
            case "why":
                return as_keys(*(goal.label for goal in self.goals))
            case "goal" if self.is_alone:
                return as_keys(self.design.request.change)
            case "files" if self.complexity == "trivial" or self._names_its_source():
                return as_keys(*(path for path in self.reach.files if not self.reach.is_guess(path)))
            case "order" if self.has_settled_order:
                return as_keys(*(f"slice-{num}" for num in self.after)) or as_keys("none")
            case "effort" | "risk":
                is_slight = self.complexity == "trivial" and self._is_contained()
                least = next(iter(_ESTIMATES[field].values())) if is_slight else ""
                return as_keys(self._estimate(field) or least)
        return None

    def _estimate(self, field: str) -> str:
        """Return the slice's own estimate, or the request's only one. The whole's effort says nothing of one slice."""
        own = _stated_estimates("\n".join([*self.steps, *(s.text for s in self.statements if s.part)]), field)
        overall = _overall_estimate(self.design, field, self.is_alone) if self.is_alone or field == "risk" else ""
        return next(iter(own), overall)

    def _names_its_source(self) -> bool:
        """Tell whether the request settles the files. A document or a test that is named in passing does not."""
        files, tree = self.reach.files, self.design.subject.tree
        is_placed = any(map(paths.is_code, files)) or (not self.is_alone and all(map(tree.named_in, self.steps)))
        return is_placed and not any(map(self.reach.is_guess, files))

    def _is_contained(self) -> bool:
        files = self.reach.leading(self.reach.files)
        changes_schema = self.reach.schemas(files) or self.reach.adds_migration(files)
        return len(files) <= FEW_FILES and not (changes_schema or any(self.reach.hazards(files)))


def _as_answer(field: str, texts: list[str]) -> Answer | None:
    if field == "criteria":
        return as_rows(texts)
    return as_text(" ".join(texts)) if field == "tests" else as_keys(*texts[: None if field == "files" else 1])


def cited_goals(why: str) -> set[str]:
    return set(re.findall(r"\bG\d+\b", why))


@remembered
def _overall_estimate(design: Design, field: str, is_alone: bool) -> str:
    found = _stated_estimates(design.request.text, field)
    is_of_a_part = any(ESTIMATE.search(statement.text) for statement in design.request.statements if statement.part)
    return found[0] if len(found) == 1 and (is_alone or not is_of_a_part) else ""


def _stated_estimates(text: str, field: str) -> list[str]:
    found = (
        level[0].lower() for name, level in ESTIMATE.findall(text) if (name.lower() == "risk") == (field == "risk")
    )
    return [_ESTIMATES[field][letter] for letter in found if letter in _ESTIMATES[field]]
