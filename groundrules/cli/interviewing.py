"""Running a flow, in the app or without a screen, and reporting what came of it."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import output, terminal
from groundrules.evidence.scan import Progress
from groundrules.model.proposal import Change, Offer
from groundrules.runner import answers_file, report
from groundrules.runner.session import Session
from groundrules.runner.stored import dump_answer
from groundrules.system.errors import GroundrulesError

Opener = Callable[[Progress, bool], Session]  # the second argument is `read_only`
Details = Callable[[Session, bool], dict[str, Any]]  # a flow's own JSON fields, given whether it wrote


def answer_entries(arguments: argparse.Namespace) -> tuple[dict[str, Any], str]:
    """With the file's name. It is read at once, so that a wrong one stops the run before any scan or screen."""
    name = terminal.display_name(arguments.answers or "")
    if arguments.answers is None:
        return {}, name
    data = terminal.read_argument(terminal.located(arguments.answers, arguments), answers_file.MAX_BYTES + 1)
    return answers_file.parse(data, name), name


def is_headless(arguments: argparse.Namespace) -> bool:
    return arguments.no_input or not terminal.has_screen()


def run(root: Path, arguments: argparse.Namespace, open_session: Opener, details: Details) -> int:
    if is_headless(arguments):
        session = open_session(lambda stage: None, arguments.dry_run or not arguments.yes)
        if session.unfinished.answers or session.unfinished.edits:
            output.warn("using the answers of your unfinished interview; run groundrules to review them")
        session.assume_the_rest()
        return _conclude(session, arguments, details)

    from groundrules.tui.interview import InterviewApp  # Textual is slow to import, and headless runs do without it

    confirms = not (arguments.yes or arguments.dry_run)
    outcome = InterviewApp(root, lambda progress: open_session(progress, False), confirms).run_to_end()
    if outcome.session and outcome.finished and not confirms:
        return _conclude(outcome.session, arguments, details)
    if outcome.session and outcome.finished:
        return _report(outcome.session, outcome.written, arguments, details, written=bool(outcome.written))
    kept = outcome.session and outcome.session.unfinished.holds_work
    message = "Nothing was written." + " Your answers are saved: run groundrules again to go on." * bool(kept)
    return output.stopped(" ".join(filter(None, [message, outcome.remark])), outcome.interrupted, arguments.json)


def _conclude(session: Session, arguments: argparse.Namespace, details: Details) -> int:
    if (proposal := session.propose()).refusal:
        raise GroundrulesError(". ".join([proposal.refusal, *map(_how_to_take, proposal.offers)]))
    changes = session.changes()
    writes = bool(changes) and arguments.yes and not arguments.dry_run
    if writes:
        session.write(changes)
    return _report(session, changes, arguments, details, written=writes)


def _report(
    session: Session, changes: Sequence[Change], arguments: argparse.Namespace, details: Details, written: bool
) -> int:
    output.warn_all(session.problems)
    proposal, offers = session.propose(), session.offers()
    assumed = [(question, question.describe(answer)) for question, answer in session.assumptions()]
    if arguments.json:
        return output.succeed(
            {
                "written": written,
                "files": output.describe(changes),
                "answers": {name: dump_answer(answer) for name, answer in session.answers.items()},
                "assumptions": [{"id": q.id, "header": q.header, "assumed": value or None} for q, value in assumed],
                "notes": proposal.notes,
                "offers": [
                    {"label": o.label, "answer": {o.question: o.keys}, "files": output.describe(c)} for o, c in offers
                ],
            }
            | details(session, written)
        )
    output.warn_all((*proposal.notes, *report.assumed(session.assumptions() if changes else [])))
    for offer, further in offers:
        output.warn(_how_to_take(offer))
        if arguments.dry_run and offer.question == "existing_file":  # the others move whole files
            output.print_diffs(further, sys.stderr)
    if changes and (Path.cwd() != session.root or not session.evidence.is_git):
        output.warn(f"paths are relative to {session.root}")
    if written:
        steps = [f"  {what}: {command}" for what, command in report.next_steps(changes, session, proposal)]
        output.say("\n".join([*report.written(changes), *proposal.summary, *report.verified(session), "Next:", *steps]))
    elif changes:
        output.print_diffs(changes)
        if not arguments.dry_run:
            output.warn("nothing was written; add --yes to write these changes")
    else:
        output.warn("nothing to change")
    return 0


def _how_to_take(offer: Offer) -> str:
    return f"Offered: {offer.label}. To take it, answer `{offer.question}: {offer.keys[0]}`"
