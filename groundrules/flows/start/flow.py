"""Puts the `start` flow together."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from groundrules.flows.flow import Flow, renumbered
from groundrules.flows.start import (
    amending,
    closing,
    draft_marks,
    drafted,
    instructions,
    origin,
    phasing,
    planning,
    questions,
    restart,
    scaffold,
    team,
)
from groundrules.flows.start.extraction import pitch
from groundrules.flows.start.questions import BANK
from groundrules.flows.start.replay import Replay
from groundrules.flows.start.roadmap import grouping, roles
from groundrules.flows.start.subject import EXISTING, KICKOFF, Subject
from groundrules.interview import corrections, shapes
from groundrules.interview.bank import Situation
from groundrules.model.document import DRAFTED, Document, Line
from groundrules.model.evidence import EvidenceRow
from groundrules.model.interview import Answer, Question, Round, Topic
from groundrules.model.proposal import Change, Proposal
from groundrules.text.display import counted, listing
from groundrules.text.encoding import encode, skim, split_lines
from groundrules.text.sentences import split_sentences

CANCELLED = "The kickoff was cancelled, so nothing is written"

_QUICK = 3  # phases at most
_SHOWN = {
    "name": "name",
    "description": "what",
    "users": "users",
    "value": "value",
    "problem": "problem",
    "stack": "stack",
    "proposed_stack": "idea",
    "architecture": "shape",
    "out_of_scope": "not",
    "constraints": "limit",
    "risks": "risk",
}


class StartFlow(Flow):
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self._replays: list[Replay] = []

    def replay(self, situation: Situation) -> Replay:
        """Walk the bank. A few walks are cached, since the preview alternates between sets of answers."""
        for replay in self._replays:
            if replay.situation == situation:
                return replay
        self._replays = [*self._replays[-2:], Replay(situation, self.subject)]
        return self._replays[-1]

    def rounds(self, situation: Situation) -> list[Round]:
        return self.replay(situation).rounds

    def question(self, question_id: str, situation: Situation) -> Question | None:
        replay = self.replay(situation)
        if question_id not in replay.questions and question_id in team.names(replay.context):
            return questions.question(question_id, replay.context)  # one file of answers then serves every run
        if question_id not in replay.questions and re.fullmatch(rf"{phasing.ROLE}\d+", question_id):
            return phasing.role_question(question_id, "it", roles.defined(self.subject.files))
        return replay.questions.get(question_id)

    def topics(self, situation: Situation) -> list[Topic]:
        entries = BANK.within(situation.evidence).entries
        replay = self.replay(situation)
        asked = (
            q for q in replay.questions.values() if q.id not in replay.members and "off" not in entries.get(q.id, ())
        )
        return [Topic(question, not question.known, True) for question in asked if question.header != "Summary"]

    def in_force(self, situation: Situation) -> list[tuple[Question, Answer]]:
        replay = self.replay(situation)
        answers = replay.context.answers
        put = (each for round_ in replay.rounds for q in round_.questions for each in replay.members.get(q.id, [q]))
        asked = (q for q in put if replay.writes_plan or not _is_for_plan(q, replay))
        listless = (q for q in asked if not isinstance(shapes.of(q), shapes.RowList))
        told = (q for q in listless if q.header not in ("Summary", "Start"))
        return [
            *((q, _said(q, answers[q.id])) for q in told if q.id in answers),
            *draft_marks.assumptions(replay.project),
        ]

    def precedence(self, question_id: str) -> int:
        """Follow the bank's order. A later summary or a correction comes after the summary that leads to it."""
        stage, _, rest = question_id.partition(".")
        if question_id in BANK.entries or stage not in ("vision", "requirements"):
            return 1000 * ([*BANK.entries, question_id].index(question_id))
        turn = int(number) if (number := rest.rpartition(".")[2]).isdecimal() else 1
        return self.precedence(f"{stage}.summary") + min(2 * turn - 1 - rest.startswith("summary"), 999)

    def records(self, question_id: str, situation: Situation) -> bool:
        """Record corrections, and the scaffolding that was asked about, so that it is not offered again.

        An agent answers a whole round at once, and so also a question that an answer above it has made needless.
        """
        if question_id.startswith("scaffold."):
            replay = self.replay(situation)
            was_put = any(q.id == question_id for round_ in replay.rounds for q in round_.questions)
            return question_id not in replay.members and (
                was_put or (self.subject.is_short and _is_chosen(question_id, replay))
            )
        return question_id.startswith(corrections.PREFIX)

    def shared(self, situation: Situation) -> dict[str, Answer]:
        replay = self.replay(situation)
        ticked = {
            n: a
            for n, a in replay.context.answers.items()
            if n.startswith("scaffold.") and a != situation.answers.get(n)
        }
        return ticked | instructions.shared(replay)

    def proposal(self, situation: Situation) -> Proposal:
        replay = self.replay(situation)
        plan = planning.documents(replay)
        agents, extras = instructions.proposal(replay), scaffold.scaffold(replay.context)
        views = (draft_marks.marked(view, replay.project) for view in _views(extras.changes))
        documents = (*plan, *(replace(d, tab=d.path) for d in agents.documents[:1]), *views)
        documents = documents or (Document("Scaffolding", (Line("Nothing is asked for yet."),), "", {}, is_aside=True),)
        if replay.is_cancelled:
            return Proposal(documents, (), refusal=CANCELLED)
        if (refusal := origin.refusal(replay.context)) and not replay.project.requirements:
            return Proposal(documents, (), refusal=refusal)
        changes = (*map(self._change, plan), *agents.changes, *extras.changes)
        count = f"{counted(len(replay.project.requirements), 'requirement')} in {counted(len(replay.phases), 'phase')}"
        steps = [("Plan the first phase", "groundrules plan --phase 1")] if replay.phases else []
        if not situation.evidence.instruction_file("AGENTS.md"):
            steps.append(("Say how agents work here", "groundrules init"))
        return Proposal(
            (*documents, *agents.documents[1:]),
            tuple(change for change in changes if change.before != change.after),
            notes=(*_notes(replay), *filter(None, [agents.refusal]), *extras.notes),
            summary=(count,) if replay.phases else (),
            next_steps=tuple(steps),
        )

    def moved_scopes(self, situation: Situation, question_id: str, answer: Answer) -> Mapping[str, str]:
        """Keep each phase's agent with that phase when it moves."""
        if question_id != phasing.LIST or not (question := self.question(question_id, situation)):
            return {}
        return renumbered(*(phasing.role_ids(question, each) for each in (situation.answers.get(question_id), answer)))

    def evidence_view(self, situation: Situation, question_id: str) -> dict[str, list[EvidenceRow]]:
        replay = self.replay(situation)
        context, project = replay.context, replay.project
        if replay.idea and question_id.startswith(DRAFTED):
            return {"Drafted": [draft_marks.grounds(question_id, project, replay.idea.sources[0].name)]}
        said = [
            EvidenceRow(field, label, text, tuple(filter(None, [origin.citation(context, field, text)])))
            for field, label in _SHOWN.items()
            for text in ([", ".join(project.stack)] if field == "stack" else amending.current(project, field))
            if text
        ]
        wanted = [
            EvidenceRow("requirements", "", f"R{number} {each.text}", tuple(filter(None, [each.citation])))
            for number, each in enumerate(
                project.requirements if "summary" in question_id or project.citations else (), 1
            )
        ]
        return {title: entries for title, entries in {"The project": said, "Requirements": wanted}.items() if entries}

    def _change(self, document: Document) -> Change:
        before = self.subject.read(document.path)
        text = document.text.replace("\n", "\r\n") if "\r\n" in skim(before or b"") else document.text
        return Change(document.path, before, encode(text, before), "replaced by the restart" if before else "")


