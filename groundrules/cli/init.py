"""Write or update AGENTS.md."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import output, terminal
from groundrules.evidence.instructions.hosts import BY_NAME
from groundrules.evidence.instructions.inventory import verification
from groundrules.evidence.scan import Progress
from groundrules.flows.instructions.flow import FLOW
from groundrules.model.proposal import Change, Offer
from groundrules.runner import answers_file, report
from groundrules.runner.session import Session
from groundrules.runner.stored import dump_answer
from groundrules.system.errors import GroundrulesError


def add_arguments(parser: argparse.ArgumentParser, inherited: bool = True) -> None:
    """The bare command takes these too; `inherited` keeps a value given before the word `init`."""
    default: dict[str, Any] = {"default": argparse.SUPPRESS} if inherited else {}
    parser.add_argument(
        "--answers", metavar="FILE", help="YAML or JSON answers by question id; - for standard input", **default
    )
    parser.add_argument(
        "--no-input", action="store_true", help="ask nothing; record the gaps as assumptions", **default
    )
    parser.add_argument(
        "--layout", choices=["single", "split"], help="one file, or three: root, documents/ and scripts/", **default
    )
    parser.add_argument(
        "--host",
        action="append",
        choices=BY_NAME,
        metavar="NAME",
        help=f"an agent to connect, repeatable: {', '.join(BY_NAME)}",
        **default,
    )
    parser.add_argument("--dry-run", action="store_true", help="print the diff and write nothing", **default)
    parser.add_argument("--yes", action="store_true", help="confirm the diff", **default)


def run(root: Path, arguments: argparse.Namespace) -> int:
    open_session = session_opener(root, arguments)
    if arguments.no_input or not terminal.has_screen():
        session = open_session(lambda stage: None, arguments.dry_run or not arguments.yes)
        if session.unfinished.answers or session.unfinished.edits:
            output.warn("using the answers of your unfinished interview; run groundrules to review them")
        session.assume_the_rest()
        return _conclude(session, arguments)

    from groundrules.tui.interview import InterviewApp  # Textual is slow to import, and headless runs do without it

    confirms = not (arguments.yes or arguments.dry_run)
    outcome = InterviewApp(root, lambda progress: open_session(progress, False), confirms).run_to_end()
    if outcome.session and outcome.finished and not confirms:
        return _conclude(outcome.session, arguments)
    if outcome.session and outcome.finished:
        return _report(outcome.session, outcome.written, arguments, written=bool(outcome.written))
    kept = outcome.session and outcome.session.unfinished.holds_work
    message = "Nothing was written." + " Your answers are saved: run groundrules again to go on." * bool(kept)
    return output.stopped(message, outcome.interrupted, arguments.json)


def session_opener(root: Path, arguments: argparse.Namespace) -> Callable[[Progress, bool], Session]:
    """The answers file is read at once, so that a wrong one stops the run before any scan or screen."""
    answers = arguments.answers
    name = terminal.display_name(answers or "")
    entries = (
        {} if answers is None else answers_file.parse(terminal.read_argument(answers, answers_file.MAX_BYTES + 1), name)
    )
    entries |= {name: value for name, value in (("layout", arguments.layout), ("hosts", arguments.host)) if value}

    def open_session(progress: Progress, read_only: bool) -> Session:
        session = Session(root, FLOW, progress, read_only=read_only)
        session.take_answers(entries, name)
        return session

    return open_session


def _conclude(session: Session, arguments: argparse.Namespace) -> int:
    if (proposal := session.propose()).refusal:
        raise GroundrulesError(". ".join([proposal.refusal, *map(_how_to_take, proposal.offers)]))
    changes = session.changes()
    writes = bool(changes) and arguments.yes and not arguments.dry_run
    if writes:
        session.write(changes)
    return _report(session, changes, arguments, written=writes)


def _report(session: Session, changes: Sequence[Change], arguments: argparse.Namespace, written: bool) -> int:
    output.warn_all(session.problems)
    notes, offers = session.propose().notes, session.offers()
    assumed = [(question, question.describe(answer)) for question, answer in session.assumptions()]
    if arguments.json:
        return output.succeed(
            {
                "written": written,
                "files": output.describe(changes),
                "answers": {name: dump_answer(answer) for name, answer in session.answers.items()},
                "assumptions": [{"id": q.id, "header": q.header, "assumed": value or None} for q, value in assumed],
                "notes": notes,
                "offers": [
                    {"label": o.label, "answer": {o.question: o.keys}, "files": output.describe(c)} for o, c in offers
                ],
                "verification": verification(session.root) if written and report.verified(session) else None,
            }
        )
    for note in (*notes, *report.assumed(session.assumptions() if changes else [])):
        output.warn(note)
    for offer, further in offers:
        output.warn(_how_to_take(offer))
        if arguments.dry_run and offer.question == "existing_file":  # the others move whole files
            output.print_diffs(further, sys.stderr)
    if changes and (Path.cwd() != session.root or not session.evidence.is_git):
        output.warn(f"paths are relative to {session.root}")
    if written:
        steps = [
            f"  {what}: {command}"
            for what, command in report.next_steps(changes, session.root, session.evidence.is_git)
        ]
        output.say("\n".join([*report.written(changes), *report.verified(session), "Next:", *steps]))
    elif changes:
        output.print_diffs(changes)
        if not arguments.dry_run:
            output.warn("nothing was written; add --yes to write these changes")
    else:
        output.warn("nothing to change")
    return 0


def _how_to_take(offer: Offer) -> str:
    return f"Offered: {offer.label}. To take it, answer `{offer.question}: {offer.keys[0]}`"
