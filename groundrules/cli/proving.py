"""Runs one of the repository's commands from the command line, because a flag asked for it."""

import signal
import sys
from dataclasses import asdict
from typing import Any

from groundrules.cli import output
from groundrules.model.evidence import Command
from groundrules.session import proof
from groundrules.session.session import Session
from groundrules.text.display import visible


def prove(
    session: Session, command: Command, limit: float = proof.TIME_LIMIT_SECONDS, *, is_recorded: bool = True
) -> dict[str, Any]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the command's processes end with us
    signal.signal(signal.SIGHUP, signal.default_int_handler)
    proof.check_runnable(command)
    output.warn(f"running `{command.line}`, for {limit:g} s at most")
    result = proof.Run(session.root, command, limit).follow(
        lambda line: print(visible(line), file=sys.stderr, flush=True)
    )
    if is_recorded:
        session.record_proof(command, result)
    return {"role": command.role, "run": command.run, "cwd": command.cwd, **asdict(result)}


def outcome(entry: dict[str, Any]) -> str:
    return f"{entry['run']}: {entry['status']} after {entry['seconds']:.1f} s"
