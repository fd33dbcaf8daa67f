"""Running a flow, in the app or without a screen, and reporting what came of it."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.cli import output, terminal
from groundrules.model.evidence import Progress
from groundrules.model.proposal import Change, Offer
from groundrules.session import answers_file, head_start, report
from groundrules.session.outcome import Outcome
from groundrules.session.session import Session
from groundrules.session.stored import dump_answer
from groundrules.system.errors import GroundrulesError

Opener = Callable[[Progress, bool], Session]  # the second argument is `read_only`

if TYPE_CHECKING:
    from groundrules.tui.interview import InterviewApp


def answer_entries(arguments: argparse.Namespace) -> tuple[dict[str, Any], str]:
    """With the file's name. It is read at once, so that a wrong one stops the run before any scan or screen."""
    name = terminal.display_name(arguments.answers or "")
    if arguments.answers is None:
        return {}, name
    data = terminal.read_argument(terminal.located(arguments.answers, arguments), answers_file.MAX_BYTES + 1)
    return answers_file.parse(data, name), name


def is_headless(arguments: argparse.Namespace) -> bool:
    return bool(arguments.no_input) or not (is_off_screen(arguments) or terminal.has_screen())


def is_off_screen(arguments: argparse.Namespace) -> bool:
    """A person answers, but not in the app."""
    return bool(arguments.plain or arguments.web)


class Run:
    """A flow's command overrides what it does differently."""

    scans_in_the_app = True

    def __init__(self, root: Path, arguments: argparse.Namespace, open_session: Opener) -> None:
        self.root, self.arguments, self.open_session = root, arguments, open_session

    def to_end(self) -> int:
        arguments = self.arguments
        if is_headless(arguments):
            session = self.open_session(lambda stage: None, arguments.dry_run or not arguments.yes)
            if session.unfinished.answers or session.unfinished.edits:
                output.warn("using the answers of your unfinished interview; run groundrules to review them")
            return self.without_screen(session)
        confirms = not (arguments.yes or arguments.dry_run)
        if self.scans_in_the_app and not is_off_screen(arguments):
            head_start.begin(self.root)
        outcome = self.interview(confirms)
        if outcome.session and outcome.finished and not confirms:
            return self.conclude(outcome.session)
        if outcome.session and outcome.finished:
            return self.report(outcome.session, outcome.written, written=bool(outcome.written))
        return self.left(outcome)

    def interview(self, confirms: bool) -> Outcome:
        """Each front end is imported only when it is wanted."""
        if not is_off_screen(self.arguments):
            return self.app_class()(
                self.root, lambda progress: self.open_session(progress, False), confirms
            ).run_to_end()
        from groundrules.session.dialogue import Dialogue

        dialogue = Dialogue(self.open_session(lambda stage: None, False), confirms)
        if self.arguments.web:
            from groundrules.web.server import serve

            return serve(dialogue, output.warn)
        from groundrules.plain.interview import converse

        return converse(dialogue)

    def app_class(self) -> "type[InterviewApp]":
        from groundrules.tui.interview import InterviewApp  # Textual is slow to import, and headless runs do without it

        return InterviewApp

    def details(self, session: Session, written: bool) -> dict[str, Any]:
        """The flow's own JSON fields."""
        return {}

    def has_failed(self) -> bool:
        """Something that was to follow the write went wrong."""
        return False

    def without_screen(self, session: Session) -> int:
        session.assume_the_rest()
        return self.conclude(session)

    def left(self, outcome: Outcome) -> int:
        kept = outcome.session and outcome.session.unfinished.holds_work
        message = "Nothing was written." + " Your answers are saved: run groundrules again to go on." * bool(kept)
        return output.stopped(f"{message} {outcome.remark}".strip(), outcome.interrupted, self.arguments.json)

    def conclude(self, session: Session) -> int:
        if (proposal := session.propose()).refusal:
            raise GroundrulesError(". ".join([proposal.refusal, *map(how_to_take, proposal.offers)]))
        changes = session.changes()
        writes = bool(changes) and self.arguments.yes and not self.arguments.dry_run
        if writes:
            session.write(changes)
        return self.report(session, changes, written=writes)

    def report(self, session: Session, changes: Sequence[Change], written: bool) -> int:
        details = self.details(session, written) if self.arguments.json else {}
        output.warn_all(session.problems)
        if self.arguments.json:
            output.print_json({"ok": not self.has_failed(), "result": _result(session, changes, written) | details})
            return int(self.has_failed())
        proposal = session.propose()
        output.warn_all((*proposal.notes, *report.assumed(session.assumptions() if changes else [])))
        for offer, further in session.offers() if is_headless(self.arguments) or not written else ():
            output.warn(how_to_take(offer))
            if self.arguments.dry_run and offer.question == "existing_file":  # the others move whole files
                output.print_diffs(self.root, further, sys.stderr)
        if changes and (Path.cwd() != session.root or not session.evidence.is_git):
            output.warn(f"paths are relative to {session.root}")
        if written:
            output.note_masks(changes)
            steps = [f"  {what}: {command}" for what, command in report.next_steps(changes, session, proposal)]
            lines = [*report.written(changes), *proposal.summary, *report.verified(session), "Next:", *steps]
            output.say("\n".join(lines))
        elif changes:
            self.show_unwritten(changes)
        else:
            output.warn("nothing to change")
        return int(self.has_failed())

    def show_unwritten(self, changes: Sequence[Change]) -> None:
        output.print_diffs(self.root, changes)
        if changes and not self.arguments.dry_run:
            output.warn("nothing was written; add --yes to write these changes")


def how_to_take(offer: Offer) -> str:
    return f"Offered: {offer.label}. To take it, answer `{offer.question}: {offer.keys[0]}`"


def _result(session: Session, changes: Sequence[Change], written: bool) -> dict[str, Any]:
    assumed = [(question, question.describe(answer)) for question, answer in session.assumptions()]
    return {
        "written": written,
        "files": output.describe(session.root, changes),
        "answers": {name: dump_answer(answer) for name, answer in session.answers.items()},
        "assumptions": [{"id": q.id, "header": q.header, "assumed": value or None} for q, value in assumed],
        "notes": session.propose().notes,
        "offers": [
            {"label": o.label, "answer": {o.question: o.keys}, "files": output.describe(session.root, c)}
            for o, c in session.offers()
        ],
    }