def _is_for_plan(question: Question, replay: Replay) -> bool:
    return question.id.startswith(KICKOFF) or question.id in team.names(replay.context)


def _is_chosen(question_id: str, replay: Replay) -> bool:
    """Tell whether a person gave the answer, as under F2, although the short interview did not put the question."""
    return question_id in replay.questions and not replay.answer(question_id).assumed


def _said(question: Question, answer: Answer) -> Answer:
    """Drop the options that only lead to the text box, since they say nothing by themselves."""
    leading = {option.key for option in question.options if option.wants_text}
    return replace(answer, keys=tuple(key for key in answer.keys if key not in leading))


def _views(changes: tuple[Change, ...]) -> Iterator[Document]:
    for change in changes:
        if isinstance(change.after, bytes) and change.before is None:
            text = skim(change.after)
            yield Document(
                change.path, tuple(Line(line, "scaffold") for line in split_lines(text)), text, {}, is_aside=True
            )


def _notes(replay: Replay) -> Iterator[str]:
    if replay.is_kept:
        yield f"The files in .planning/ are kept. To replace them, put `{EXISTING}: restart` in an --answers file."
        return
    if refusal := origin.refusal(replay.context):
        yield f"{refusal}."
    if replay.idea and replay.draft:
        if places := [*map(str, drafted.passed_over(replay.as_proposed, replay.draft, replay.idea))]:
            yield f"The draft takes these lines for background, and plans nothing for them: {listing(places)}."
        if added := draft_marks.additions(replay.project):
            yield f"The draft adds {listing(added)}, which your own text does not ask for."
        if closing.depth(replay.context) == "quick" and len(replay.phases) > _QUICK:
            yield f"The draft has {len(replay.phases)} phases. For a quick sketch, merge some or have it redrafted."
    elif replay.context.is_imported and replay.source and not origin.extracted(replay.source).requirements:
        yield f"No requirement could be recognised in {replay.source.name}."
    elif replay.project.is_by_layout:
        yield "No heading is known to name the requirements, so they are read from the layout. Delete what is no work."
    elif background := [f"“{text}”" for text in split_sentences(replay.context.pitch) if pitch.is_background(text)]:
        yield f"Taken for the problem or a risk, so nothing is planned for it: {listing(background)}."
    if replay.phases and replay.phases[-1].name == grouping.UNPLACED:
        yield f"What no phase of the document names is under “{grouping.UNPLACED}”. Move it to where it belongs."
    if replay.writes_plan and (count := len(replay.project.rest)):
        yield f"PROJECT.md's appendix lists {counted(count, 'section')} from which not everything is planned."
    if not replay.writes_plan:
        yield "Only scaffolding is asked for, so .planning/ is not written. For a roadmap, name the must-haves."
    elif closing.UNREFINED in replay.project.constraints:
        yield "There is nothing concrete to build first, so the constraints say that the scope needs refining."
    elif not replay.phases:
        yield "No must-have is known, so the roadmap has no phases."
    if replay.context.is_restart:
        yield from restart.notes(replay.context)
