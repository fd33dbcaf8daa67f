"""Sets up `start`, handing it the `init` flow to write AGENTS.md with."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from groundrules.evidence.listing import list_files
from groundrules.flows.init.files import own_text
from groundrules.flows.init.flow import FLOW as INIT
from groundrules.flows.start import questions, scaffold
from groundrules.flows.start.flow import StartFlow
from groundrules.flows.start.replay import Replay
from groundrules.flows.start.subject import KICKOFF, PROJECT, STACK, SUMMARY, Subject
from groundrules.model.evidence import Citation, Command, Progress, Role
from groundrules.model.interview import Answer
from groundrules.model.proof import Proof
from groundrules.model.request import Kind, Request, Source, Statement
from groundrules.session import plans
from groundrules.session.session import Session
from groundrules.session.setup import CheckScript, Setup

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment

_ABOUT_THE_DRAFT = ("roadmap.", SUMMARY, "requirements.adjust-requirements")
_NEW_PROJECT = "It is expected to fail until the project has its manifest and its tools."


class StartSetup(Setup):
    has_draft = True
    drafted_questions = ("roadmap.",)  # no whole id, so that a redraft comes back to the first question that is due
    nothing_to_draft = (
        "give --from DOC, or `vision.pitch` in --answers; and `planning.existing: restart` if .planning/ exists"
    )
    _flow: StartFlow

    def __init__(self, document: Source | None, *, is_short: bool = True) -> None:
        """Without `is_short`, every open question is due, since a script or an agent answers whole rounds."""
        super().__init__("start")
        self._document, self._is_short = document, is_short
        self.has_run_check = False

    @property
    def state_file(self) -> str:
        name = self._document.name if self._document else ""
        return f"start-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:12]}.json"

    @property
    def subject(self) -> dict[str, Any]:
        return {"document": self._document}

    def read_inputs(self, session: Session, progress: Progress) -> None:
        files, read = list_files(session.root)[0], plans.reader(session.root)
        self._flow = StartFlow(
            Subject(self._document, files, read, plans.today(), INIT.propose, own_text, self._is_short)
        )

    def flow(self, session: Session) -> StartFlow:
        return self._flow

    def replay(self, session: Session) -> Replay:
        return self._flow.replay(session.situation())

    def doing(self, session: Session) -> str:
        return "kickoff"

    def sources(self, session: Session) -> Sequence[Source]:
        replay = self.replay(session)
        return [*filter(None, [replay.source]), *(replay.draft.sources if replay.draft else ())]

    def draft_sources(self, session: Session) -> tuple[Source, ...] | None:
        replay = self.replay(session)
        return replay.idea.sources if replay.idea and not replay.is_cancelled else None

    def assignment(self, session: Session) -> "Assignment":
        from groundrules.drafting.assignment import Assignment
        from groundrules.flows.start.standing import standing
        from groundrules.session.gate.repo_context import repo_context

        idea = self.replay(session).idea
        assert idea
        edits = {name: answer for name, answer in session.unfinished.pending.items() if answer.items}
        return Assignment(
            ("project",),
            session.root,
            repo_context(session.root, session.evidence),
            Request(idea.sources),
            tuple(Statement(Kind.GOAL, each.text, each.citation) for each in idea.wanted if each.citation),
            standing=standing(self._flow.replay(session.situation(session.answers | edits))),
        )

    def enter(self, session: Session, question_id: str, answer: Answer) -> None:
        """Keep a proposed stack that is taken as the person's own words, so that no later draft changes it."""
        question = session.question(STACK) if question_id == STACK and questions.PROPOSED in answer.keys else None
        option = question and question.option(questions.PROPOSED)
        session.enter(question_id, Answer(text=option.writes) if option else answer)

    def take_answers(self, session: Session, entries: Mapping[str, Any], file_name: str) -> None:
        """Pass over the answers behind the planning files where those files are kept.

        The drafter is told what the others state, and then those that are about its draft are matched to it.
        """
        session.match_answers({n: value for n, value in entries.items() if not n.startswith(KICKOFF)}, file_name)
        if self.replay(session).is_kept:
            return
        session.match_answers({n: value for n, value in entries.items() if not n.startswith("roadmap.")}, file_name)
        if later := {name: value for name, value in entries.items() if name.startswith(_ABOUT_THE_DRAFT)}:
            session.drafting.consult()
            session.match_answers(later, file_name)

    def cancelling_answers(self, session: Session) -> list[str]:
        answers = session.answers if self.replay(session).is_cancelled else {}
        return [name for name, answer in answers.items() if ".summary" in name and "cancel" in answer.keys]

    def holds_answers(self, session: Session, written: Collection[str]) -> bool:
        return PROJECT in written or not self.replay(session).writes_plan

    def check_script(self, session: Session) -> CheckScript | None:
        """Give the `check` script, once it is there to be run."""
        context = self.replay(session).context
        run = scaffold.check_command(context)
        if not (run and any(path.is_file() for path in (session.root / "scripts").glob("check*"))):
            return None
        return CheckScript(
            Command(Role.CHECK, run, (Citation("scripts"),)), _NEW_PROJECT if context.workspace.is_new else ""
        )

    def keeps_proof(self, session: Session, command: Command, proof: Proof) -> bool:
        """Drop a failure of `check`: it is still the right command, and on record `init` would leave it out."""
        script = self.check_script(session)
        is_check = script is not None and command == script.command
        self.has_run_check |= is_check
        return not (is_check and proof.status == "failed")
