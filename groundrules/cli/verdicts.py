"""Prints the gate's verdict, for `gate` and `plan` alike."""

import argparse
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from groundrules.cli import interviewing, output
from groundrules.flows.gate import passes, report
from groundrules.model.checks import title_of
from groundrules.model.gate import Effect, Finding
from groundrules.model.readiness import GateResult, Readiness
from groundrules.session.session import Session

_QUOTES = 6


def is_blocked(session: Session) -> bool:
    return bool(session.gate and session.gate.result.stoppers)


def pronounce(session: Session, arguments: argparse.Namespace, more: dict[str, Any], said: Sequence[str] = ()) -> int:
    """Save the report, print the verdict, and give the exit code. `more` is for JSON, and `said` goes first in text."""
    assert session.gate
    gate_result, path = session.gate.result, session.gate.keeper.publish()
    output.warn_all(session.problems)
    if arguments.json:
        output.print_json(
            {"ok": not gate_result.stoppers, "result": result(gate_result, path) | session.drafting.details() | more}
        )
    else:
        is_headless = interviewing.is_headless(arguments)
        body = _blocked(gate_result, is_headless) if gate_result.stoppers else _ready(gate_result)
        output.say(
            "\n".join(
                [
                    *said,
                    report.summary(gate_result),
                    *body,
                    "",
                    report.meaning(gate_result),
                    *last_lines(gate_result.verdict, path),
                ]
            )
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
        "meaning_checked": gate_result.is_meaning_checked,
        "checked": report.checked(gate_result),
        "unchecked": report.unchecked(gate_result),
    }


def table(rows: Sequence[Sequence[str]], limits: Sequence[int]) -> list[str]:
    """Lay out the rows. A cell that is wider than its column's limit goes on below."""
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
        "options": [option.label for option in finding.options],
        "recommended": finding.options[0].label,
        "default_if_unanswered": finding.default_if_unanswered,
        "option_keys": [option.key for option in finding.options],
        "quotes": [quote.text for quote in finding.evidence],
        "source": "assistant" if finding.is_assisted else "rules",
    }


def _findings(gate_result: GateResult) -> list[str]:
    """List the open findings. Only those that can be answered get their id, further down."""
    rows = [(each.severity, title_of(each.lens), each.attributed, each.options[0].label) for each in gate_result.shown]
    lines = table([("severity", "check", "question", "recommended"), *rows], (8, 15, 60, 32))
    if more := len(gate_result.findings) - len(rows):
        lines.append(f"and {more} more, in the report")
    return ["", *lines] if rows else []


def _blocked(gate_result: GateResult, is_headless: bool) -> Iterator[str]:
    """Say what is open and how to go on; briefly to someone who has left the app, and so has seen the findings."""
    if is_headless:
        yield from _findings(gate_result)
        for finding in gate_result.stoppers:
            yield from ("", f"{finding.id}: {finding.attributed}")
            yield from (f"  {report.quoted(quote)}" for quote in finding.evidence[:_QUOTES])
            yield from (f"  - {o.key}: {o.label}" for o in finding.options if o.effect is Effect.SETTLES)
        answer = passes.cannot_answer(gate_result) or "give --answers a file of `id: key`, or `id: your own words`"
        yield from ("", f"A  Answer: {answer}", f"B  Assume: {passes.cannot_assume(gate_result) or 'add --assume'}")
        yield f"C  Abort: {report.what_next(gate_result)[0]}"
    else:
        yield from (f"  {finding.severity} {finding.attributed}" for finding in gate_result.stoppers)
        yield from ("", "Next:", *(f"  {step}" for step in report.what_next(gate_result)))


def _ready(gate_result: GateResult) -> Iterator[str]:
    yield from _findings(gate_result)
    sections = {
        "Answered": [f"{resolution.question} {resolution.said}" for resolution in gate_result.resolutions],
        "Assumed": gate_result.assumptions,
        "The repository says": report.remarks(gate_result),
        **report.extent(gate_result),
    }
    for title, lines in sections.items():
        yield from ("", f"{title}:", *(f"  {line}" for line in lines)) if lines else ()
