"""Adds the flags of the gate and of drafting, and makes the run's assistant. No other place makes one that calls."""

import argparse
import atexit
import math
import signal
from pathlib import Path
from typing import TYPE_CHECKING

from groundrules.cli import output, terminal
from groundrules.cli.arguments import INHERITED
from groundrules.system.errors import FileError, UsageError
from groundrules.system.state import notices

if TYPE_CHECKING:
    from groundrules.session.drafts.assistant import Assistant, Given

_MAX_DRAFT_BYTES = 1_000_000


def add_gate_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assume",
        action="store_true",
        help="log the gate's open MAJOR findings as assumptions, and go on",
        **INHERITED,
    )
    add_arguments(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    drafter = parser.add_mutually_exclusive_group()
    drafter.add_argument(
        "--assist",
        metavar="AGENT",
        help="let claude, codex, gemini, copilot or pi draft; or a shell command that reads a prompt and prints JSON",
        **INHERITED,
    )
    drafter.add_argument(
        "--draft", metavar="FILE", help="take this reply to `groundrules task`; - for standard input", **INHERITED
    )
    drafter.add_argument(
        "--no-assist", action="store_true", help="do without the agent that the app remembers", **INHERITED
    )
    parser.add_argument(
        "--redraft", metavar="REMARK", help="draft anew, with this remark, in place of the saved draft", **INHERITED
    )
    parser.add_argument(
        "--assist-timeout",
        metavar="SECONDS",
        type=_seconds,
        help="how long to wait for one call (default: 600 for an agent, 60 for any other command)",
        **INHERITED,
    )


def assistant(arguments: argparse.Namespace) -> "Assistant | None":
    """Give the one assistant of this run, if there is one. The first call has to come from the main thread."""
    if "assistant" not in arguments and ("assist" in arguments or "draft" in arguments):
        made = _new(arguments)
        if "draft" in arguments:
            made.given = _given(arguments)
        else:
            made.use(arguments.assist)
    if "redraft" in arguments and not ("assistant" in arguments and arguments.assistant.drafter):
        raise UsageError("--redraft needs --assist")
    return getattr(arguments, "assistant", None)


def use_remembered(root: Path, arguments: argparse.Namespace) -> None:
    """For the app only: take the agent that the user chose, or offer those that are installed if they have not yet."""
    from groundrules.session.drafts import choice

    if not {"assist", "draft", "no_assist"}.isdisjoint(vars(arguments)):
        return
    if (chosen := choice.remembered()) != "":
        from groundrules.drafting import agents

        if chosen in (installed := agents.installed(root)):
            _new(arguments).use(chosen)
            arguments.assistant.is_remembered = True
        elif chosen:
            notices.append(f"{chosen}, the agent that you chose, is not found, so nothing was drafted")
        elif installed:
            _new(arguments).offered = installed


def _new(arguments: argparse.Namespace) -> "Assistant":
    from groundrules.session.drafts.assistant import Assistant

    made = arguments.assistant = Assistant(output.warn, getattr(arguments, "assist_timeout", None))
    made.remark = getattr(arguments, "redraft", None)
    atexit.register(made.close)  # a front end may be waiting for it in another thread
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)  # so that its processes end with us
    return made


def _given(arguments: argparse.Namespace) -> "Given":
    from groundrules.drafting import reply
    from groundrules.session.drafts.assistant import Given

    others = (getattr(arguments, name, None) for name in ("answers", "document"))
    if arguments.draft == terminal.STANDARD_INPUT in (*others, *getattr(arguments, "files", ())):
        raise UsageError("standard input can give the draft or another file, not both")
    name = terminal.display_name(arguments.draft)
    data = terminal.read_argument(terminal.located(arguments.draft, arguments), _MAX_DRAFT_BYTES + 1)
    if len(data) > _MAX_DRAFT_BYTES:
        raise FileError(name, None, "larger than 1 MB")
    try:
        return Given("your agent", reply.read(data).data)
    except reply.NoDraft as error:
        raise FileError(name, None, f"not a draft: the agent {error}") from None


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not '{text}'")
    return seconds
