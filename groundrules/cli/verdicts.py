"""The gate's verdict on the command line, for `gate` and `plan` alike."""

import argparse
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from groundrules.cli import assisting, interviewing, output
from groundrules.cli.arguments import INHERITED
from groundrules.flows.gate import passes, report
from groundrules.model.gate import Concern, Effect
from groundrules.model.readiness import Readiness, Standing
from groundrules.runner.gated import GatedSession
from groundrules.runner.gatekeeper import Gatekeeper
from groundrules.runner.outcome import Outcome
from groundrules.runner.session import Session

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
    return bool((keeper := keeper_of(session)) and keeper.standing.stoppers)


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
        standing, path = keeper.standing, keeper.publish()
        output.warn_all(session.problems)
        if self.arguments.json:
            output.print_json({"ok": not standing.stoppers, "result": result(standing, path) | more})
        else:
            body = (
                _blocked(standing, interviewing.is_headless(self.arguments)) if standing.stoppers else _ready(standing)
            )
            output.say("\n".join([*said, report.summary(standing), *body, "", *last_lines(standing.verdict, path)]))
        return int(bool(standing.stoppers))


def last_lines(verdict: Readiness, path: str) -> list[str]:
    return [f"READINESS_VERDICT={verdict}", f"READINESS_REPORT={path}"]


def result(standing: Standing, path: str) -> dict[str, Any]:
    return {
        "verdict": standing.verdict,
        "mode": standing.mode,
        "assumptions": standing.assumptions,
        "report_path": path,
        "questions": [*map(_question, standing.shown)],
        "more_questions": len(standing.concerns) - len(standing.shown),
        "phase": standing.phase.name.lower(),
        "answered": [{"id": ruling.id, "answer": ruling.said} for ruling in standing.rulings],
        "stated": report.remarks(standing),
        "checked": report.checked(standing),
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


def _question(concern: Concern) -> dict[str, Any]:
    return {
        "id": concern.id,
        "severity": concern.severity,
        "lens": concern.lens,
        "question": concern.question,
        "evidence": list(dict.fromkeys(map(str, concern.evidence))),
        "why_it_blocks": concern.why_it_blocks,
        "options": [way.label for way in concern.options],
        "recommended": concern.options[0].label,
        "default_if_unanswered": concern.default_if_unanswered,
        "option_keys": [way.key for way in concern.options],
        "quotes": [quote.text for quote in concern.evidence],
        "source": "assistant" if concern.is_assisted else "rules",
    }


def _findings(standing: Standing) -> list[str]:
    rows = [(c.id, c.severity, c.lens, c.attributed, c.options[0].label) for c in standing.shown]
    more = len(standing.concerns) - len(rows)
    lines = table([("id", "severity", "lens", "question", "recommended"), *rows], (200, 8, 13, 44, 28))
    return ["", *lines, *[f"and {more} more, in the report"] * bool(more)] if rows else []


def _blocked(standing: Standing, is_headless: bool) -> Iterator[str]:
    """Someone who has left the app has seen the findings already."""
    if is_headless:
        yield from _findings(standing)
        for concern in standing.stoppers:
            yield from ("", concern.id, *(f"  {report.quoted(quote)}" for quote in concern.evidence[:_QUOTES]))
            ways = (way for way in concern.options if way.effect is Effect.SETTLES)
            yield from (f"  - {way.key}: {way.label}" for way in ways)
        answer = passes.cannot_answer(standing) or "give --answers a file of `id: key`, or `id: your own words`"
        yield from ("", f"A  Answer: {answer}", f"B  Assume: {passes.cannot_assume(standing) or 'add --assume'}")
        yield f"C  Abort: {report.what_next(standing)[0]}"
    else:
        yield from (f"  {concern.severity} {concern.attributed}" for concern in standing.stoppers)
        yield from ("", "Next:", *(f"  {step}" for step in report.what_next(standing)))


def _ready(standing: Standing) -> Iterator[str]:
    yield from _findings(standing)
    sections = {
        "Answered": [f"{ruling.id}: {ruling.said}" for ruling in standing.rulings],
        "Assumed": standing.assumptions,
        "The repository says": report.remarks(standing),
        "Checked": report.checked(standing),
    }
    for title, lines in sections.items():
        yield from ("", f"{title}:", *(f"  {line}" for line in lines)) if lines else ()
