"""`groundrules` without a command."""

import argparse
from pathlib import Path

from groundrules.cli import init, interviewing
from groundrules.runner import unfinished


def run(root: Path, arguments: argparse.Namespace) -> int:
    """A person goes on with the interview that they left last. Any flag asks for `init`."""
    is_plain = not (arguments.answers or arguments.layout or arguments.host or arguments.yes or arguments.dry_run)
    if is_plain and not interviewing.is_headless(arguments) and (subject := unfinished.latest_subject(root)):
        from groundrules.cli import plan

        return plan.resume(root, arguments, subject)
    return init.run(root, arguments)
