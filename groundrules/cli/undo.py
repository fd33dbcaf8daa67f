"""Restore what the last confirmed write changed."""

import argparse
from pathlib import Path

from groundrules.changes.journal import Journal
from groundrules.cli import output, terminal
from groundrules.cli.arguments import add_confirming_flags
from groundrules.runner import report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_confirming_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    journal = Journal(root)
    changes = journal.undoable()
    done = arguments.yes and not arguments.dry_run
    can_ask = bool(changes) and not (arguments.dry_run or arguments.no_input)
    if done:
        journal.undo(changes)
    elif can_ask and arguments.plain:
        from groundrules.plain.review import confirm_all

        if not (done := confirm_all(changes, "Restore")):
            return output.stopped("Nothing was restored.", False, arguments.json)
        journal.undo(changes)
    elif can_ask and terminal.has_screen():
        from groundrules.tui.undo import UndoApp

        outcome = UndoApp(root, changes).run_to_end()
        if not outcome.written:
            return output.stopped("Nothing was restored.", outcome.interrupted, arguments.json)
        changes, done = list(outcome.written), True
    if arguments.json:
        return output.succeed({"written": done, "files": output.describe(changes)})
    if done:
        output.say("\n".join(report.written(changes)) or "The files were already as before that write.")
    else:
        output.print_diffs(changes)
        if not arguments.dry_run:
            output.warn("nothing was restored; add --yes to apply this")
    return 0
