"""Write or update AGENTS.md."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing
from groundrules.cli.arguments import add_init_flags
from groundrules.evidence.instructions.hosts import BY_NAME
from groundrules.evidence.instructions.inventory import verification
from groundrules.flows.init.flow import FLOW
from groundrules.model.evidence import Progress
from groundrules.session import report
from groundrules.session.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_init_flags(parser, BY_NAME)


def run(root: Path, arguments: argparse.Namespace) -> int:
    return InitRun(root, arguments, session_opener(root, arguments)).to_end()


def session_opener(root: Path, arguments: argparse.Namespace) -> interviewing.Opener:
    entries, name = interviewing.answer_entries(arguments)
    entries |= {name: value for name, value in (("layout", arguments.layout), ("hosts", arguments.host)) if value}

    def open_session(progress: Progress, read_only: bool) -> Session:
        session = Session(root, FLOW, progress, read_only=read_only)
        session.take_answers(entries, name)
        return session

    return open_session


class InitRun(interviewing.Run):
    def details(self, session: Session, written: bool) -> dict[str, Any]:
        return {"verification": verification(session.root) if written and report.verified(session) else None}
