"""`groundrules` without a command."""

import argparse
from importlib import import_module
from pathlib import Path

from groundrules.cli import init, interviewing
from groundrules.runner import unfinished


def run(root: Path, arguments: argparse.Namespace) -> int:
    """A person goes on with the interview that they left last. Any flag asks for `init`."""
    is_plain = not (arguments.answers or arguments.layout or arguments.host or arguments.yes or arguments.dry_run)
    flow, subject = unfinished.latest(root) if is_plain and not interviewing.is_headless(arguments) else ("init", {})
    if flow == "init":
        return init.run(root, arguments)
    status: int = import_module(f"groundrules.cli.{flow}").resume(root, arguments, subject)
    return status
