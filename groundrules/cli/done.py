"""Check that a slice's files have changed and, with --prove, that the tests pass; then mark it done."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing, output, plan_choice, proving, terminal
from groundrules.cli.arguments import add_confirming_flags
from groundrules.evidence.stores_and_entry_points.test_commands import command_for
from groundrules.flows.progress import board
from groundrules.model.evidence import Role
from groundrules.model.plan import FINISHED
from groundrules.model.proposal import Change
from groundrules.session import plans, report
from groundrules.session.progress.finishing import Finishing
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.system.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slice", metavar="N", type=int, help="the slice's number")
    plan_choice.add_arguments(parser)
    parser.add_argument("--prove", action="store_true", help="also run the project's test command")
    parser.add_argument("--force", action="store_true", help="mark it done whatever speaks against it, and record that")
    add_confirming_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    if arguments.plan == terminal.STANDARD_INPUT:
        raise UsageError("--plan -: `done` writes into the plan, so give its file")
    file = plan_choice.named(root, arguments) or plans.only_unfinished(root, "--plan")
    finishing = Finishing(root, file, arguments.slice)
    if (status := finishing.slice.execution_status) in FINISHED:
        output.warn(f"slice {arguments.slice} is {status} already")
        finishing.objections.clear()
        return output.succeed(_result(finishing, None, [], False) | {"done": True}) if arguments.json else 0
    proof = _prove(finishing) if arguments.prove and (arguments.force or not finishing.objections) else None
    is_refused = bool(finishing.objections) and not arguments.force
    changes, written = ([], False) if is_refused else _confirmed(finishing, arguments)
    findings = [*finishing.findings, *([proving.outcome(proof)] if proof else [])]
    if arguments.json:
        output.print_json({"ok": not is_refused, "result": _result(finishing, proof, changes, written)})
    elif written or is_refused:
        output.say("\n".join([*findings, *report.written(changes), *(_next(finishing) if written else ())]))
    else:
        output.warn_all(findings)
        output.print_diffs(root, changes)
        if not arguments.dry_run:
            output.warn("nothing was written; add --yes to write these changes" if changes else "nothing was written")
    if is_refused:
        output.warn(f"slice {arguments.slice} is not done: {'; '.join(finishing.objections)}. --force overrides that")
    return int(is_refused)


def _prove(finishing: Finishing) -> dict[str, Any] | None:
    """Run the repository's own test command, never one that the plan names."""
    session = Session(finishing.root, Setup("init", needs_record=False), read_only=True)
    evidence = session.shown_evidence
    command = evidence.command(Role.TEST) or command_for(evidence, board.paths(finishing.slice)[:1])
    if command is None:
        finishing.objections.append("no test command was found to prove it with")
        return None
    proof = proving.prove(session, command, is_recorded=False)  # a failure is the slice's, and not the command's
    if proof["status"] != "passed":
        finishing.objections.append(f"`{command.line}` {proof['status']}")
    return proof


def _confirmed(finishing: Finishing, arguments: argparse.Namespace) -> tuple[Sequence[Change], bool]:
    if arguments.yes and not arguments.dry_run:
        return finishing.write_among_others(), True
    if arguments.dry_run or interviewing.is_headless(arguments):
        return finishing.changes(), False
    if interviewing.is_off_screen(arguments):
        from groundrules.plain.review import confirm_all

        if not confirm_all(changes := finishing.changes(), "Write", finishing.findings):
            return [], False
        finishing.write(changes)
        return changes, True
    from groundrules.tui.done import DoneApp

    outcome = DoneApp(finishing).run_to_end()
    if outcome.interrupted:
        raise KeyboardInterrupt
    return outcome.written, bool(outcome.written)


def _next(finishing: Finishing) -> list[str]:
    forced = [f"Forced, although {'; '.join(finishing.objections)}."] if finishing.objections else []
    if not finishing.completes:
        return [*forced, "Next: groundrules next"]
    return [*forced, "The plan is completed.", *filter(None, [plans.phase_to_plan(finishing.root)])]


def _result(finishing: Finishing, proof: object, changes: Sequence[Change], written: bool) -> dict[str, Any]:
    claim = finishing.claim
    return {
        "plan": finishing.file.path,
        "slice": finishing.slice.num,
        "done": written,
        "written": written,
        "completed": written and finishing.completes,
        "forced": bool(changes and finishing.objections),
        "objections": finishing.objections,
        "changed": claim.changed,
        "unchanged": claim.unchanged,
        "outside": claim.outside,
        "unchecked": claim.unchecked,
        "proof": proof,
        "files": output.describe(finishing.root, changes),
    }
