"""Keeps a session's draft in step with its request and with the gate's answers."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from groundrules.model.evidence import EvidenceRow

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment
    from groundrules.model.draft import Draft
    from groundrules.model.request import Source
    from groundrules.session.drafts.assistant import Assistant, Obtained
    from groundrules.session.session import Session


class DraftStage:
    """Each wish for a draft is tried once. If it fails, the session goes on with what it had."""

    def __init__(self, session: "Session", assistant: "Assistant | None") -> None:
        self._session, self.assistant = session, assistant
        self._obtained: Obtained | None = None
        self._sources: tuple[Source, ...] | None = None  # those last tried
        self._answers: list[str] = []
        if session.unfinished.draft:
            self.ready_assistant()

    def ready_assistant(self) -> "Assistant":
        """Give the run's assistant. One that has to be made here calls nobody yet, and only reads saved drafts."""
        from groundrules.session.drafts.assistant import Assistant

        self.assistant = self.assistant or Assistant(self._session.warnings.append)
        return self.assistant

    @property
    def draft(self) -> "Draft | None":
        return self._obtained.draft if self._obtained else None

    @property
    def is_offered(self) -> bool:
        """Tell whether the user is now to be asked if an agent may draft."""
        return bool(self.assistant and self.assistant.offered and self._wanted() is not None)

    @property
    def is_due(self) -> bool:
        return self._is_new() or self._is_outdated() or self._has_remark()

    @property
    def can_redraft(self) -> bool:
        session = self._session
        has_drafter = bool(self.assistant and self.assistant.drafter)
        return (
            has_drafter and bool(session.setup.drafted_questions) and session.setup.draft_sources(session) is not None
        )

    def assignment(self) -> "Assignment":
        return self._session.setup.assignment(self._session)

    def take_offer(self, agent: str | None) -> None:
        """Use this agent from now on. An empty name means none, and None leaves all as it is."""
        from groundrules.session.drafts import choice

        assert self.assistant
        self.assistant.offered = ()
        if agent is not None:
            choice.remember(agent)
            self.assistant.use(agent)
            self._sources = self._sources if self._obtained else None

    def redraft(self, remark: str) -> None:
        assert self.assistant
        self.assistant.remark, self._sources = remark, self._sources if self._obtained else None

    def consult(self) -> None:
        """Get what is due. This may wait for minutes."""
        assistant = self.assistant
        if assistant and self._is_new():
            self._draft_first(assistant)
        if assistant and (self._is_outdated() or self._has_remark()):
            self._draft_again(assistant)

    def details(self) -> dict[str, Any]:
        """Give the JSON field that a result with a draft has."""
        return {"draft": described(self.draft, self.assistant)} if self.draft and self.assistant else {}

    def evidence_view(self) -> dict[str, list[EvidenceRow]]:
        if not (draft := self.draft):
            return {}
        found = {
            "Dropped from the draft": [
                EvidenceRow("draft", "", each.subject, (), note=each.why) for each in draft.rejected
            ],
            "Not covered by the draft": [
                EvidenceRow("draft", "", "kept in your words", (at,)) for at in draft.uncovered
            ],
        }
        return {title: rows for title, rows in found.items() if rows}

    def _wanted(self) -> "tuple[Source, ...] | None":
        session, assistant = self._session, self.assistant
        is_asked_for = assistant and (assistant.given or assistant.remark is not None or session.unfinished.draft)
        return session.setup.draft_sources(session) if is_asked_for or session.setup.lacks_draft(session) else None

    def _is_new(self) -> bool:
        return self.assistant is not None and self._wanted() not in (None, self._sources)

    def _has_remark(self) -> bool:
        return bool(self._obtained and self.assistant and self.assistant.remark is not None)

    def _is_outdated(self) -> bool:
        """Tell whether the gate has been passed with an answer that changes the work that was drafted."""
        gate = self._session.gate
        is_open = bool(gate and self.draft and self.draft.slices and not gate.result.stoppers)
        return is_open and gate is not None and gate.result.decisive_answers != self._answers

    def _draft_first(self, assistant: "Assistant") -> None:
        from groundrules.session.drafts import saved

        session, resumed = self._session, self._session.unfinished.draft
        self._sources, before = self._wanted(), saved.load(session.root, resumed) if resumed else None
        obtained = assistant.obtain(self.assignment(), session.warnings, resumed, before)
        self._take(obtained, is_other=obtained is not None and (before is None or obtained.saved.reply != before.reply))
        if session.gate and (obtained or assistant.drafter):
            session.gate.hear(self.draft)

    def _draft_again(self, assistant: "Assistant") -> None:
        session, (remark, assistant.remark) = self._session, (assistant.remark, None)
        assignment = replace(self.assignment(), remark=remark or "")
        self._answers = assignment.decisive_answers
        assert self._obtained
        if assistant.drafter is None:
            session.warnings.append("an answer to the gate changes the work, and the draft was made before it")
        elif obtained := assistant.again(assignment, self._obtained, session.warnings):
            self._take(obtained, is_other=True, has_consent=remark is not None)

    def _take(self, obtained: "Obtained | None", is_other: bool, has_consent: bool = False) -> None:
        """Put a draft in force. Answers about another draft, or about none, would not fit it, so they make way."""
        session, displaces = self._session, bool(is_other and obtained and obtained.draft.has_work)
        earlier = session.answers | session.unfinished.pending
        if displaces:
            session.store.make_way(session.setup.drafted_questions, has_consent, session.warnings.append)
        self._obtained, self._answers = obtained, obtained.saved.answers if obtained else []
        session.unfinished.draft = obtained.file_name if obtained else ""
        session.take_draft(self.draft)
        if displaces and any(name not in session.answers | session.unfinished.pending for name in earlier):
            session.setup.after_redraft(session, earlier)


def described(draft: "Draft", assistant: "Assistant") -> dict[str, Any]:
    return {
        "by": draft.by,
        "rejected": [each._asdict() for each in draft.rejected],
        "uncovered": [*map(str, draft.uncovered)],
        "cost": assistant.cost,
    }
