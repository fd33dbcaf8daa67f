"""Find what is out of date, never loaded or repeated in the files that agents load."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import output
from groundrules.evidence import team
from groundrules.evidence.check.causes import Cause, by_cause
from groundrules.evidence.check.run import Checked, check
from groundrules.model.instructions import Finding
from groundrules.system.errors import UsageError
from groundrules.text.display import counted, listing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--layout",
        choices=["single", "split"],
        default=argparse.SUPPRESS,
        help="with split, also report what the three-file layout lacks",
    )
    parser.add_argument(
        "--changes",
        metavar="BASE",
        nargs="?",
        const="",
        help="also note the files that usually change with those changed since BASE (default: the main branch)",
    )
    parser.add_argument("--format", choices=["text", "github", "sarif"], default="text", help="for a pull request")


def run(root: Path, arguments: argparse.Namespace) -> int:
    if arguments.json and arguments.format != "text":
        raise UsageError(f"--json and --format {arguments.format} each take all of the output, so give one")
    checked, (team_files, found) = check(root), _team(root)
    found = [*checked.findings, *found]
    placed = {finding.file for finding in found}
    output.warn_all(str(problem) for problem in checked.repository.problems if problem.citation.path not in placed)
    remarks = [] if checked.instructions else ["There is no instruction file. `groundrules init` writes one."]
    result: dict[str, Any] = {}
    if arguments.changes is not None:
        from groundrules.evidence.companions import untouched

        companions, gap = untouched.since(checked.repository, arguments.changes)
        found += (each.note for each in companions)
        remarks += filter(None, [gap])
        result["companions"] = [each._asdict() for each in companions]
    lacking = []
    if arguments.layout == "split":
        from groundrules.evidence.instructions.inventory import verification

        result["verification"] = verification(root)
        lacking = [each["message"] for each in result["verification"]["checks"] if not each["ok"]]
    causes = by_cause(found)
    findings = [cause for cause in causes if not cause.finding.is_advice]
    notes = [*("\n    ".join([str(c.finding), *c.further]) for c in causes if c.finding.is_advice), *remarks]
    summary = _summary(checked, team_files, findings, len(lacking))
    if arguments.json:
        result = {"findings": [*map(_finding, findings)], "notes": notes} | result
        output.print_json({"ok": not (findings or lacking), "result": result})
    elif arguments.format == "text":
        output.say("\n".join([*_lines(findings), *lacking, *(f"note: {note}" for note in notes), summary]))
    else:
        _annotate(causes, arguments.format)
        output.warn_all([*lacking, *remarks, summary])
    return int(bool(findings or lacking))


def _team(root: Path) -> tuple[set[str], list[Finding]]:
    """Give the team's own banks and templates, and what is wrong with them."""
    if (own := team.read(root)) == type(own)():
        return set(), []
    from groundrules.team import needs  # slow to import, and most repositories have none

    faulty = [Finding(fault.path, fault.line or 1, "team-file", fault.path, fault.cause) for fault in needs.faults(own)]
    return {*own.files, *(finding.file for finding in faulty)}, faulty


def _annotate(causes: Sequence[Cause], form: str) -> None:
    from groundrules.cli import annotations

    if form == "sarif":
        output.print_json(annotations.sarif(causes))
    for cause in causes if form == "github" else ():
        output.say(annotations.github(cause))


def _lines(findings: Sequence[Cause]) -> Iterator[str]:
    for cause in findings:
        yield str(cause.finding)
        yield from (f"    {place}" for place in cause.further)


def _summary(checked: Checked, team_files: set[str], findings: Sequence[Cause], lacking: int) -> str:
    verdict = counted(len(findings) + lacking, "finding") if findings or lacking else "Nothing wrong"
    counts = checked.others | {"team file": len(team_files)}
    further = (counted(number, noun) for noun, number in counts.items() if number)
    summary = f"{verdict} in {listing([counted(len(checked.instructions), 'instruction file'), *further])}"
    if fixable := sum(any(place.replacement is not None for place in cause.places) for cause in findings):
        summary += f". `groundrules init` offers {'the fix' if fixable == 1 else 'fixes'} for {fixable}"
    return f"{summary}."


def _finding(cause: Cause) -> dict[str, Any]:
    def place(each: Finding) -> dict[str, Any]:
        return {"file": each.file, "line": each.line, "subject": each.subject, "fix": each.fix or None}

    first = cause.finding
    return place(first) | {"kind": first.kind, "message": first.message, "places": [*map(place, cause.places)]}
