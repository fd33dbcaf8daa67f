"""Shows the navigator's question, and turns keys into its moves.

What is called up is imported only then, so that the first frame does not wait for it.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from textual.binding import Binding
from textual.message import Message

from groundrules.interview import corrections, shapes
from groundrules.model.evidence import Citation
from groundrules.screens.panes import PanesScreen
from groundrules.screens.widgets.text import MUTED, literal, warn
from groundrules.session import captions, evidence_view, origins
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.system.errors import GroundrulesError

STYLESHEET = Path(__file__).with_suffix(".tcss")

_NOTHING_TO_ASK = """The repository and earlier answers settle it all.

Enter shows the diff.
F2 lists every topic, to say more or change an answer."""


class InterviewScreen(PanesScreen):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding(
            "enter",
            "next",
            "next",
            tooltip="Take this answer; in a side pane, open the source",
            priority=True,
            key_display="enter",
        ),
        Binding("escape", "back", "back", tooltip="Go back to the question before", priority=True),
        Binding("tab", "pane(1)", "pane", tooltip="Go to the next pane", priority=True),
        Binding("shift+tab", "pane(-1)", "previous pane", show=False, priority=True),
        Binding("f2,m", "topics", "more", tooltip="List every topic, to say more or change an answer"),
        Binding("ctrl+r", "review", "review", tooltip="Leave the remaining questions and see the diff", show=False),
        Binding("f3,z", "zoom", "zoom", tooltip="Show one pane at full width, or all three", show=False),
        Binding("f4", "next_file", "next file", tooltip="Show the preview's next file or view", show=False),
        Binding("r,f5", "redraft", "redraft", tooltip="Have the agent draft again, with a remark"),
        Binding("f6", "agent", "agent", tooltip="Choose the agent that drafts for you, or none", show=False),
        Binding("f8", "abandon", "set aside", tooltip="Quit, and do not resume this interview", show=False),
    ]

    MORE_KEYS = (
        ("↑ ↓, j k", "Move; below Skip is Other, for your own words"),
        ("space, 1-9", "Tick or pick an option"),
        ("ctrl+j", "Start a new line in a text box"),
        ("r, c", "In the evidence pane: run a command; correct or drop a fact"),
        ("n", "In the preview: show the next file"),
        ("a e d s m", "In a list: add, edit, delete, split, merge with the row above"),
        ("J K, u", "In a list: move the row, undo"),
        ("← →, h l", "On cards: go to the slice before or after; the keys of a list work too"),
        ("p f v t", "On cards: add a step, a file, a criterion, or the tests"),
        ("< >", "On cards: send the step, file or criterion to the slice above or below"),
        ("o, c, E, !", "On cards: change what the slice comes after, its class, effort or risk"),
    )

    _navigator: Navigator

    class Left(Message):
        """The navigator has moved on to something other than a question."""

    class Abandoned(Message):
        """The user wants no more of this interview."""

    class AgentWanted(Message):
        """The user wants to choose who drafts."""

    def show_progress(self, stage: str) -> None:
        self._panes.display = True
        self._question.say(
            "Reading the repository", literal(f"{stage}…\n\nNothing is run, and nothing is written.", MUTED)
        )

    def begin(self, navigator: Navigator) -> None:
        self._navigator, self._session, self._panes.display = navigator, navigator.session, True
        for problem in navigator.session.evidence.problems[:3]:
            warn(self, f"Passed over {problem}")

    def show_question(self) -> None:
        """Show the navigator's question, or say that there is nothing to ask."""
        navigator, session = self._navigator, self._navigator.session
        self._status.show(evidence_view.headline_of(session), 1)
        if question := navigator.question:
            self._notes_before = session.propose({question.id: question.answered()}).notes
            self._question.border_title = literal(captions.place(navigator, question))
            is_long = isinstance(shapes.of(question), shapes.RowList) or bool(question.quotes and not question.severity)
            self.set_class(is_long, "-on-a-long-one")
            self.set_class(isinstance(shapes.of(question), shapes.Cards), "-on-cards")
            hint, subject = captions.hint(navigator, question), captions.subject(navigator, question)
            self._question.ask(question, navigator.opening(question), hint, subject)
        else:
            self._question.border_title = "Interview"
            self._question.say("Nothing to ask", literal(_NOTHING_TO_ASK, MUTED))
        self.action_show("question")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next" and self._pane != "question":
            return False  # Enter opens a source there
        if action == "redraft":
            return bool(self._session and self._session.drafting.can_redraft)
        return self._session is not None or action not in (
            "agent",
            "next",
            "back",
            "topics",
            "review",
            "open_source",
            "correct",
            "prove",
            "abandon",
        )

    def action_next(self) -> None:
        if self._question.finish_typing() or self._question.lead_to_text():
            return
        if question := self._navigator.question:
            self._move(lambda: self._navigator.answer(question, self._question.answer))
        else:
            self.post_message(self.Left())

    def action_back(self) -> None:
        if self._pane != "question":
            self.action_show("question")
        elif not self._question.finish_typing() and self._navigator.can_go_back:
            self._navigator.back()
            if self._navigator.stop in (Stop.QUESTIONS, Stop.REVIEW):  # Esc never leads on to the diff
                self.show_question()
            else:
                self.post_message(self.Left())

    def action_review(self) -> None:
        if (question := self._navigator.question) and ((answer := self._question.answer).text or answer.items):
            self._navigator.hold(question, answer)  # what Enter would give, which may be less than all that is there
        self._move(self._navigator.assume_the_rest)

    def action_agent(self) -> None:
        self.post_message(self.AgentWanted())

    async def action_redraft(self) -> None:
        from groundrules.screens.remark import RemarkScreen

        def redraft(remark: str | None) -> None:
            if remark is not None:
                self._move(lambda: self._navigator.redraft(remark))

        await self.app.push_screen(RemarkScreen(), redraft)

    def action_abandon(self) -> None:
        self.post_message(self.Abandoned())

    async def action_topics(self) -> None:
        from groundrules.screens.topics import TopicsScreen

        session = self._session
        assert session
        await self.app.push_screen(TopicsScreen(session.topics(), session.shown_answers), self._call_up)

    async def action_open_source(self) -> None:
        from groundrules.screens.source import SourceScreen

        assert self._session
        citations: tuple[Citation, ...] = ()
        if self._pane == "evidence" and (entry := self._evidence.entry):
            citations = entry.citations
        elif line := self._preview.line:
            self._call_up(asked := origins.question_behind(line))
            citations = () if asked else origins.citations(line, self._session, self._session.evidence)
        if citations:
            await self.app.push_screen(SourceScreen([(c, self._session.excerpt(c)) for c in citations[:6]]))

    def action_correct(self) -> None:
        assert self._session
        subject = self._evidence.entry.id if self._evidence.entry else ""
        name = "hosts" if subject.startswith(evidence_view.HOST) else corrections.question_id(subject)
        if self._session.question(name):
            self._call_up(name)
        else:
            warn(self, "This one only describes the repository, so there is nothing to correct.")

    async def action_prove(self) -> None:
        from groundrules.screens.proof import ProofScreen
        from groundrules.session.proof import check_runnable

        assert self._session
        if not (command := self._evidence.entry and self._evidence.entry.command):
            return
        try:
            check_runnable(command)
        except GroundrulesError as error:
            warn(self, str(error))
        else:
            screen = ProofScreen(self._session.root, command, self._session.record_proof)
            await self.app.push_screen(screen, lambda _: self._link_panes())

    def on_question_pane_changed(self) -> None:
        if self._session and (question := self._navigator.question):
            state = self._question.state
            is_only_the_cursor = isinstance(shapes.of(question), shapes.SingleChoice) and not state.text
            self._navigator.hold(question, replace(state, assumed=is_only_the_cursor))
            self._link_panes()

    def _call_up(self, question_id: str | None) -> None:
        if question_id and self._navigator.call_up(question_id):
            self.show_question()

    def _move(self, move: Callable[[], None]) -> None:
        try:
            move()
        except GroundrulesError as error:
            warn(self, str(error))
            return
        if self._navigator.stop is Stop.QUESTIONS:
            self.show_question()
        else:
            self.post_message(self.Left())
