"""Kick off a project: vision, requirements, roadmap and scaffolding."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.cli import interviewing, output, proving, requests, terminal
from groundrules.cli.arguments import add_flow_flags
from groundrules.flows.start import greenfield
from groundrules.model.evidence import Progress
from groundrules.model.proposal import Change
from groundrules.model.request import Source
from groundrules.session.session import Session
from groundrules.session.starting import StartSession
from groundrules.system.errors import UsageError
from groundrules.text.masking import masked

if TYPE_CHECKING:
    from groundrules.tui.interview import InterviewApp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--from", dest="document", metavar="DOC", help="a PRD or a spec; - for standard input")
    parser.add_argument("--prove", action="store_true", help="run the check script once it is written")
    add_flow_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    return StartRun(root, arguments, session_opener(root, arguments)).to_end()


def resume(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> int:
    document = Source(*map(masked, subject["document"])) if subject["document"] else None
    return StartRun(root, arguments, _opener(root, document, {}, "")).to_end()


def session_opener(root: Path, arguments: argparse.Namespace) -> interviewing.Opener:
    if arguments.document == arguments.answers == terminal.STANDARD_INPUT:
        raise UsageError("standard input can give the document or the answers, not both")
    document = None if arguments.document is None else requests.source(root, arguments.document, arguments)
    return _opener(root, document, *interviewing.answer_entries(arguments))


def _opener(root: Path, document: Source | None, entries: Mapping[str, Any], name: str) -> interviewing.Opener:
    def open_session(progress: Progress, read_only: bool) -> Session:
        session = StartSession(root, document, progress, read_only=read_only)
        session.take_answers(entries, name)
        return session

    return open_session


class StartRun(interviewing.Run):
    _proof: dict[str, Any] | None = None

    def app_class(self) -> "type[InterviewApp]":
        from groundrules.tui.start import StartApp

        return StartApp

    def details(self, session: Session, written: bool) -> dict[str, Any]:
        assert isinstance(session, StartSession)
        walk = session.walk
        return greenfield.fields(walk) | {
            "type": walk.project.kind,
            "requirements": [requirement.text for requirement in walk.project.requirements],
            "phases": [*map(asdict, walk.phases)],
            "check": self._proof,
        }

    def has_failed(self) -> bool:
        return bool(self._proof and self._proof["status"] != "passed")

    def report(self, session: Session, changes: Sequence[Change], written: bool) -> int:
        assert isinstance(session, StartSession)
        check = session.check if written or not (changes or self.arguments.dry_run) else None
        if check and getattr(self.arguments, "prove", False):
            self._proof = proving.prove(session, check)
            if self.has_failed() and session.check_caveat:
                output.warn(f"`{check.line}` did not pass. {session.check_caveat}")
        elif check and written and not (session.has_run_check or check.line in session.proofs):
            output.warn(f"`{check.line}` has not been run; --prove runs it. {session.check_caveat}".strip())
        status = super().report(session, changes, written)
        if self._proof and not self.arguments.json:
            output.say(proving.outcome(self._proof))
        return status
