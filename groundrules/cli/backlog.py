"""`gate --each`: every file judged on its own, without a question being put."""

import argparse
from pathlib import Path

from groundrules.cli import assisting, interviewing, output, requests, verdicts
from groundrules.evidence.scan import scan
from groundrules.flows.gate import report
from groundrules.model.gate import Severity
from groundrules.model.readiness import Readiness, Standing
from groundrules.runner.gate import Gate
from groundrules.runner.gatekeeper import Gatekeeper
from groundrules.runner.gating import Submission
from groundrules.system.errors import UsageError
from groundrules.system.text import counted


def run(root: Path, arguments: argparse.Namespace) -> int:
    if not (sources := requests.read(root, arguments)):
        raise UsageError("--each needs the files to judge")
    if interviewing.answer_entries(arguments)[0]:
        raise UsageError("--each takes no answers; answer one request at a time")
    submissions = [Submission.of(root, (source,), arguments.mode) for source in sources]
    matters = [submission.matter() for submission in submissions]
    evidence = scan(root)
    gate = Gate(root, evidence, [*map(str, evidence.problems)], keeps_answers=not arguments.dry_run)
    rows = []
    for source, submission, matter in zip(sources, submissions, matters, strict=True):
        keeper = Gatekeeper(gate, matter, submission.path or None)
        keeper.consult(assisting.assistant(arguments))
        if getattr(arguments, "assume", False):
            keeper.assume()
        rows.append((source.name, keeper.standing, keeper.publish()))
    path = gate.save_report("backlog", report.backlog((name, standing, own) for name, standing, own in rows))
    verdict = max((standing.verdict for _, standing, _ in rows), key=[*Readiness].index)
    output.warn_all(gate.warnings)
    if arguments.json:
        tickets = [{"file": name} | verdicts.result(standing, own) for name, standing, own in rows]
        result = {"verdict": verdict, "report_path": path, "tickets": tickets}
        output.print_json({"ok": verdict is not Readiness.BLOCKED, "result": result})
    else:
        output.say(
            "\n".join([*_table([(name, standing) for name, standing, _ in rows]), *verdicts.last_lines(verdict, path)])
        )
    return int(verdict is Readiness.BLOCKED)


def _table(rows: list[tuple[str, Standing]]) -> list[str]:
    """Those that are ready come first, and then those with the least in their way."""
    rows.sort(key=lambda row: ([*Readiness].index(row[1].verdict), *(row[1].count(s) for s in [*Severity][:2])))
    cells = [
        (
            name,
            standing.verdict,
            *(str(standing.count(s)) for s in Severity),
            "".join(c.attributed for c in standing.stoppers[:1]),
        )
        for name, standing in rows
    ]
    blocked = sum(standing.verdict is Readiness.BLOCKED for _, standing in rows)
    header = ("file", "verdict", "blockers", "majors", "minors", "first question")
    total = f"{counted(len(rows), 'request')}: {len(rows) - blocked} ready, {blocked} blocked"
    return [*verdicts.table([header, *cells], (4096, 22, 8, 6, 6, 200)), "", total]
