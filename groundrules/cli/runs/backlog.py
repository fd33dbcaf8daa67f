"""Runs `gate --each`, which judges every file on its own and asks nothing."""

import argparse
from pathlib import Path

from groundrules.cli import assisting, interviewing, output, requests, verdicts
from groundrules.evidence.scan import scan
from groundrules.flows.gate import report
from groundrules.model.gate import Severity
from groundrules.model.readiness import GateResult, Readiness
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.setups.gate import Submission
from groundrules.system.errors import UsageError
from groundrules.text.display import counted


def run(root: Path, arguments: argparse.Namespace) -> int:
    if not (sources := requests.read(root, arguments)):
        raise UsageError("--each needs the files to judge")
    if interviewing.answer_entries(arguments)[0]:
        raise UsageError("--each takes no answers; answer one request at a time")
    if "draft" in arguments:
        raise UsageError("--each takes no draft; give one request at a time")
    submissions = [Submission.of(root, (source,), arguments.mode) for source in sources]
    gate_inputs = [submission.gate_input() for submission in submissions]
    evidence = scan(root)
    gate = Gate(root, evidence, [*map(str, evidence.problems)], keeps_answers=not arguments.dry_run)
    rows = []
    for source, submission, gate_input in zip(sources, submissions, gate_inputs, strict=True):
        keeper = Gatekeeper(gate, gate_input, submission.path or None)
        keeper.consult(assisting.assistant(arguments))
        if getattr(arguments, "assume", False):
            keeper.assume()
        rows.append((source.name, keeper.gate_result, keeper.publish()))
    path = gate.save_report("backlog", report.backlog((name, gate_result, own) for name, gate_result, own in rows))
    verdict = max((gate_result.verdict for _, gate_result, _ in rows), key=[*Readiness].index)
    output.warn_all(gate.warnings)
    if arguments.json:
        tickets = [{"file": name} | verdicts.result(gate_result, own) for name, gate_result, own in rows]
        result = {"verdict": verdict, "report_path": path, "tickets": tickets}
        output.print_json({"ok": verdict is not Readiness.BLOCKED, "result": result})
    else:
        output.say(
            "\n".join(
                [*_table([(name, gate_result) for name, gate_result, _ in rows]), *verdicts.last_lines(verdict, path)]
            )
        )
    return int(verdict is Readiness.BLOCKED)


def _table(rows: list[tuple[str, GateResult]]) -> list[str]:
    """List those that are ready first, and then those with the least in their way."""
    rows.sort(key=lambda row: ([*Readiness].index(row[1].verdict), *(row[1].count(s) for s in [*Severity][:2])))
    cells = [
        (
            name,
            gate_result.verdict,
            *(str(gate_result.count(s)) for s in Severity),
            "".join(c.attributed for c in gate_result.stoppers[:1]),
        )
        for name, gate_result in rows
    ]
    blocked = sum(gate_result.verdict is Readiness.BLOCKED for _, gate_result in rows)
    header = ("file", "verdict", "blockers", "majors", "minors", "first question")
    total = f"{counted(len(rows), 'request')}: {len(rows) - blocked} ready, {blocked} blocked"
    return [*verdicts.table([header, *cells], (4096, 22, 8, 6, 6, 200)), "", total]
