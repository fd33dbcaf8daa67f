"""Shows evidence, question and preview, side by side or as tabs. Each lights up what belongs to the others."""

from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static

from groundrules.interview import corrections
from groundrules.model.document import answer_origin
from groundrules.model.proposal import Proposal
from groundrules.screens.widgets.evidence import EvidencePane
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.preview import PreviewPane, row_of
from groundrules.screens.widgets.question import QuestionPane
from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import MUTED, literal, warn
from groundrules.session import origins
from groundrules.session.session import Session

SIDE_BY_SIDE_COLUMNS = 120
PANES = {"evidence": "Evidence", "question": "Question", "preview": "Preview"}

_PLACES = {"YAML": "In the plan", "PROJECT": "In the planning files"}


class PanesScreen(Screen[None]):
    def __init__(self, folder: str) -> None:
        super().__init__(classes="-on-question")
        self._session: Session | None = None
        self._pane = "question"
        self._zoomed = False
        self._file = 0
        self._notes_before: tuple[str, ...] = ()
        self._status = StatusLine(folder, 0)
        self._evidence, self._question, self._preview = EvidencePane(), QuestionPane(), PreviewPane()
        self._tabs, self._effect = Static(id="tabs"), LinesView(id="effect")
        self._panes = Horizontal()
        self._panes.display = False  # until there is something in them: empty, they would be drawn only to be dropped
        self._effect.can_focus = False
        self._effect_title = ""

    def compose(self) -> ComposeResult:
        self._arrange()  # once the widgets are there, each change of class would style them all again
        yield from (self._status, self._tabs)
        with self._panes:
            yield self._evidence
            yield Vertical(self._question, self._effect, id="middle")
            yield self._preview
        yield Footer(compact=True)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles &= self.stack_updates > 0  # the first time, each widget has only just been styled

    def on_resize(self) -> None:
        self._arrange()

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
        """Where the preview is a tab that is out of sight, the first press only brings it up."""
        if self.has_class("-tabs") and self._pane != "preview":
            self.action_show("preview")
        else:
            self._file += 1
            self._link_panes()

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self._arrange()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """Follow the focus when a click moves it."""
        focused = self.focused
        pane = focused.id if focused in (self._evidence, self._preview) and focused else "question"
        if pane and focused and pane != self._pane:
            self.action_show(pane)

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
        self._evidence.show_evidence(session, question.id if question else "", facts)
        if not proposal.documents:
            self._preview.show_refusal(proposal.refusal)
            return
        self._file %= len(proposal.documents)
        self._preview.show_document(proposal.documents, self._file, lines, origin)
        self._show_effect(proposal, asked)
        while session.warnings:
            warn(self, session.warnings.pop(0))

    def _show_effect(self, proposal: Proposal, asked: list[str]) -> None:
        """Show the answer's lines below the question, for when the preview is out of sight."""
        added = [
            row_of(replace(line, text=line.text.strip()), True, document)
            for document in proposal.documents
            for line in document.lines
            if not set(asked).isdisjoint(line.origins)
        ]
        effects = [note for note in proposal.notes if note not in self._notes_before]
        self._effect.show(added or [Row(literal(note, MUTED)) for note in effects or ["No line from this question."]])
        first = proposal.documents[0]
        if (title := _PLACES.get(first.tab, f"In {first.path}")) != self._effect_title:
            self._effect.border_title, self._effect_title = literal(title), title

    def _arrange(self) -> None:
        tabs = self._zoomed or self.app.size.width < SIDE_BY_SIDE_COLUMNS
        self.set_class(tabs, "-tabs")
        for name in PANES:
            self.set_class(name == self._pane, f"-on-{name}")
        labels = (
            Content.from_markup(f"[@click=screen.show('{name}')]{'[b reverse]' if name == self._pane else ''} {title} ")
            for name, title in PANES.items()
        )
        self._tabs.update(Content(" ").join(labels), layout=False)
