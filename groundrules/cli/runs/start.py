"""Runs `start`, and the check script that it writes."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing, output, proving, requests, terminal
from groundrules.flows.start import greenfield
from groundrules.model.proposal import Change
from groundrules.model.request import Source
from groundrules.session.session import Session
from groundrules.session.setups.start import StartSetup
from groundrules.system.errors import UsageError
from groundrules.text.masking import masked


def prepare(root: Path, arguments: argparse.Namespace) -> interviewing.Run:
    if arguments.document == arguments.answers == terminal.STANDARD_INPUT:
        raise UsageError("standard input can give the document or the answers, not both")
    document = None if arguments.document is None else requests.source(root, arguments.document, arguments)
    setup = StartSetup(document, is_short=interviewing.has_person(arguments))
    return StartRun(root, arguments, setup, *interviewing.answer_entries(arguments))


def resumed(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> interviewing.Run:
    document = Source(*map(masked, subject["document"])) if subject["document"] else None
    return StartRun(root, arguments, StartSetup(document, is_short=interviewing.has_person(arguments)))


class StartRun(interviewing.Run):
    setup: StartSetup
    _proof: dict[str, Any] | None = None

    def details(self, session: Session, written: bool) -> dict[str, Any]:
        replay = self.setup.replay(session)
        return greenfield.fields(replay) | {
            "type": replay.project.kind,
            "requirements": [requirement.text for requirement in replay.project.requirements],
            "phases": [*map(asdict, replay.phases)],
            "check": self._proof,
        }

    def has_failed(self) -> bool:
        return bool(self._proof and self._proof["status"] != "passed")

    def report(self, session: Session, changes: Sequence[Change], written: bool) -> int:
        script = self.setup.check_script(session) if written or not (changes or self.arguments.dry_run) else None
        if script and getattr(self.arguments, "prove", False):
            self._proof = proving.prove(session, script.command)
            if self.has_failed() and script.caveat:
                output.warn(f"`{script.command.line}` did not pass. {script.caveat}")
        elif script and written and not (self.setup.has_run_check or script.command.line in session.proofs):
            output.warn(f"`{script.command.line}` has not been run; --prove runs it. {script.caveat}".strip())
        if self.assistant and not self.has_app and self.setup.draft_sources(session) is None:
            output.warn(f"nothing was drafted; {self.setup.nothing_to_draft}")
        status = super().report(session, changes, written)
        if self._proof and not self.arguments.json:
            output.say(proving.outcome(self._proof))
        return status
