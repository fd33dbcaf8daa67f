"""`groundrules` without a command."""

import argparse
from importlib import import_module
from pathlib import Path

from groundrules.cli import init, interviewing, output
from groundrules.session import unfinished


def run(root: Path, arguments: argparse.Namespace) -> int:
    """A person goes on with the interview that they left last, or else sees the overview. Any flag asks for `init`."""
    flags = (arguments.answers, arguments.layout, arguments.host, arguments.yes, arguments.dry_run, arguments.json)
    if any(flags) or interviewing.is_headless(arguments):
        return init.run(root, arguments)
    flow, subject = unfinished.latest(root)
    if flow and flow != "init":
        status: int = import_module(f"groundrules.cli.{flow}").resume(root, arguments, subject)
        return status
    if flow or arguments.web or not _has_work(root):
        return init.run(root, arguments)
    return _overview_as_lines(root) if arguments.plain else _overview(root)


def _has_work(root: Path) -> bool:
    from groundrules.session import plans

    return (root / ".groundrules").is_dir() or bool(plans.candidates(root))


def _overview_as_lines(root: Path) -> int:
    from groundrules.cli.main import main

    status = main(["-C", str(root), "status"])
    output.say("\nGo on with groundrules next, done N or check; or with init, start, plan or gate, and --plain.")
    return status


def _overview(root: Path) -> int:
    from groundrules.cli.main import main
    from groundrules.tui.overview import OverviewApp

    app = OverviewApp(root)
    if app.run_to_end().interrupted:
        return output.INTERRUPTED
    return main(["-C", str(root), *app.command]) if app.command else 0
