"""Decide whether planning, or building, can start."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import assisting, backlog, interviewing, output, requests, verdicts
from groundrules.cli.arguments import add_flow_flags
from groundrules.model.evidence import Progress
from groundrules.model.proposal import Change
from groundrules.model.request import Source
from groundrules.session import plans, report
from groundrules.session.gating import GateSession, Submission
from groundrules.session.outcome import Outcome
from groundrules.session.session import Session
from groundrules.system.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    requests.add_arguments(parser, "tickets, a PRD, a SPEC or a plan")
    parser.add_argument("--mode", choices=["intake", "act"], help="default: act for a plan, intake for all else")
    parser.add_argument("--each", action="store_true", help="judge every file on its own, and print a table")
    verdicts.add_arguments(parser)
    add_flow_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    if arguments.each:
        return backlog.run(root, arguments)
    return GateRun(root, arguments, session_opener(root, arguments)).to_end()


def resume(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> int:
    return GateRun(root, arguments, _opener(root, arguments, Submission.parse(subject), {}, "")).to_end()


def session_opener(root: Path, arguments: argparse.Namespace) -> interviewing.Opener:
    if arguments.each:
        raise UsageError("--each asks nothing; give one request")
    sources = requests.read(root, arguments) or _the_unfinished_plan(root)
    submission = Submission.of(root, sources, arguments.mode)
    return _opener(root, arguments, submission, *interviewing.answer_entries(arguments))


def _the_unfinished_plan(root: Path) -> tuple[Source, ...]:
    if not any(map(plans.is_unfinished, plans.shelf(root)[0])):
        raise UsageError("there is nothing to judge; give a FILE, - for standard input, or --brief TEXT")
    file = plans.only_unfinished(root, "`groundrules gate FILE`")
    return (Source(file.path, file.text),)


def _opener(
    root: Path, arguments: argparse.Namespace, submission: Submission, entries: Mapping[str, Any], name: str
) -> interviewing.Opener:
    assistant = assisting.assistant(arguments)

    def open_session(progress: Progress, read_only: bool) -> Session:
        session = GateSession(
            root, submission, progress, read_only=read_only, keeps_answers=not arguments.dry_run, assistant=assistant
        )
        session.take_answers(entries, name)
        if getattr(arguments, "assume", False):
            session.assume_majors()
        return session

    return open_session


class GateRun(verdicts.GatedRun):
    scans_in_the_app = False

    def to_end(self) -> int:
        """The screen opens only if there is something to ask or to confirm."""
        if interviewing.is_headless(self.arguments):
            return super().to_end()
        session = self.open_session(lambda stage: None, False)
        is_confirmed = self.arguments.yes or self.arguments.dry_run
        if not verdicts.is_blocked(session) and (is_confirmed or not session.changes()):
            return self.conclude(session)
        self.open_session = lambda progress, read_only: session
        return super().to_end()

    def without_screen(self, session: Session) -> int:
        assert isinstance(session, GateSession)
        session.leave_pass()
        return self.conclude(session)

    def left(self, outcome: Outcome) -> int:
        if outcome.session is None or outcome.interrupted:
            return super().left(outcome)
        return self.report(outcome.session, [], written=False)

    def report(self, session: Session, changes: Sequence[Change], written: bool) -> int:
        if not self.arguments.json:
            offers = session.propose().offers * interviewing.is_headless(self.arguments)
            output.warn_all((*session.propose().notes[1:], *map(interviewing.how_to_take, offers)))
            self.show_unwritten(() if written else changes)
        said = report.written(changes) if written else ()
        return self.pronounce(session, {"written": written, "files": output.describe(self.root, changes)}, said)
