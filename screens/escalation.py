"""Shows the findings that stopped the gate, the evidence for one of them, and the three choices."""

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, Static

from groundrules.flows.gate import report
from groundrules.model.checks import title_of
from groundrules.model.gate import Finding, Severity
from groundrules.model.readiness import GateResult
from groundrules.screens.source import SourceScreen
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import CODE, MUTED, literal
from groundrules.session import evidence_view
from groundrules.session.gate import menu
from groundrules.session.navigator import Navigator

_ONE_LINE_COLUMNS = 150
_COLOURS = {Severity.BLOCKER: "bold $text-error", Severity.MAJOR: "bold $text-warning", Severity.MINOR: MUTED}


class EscalationScreen(Screen[None]):
    CSS_PATH = "escalation.tcss"
    AUTO_FOCUS = "#findings"
    BINDINGS = [
        Binding("a", "choose('answer')", "answer", tooltip="Answer this pass's questions"),
        Binding("b", "choose('assume')", "assume", tooltip="Log each MAJOR's default as an assumption, and go on"),
        Binding("c", "choose('abort')", "abort", tooltip="Stop, with the report's path and what to do next"),
        Binding("escape", "back", "back", tooltip="Change or take back an earlier answer", show=False),
        Binding("enter", "source", "source", tooltip="Open the evidence where it stands", key_display="enter"),
        Binding("pagedown", "page(1)", "scroll", tooltip="Scroll the evidence down", priority=True),
        Binding("pageup", "page(-1)", "scroll up", tooltip="Scroll the evidence up", priority=True, show=False),
    ]
    MORE_KEYS = (("↑ ↓, j k", "Choose a finding"),)

    class Left(Message):
        """The navigator has moved on from the menu."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        session = navigator.session
        assert session.gate
        self._navigator, self._headline = navigator, evidence_view.headline_of(session)
        self._gate_result, self._excerpt, self._remark = session.gate.result, session.excerpt, session.gate.remark
        self._header, self._findings, self._detail = Static(id="header"), LinesView("findings"), LinesView("detail")
        self._detail.can_focus = False

    def compose(self) -> ComposeResult:
        yield StatusLine(self._headline, None)
        yield Static(
            literal(report.summary(self._gate_result), "bold") + literal(f"  {self._remark}", MUTED), id="verdict"
        )
        yield from (self._header, self._findings, self._detail)
        yield Static(Content("\n").join(self._menu()), id="menu")
        yield Footer(compact=True)

    def on_resize(self) -> None:
        header, rows = _table(self._gate_result, self.size.width - 3)
        self._header.update(literal(f" {header}", MUTED))
        self._findings.styles.height = sum(row.text.plain.count("\n") + 1 for row in rows)
        self._findings.show(rows)
        self.on_lines_view_moved()

    def on_lines_view_moved(self) -> None:
        finding = self._finding
        is_cut_off = self._findings.rows and finding.question not in self._findings.rows[self._index].text.plain
        rows = [Row(literal(finding.attributed, "bold"))] if is_cut_off else []
        for quote in finding.evidence:
            place = literal(f"{quote.citation} ", CODE) if quote.citation else literal("not found: ", CODE)
            rows.append(Row(place + literal(report.quoted(quote).removeprefix(str(quote)).strip() or quote.text)))
        rows.append(Row(literal(finding.why_it_blocks), literal("Why:         ", MUTED)))
        rows.append(Row(literal(finding.options[0].label), literal("Recommended: ", MUTED)))
        if finding.severity is Severity.MAJOR:
            rows.append(Row(literal(finding.default_if_unanswered), literal("If assumed:  ", MUTED)))
        self._detail.border_title = "Evidence"
        self._detail.show(rows)
        self._detail.scroll_home(animate=False)

    def action_choose(self, option: str) -> None:
        if any(choice.hindrance for choice in menu.choices(self._gate_result) if choice.name == option):
            self.notify(f"{option.capitalize()} is unavailable.", severity="warning", timeout=2)  # the menu says why
        else:
            self.app.clear_notifications()
            self._navigator.choose(option)
            self.post_message(self.Left())

    def action_back(self) -> None:
        if self._navigator.can_go_back:
            self._navigator.back()
            self.post_message(self.Left())

    async def action_source(self) -> None:
        if cited := [quote.citation for quote in self._finding.evidence if quote.citation]:
            await self.app.push_screen(SourceScreen([(citation, self._excerpt(citation)) for citation in cited[:10]]))

    def action_page(self, direction: int) -> None:
        self._detail.scroll_relative(y=direction * max(self._detail.size.height - 1, 1), animate=False)

    @property
    def _index(self) -> int:
        return self._findings.cursor or 0

    @property
    def _finding(self) -> Finding:
        return self._gate_result.shown[self._index]

    def _menu(self) -> list[Content]:
        return [
            literal(f"{choice.key}  {choice.name.capitalize():7} {choice.told}", MUTED)
            if choice.hindrance
            else literal(f"{choice.key}  ", f"bold {CODE}")
            + literal(f"{choice.name.capitalize():7} ", "bold")
            + literal(choice.does)
            for choice in menu.choices(self._gate_result)
        ]


def _table(gate_result: GateResult, width: int) -> tuple[str, list[Row]]:
    """Give the header and the rows. In a narrow window the question has a line of its own, below the other columns."""
    is_wide = width >= _ONE_LINE_COLUMNS
    checks = max(len("check"), *(len(title_of(finding.lens)) for finding in gate_result.shown))
    rest = max(width - checks - 12, 8)
    questions, advice = (rest * 2 // 3, rest // 3 - 2) if is_wide else (width - 2, rest)
    rows = []
    for finding in gate_result.shown:
        start = literal(f"{finding.severity:8}", _COLOURS[finding.severity])
        start += literal(f"  {title_of(finding.lens):{checks}}  ", MUTED)
        question = literal(_fitted(finding.attributed, questions), "bold")
        recommended = literal(_fitted(finding.options[0].label, advice))
        text = start + question + "  " + recommended if is_wide else start + recommended + "\n  " + question
        rows.append(Row(text, selectable=True))
    middle = f"{'question':{questions}}  " if is_wide else ""
    return f"severity  {'check':{checks}}  {middle}recommended", rows


def _fitted(text: str, width: int) -> str:
    whole = literal(" ".join(text.split()))
    return set_cell_size(whole.truncate(width, ellipsis=True).plain, width)
