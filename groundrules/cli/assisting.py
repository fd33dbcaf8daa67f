"""Adds the gate's flags, and makes the assistant that `--assist` names. No other place makes one."""

import argparse
import atexit
import math
import signal
from typing import TYPE_CHECKING

from groundrules.cli import output
from groundrules.cli.arguments import INHERITED

if TYPE_CHECKING:
    from groundrules.session.gate.assistant import Assistant

TIME_LIMIT_SECONDS = 60.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assume",
        action="store_true",
        help="log the gate's open MAJOR findings as assumptions, and go on",
        **INHERITED,
    )
    parser.add_argument(
        "--assist",
        metavar="COMMAND",
        help="for the gate, take a second opinion from a shell command that reads a prompt and prints JSON",
        **INHERITED,
    )
    parser.add_argument(
        "--assist-timeout",
        metavar="SECONDS",
        type=_seconds,
        help=f"how long to wait for it (default: {TIME_LIMIT_SECONDS:g})",
        **INHERITED,
    )


def assistant(arguments: argparse.Namespace) -> "Assistant | None":
    """Give the one assistant of this run, if there is one. The first call has to come from the main thread."""
    if "assist" in arguments and "assistant" not in arguments:
        from groundrules.session.gate.assistant import Assistant

        limit = getattr(arguments, "assist_timeout", TIME_LIMIT_SECONDS)
        arguments.assistant = Assistant(arguments.assist, limit, output.warn)
        atexit.register(arguments.assistant.close)  # a front end may be waiting for it in another thread
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)  # so that its processes end with us
    return getattr(arguments, "assistant", None)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not '{text}'")
    return seconds
