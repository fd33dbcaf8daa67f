"""Restore what the last confirmed write changed."""

import argparse
from pathlib import Path

from groundrules.changes.journal import Journal
from groundrules.cli import output, terminal
from groundrules.cli.arguments import add_confirming_flags
from groundrules.session import report, undoing

_ALREADY = (
    "The files are already as before that write. It can still be undone if they come back, as from a stash.\n"
    "Until then, undo goes on to the write before it."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_confirming_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    changes = Journal(root).undoable()
    done = arguments.yes and not arguments.dry_run
    can_ask = bool(changes) and not (arguments.dry_run or arguments.no_input)
    if done:
        undoing.undo(root, changes)
    elif can_ask and arguments.plain:
        from groundrules.plain.review import confirm_all

        if not (done := confirm_all(changes, "Restore")):
            return output.stopped("Nothing was restored.", False, arguments.json)
        undoing.undo(root, changes)
    elif can_ask and terminal.has_screen():
        from groundrules.tui.undo import UndoApp

        outcome = UndoApp(root, changes).run_to_end()
        if not outcome.written:
            return output.stopped("Nothing was restored.", outcome.interrupted, arguments.json)
        changes, done = list(outcome.written), True
    if arguments.json:
        return output.succeed({"written": done, "files": output.describe(root, changes)})
    if done:
        output.say("\n".join(report.written(changes)) or _ALREADY)
    else:
        output.print_diffs(root, changes)
        if not arguments.dry_run:
            output.warn("nothing was restored; add --yes to apply this")
    return 0
