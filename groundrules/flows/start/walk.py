"""Goes through the interview from the start, putting each question to the project as the answers so far leave it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from groundrules.flows.start import amending, closing, origin, phasing, questions, scaffold, team
from groundrules.flows.start.extraction import candidates
from groundrules.flows.start.questions import BANK, CORRECTS, DETAIL, field_of
from groundrules.flows.start.subject import EXISTING, KICKOFF, Moment, Subject
from groundrules.interview.bank import Situation
from groundrules.model.interview import Answer, Question, Round
from groundrules.model.kickoff import Phase, Project
from groundrules.model.request import Source
from groundrules.request.cleaning import cleaned

_NARROWING = ("vision.first-thing", "vision.first-action")
_ON_REQUEST = ("vision.description", "vision.kind")  # stated in the summary, and never due


class Walk:
    def __init__(self, situation: Situation, subject: Subject) -> None:
        self.moment = Moment(situation.evidence, situation.answers, subject, origin.of_repository(situation))
        self.rounds: list[Round] = []
        self.questions: dict[str, Question] = {}  # all that can be answered, due or not
        self.fields: dict[str, list[str]] = {}  # the ids that bear on each field
        self.phases: list[Phase] = []
        self.source: Source | None = None
        self.is_cancelled = False
        self._is_asking = True
        if subject.is_planned:
            self._put("existing", "Planning files", [self._offer(questions.question(EXISTING, self.moment))])
        self.is_kept = subject.is_planned and not self.moment.is_restart
        if self.is_kept:
            self._become(origin.as_planned(situation, subject))
        else:
            self._kick_off()
        for stage in BANK.source["scaffolding"]:
            self._stage(stage, self._is_asking)
        self.writes_plan = not (self.is_kept or _wants_only_scaffolding(self.moment))

    @property
    def project(self) -> Project:
        return self.moment.project

    def answer(self, question_id: str) -> Answer:
        return self.moment.answers.get(question_id, Answer())

    def _kick_off(self) -> None:
        opener, *vision = BANK.source["vision"]
        self._stage(opener, True)
        self.source, is_document = origin.given(self.moment)
        if self.source:
            self._become(origin.over(origin.extracted(self.source), self.project))
        pitch = self.source.text if self.source and not is_document else ""
        self.moment = replace(self.moment, pitch=pitch, is_imported=is_document)
        self._is_asking = not self.moment.asked("vision.opener", "other")
        for name in _ON_REQUEST:
            self._take(name, self._offer(questions.question(name, self.moment)))
        # A document is not asked about, unless nothing could be made of it.
        is_whole = is_document and bool(self.project.requirements)
        for stage in (*vision, *BANK.source["requirements"]):
            self._stage(stage, self._is_asking and not is_whole)
            if "summary" in stage:
                self._summaries(stage, self._is_asking and (not is_whole or stage["summary"] != "vision.summary"))
        for stage in team.stages(self.moment):
            self._stage(stage, self._is_asking)
        self._stage(BANK.source["preferences"][0], self._is_asking)
        self._become(closing.closed(self.moment, self._was_skipped))
        asked, project, self.phases = phasing.phased(self.moment)
        self._become(project)
        self.fields["phases"] = [question.id for question in asked]
        self._put("roadmap", "Roadmap", [*map(self._offer, asked)] * self._is_asking)

    def _stage(self, stage: Mapping[str, Any], is_asked: bool) -> None:
        """Which fields it asks for is settled before any is answered; but an answer can make a later one moot."""
        start = self.moment
        due = [str(name) for name in stage["ask"] if is_asked and _is_open(name, start)]
        asked = []
        for name in map(str, stage["ask"]):
            question = self._offer(scaffold.prepared(questions.question(name, self.moment), self.moment))
            asked += [question] * (name in due and BANK.within(start.evidence).is_open(name, self.moment))
            self._take(name, question)
        self._put(str(stage["key"]), str(stage["title"]), asked)

    def _summaries(self, stage: Mapping[str, Any], is_asked: bool) -> None:
        """Each correction is followed by the summary again, until it is confirmed."""
        name, key, title = (str(stage[part]) for part in ("summary", "key", "title"))
        before = self.project
        for turn in count(1):
            suffix = f".{turn}" * (turn > 1)
            summary = self._offer(questions.summary(name, name + suffix, self.moment, before))
            self._put(key + suffix, title, [summary] * is_asked)
            chosen = next(iter(self.answer(summary.id).keys), "")
            self.is_cancelled |= chosen == "cancel"
            if (target := CORRECTS.get(chosen)) is None:
                return
            correction = replace(
                questions.question(target, self.moment), id=f"{name.partition('.')[0]}.{chosen}{suffix}"
            )
            self._put(
                f"{key}-correction{suffix}", title, [self._offer(replace(correction, why="you asked to change it"))]
            )
            self._take(target, correction)

    def _take(self, name: str, question: Question) -> None:
        answer, field = self.answer(question.id), field_of(name)
        is_as_known = bool(question.known and answer.text == question.known.text != "")
        answer = replace(answer, text=cleaned(answer.text))
        self.fields.setdefault(field, []).append(question.id)
        if name in team.names(self.moment):
            self.fields.setdefault(team.origin(question, self.moment), []).append(question.id)
            self._become(team.answered(question, self.moment))
        elif name in _NARROWING:
            self._become(amending.with_first_thing(self.project, answer.text))
        elif name == DETAIL:
            fallback = "description" if question.id.startswith("vision.") else "requirements"
            self._become(amending.with_detail(self.project, answer.text, fallback))
        elif "defer-to-legion" in answer.keys and not answer.text:
            self._become(amending.with_texts(self.project, field, candidates.minimal(self.project)))
        elif field and not (answer.assumed or is_as_known):
            self._become(amending.answered(self.project, field, question, answer))

    def _was_skipped(self, field: str) -> bool:
        return all(self.answer(name).assumed or self.answer(name).skipped for name in self.fields.get(field, ()))

    def _offer(self, question: Question) -> Question:
        self.questions[question.id] = question
        return question

    def _put(self, key: str, title: str, asked: list[Question]) -> None:
        if self.is_cancelled or not asked:
            return
        earlier = self.rounds.pop().questions if self.rounds and self.rounds[-1].key == key else ()
        self.rounds.append(Round(key, title, (*earlier, *asked)))

    def _become(self, project: Project) -> None:
        self.moment = replace(self.moment, project=project)


def _wants_only_scaffolding(moment: Moment) -> bool:
    """An existing project, of which nothing was said that a plan could hold."""
    said = [name for name, answer in moment.answers.items() if not (answer.assumed or answer.skipped)]
    if moment.evidence.state == "empty" or moment.is_imported or moment.is_restart:
        return False
    is_wanted = any(name.startswith("scaffold.") and moment.chose(name, "yes") for name in said)
    return is_wanted and not any(name.startswith(KICKOFF) or name in team.names(moment) for name in said)


def _is_open(name: str, moment: Moment) -> bool:
    field, bank = field_of(name), BANK.within(moment.evidence)
    if name == "scaffold.deno" and bank.is_off("scaffold.scripts"):
        return False
    return not (field and getattr(moment.project, field)) and bank.is_open(name, moment)
