"""The gate's verdict on the command line, for `gate` and `plan` alike."""

import argparse
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from groundrules.cli import assisting, interviewing, output
from groundrules.cli.arguments import INHERITED
from groundrules.flows.gate import passes, report
from groundrules.model.gate import Effect, Finding
from groundrules.model.readiness import GateResult, Readiness
from groundrules.session.gated import GatedSession
from groundrules.session.gatekeeper import Gatekeeper
from groundrules.session.outcome import Outcome
from groundrules.session.session import Session

if TYPE_CHECKING:
    from groundrules.tui.interview import InterviewApp

_QUOTES = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assume",
        action="store_true",
        help="log the gate's open MAJOR findings as assumptions, and go on",
        **INHERITED,
    )
    assisting.add_arguments(parser)


def keeper_of(session: Session) -> Gatekeeper | None:
    return session.keeper if isinstance(session, GatedSession) else None


def is_blocked(session: Session) -> bool:
    return bool((keeper := keeper_of(session)) and keeper.gate_result.stoppers)


class GatedRun(interviewing.Run):
    def app_class(self) -> "type[InterviewApp]":
        from groundrules.tui.gated import GatedApp

        return GatedApp

    def interview(self, confirms: bool) -> Outcome:
        if not (assistant := assisting.assistant(self.arguments)) or interviewing.is_off_screen(self.arguments):
            return super().interview(confirms)
        from groundrules.tui.assisted import AssistedApp

        try:
            return AssistedApp(self.root, lambda news: self.open_session(news, False), confirms, assistant).run_to_end()
        finally:
            assistant.close()

    def pronounce(self, session: Session, more: dict[str, Any], said: Sequence[str] = ()) -> int:
        keeper = keeper_of(session)
        assert keeper
        gate_result, path = keeper.gate_result, keeper.publish()
        output.warn_all(session.problems)
        if self.arguments.json:
            output.print_json({"ok": not gate_result.stoppers, "result": result(gate_result, path) | more})
        else:
            body = (
                _blocked(gate_result, interviewing.is_headless(self.arguments))
                if gate_result.stoppers
                else _ready(gate_result)
            )
            output.say(
                "\n".join([*said, report.summary(gate_result), *body, "", *last_lines(gate_result.verdict, path)])
            )
        return int(bool(gate_result.stoppers))


def last_lines(verdict: Readiness, path: str) -> list[str]:
    return [f"READINESS_VERDICT={verdict}", f"READINESS_REPORT={path}"]


def result(gate_result: GateResult, path: str) -> dict[str, Any]:
    return {
        "verdict": gate_result.verdict,
        "mode": gate_result.mode,
        "assumptions": gate_result.assumptions,
        "report_path": path,
        "questions": [*map(_question, gate_result.shown)],
        "more_questions": len(gate_result.findings) - len(gate_result.shown),
        "phase": gate_result.phase.name.lower(),
        "answered": [{"id": resolution.id, "answer": resolution.said} for resolution in gate_result.resolutions],
        "stated": report.remarks(gate_result),
        "checked": report.checked(gate_result),
    }


def table(rows: Sequence[Sequence[str]], limits: Sequence[int]) -> list[str]:
    """A cell that is wider than its column's limit goes on below."""
    widths = [min(max(map(len, column)), limit) for column, limit in zip(zip(*rows, strict=True), limits, strict=True)]
    lines = []
    for row in rows:
        cells = [
            textwrap.wrap(cell, max(width, 1), break_on_hyphens=False) for cell, width in zip(row, widths, strict=True)
        ]
        for depth in range(max(map(len, cells))):
            parts = ("".join(cell[depth : depth + 1]).ljust(width) for cell, width in zip(cells, widths, strict=True))
            lines.append("  ".join(parts).rstrip())
    return lines


def _question(finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.id,
        "severity": finding.severity,
        "lens": finding.lens,
        "question": finding.question,
        "evidence": list(dict.fromkeys(map(str, finding.evidence))),
        "why_it_blocks": finding.why_it_blocks,
        "options": [way.label for way in finding.options],
        "recommended": finding.options[0].label,
        "default_if_unanswered": finding.default_if_unanswered,
        "option_keys": [way.key for way in finding.options],
        "quotes": [quote.text for quote in finding.evidence],
        "source": "assistant" if finding.is_assisted else "rules",
    }


def _findings(gate_result: GateResult) -> list[str]:
    rows = [(c.id, c.severity, c.lens, c.attributed, c.options[0].label) for c in gate_result.shown]
    more = len(gate_result.findings) - len(rows)
    lines = table([("id", "severity", "lens", "question", "recommended"), *rows], (200, 8, 13, 44, 28))
    return ["", *lines, *[f"and {more} more, in the report"] * bool(more)] if rows else []


def _blocked(gate_result: GateResult, is_headless: bool) -> Iterator[str]:
    """Someone who has left the app has seen the findings already."""
    if is_headless:
        yield from _findings(gate_result)
        for finding in gate_result.stoppers:
            yield from ("", finding.id, *(f"  {report.quoted(quote)}" for quote in finding.evidence[:_QUOTES]))
            ways = (way for way in finding.options if way.effect is Effect.SETTLES)
            yield from (f"  - {way.key}: {way.label}" for way in ways)
        answer = passes.cannot_answer(gate_result) or "give --answers a file of `id: key`, or `id: your own words`"
        yield from ("", f"A  Answer: {answer}", f"B  Assume: {passes.cannot_assume(gate_result) or 'add --assume'}")
        yield f"C  Abort: {report.what_next(gate_result)[0]}"
    else:
        yield from (f"  {finding.severity} {finding.attributed}" for finding in gate_result.stoppers)
        yield from ("", "Next:", *(f"  {step}" for step in report.what_next(gate_result)))


def _ready(gate_result: GateResult) -> Iterator[str]:
    yield from _findings(gate_result)
    sections = {
        "Answered": [f"{resolution.id}: {resolution.said}" for resolution in gate_result.resolutions],
        "Assumed": gate_result.assumptions,
        "The repository says": report.remarks(gate_result),
        "Checked": report.checked_by_title(gate_result),
    }
    for title, lines in sections.items():
        yield from ("", f"{title}:", *(f"  {line}" for line in lines)) if lines else ()
