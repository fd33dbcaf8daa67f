"""Parses the command line, runs the command, and turns any failure into one line and an exit code.

Imports wait until they are needed, so that `--help` and `--version` load nothing else.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from groundrules import __version__
from groundrules.cli.commands import COMMANDS, HOME
from groundrules.cli.parser import lazy_parser
from groundrules.system import streams


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    streams.prepare()
    try:
        arguments = lazy_parser().parse_args(argv)
        arguments.json = getattr(arguments, "json", False)
        status = _print_version() if arguments.version else _run(arguments)
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        from groundrules.cli import failures

        return failures.report(error, as_json="--json" in argv)
    return status


def _print_version() -> int:
    print(f"groundrules {__version__}")
    return 0


def _run(arguments: argparse.Namespace) -> int:
    from groundrules.cli import output, terminal
    from groundrules.cli.recovery import recovered

    if _would_open_the_app(arguments) and os.environ.get("TERM") == "dumb" and os.isatty(0) and os.isatty(2):
        output.warn("TERM=dumb cannot show the app, so nothing is asked; add --plain to answer line by line")
    with recovered(root := terminal.repository_root(arguments)):
        status: int = import_module(f"groundrules.cli.{arguments.command or 'home'}").run(root, arguments)
    return status


def _would_open_the_app(arguments: argparse.Namespace) -> bool:
    is_turned_off = any(getattr(arguments, flag, False) for flag in ("no_input", "plain", "web", "each"))
    return COMMANDS.get(arguments.command, HOME).asks_questions and not is_turned_off
