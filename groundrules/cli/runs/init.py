"""Runs `init`."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing
from groundrules.evidence.instructions.inventory import verification
from groundrules.session import report
from groundrules.session.session import Session
from groundrules.session.setup import Setup


def prepare(root: Path, arguments: argparse.Namespace) -> interviewing.Run:
    entries, name = interviewing.answer_entries(arguments)
    entries |= {name: value for name, value in (("layout", arguments.layout), ("hosts", arguments.host)) if value}
    return InitRun(root, arguments, Setup("init"), entries, name)


class InitRun(interviewing.Run):
    def details(self, session: Session, written: bool) -> dict[str, Any]:
        return {"verification": verification(session.root) if written and report.verified(session) else None}
