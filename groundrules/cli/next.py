"""Print the brief of the next ready slice, for an agent. Writes nothing in the repository."""

import argparse
import shlex
from pathlib import Path

from groundrules.cli import assisting, output, plan_choice, verdicts
from groundrules.flows.gate import passes, report
from groundrules.flows.progress.board import Board, Row
from groundrules.model.plan import FINISHED
from groundrules.plans.file import Stored
from groundrules.session import plans
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.progress.boards import boards
from groundrules.session.progress.briefing import Briefing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    plan_choice.add_arguments(parser)
    parser.add_argument("--slice", metavar="N", type=int, help="this slice, ready or not")
    assisting.add_gate_arguments(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    file = plan_choice.named(root, arguments) or _only(root)
    if file is None:
        return _nothing(arguments, None, ". ".join(filter(None, ["every plan is finished", plans.phase_to_plan(root)])))
    piece = None if arguments.slice is None else plans.slice_of(file, arguments.slice)
    has_open = any(each.execution_status not in FINISHED for each in file.plan.slices)
    if not (piece or has_open):
        output.warn_all(boards(root, [file], with_finished=True)[0].warnings)
        return _nothing(
            arguments, file.path, ". ".join(filter(None, ["every slice is finished", plans.phase_to_plan(root)]))
        )
    briefing = Briefing(root, file)
    briefing.keeper.consult(assisting.assistant(arguments))
    if getattr(arguments, "assume", False):
        briefing.keeper.assume()
    gate = verdicts.result(briefing.keeper.gate_result, briefing.keeper.publish())
    output.warn_all([*briefing.warnings, *briefing.board.warnings])
    if briefing.keeper.gate_result.stoppers:
        _explain(briefing.keeper, file.path, gate["report_path"], getattr(arguments, "assist", ""))
        if arguments.json:
            output.print_json({"ok": False, "result": {"plan": file.path, "slice": None, "brief": None} | gate})
        return 1
    if (row := briefing.take(arguments.slice)) is None:
        return _nothing(arguments, file.path, f"no slice is ready: {_why_none(briefing.board)}")
    _warn_of(row)
    text = briefing.brief(row.slice)
    if arguments.json:
        changes = [change._asdict() for change in briefing.board.source_changes]
        return output.succeed(
            {"plan": file.path, "slice": row.slice.num, "brief": text, "source_changes": changes} | gate
        )
    output.say(text.removesuffix("\n"))
    return 0


def _only(root: Path) -> Stored | None:
    """Give the one unfinished plan, or None where there are plans and all are finished."""
    every, problems = plans.shelf(root)
    output.warn_all(problems if every else ())
    if not every or any(map(plans.is_unfinished, every)):
        return plans.only_unfinished(root, "--plan")
    output.warn_all(warning for each in boards(root, every) for warning in each.warnings)
    return None


def _nothing(arguments: argparse.Namespace, path: str | None, reason: str) -> int:
    output.warn(reason)
    return output.succeed({"plan": path, "slice": None, "brief": None}) if arguments.json else 0


def _why_none(now: Board) -> str:
    rows = [row for row in now.rows if row.state not in FINISHED][:5]
    return "; ".join(f"{row.slice.num} is {row.label}{''.join(f' ({r})' for r in row.reasons)}" for row in rows)


def _warn_of(row: Row) -> None:
    reasons = row.all_stale if row.state == "stale" else row.reasons
    if row.state != "ready":
        output.warn(f"slice {row.slice.num} is {row.label}" + (f": {'; '.join(reasons)}" if reasons else ""))
    elif row.rivals:
        output.warn(f"slice {row.slice.num} {reasons[-1]}")


def _explain(keeper: Gatekeeper, path: str, report_path: str, assist: str) -> None:
    gate_result = keeper.gate_result
    output.warn(report.summary(gate_result))
    for finding in gate_result.stoppers:
        output.warn(f"{finding.severity} {finding.id}: {finding.attributed}")
    assume = "" if passes.cannot_assume(gate_result) else ", or add --assume"
    again = ["--assist", assist] if any(finding.is_assisted for finding in gate_result.stoppers) else []
    saved = f"; the report is {report_path}" if report_path else ""
    output.warn(f"answer with `groundrules gate {shlex.join([path, *again])}`{assume}{saved}")
