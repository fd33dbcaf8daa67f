"""Runs `gate` on one request."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing, output, requests, verdicts
from groundrules.model.proposal import Change
from groundrules.model.request import Source
from groundrules.session import plans, report
from groundrules.session.outcome import Outcome
from groundrules.session.session import Session
from groundrules.session.setups.gate import GateSetup, Submission
from groundrules.system.errors import UsageError


def prepare(root: Path, arguments: argparse.Namespace) -> interviewing.Run:
    if arguments.each:
        raise UsageError("--each asks nothing; give one request")
    sources = requests.read(root, arguments) or _the_unfinished_plan(root)
    submission = Submission.of(root, sources, arguments.mode)
    return GateRun(root, arguments, _setup(submission, arguments), *interviewing.answer_entries(arguments))


def resumed(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> interviewing.Run:
    return GateRun(root, arguments, _setup(Submission.parse(subject), arguments))


def _the_unfinished_plan(root: Path) -> tuple[Source, ...]:
    if not any(map(plans.is_unfinished, plans.shelf(root)[0])):
        raise UsageError("there is nothing to judge; give a FILE, - for standard input, or --brief TEXT")
    file = plans.only_unfinished(root, "`groundrules gate FILE`")
    return (Source(file.path, file.text),)


def _setup(submission: Submission, arguments: argparse.Namespace) -> GateSetup:
    return GateSetup(submission, keeps_answers=not arguments.dry_run)


class GateRun(interviewing.Run):
    scans_in_the_app = False

    def to_end(self) -> int:
        """Open the screen only if there is something to ask, to wait for or to confirm."""
        if interviewing.is_headless(self.arguments) or (self.has_app and self.assistant and not self.assistant.given):
            return super().to_end()
        session = self.open_session()
        is_confirmed = self.arguments.yes or self.arguments.dry_run
        if not verdicts.is_blocked(session) and (is_confirmed or not session.changes()):
            return self.conclude(session)
        return super().to_end()

    def without_screen(self, session: Session) -> int:
        assert session.gate
        session.gate.leave_pass()
        return self.conclude(session)

    def left(self, outcome: Outcome) -> int:
        if outcome.session is None or outcome.interrupted:
            return super().left(outcome)
        return self.report(outcome.session, [], written=False)

    def report(self, session: Session, changes: Sequence[Change], written: bool) -> int:
        if not self.arguments.json:
            offers = session.propose().offers if interviewing.is_headless(self.arguments) else ()
            output.warn_all((*session.propose().notes[1:], *map(interviewing.how_to_take, offers)))
            self.show_unwritten(() if written else changes)
        said = report.written(changes) if written else ()
        more = {"written": written, "files": output.describe(self.root, changes)}
        return verdicts.pronounce(session, self.arguments, more, said)
