"""Says in one line what stopped a command, and keeps a log of a crash."""

import errno
import os
import sys
import textwrap

from groundrules.cli import output
from groundrules.system.errors import GroundrulesError, MachineError
from groundrules.system.state import StateDirectory, state_home
from groundrules.text.masking import masked

_MACHINE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOENT, errno.ENOTDIR, errno.EIO)


def report(error: BaseException, as_json: bool) -> int:
    """Tell the user about the error, and return the exit code."""
    if isinstance(error, GroundrulesError):
        return output.fail(str(error), error.exit_code, as_json)
    if isinstance(error, KeyboardInterrupt):
        return output.fail("interrupted", output.INTERRUPTED, as_json)
    if isinstance(error, BrokenPipeError):  # the reader left, so there is no one to tell
        _discard_output()
        return 0
    return output.fail(_describe(error), MachineError.exit_code, as_json)


def _describe(error: BaseException) -> str:
    """Say what stopped the run. A fault of the machine is not an internal error."""
    if isinstance(error, ModuleNotFoundError) and error.name == "_sqlite3":
        return "this Python was built without SQLite, which the code search needs"
    if not isinstance(error, OSError) or error.errno not in _MACHINE_FAULTS:
        return _log_crash(error)
    if error.errno == errno.ENOSPC and not error.filename:
        _discard_output()
        return f"cannot write the output: {error.strerror}"
    return f"cannot use {error.filename or 'a file or folder that it needs'}: {error.strerror}"


def _discard_output() -> None:
    """Point standard output at nothing, or Python's flush at exit would fail as well."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _log_crash(error: BaseException) -> str:
    """Save the stack, and return the message. Variables are left out, because they could hold a user's text."""
    import traceback

    cause = textwrap.shorten(f"{type(error).__name__}: {masked(str(error))[:500]}", 120, placeholder="...")
    message = f"an internal error stopped the run ({cause})"
    try:
        log = StateDirectory(state_home()).save_bytes(
            "crash.log", masked("".join(traceback.format_exception(error))).encode(errors="replace")
        )
    except OSError:
        return message
    return f"{message}; the details are in {log}"
