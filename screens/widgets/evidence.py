"""The evidence pane, which lists what was found in the repository."""

from collections.abc import Collection

from textual.binding import Binding
from textual.content import Content

from groundrules.model.evidence import EvidenceRow
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import CODE, MUTED, literal
from groundrules.session import evidence_view
from groundrules.session.session import Session

_LABEL_WIDTH = 10


class EvidencePane(LinesView):
    BINDINGS = [
        Binding("enter", "screen.open_source", "source", key_display="enter"),
        Binding("r", "run", "run"),
        Binding("c", "screen.correct", "correct"),
    ]

    def __init__(self) -> None:
        super().__init__(id="evidence")
        self.add_class("pane")
        self.border_title = "Evidence"
        self._shown: object = None
        self._entries: dict[int, EvidenceRow] = {}

    @property
    def entry(self) -> EvidenceRow | None:
        return None if self.cursor is None else self._entries.get(self.cursor)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "run" or bool(self.entry and self.entry.command)

    async def action_run(self) -> None:
        await self.screen.run_action("prove")

    def on_lines_view_moved(self) -> None:
        self.refresh_bindings()

    def show_evidence(self, session: Session, question_id: str, lit: Collection[str]) -> None:
        groups, evidence = evidence_view.for_question(session, question_id), session.shown_evidence
        if self._shown == (groups, lit):
            return
        self._shown = (groups, lit)
        rows: list[Row] = []
        self._entries = {}

        def heading(title: str, style: str = "$text-primary") -> None:
            if rows:
                rows.append(Row())
            rows.append(Row(literal(title, f"bold {style}")))

        if evidence.problems:
            heading("Could not be read", "$text-warning")
            rows += (Row(literal(str(problem)), Content("! ")) for problem in evidence.problems)
        for title, entries in groups.items():
            heading(title)
            for entry in entries:
                self._entries[len(rows)] = entry
                value = literal(
                    entry.value, f"strike {MUTED}" if "dropped" in entry.status else CODE if entry.command else ""
                )
                below = literal(entry.note or _short(entry), MUTED) + _status(entry)
                text = value + "\n" + below if below else value
                label = f"{entry.label:{_LABEL_WIDTH - 1}} " if entry.label else ""
                rows.append(Row(text, literal(label), entry.id in lit, selectable=True))
        if not session.doing and (unknown := evidence_view.unknown(evidence)):
            heading("Unknown")
            rows.append(Row(literal(" · ".join(unknown), MUTED)))
        self.show(rows)


def _short(entry: EvidenceRow) -> str:
    return (
        entry.citations[0].spoken.removeprefix(".github/workflows/")
        if entry.citations
        and not entry.id.startswith((evidence_view.HOST, "file:"))
        and str(entry.citations[0]) != entry.value
        else ""
    )


def _status(entry: EvidenceRow) -> Content:
    colour = "$text-success" if "✓" in entry.status else "$text-error" if "✗" in entry.status else "$text-warning"
    return literal(f"  {entry.status}" if _short(entry) and entry.status else entry.status, colour)
