"""Runs `init`."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing
from groundrules.evidence.instructions.inventory import verification
from groundrules.session import report
from groundrules.session.session import Session
from groundrules.session.setups.init import InitSetup


def prepare(root: Path, arguments: argparse.Namespace) -> interviewing.Run:
    entries, name = interviewing.answer_entries(arguments)
    entries |= {name: value for name, value in (("layout", arguments.layout), ("hosts", arguments.host)) if value}
    return InitRun(root, arguments, InitSetup(), entries, name)


class InitRun(interviewing.Run):
    def without_screen(self, session: Session) -> int:
        if self.assistant and self.setup.draft_sources(session) is None:
            session.warnings.append(f"there is nothing to draft; {self.setup.nothing_to_draft}")
        elif self.assistant and not (
            {"draft", "redraft"} & vars(self.arguments).keys() or self.setup.lacks_draft(session)
        ):
            session.warnings.append("the drafted lines stay as they are; to ask for more, add --redraft REMARK")
        return super().without_screen(session)

    def details(self, session: Session, written: bool) -> dict[str, Any]:
        return {"verification": verification(session.root) if written and report.verified(session) else None}
