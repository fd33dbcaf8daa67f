"""Runs `groundrules` without a command. It imports only the interview or the screen that it opens."""

import argparse
from importlib import import_module
from pathlib import Path

from groundrules.cli import output, terminal
from groundrules.cli.main import main
from groundrules.session import head_start, unfinished


def run(root: Path, arguments: argparse.Namespace) -> int:
    """Go on with the interview that was left last, or show the overview, or else run `init`, as any flag does."""
    flags = (arguments.answers, arguments.layout, arguments.host, arguments.yes, arguments.dry_run, arguments.json)
    has_user = not arguments.no_input and (arguments.plain or arguments.web or terminal.has_screen())
    if any(flags) or not has_user:
        return _init(root, arguments)
    flow, subject = unfinished.latest(root)
    if flow and flow != "init":
        status: int = import_module(f"groundrules.cli.{flow}").resume(root, arguments, subject)
        return status
    if flow or arguments.web:
        return _init(root, arguments)
    if arguments.plain:
        return _overview_as_lines(root) if _has_work(root) else _init(root, arguments)
    head_start.begin(root, _has_work)
    import_module("textual.app")  # either screen needs it, so it loads while the other process looks for plans
    return _overview(root) if head_start.answer(root, _has_work) else _init(root, arguments)


def _init(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.cli import init

    return init.run(root, arguments)


def _has_work(root: Path) -> bool:
    from groundrules.session import plans

    return (root / ".groundrules").is_dir() or bool(plans.candidates(root))


def _overview_as_lines(root: Path) -> int:
    status = main(["-C", str(root), "status"])
    output.say("\nGo on with groundrules next, done N or check; or with init, start, plan or gate, and --plain.")
    return status


def _overview(root: Path) -> int:
    from groundrules.tui.overview import OverviewApp

    app = OverviewApp(root)
    outcome = app.run_to_end()
    head_start.drop(root)
    if outcome.interrupted:
        return output.INTERRUPTED
    return main(["-C", str(root), *app.command]) if app.command else 0
