"""Holds the plan as a whole: its request, its file, and its problem, goals and constraints."""

import functools
import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from groundrules.flows.plan import following, new_statements, triage
from groundrules.flows.plan.scope import SKIPPED, Scope, as_keys, as_rows, as_text, remembered
from groundrules.flows.plan.subject import Subject
from groundrules.model.gate import ANSWERS
from groundrules.model.interview import Answer
from groundrules.model.plan import CLASSES, Plan
from groundrules.model.request import Kind, Request, Source, Statement
from groundrules.plans import gaps
from groundrules.plans.file import FOLDER, Stored, stored
from groundrules.plans.gaps import NOT_IN_SCOPE
from groundrules.request import sections
from groundrules.request.heading_stack import item_name
from groundrules.request.parser import parse
from groundrules.request.passages import LONG_HEADING
from groundrules.request.resolutions import with_minutes
from groundrules.request.rules import with_subject
from groundrules.text.words import distinct, first_sentences, folded, headline, sentence, without_echoes

if TYPE_CHECKING:
    from groundrules.flows.plan.slice_draft import SliceDraft

PASTED = "pasted spec"
NOT_CHOSEN = "Alternative, not a task"

_PROBLEM_WORDS = 120
_LABEL = re.compile(r"(G\d+): ")

parsed = functools.lru_cache(maxsize=8)(parse)


class Goal(NamedTuple):
    label: str
    text: str
    written: str  # as it stands in the plan
    statement: Statement | None  # where the request has it
    is_new: bool

    @property
    def is_listed(self) -> bool:
        return self.statement is None or self.statement.is_listed


