"""Check a slice's work and, with --prove, run the checks of its packages; then mark it done."""

import argparse
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing, output, plan_choice, proving, terminal
from groundrules.cli.arguments import add_confirming_flags
from groundrules.flows.progress import account
from groundrules.model.proposal import Change
from groundrules.session import plans, report
from groundrules.session.progress.finishing import Finishing
from groundrules.system.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slice", metavar="N", type=int, help="the slice's number")
    plan_choice.add_arguments(parser)
    parser.add_argument("--prove", action="store_true", help="also run the checks of the packages that it touches")
    parser.add_argument(
        "--tick", metavar="K", type=int, action="append", default=[], help="you have seen criterion K hold; repeatable"
    )
    parser.add_argument("--correct-files", action="store_true", help="put the files that have the work in the plan")
    parser.add_argument("--markdown", action="store_true", help="print the criteria and checks for a pull request")
    parser.add_argument("--force", action="store_true", help="mark it done whatever speaks against it, and record that")
    add_confirming_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    if arguments.plan == terminal.STANDARD_INPUT:
        raise UsageError("--plan -: `done` writes into the plan, so give its file")
    file = plan_choice.named(root, arguments) or plans.only_unfinished(root, "--plan")
    finishing = Finishing(root, file, arguments.slice)
    finishing.corrects_files = arguments.correct_files
    for number in arguments.tick:
        finishing.tick(number)
    if finishing.was_finished:
        output.warn(f"slice {arguments.slice} is {finishing.slice.execution_status} already")
    is_proving = arguments.prove and (arguments.force or not finishing.objections)
    is_proving = is_proving and (arguments.markdown or not finishing.was_finished)
    proved = proving.prove_paths(root, finishing.touched) if is_proving else None
    if proved and not finishing.was_finished:
        finishing.objections += proved.objections
    is_refused = bool(finishing.objections) and not arguments.force
    is_settled = finishing.was_finished and not (arguments.tick or arguments.correct_files)
    changes, written = ([], False) if is_refused or is_settled else _confirmed(finishing, arguments)
    checks = proved.lines if proved else []
    told = [*finishing.findings, *checks, *report.written(changes if written else ())]
    told += () if is_refused else _next(finishing, written)
    markdown = account.markdown(
        file.path, finishing.slice, finishing.claim, finishing.criteria, checks, finishing.objections
    )
    if arguments.json:
        result = _result(finishing, proved, changes, written) | {"markdown": markdown}
        output.print_json({"ok": not is_refused, "result": result})
    elif arguments.markdown:
        output.say(markdown)
        output.warn_all([*report.written(changes), *_next(finishing, written)] if written else ())
    elif written or is_refused or is_settled:
        output.say("\n".join(told))
    else:
        output.warn_all(told)
        output.print_diffs(root, changes)
    if is_refused:
        output.warn(f"slice {arguments.slice} is not done: {'; '.join(finishing.objections)}. --force overrides that")
    elif not (written or is_settled or arguments.dry_run or arguments.json):
        output.warn("nothing was written; add --yes to write these changes" if changes else "nothing was written")
    return int(is_refused)


def _confirmed(finishing: Finishing, arguments: argparse.Namespace) -> tuple[Sequence[Change], bool]:
    if arguments.yes and not arguments.dry_run:
        return finishing.write_among_others(), True
    if arguments.dry_run or arguments.markdown or interviewing.is_headless(arguments):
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


def _next(finishing: Finishing, written: bool) -> Iterator[str]:
    if finishing.claim.instead and not finishing.corrects_files:
        again = ["done", str(finishing.slice.num), "--plan", finishing.file.path, "--correct-files"]
        yield f"To correct the plan's files: groundrules {shlex.join(again)}"
    if not written or finishing.was_finished:
        return
    if finishing.objections:
        yield f"Forced, although {'; '.join(finishing.objections)}."
    if finishing.completes:
        yield from filter(None, ["The plan is completed.", plans.phase_to_plan(finishing.root)])
    else:
        yield "Next: groundrules next"


def _result(
    finishing: Finishing, proved: proving.Proved | None, changes: Sequence[Change], written: bool
) -> dict[str, Any]:
    claim = finishing.claim
    return {
        "plan": finishing.file.path,
        "slice": finishing.slice.num,
        "done": written or finishing.was_finished,
        "written": written,
        "completed": written and finishing.completes,
        "forced": bool(changes and finishing.objections),
        "objections": finishing.objections,
        "changed": claim.changed,
        "unchanged": claim.unchanged,
        "outside": claim.outside,
        "instead": claim.instead,
        "tests": claim.tests,
        "lacks_tests": claim.lacks_tests,
        "criteria": [{"text": c.text, "test": c.test or None, "ticked": c.is_ticked} for c in finishing.criteria],
        "unchecked": claim.unchecked,
        "proof": proved and proved.proof,
        "proofs": proved.proofs if proved else [],
        "files": output.describe(finishing.root, changes),
    }
