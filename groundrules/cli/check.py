"""Find what is out of date, never loaded or repeated in the instruction files."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import output
from groundrules.evidence.instructions.inventory import verification
from groundrules.evidence.scan import scan
from groundrules.model.instructions import Finding
from groundrules.team import needs
from groundrules.text.display import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--layout",
        choices=["single", "split"],
        default=argparse.SUPPRESS,
        help="with split, also report what the three-file layout lacks",
    )


def run(root: Path, arguments: argparse.Namespace) -> int:
    evidence = scan(root, with_names=True)
    output.warn_all(
        str(problem) for problem in evidence.problems if not evidence.instruction_file(problem.citation.path)
    )
    findings = [finding for finding in evidence.findings if not finding.is_advice]
    faulty = [Finding(f.path, f.line or 1, "team-file", f.path, f.cause) for f in needs.faults(evidence.team)]
    findings += faulty
    notes = [str(finding) for finding in evidence.findings if finding.is_advice]
    if not evidence.instructions:
        notes.append("There is no instruction file. `groundrules init` writes one.")
    result: dict[str, Any] = {"findings": [*map(_finding, findings)], "notes": notes}
    lacking = []
    if arguments.layout == "split":
        result["verification"] = verification(root)
        lacking = [check["message"] for check in result["verification"]["checks"] if not check["ok"]]
    failures = len(findings) + len(lacking)
    if arguments.json:
        output.print_json({"ok": not failures, "result": result})
    else:
        for line in (*map(str, findings), *lacking, *(f"note: {note}" for note in notes)):
            output.say(line)
        fixable = sum(finding.replacement is not None for finding in findings)
        verdict = counted(failures, "finding") if failures else "Nothing wrong"
        summary = f"{verdict} in {counted(len(evidence.instructions), 'instruction file')}"
        if team_files := {*evidence.team.files, *(finding.file for finding in faulty)}:
            summary += f" and {counted(len(team_files), 'team file')}"
        if fixable:
            summary += f". `groundrules init` offers {'the fix' if fixable == 1 else 'fixes'} for {fixable}"
        output.say(f"{summary}.")
    return int(bool(failures))


def _finding(finding: Finding) -> dict[str, Any]:
    fields = {name: getattr(finding, name) for name in ("file", "line", "kind", "subject", "message")}
    return fields | {"fix": finding.fix or None}
