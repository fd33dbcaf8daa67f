"""The entry point and its error boundary."""

import argparse
import errno
import os
import sys
import textwrap
import traceback
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from groundrules.cli import home, init, output
from groundrules.cli.arguments import Parser, common
from groundrules.cli.examples import EXAMPLES, epilog
from groundrules.cli.recovery import recovered
from groundrules.system import git
from groundrules.system.errors import GroundrulesError, MachineError, UsageError
from groundrules.system.state import StateDirectory, state_home
from groundrules.text.masking import masked
from groundrules.tui import streams

# Each is a module of this package, with `add_arguments` and `run`.
COMMANDS = tuple(filter(None, EXAMPLES))
_INTERVIEWS = ("home", "init", "start", "plan", "gate", "ask")
_MACHINE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOENT, errno.ENOTDIR, errno.EIO)


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    streams.prepare()
    try:
        arguments = _parser(argv).parse_args(argv)
        arguments.json = getattr(arguments, "json", False)
        if arguments.version:
            return _print_version()
        _point_to_line_mode(arguments)
        with recovered(root := _root(getattr(arguments, "folder", "."))):
            status: int = arguments.run(root, arguments)
        sys.stdout.flush()
    except GroundrulesError as error:
        return output.fail(str(error), error.exit_code, as_json="--json" in argv)
    except KeyboardInterrupt:
        return output.fail("interrupted", output.INTERRUPTED, as_json="--json" in argv)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader left; there is no one to tell
        return 0
    except Exception as error:
        return output.fail(_describe(error), MachineError.exit_code, as_json="--json" in argv)
    return status


def whole_parser() -> Parser:
    return _parser([])


def _parser(argv: Sequence[str]) -> Parser:
    parser = Parser(
        prog="groundrules",
        description="Reads a repository, asks what it cannot answer, and writes what coding agents need:\n"
        "AGENTS.md, a roadmap and slice plans. Without a command it opens the app.",
        epilog=epilog(""),
        parents=[common()],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    init.add_arguments(parser, inherited=False)
    parser.set_defaults(run=home.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    # No command pays for the imports of another.
    for name in [name for name in COMMANDS if name in argv and not {"-h", "--help"} & set(argv)] or COMMANDS:
        module = import_module(f"groundrules.cli.{name}")
        command = commands.add_parser(
            name,
            help=module.__doc__,
            description=textwrap.fill(str(module.__doc__), 78, break_on_hyphens=False),
            epilog=epilog(name),
            parents=[common()],
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _root(folder: str) -> Path:
    path = os.path.expanduser(folder)
    try:
        os.getcwd()
    except FileNotFoundError:
        if not os.path.isabs(path):
            raise MachineError("the current folder no longer exists; change to one that does") from None
        os.chdir(path if os.path.isdir(path) else "/")
    if not os.path.isdir(path):
        raise UsageError(f"-C {folder}: no such folder")
    return git.find_root(Path(path))


def _point_to_line_mode(arguments: argparse.Namespace) -> None:
    would_ask = arguments.run.__module__.rpartition(".")[2] in _INTERVIEWS and not any(
        getattr(arguments, flag, False) for flag in ("no_input", "plain", "web", "each")
    )
    if would_ask and os.environ.get("TERM") == "dumb" and os.isatty(0) and os.isatty(2):
        output.warn("TERM=dumb cannot show the app, so nothing is asked; add --plain to answer line by line")


def _print_version() -> int:
    from importlib.metadata import version

    output.say(f"groundrules {version('groundrules')}")
    return 0


def _describe(error: Exception) -> str:
    """Say what stopped the run. A fault of the machine is no internal error."""
    if isinstance(error, ModuleNotFoundError) and error.name == "_sqlite3":
        return "this Python was built without SQLite, which the code search needs"
    if not isinstance(error, OSError) or error.errno not in _MACHINE_FAULTS:
        return _log_crash(error)
    if error.errno == errno.ENOSPC and not error.filename:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit would fail as well
        return f"cannot write the output: {error.strerror}"
    return f"cannot use {error.filename or 'a file or folder that it needs'}: {error.strerror}"


def _log_crash(error: Exception) -> str:
    """The log holds the stack but no variables: those could hold a user's text."""
    cause = textwrap.shorten(f"{type(error).__name__}: {masked(str(error))[:500]}", 120, placeholder="...")
    message = f"an internal error stopped the run ({cause})"
    try:
        log = StateDirectory(state_home()).save_bytes(
            "crash.log", masked("".join(traceback.format_exception(error))).encode(errors="replace")
        )
    except OSError:
        return message
    return f"{message}; the details are in {log}"
