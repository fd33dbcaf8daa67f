"""The evidence pane."""

from collections.abc import Collection

from textual.binding import Binding
from textual.content import Content

from groundrules.model.evidence import Evidence
from groundrules.runner import sheet
from groundrules.runner.sheet import Entry
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import CODE, MUTED, literal

_LABEL_WIDTH = 10


class EvidencePane(LinesView):
    BINDINGS = [Binding("enter", "screen.open_source", "source", key_display="enter")]

    def __init__(self) -> None:
        super().__init__(id="evidence")
        self.add_class("pane")
        self.border_title = "Evidence"
        self._shown: tuple[Evidence, Collection[str]] | None = None
        self._entries: dict[int, Entry] = {}

    @property
    def entry(self) -> Entry | None:
        return None if self.cursor is None else self._entries.get(self.cursor)

    def show_evidence(self, evidence: Evidence, lit: Collection[str]) -> None:
        if self._shown and self._shown[0] is evidence and self._shown[1] == lit:
            return
        self._shown = (evidence, lit)
        rows: list[Row] = []
        self._entries = {}

        def heading(title: str, style: str = "$text-primary") -> None:
            rows.extend([*[Row()] * bool(rows), Row(literal(title, f"bold {style}"))])

        if evidence.problems:
            heading("Passed over", "$text-warning")
            rows += (Row(literal(str(problem)), Content("! ")) for problem in evidence.problems)
        for title, entries in sheet.groups(evidence).items():
            heading(title)
            for entry in entries:
                self._entries[len(rows)] = entry
                value = literal(entry.value, CODE if title.startswith("Commands") else "")
                text = value + "\n" + literal(_short(entry), MUTED)
                rows.append(Row(text, literal(f"{entry.label:{_LABEL_WIDTH - 1}} "), entry.id in lit, selectable=True))
        if unknown := sheet.unknown(evidence):
            heading("Unknown")
            rows.append(Row(literal(" · ".join(unknown), MUTED)))
        self.show(rows)


def _short(entry: Entry) -> str:
    return entry.citations[0].spoken.removeprefix(".github/workflows/") if entry.citations else "your answer"
