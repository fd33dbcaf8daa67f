"""The interview: evidence, question and preview, side by side or as tabs."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, Static

from groundrules.evidence.source import excerpt
from groundrules.interview import corrections
from groundrules.model.document import answer_origin
from groundrules.model.evidence import Citation
from groundrules.model.interview import Question
from groundrules.runner import origins, sheet
from groundrules.runner.proof import check_runnable
from groundrules.runner.route import Route
from groundrules.runner.session import Session
from groundrules.screens.proof import ProofScreen
from groundrules.screens.source import SourceScreen
from groundrules.screens.topics import TopicsScreen
from groundrules.screens.widgets.evidence import EvidencePane
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.preview import PreviewPane, row_of
from groundrules.screens.widgets.question import QuestionPane
from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import MUTED, literal, warn
from groundrules.system.errors import GroundrulesError

SIDE_BY_SIDE_COLUMNS = 120
PANES = {"evidence": "Evidence", "question": "Question", "preview": "Preview"}

_NOTHING_TO_ASK = """The repository and earlier answers settle it all.

Enter shows the diff.
F2 lists every topic, to say more or change an answer."""


class InterviewScreen(Screen[None]):
    CSS_PATH = "interview.tcss"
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
    ]

    MORE_KEYS = (
        ("↑ ↓, j k", "Move; below Skip is Other, for your own words"),
        ("space, 1-9", "Tick or pick an option"),
        ("ctrl+j", "Start a new line in a text box"),
        ("r, c", "In the evidence pane: run a command; correct or drop a fact"),
        ("n", "In the preview: show the next file"),
    )

    class Finished(Message):
        """No question is left."""

    def __init__(self, folder: str) -> None:
        super().__init__()
        self._session: Session | None = None
        self._pane = "question"
        self._zoomed = False
        self._file = 0
        self._notes_before: tuple[str, ...] = ()
        self._status = StatusLine(folder, 0)
        self._evidence, self._question, self._preview = EvidencePane(), QuestionPane(), PreviewPane()
        self._effect = LinesView(id="effect")
        self._effect.can_focus = False

    def compose(self) -> ComposeResult:
        yield self._status
        yield Static(id="tabs")
        with Horizontal():
            yield self._evidence
            yield Vertical(self._question, self._effect, id="middle")
            yield self._preview
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.show_progress("Starting")
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def show_progress(self, stage: str) -> None:
        self._question.say(
            "Reading the repository", literal(f"{stage}…\n\nNothing is run, and nothing is written.", MUTED)
        )

    def begin(self, session: Session) -> None:
        self._session = session
        self._status.show(sheet.headline(session.evidence), 1)
        self._ask(Route(session).start())
        for problem in session.evidence.problems[:3]:
            warn(self, f"Passed over {problem}")

    def return_to_last(self) -> None:
        assert self._session
        route = Route(self._session)
        self._ask(route.start() or route.last())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next" and self._pane != "question":
            return False  # Enter opens a source there
        return self._session is not None or action not in (
            "next",
            "back",
            "topics",
            "review",
            "open_source",
            "correct",
            "prove",
        )

    def action_next(self) -> None:
        assert self._session
        if question := self._question.question:
            self._session.answer(question.id, self._question.answer)
        if following := Route(self._session).after(question):
            self._ask(following)
        else:
            self.post_message(self.Finished())

    def action_back(self) -> None:
        assert self._session
        if self._pane != "question":
            self.action_show("question")
        elif question := self._question.question:
            self._ask(Route(self._session).back_from(question))

    def action_review(self) -> None:
        assert self._session
        if (question := self._question.question) and self._question.answer.text:
            self._session.answer(question.id, self._question.answer)  # typed text is never left behind
        self._session.assume_the_rest()
        self.post_message(self.Finished())

    def action_pane(self, step: int) -> None:
        names = list(PANES)
        self.action_show(names[(names.index(self._pane) + step) % len(names)])

    def action_show(self, pane: str) -> None:
        self._pane = pane
        self._arrange()
        if pane == "question":
            self._question.take_focus()
        else:
            self.set_focus(self._evidence if pane == "evidence" else self._preview)
        self._link_panes()

    def action_next_file(self) -> None:
        self._file += 1
        self._link_panes()

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self._arrange()

    async def action_topics(self) -> None:
        session = self._session
        assert session

        await self.app.push_screen(TopicsScreen(session.topics(), session.answers), self._call_up)

    async def action_open_source(self) -> None:
        assert self._session
        citations: tuple[Citation, ...] = ()
        if self._pane == "evidence" and (entry := self._evidence.entry):
            citations = entry.citations
        elif line := self._preview.line:
            self._call_up(asked := origins.question_behind(line))
            citations = () if asked else origins.citations(line, self._session.evidence)
        if citations:
            await self.app.push_screen(SourceScreen([(c, excerpt(self._session.root, c)) for c in citations[:6]]))

    def action_correct(self) -> None:
        assert self._session
        subject = self._evidence.entry.id if self._evidence.entry else ""
        name = "hosts" if subject.startswith(sheet.HOST) else corrections.question_id(subject)
        if self._session.question(name):
            self._call_up(name)
        else:
            warn(self, "This one only describes the repository, so there is nothing to correct.")

    async def action_prove(self) -> None:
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

    def _call_up(self, question_id: str | None) -> None:
        assert self._session
        if question := self._session.question(question_id or ""):
            self._session.call_up(question.id)
            self._ask(question)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """A click can move the focus too."""
        focused = self.focused
        pane = focused.id if focused in (self._evidence, self._preview) and focused else "question"
        if pane and focused and pane != self._pane:
            self.action_show(pane)

    def on_question_pane_changed(self) -> None:
        if self._session and (question := self._question.question):
            self._session.hold(question.id, self._question.state)
            self._link_panes()

    @on(LinesView.Moved)
    def _link_panes(self) -> None:
        """Light up, in both side panes, what belongs to whatever has the cursor."""
        session, question = self._session, self._question.question
        if session is None:
            return
        proposal = session.propose({question.id: self._question.answer} if question else {})
        asked = [answer_origin(question.id), question.id.removeprefix(corrections.PREFIX)] if question else []
        entry, line = self._evidence.entry, self._preview.line
        facts, lines, origin = list(question.facts if question else ()), asked, None
        if self._pane == "evidence" and entry:
            facts, lines = [], [entry.id]
        elif self._pane == "preview" and line:
            facts, lines, origin = list(line.origins), [], origins.describe(line, session)
        self._evidence.show_evidence(session, facts)
        if not proposal.documents:
            self._preview.show_refusal(proposal.refusal)
            return
        self._file %= len(proposal.documents)
        document = proposal.documents[self._file]
        place = f" · {self._file + 1} of {len(proposal.documents)}" * (len(proposal.documents) > 1)
        self._preview.show_document(document, place, lines, origin)
        added = [
            row_of(line, True)
            for d in proposal.documents
            for line in d.lines
            if not set(asked).isdisjoint(line.origins)
        ]
        effects = [note for note in proposal.notes if note not in self._notes_before]
        self._effect.show(added or [Row(literal(note, MUTED)) for note in effects or ["No line from this question."]])
        if not self._effect.border_title:
            self._effect.border_title = literal(f"In {document.path}")
        while session.warnings:
            warn(self, session.warnings.pop(0))

    def _ask(self, question: Question | None) -> None:
        session = self._session
        assert session
        if question is None:
            self._question.border_title = "Interview"
            self._question.say("Nothing to ask", literal(_NOTHING_TO_ASK, MUTED))
        else:
            route = Route(session)
            self._notes_before = session.propose({question.id: question.answered()}).notes
            self._question.border_title = literal(route.place(question))
            self._question.ask(question, route.visit(question), route.hint(question))
        self.action_show("question")
        self.refresh_bindings()

    def _arrange(self) -> None:
        tabs = self._zoomed or self.size.width < SIDE_BY_SIDE_COLUMNS
        self.set_class(tabs, "-tabs")
        for name in PANES:
            self.set_class(name == self._pane, f"-on-{name}")
        labels = (
            Content.from_markup(f"[@click=screen.show('{name}')]{'[b reverse]' * (name == self._pane)} {title} ")
            for name, title in PANES.items()
        )
        self.query_one("#tabs", Static).update(Content(" ").join(labels), layout=False)
