"""Replays the interview from the start, so that each question sees the project as earlier answers left it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from groundrules.flows.start import (
    amending,
    closing,
    conditions,
    coverage,
    draft_marks,
    drafted,
    joined,
    origin,
    phasing,
    questions,
    scaffold,
    team,
)
from groundrules.flows.start.extraction import suggestions
from groundrules.flows.start.questions import BANK, CORRECTS, DETAIL, field_of
from groundrules.flows.start.subject import EXISTING, FEATURES, KICKOFF, SUMMARY, StartContext, Subject
from groundrules.interview.bank import Situation
from groundrules.interview.rounds import is_due
from groundrules.model.draft import DraftedProject
from groundrules.model.interview import Answer, Question, Round
from groundrules.model.kickoff import Phase, Project
from groundrules.model.request import Source
from groundrules.request.cleaning import cleaned

_OPENING = "vision.opening"
_NARROWING = ("vision.first-thing", "vision.first-action")
_ON_REQUEST = ("vision.description", "vision.kind")  # stated in the summary, and never due


class Replay:
    def __init__(self, situation: Situation, subject: Subject) -> None:
        self.context = StartContext(situation.evidence, situation.answers, subject, origin.of_repository(situation))
        self.situation = situation
        self.rounds: list[Round] = []
        self.questions: dict[str, Question] = {}  # all that can be answered, due or not
        self.fields: dict[str, list[str]] = {}  # the ids that bear on each field
        self.members: dict[str, list[Question]] = {}  # of each joined question
        self.phases: list[Phase] = []
        self.idea: coverage.Idea | None = None
        self.draft: DraftedProject | None = None
        self.as_proposed = Project()  # from the idea and its draft, before any correction
        self.source: Source | None = None
        self.is_cancelled = False
        self._is_asking, self._is_summary_seen = True, False
        if subject.is_planned:
            self._add_round("existing", "Planning files", [self._register(questions.question(EXISTING, self.context))])
        self.is_kept = subject.is_planned and not self.context.is_restart
        if self.is_kept:
            self._set_project(origin.as_planned(situation, subject))
        else:
            self._run_interview()
        for stage in BANK.source["scaffolding"]:
            self._stage(stage, self._is_asking)
        self.writes_plan = not (self.is_kept or _wants_only_scaffolding(self.context))

    @property
    def project(self) -> Project:
        return self.context.project

    def answer(self, question_id: str) -> Answer:
        return self.context.answers.get(question_id, Answer())

    def _run_interview(self) -> None:
        opener, *vision = BANK.source["vision"]
        self._stage(opener, True)
        self.source, is_document = origin.given(self.context)
        if self.source:
            self._set_project(origin.over(origin.extracted(self.source), self.project))
        pitch = self.source.text if self.source and not is_document else ""
        self.context = replace(self.context, pitch=pitch, is_imported=is_document)
        self._is_asking = not self.context.asked("vision.opener", "other")
        self.idea, draft = coverage.idea(self.context), self.context.evidence.draft
        if self.idea and draft and draft.has_work and draft.project and draft.project.sources == self.idea.sources:
            self.draft = draft.project
        if self.idea and not self.idea.is_must_haves:
            self._take_draft()
        for name in _ON_REQUEST:
            self._apply_answer(name, self._register(questions.question(name, self.context)))
        # A document is not asked about, unless nothing could be made of it.
        is_whole = is_document and bool(self.project.requirements)
        for stage in (*vision, *BANK.source["requirements"]):
            self._stage(stage, self._is_asking and not is_whole)
            if "summary" in stage:
                has_one = is_whole or self.context.subject.is_short
                self._summaries(stage, self._is_asking and (not has_one or stage["summary"] == SUMMARY))
        for stage in team.stages(self.context):
            self._stage(stage, self._is_asking)
        self._stage(BANK.source["preferences"][0], self._is_asking)
        self._set_project(closing.closed(self.context, self._was_skipped))
        asked, project, self.phases = phasing.phased(self.context)
        self._set_project(project)
        self.fields["phases"] = [question.id for question in asked]
        offered = [self._register(question) for question in asked]
        if self._is_asking:
            self._add_round("roadmap", "Roadmap", offered[:1] if self.context.subject.is_short else offered)
        unseen = tuple(p for p in draft_marks.PARTS if draft_marks.drafted_in(project, p) and not self._was_seen(p))
        project = replace(project, unreviewed=unseen)
        self._set_project(replace(project, decisions=(*project.decisions, *draft_marks.decisions(project))))

    def _take_draft(self) -> None:
        if self.idea and self.draft:
            given = {field_of(name): answer for name, answer in self.context.answers.items() if not answer.assumed}
            self._set_project(drafted.under(self.project, self.draft, self.idea, given))
        self.as_proposed = self.project

    def _was_seen(self, part: str) -> bool:
        """Tell whether a person has passed the list of phases, which shows the requirements, or else the summary."""
        if part in draft_marks.IN_THE_SUMMARY:
            return self._is_summary_seen
        return phasing.LIST in self.questions and not is_due(self.questions[phasing.LIST], self.context.answers)

    def _stage(self, stage: Mapping[str, Any], is_asked: bool) -> None:
        """Ask a stage's questions. They are chosen before any is answered, but an answer can rule out a later one."""
        shown_together = self._join(stage, is_asked)
        start = self.context
        due = [str(name) for name in stage["ask"] if is_asked and name not in shown_together and _is_due(name, start)]
        asked = []
        for name in map(str, stage["ask"]):
            question = scaffold.prepared(questions.question(name, self.context, self.answer(name).keys), self.context)
            is_ticked = name in shown_together and self.context.asked(name)
            question = self._register(replace(question, known=self.answer(name)) if is_ticked else question)
            if name in due and BANK.within(start.evidence).is_open(name, self.context):
                asked.append(question)
            if name == FEATURES and self.idea and self.idea.is_must_haves:
                self._apply_answer(name, question, is_drafted=bool(self.draft))
                self._take_draft()
            else:
                self._apply_answer(name, question)
        self._add_round(str(stage["key"]), str(stage["title"]), asked)

    def _join(self, stage: Mapping[str, Any], is_asked: bool) -> list[str]:
        """Ask a stage's choices as one question, except those with an answer of their own. Give their ids."""
        if (entry := BANK.source["short"]["joined"].get(stage["key"])) is None:
            return []
        context = self.context
        names = [str(name) for name in entry["of"] if _is_open(name, context)]
        members = [questions.question(name, context) for name in names]
        members = self.members[str(entry["id"])] = [each for each in members if is_due(each, context.answers)]
        question = self._register(joined.question(entry, members))
        if context.subject.is_short and is_asked and members:
            self._add_round(str(stage["key"]), str(stage["title"]), [question])
        if answer := context.answers.get(question.id):
            read = {each.id: joined.answer_to(each, answer) for each in members}
            self.context = replace(context, answers={**context.answers, **read})
        return [each.id for each in members] if answer or context.subject.is_short else []

    def _summaries(self, stage: Mapping[str, Any], is_asked: bool) -> None:
        """Ask the summary, and ask it again after each correction until it is confirmed."""
        name, key, title = (str(stage[part]) for part in ("summary", "key", "title"))
        before = self.project
        for turn in count(1):
            suffix = f".{turn}" if turn > 1 else ""
            summary = self._register(questions.summary(name, name + suffix, self.context, before))
            if is_asked:
                self._add_round(key + suffix, title, [summary])
            chosen = next(iter(self.answer(summary.id).keys), "")
            self.is_cancelled |= chosen == "cancel"
            if (target := CORRECTS.get(chosen)) is None:
                self._is_summary_seen = not is_due(summary, self.context.answers)
                return
            correction = replace(
                questions.question(target, self.context), id=f"{name.partition('.')[0]}.{chosen}{suffix}"
            )
            self._add_round(
                f"{key}-correction{suffix}", title, [self._register(replace(correction, why="you asked to change it"))]
            )
            self._apply_answer(target, correction)

    def _apply_answer(self, name: str, question: Question, is_drafted: bool = False) -> None:
        answer, field = self.answer(question.id), field_of(name)
        is_as_known = bool(question.known and answer.text == question.known.text != "")
        answer = replace(answer, text=cleaned(answer.text))
        self.fields.setdefault(field, []).append(question.id)
        if is_drafted or (answer.items and question.basis and answer.basis != question.basis):
            return  # the draft was made from these words, or from these edits of an earlier one
        if name in team.names(self.context):
            self.fields.setdefault(team.origin(question, self.context), []).append(question.id)
            self._set_project(team.answered(question, self.context))
        elif name == _OPENING:
            if conditions.opens_on_a_description(self.context) and "description" in answer.keys:
                self._set_project(replace(self.project, requirements=self.project.requirements[1:]))
        elif name in _NARROWING:
            self._set_project(amending.with_first_thing(self.project, answer.text))
        elif name == DETAIL:
            fallback = "description" if question.id.startswith("vision.") else "requirements"
            self._set_project(amending.with_detail(self.project, answer.text, fallback))
        elif "defer-to-legion" in answer.keys and not answer.text:
            self._set_project(amending.with_texts(self.project, field, suggestions.minimal(self.project)))
        elif field and not (answer.assumed or is_as_known):
            self._set_project(amending.answered(self.project, field, question, answer))

    def _was_skipped(self, field: str) -> bool:
        return all(self.answer(name).assumed or self.answer(name).skipped for name in self.fields.get(field, ()))

    def _register(self, question: Question) -> Question:
        self.questions[question.id] = question
        return question

    def _add_round(self, key: str, title: str, asked: list[Question]) -> None:
        if self.is_cancelled or not asked:
            return
        earlier = self.rounds.pop().questions if self.rounds and self.rounds[-1].key == key else ()
        self.rounds.append(Round(key, title, (*earlier, *asked)))

    def _set_project(self, project: Project) -> None:
        self.context = replace(self.context, project=project)


def _wants_only_scaffolding(context: StartContext) -> bool:
    """Tell whether an existing project has only scaffolding answers, and so needs no plan."""
    said = [name for name, answer in context.answers.items() if not (answer.assumed or answer.skipped)]
    if context.evidence.state == "empty" or context.is_imported or context.is_restart:
        return False
    is_wanted = any(name.startswith("scaffold.") and context.chose(name, "yes") for name in said)
    return is_wanted and not any(name.startswith(KICKOFF) or name in team.names(context) for name in said)


def _is_due(name: str, context: StartContext) -> bool:
    """Tell whether a question is put. The short interview has its own few, and those that a team added or changed."""
    bank, few = BANK.within(context.evidence), BANK.source["short"]["ask"]
    is_wanted = not context.subject.is_short or "team" in bank.entries[name]
    return _is_open(name, context) and (is_wanted or (name in few and bank.holds(few[name], context)))


def _is_open(name: str, context: StartContext) -> bool:
    field, bank = field_of(name), BANK.within(context.evidence)
    if name == "scaffold.deno" and bank.is_off("scaffold.scripts"):
        return False
    return not (field and getattr(context.project, field)) and bank.is_open(name, context)