@dataclass(frozen=True)
class Design(Scope):
    subject: Subject
    # `sharing.works` fills this when it is first needed.
    works: list["SliceDraft"] = field(default_factory=list, compare=False)

    @property
    def name(self) -> str:
        return gaps.PLAN

    @cached_property
    def given(self) -> Request:
        return parsed(self._sources)

    @property
    def _sources(self) -> tuple[Source, ...]:
        pasted = self.answers.get("intake.spec", SKIPPED).text
        return (Source(PASTED, pasted),) if pasted and not self.subject.sources else self.subject.sources

    @cached_property
    def request(self) -> Request:
        """Return the request with the answers given at the gate applied."""
        return with_minutes(self.given, self.subject.resolutions)

    @cached_property
    def id(self) -> str:
        """Derive the plan's id from the request, so that planning it again finds the same file."""
        intake = (self.answers.get(name, SKIPPED).text for name in ("intake.problem", "intake.goals"))
        return plan_id(self.request.text or "\n".join(intake))

    @cached_property
    def on_disk(self) -> Stored | None:
        path = self.subject.revises or self.subject.out or f"{FOLDER}/{self.id}.yaml"
        return None if (content := self.subject.read(path)) is None else stored(path, content)

    @cached_property
    def followed(self) -> following.Followed:
        return following.followed(self.on_disk, self.subject, self.given, self._sources)

    @property
    def stored(self) -> Stored | None:
        """Return the plan that is there already, with the changes of its request made in it."""
        return self.followed.file

    @property
    def path(self) -> str:
        return self.subject.out or self.subject.revises or f"{FOLDER}/{self.id}.yaml"

    @property
    def old(self) -> Plan:
        return self.stored.plan if self.stored else Plan()

    @property
    def last_num(self) -> int:
        return max(self.subject.last_num, *(piece.num for piece in self.old.slices), 0)

    @cached_property
    def earlier_gaps(self) -> gaps.Gaps:
        return gaps.read(self.old.open_assumptions)

    @cached_property
    def unplanned(self) -> Request:
        """Return the part of the request that the plan does not hold yet."""
        if self.old.id == self.id and not self.followed.has_changed:
            return Request()
        beyond = new_statements.beyond(self.request, self.old, self.followed.planned, self.followed.unplanned)
        return new_statements.still_to_do(beyond)

    @cached_property
    def advice(self) -> triage.Advice:
        advice = triage.advise(self.unplanned if self.unplanned.statements else self.request)
        if advice.key == "complex" and self.evidence.draft and self.evidence.draft.slices:
            return triage.Advice("standard", "Standard is recommended: the draft marks the slices that need design")
        return advice

    @cached_property
    def triage(self) -> str:
        return next(iter(self.value("class").keys), self.advice.key or "standard")

    @property
    def default_class(self) -> str:
        return self.triage if self.triage in CLASSES else "standard"

    @property
    def title(self) -> str:
        own = self.request.title or next((goal.text for goal in self.goals), "") or self.problem
        return self.old.title or headline(own, 100)

    @cached_property
    def problem(self) -> str:
        return self.value("problem").text.strip()

    @cached_property
    def goals(self) -> list[Goal]:
        old = {folded(_LABEL.sub("", text, 1)): text for text in self.old.goals if gaps.stated(text)}
        labels = [int(match[1][1:]) for text in old.values() if (match := _LABEL.match(text))]
        stated = {folded(with_subject(statement)): statement for statement in self.request.all(Kind.GOAL)}
        goals, number = list[Goal](), max([*labels, len(old)])
        for place, text in enumerate(self.rows("goals"), 1):
            if is_new := folded(text) not in old:
                number += 1
            written = old.get(folded(text)) or (f"G{number}: {text}" if labels or not old else text)
            label = match[1] if (match := _LABEL.match(written)) else f"G{place}"
            goals.append(Goal(label, text, written, stated.get(folded(text)), is_new))
        return goals

    def is_about_new_work(self, constraint: Statement) -> bool:
        """Tell whether a constraint opens with "it", which in an existing plan would be taken for the whole plan."""
        return bool(self.old.slices and re.match(r"(?i)(it|this|they|these)\b", constraint.text))

    @remembered
    def known(self, field: str) -> Answer | None:
        match field:
            case "class":
                own = (piece.complexity or "standard" for piece in self.old.slices if piece.num == self.subject.only)
                return as_keys(*own)
            case "problem":
                return as_text(self.old.problem) or as_text(first_sentences(self._stated_problem, _PROBLEM_WORDS))
            case "goals":
                return as_rows([*(_LABEL.sub("", text, 1) for text in self.old.goals), *self._stated_goals])
            case "constraints":
                limits = [s for s in self.unplanned.all(Kind.CONSTRAINT) if not self.is_about_new_work(s)]
                limits += self.unplanned.all(Kind.NON_GOAL)
                return as_rows([*self.old.constraints, *distinct(map(constraint_text, limits))])
        return None

    @property
    def _stated_problem(self) -> str:
        """Join the sentences that name a fault. Without any, take the prose between the title and the first goal."""
        problems = [statement for statement in self.unplanned.all(Kind.PROBLEM) if not statement.part]
        body = (
            statement
            for statement in self.unplanned.statements
            if not (statement.is_title or is_alternative(statement))
        )
        opening = list(takewhile(lambda s: s.kind is Kind.CONTEXT and len(s.headings) < 2 and not s.is_listed, body))
        found = (
            problems or self.unplanned.all(Kind.PROBLEM) or [s for s in opening if s.text.endswith((".", "!", "。"))]
        )
        whole = distinct(statement.text for statement in found if not leads_on(statement))
        return " ".join(map(sentence, without_echoes(whole or [statement.text for statement in found])))

    @property
    def _stated_goals(self) -> list[str]:
        """Return the goals that the request states for the plan as a whole.

        A title is left out beside a list of goals, and a part's own aim stays with its slice. Without goals, take
        the fix of a bug report, else the title of a list of steps, else the steps, the proposals or the opening words.
        """
        every, with_steps = self.unplanned.all(Kind.GOAL), {step.part for step in self.unplanned.all(Kind.STEP)}
        has_overall = any(not goal.part for goal in every)
        firsts = {goal.part: goal for goal in reversed(every) if not (has_overall and goal.part in with_steps)}
        goals = [goal for goal in every if not goal.part or goal.label or firsts.get(goal.part) is goal]
        if any(goal.is_listed and not goal.part for goal in goals):
            goals = [goal for goal in goals if not self.request.is_heading(goal)]
        if goals:
            texts = distinct(map(with_subject, goals))
            return without_echoes(texts) if goals[0].is_title and not self.unplanned.parts else texts
        if self.unplanned.change == "fix" and (faults := self.unplanned.all(Kind.PROBLEM)):
            return [f"Fix: {faults[0].text}"]
        steps = [step.text for step in self.unplanned.all(Kind.STEP)]
        steps = steps or [s.text for s in self.unplanned.all(Kind.DECISION) if s.citation.path != ANSWERS]
        title = folded(self.unplanned.title)
        is_named = (
            self.unplanned.title and self.unplanned.all(Kind.STEP) and not any(title in folded(step) for step in steps)
        )
        if self.old.goals or (self.old.slices and not steps):
            return []
        return [self.unplanned.title] if is_named else steps or self._opening_words

    @property
    def _opening_words(self) -> list[str]:
        said = [statement for statement in self.unplanned.statements if statement.kind is not Kind.NON_GOAL]
        code = [sample.text.strip().rpartition("\n")[2].strip() for sample in self.unplanned.samples]
        return [*(s.text for s in said if s.is_title), *(s.text for s in said), *code][:1]


def plan_id(request_text: str) -> str:
    return f"plan-{hashlib.sha256(' '.join(request_text.split()).encode(errors='replace')).hexdigest()[:8]}"


def leads_on(statement: Statement) -> bool:
    """Tell whether the statement breaks off for an example, and so makes sense only beside that."""
    ending = statement.text[-1:]
    return ending in ":：," or (
        statement.text.lower().endswith(("example", "e.g.", "like", "following", "this")) and not statement.is_title
    )


def is_alternative(statement: Statement) -> bool:
    return statement.kind is Kind.CONTEXT and any(map(sections.names_alternatives, statement.headings))


def under_heading(statement: Statement) -> str:
    """Return an unknown heading as a prefix. It may give the sentence its meaning, as "not" does in any language."""
    if is_alternative(statement):
        return f"{NOT_CHOSEN}: "
    is_told = statement.kind is Kind.CONTEXT or (statement.kind in (Kind.PROBLEM, Kind.DECISION) and not statement.part)
    heading = statement.headings[-1] if is_told and statement.headings else ""
    says_more = item_name(heading) or (len(heading) < LONG_HEADING and not sections.suggested(heading))
    return f"{heading}: " if heading and says_more else ""


def constraint_text(statement: Statement) -> str:
    text = with_subject(statement)
    return NOT_IN_SCOPE + text if statement.kind is Kind.NON_GOAL else text
