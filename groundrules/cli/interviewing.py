"""Runs a flow, in a front end or without one, and reports what came of it."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import assisting, output, terminal
from groundrules.model.evidence import Progress
from groundrules.model.proposal import Change, Offer
from groundrules.session import answers_file, head_start, report
from groundrules.session.outcome import Ending, Outcome
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.stored import dump_answer
from groundrules.system.errors import GroundrulesError


def answer_entries(arguments: argparse.Namespace) -> tuple[dict[str, Any], str]:
    """Give the entries of `--answers` and its name. It is read now, so that a wrong one stops the run at once."""
    name = terminal.display_name(arguments.answers or "")
    if arguments.answers is None:
        return {}, name
    data = terminal.read_argument(terminal.located(arguments.answers, arguments), answers_file.MAX_BYTES + 1)
    return answers_file.parse(data, name), name


def is_headless(arguments: argparse.Namespace) -> bool:
    return bool(arguments.no_input) or not (is_off_screen(arguments) or terminal.has_screen())


def has_person(arguments: argparse.Namespace) -> bool:
    """Tell whether the run puts its questions to someone. `questions` and `task`, which name a flow, only print."""
    return not ("flow" in arguments or is_headless(arguments))


def is_off_screen(arguments: argparse.Namespace) -> bool:
    """Tell whether a person answers, but not in the app."""
    return bool(arguments.plain or arguments.web)


class Run:
    """Takes one setup to its end. A flow's module in `cli/runs/` overrides what it does differently."""

    scans_in_the_app = True

    def __init__(
        self,
        root: Path,
        arguments: argparse.Namespace,
        setup: Setup,
        entries: Mapping[str, Any] | None = None,
        file_name: str = "",
    ) -> None:
        self.root, self.arguments, self.setup = root, arguments, setup
        self._entries, self._file_name = entries or {}, file_name
        self._session: Session | None = None
        if self.has_app and self.setup.has_draft:
            assisting.use_remembered(root, arguments)
        self.assistant = assisting.assistant(arguments)

    @property
    def has_app(self) -> bool:
        return has_person(self.arguments) and not is_off_screen(self.arguments)

    def open_session(self, progress: Progress = lambda stage: None, read_only: bool = False) -> Session:
        """Open the run's session with the answers that the arguments give, or give it if it is open."""
        if self._session is None:
            session = Session(self.root, self.setup, progress, read_only=read_only, assistant=self.assistant)
            session.take_answers(self._entries, self._file_name)
            session.drafting.consult()
            if session.gate and getattr(self.arguments, "assume", False):
                session.gate.assume(by_flag=True)
                session.drafting.consult()  # the gate is open now, and an earlier answer may have changed the work
            self._session = session
        return self._session

    def to_end(self) -> int:
        arguments = self.arguments
        if is_headless(arguments):
            session = self.open_session(read_only=arguments.dry_run or not arguments.yes)
            if session.unfinished.answers or session.unfinished.edits:
                output.warn("using the answers of your unfinished interview; run groundrules to review them")
            return self.without_screen(session)
        ending = Ending.NOTHING if arguments.dry_run else Ending.WRITE if arguments.yes else Ending.REVIEW
        if self.scans_in_the_app and not is_off_screen(arguments):
            head_start.begin(self.root)
        outcome = self.interview(ending)
        if outcome.error:
            raise outcome.error
        if not (outcome.session and outcome.finished):
            return self.left(outcome)
        if outcome.written or ending is Ending.REVIEW:
            return self.report(outcome.session, outcome.written, written=bool(outcome.written))
        return self.conclude(outcome.session)

    def interview(self, ending: Ending) -> Outcome:
        """Run the front end that the arguments choose. Each is imported only then, since Textual is slow to load."""
        if self.has_app:
            from groundrules.tui.interview import InterviewApp

            return InterviewApp(self.root, self.open_session, ending, self.assistant).run_to_end()
        from groundrules.session.navigator import Navigator

        navigator = Navigator(self.open_session(), ending)
        if self.arguments.web:
            from groundrules.web.server import serve

            return serve(navigator, output.warn)
        from groundrules.plain.interview import converse

        return converse(navigator)

    def details(self, session: Session, written: bool) -> dict[str, Any]:
        """Give the flow's own JSON fields."""
        return {}

    def has_failed(self) -> bool:
        """Tell whether something that was to follow the write went wrong."""
        return False

    def without_screen(self, session: Session) -> int:
        session.assume_the_rest()
        return self.conclude(session)

    def left(self, outcome: Outcome) -> int:
        kept = outcome.session and outcome.session.unfinished.holds_work
        message = "Nothing was written."
        if kept:
            message += " Your answers are saved: run groundrules again to go on."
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
        for offer in proposal.offers if is_headless(self.arguments) or not written else ():
            output.warn(how_to_take(offer))
            if self.arguments.dry_run and offer.question == "existing_file":  # the others move whole files
                output.print_diffs(self.root, session.changes_beyond(proposal, offer), sys.stderr)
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
    line = f"{offer.question}: {offer.keys[0]}"
    return f"Offered: {offer.label}. To take it, put `{line}` in a file and run this again with --answers FILE"


def _result(session: Session, changes: Sequence[Change], written: bool) -> dict[str, Any]:
    assumed = [(question, question.describe(answer)) for question, answer in session.assumptions()]
    return {
        "written": written,
        "files": output.describe(session.root, changes),
        "answers": {name: dump_answer(answer) for name, answer in session.answers.items()},
        "assumptions": [{"id": q.id, "header": q.header, "assumed": value or None} for q, value in assumed],
        "notes": session.propose().notes,
        **session.drafting.details(),
        "offers": [
            {"label": o.label, "answer": {o.question: o.keys}, "files": output.describe(session.root, c)}
            for o, c in session.offers()
        ],
    }
