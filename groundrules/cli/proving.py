"""Runs the repository's commands from the command line, because a flag asked for it."""

import signal
import sys
from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.cli import output
from groundrules.evidence import rules
from groundrules.model.evidence import Command
from groundrules.model.proof import Proof
from groundrules.session import proof
from groundrules.session.corrected import corrected_evidence
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible

if TYPE_CHECKING:
    from groundrules.session.session import Session

COULD_NOT_RUN = "could not run"

_NOT_STARTED = (126, 127)  # the shell's exit codes for a program that is not executable, or not there
_LAST_LINES = 4


@dataclass
class Proved:
    objections: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # for people
    proofs: list[dict[str, Any]] = field(default_factory=list)

    @property
    def proof(self) -> dict[str, Any] | None:
        """Give the first run that did not pass, or else the first."""
        return min(self.proofs, key=lambda entry: entry["status"] == "passed", default=None)


def prove(session: "Session", command: Command, limit: float = proof.TIME_LIMIT_SECONDS) -> dict[str, Any]:
    result, _ = _run(session.root, command, limit)
    session.record_proof(command, result)
    return _entry(command, result)


def prove_paths(root: Path, paths: Sequence[str], limit: float = proof.TIME_LIMIT_SECONDS) -> Proved:
    """Run the checks of the packages that these paths touch. No result is saved: a failure is the change's own."""
    from groundrules.flows.progress.checks import checks_for  # a plain scan does not pay for it

    proved, ran = Proved(), dict[str, dict[str, Any]]()
    for package in checks_for(corrected_evidence(root, paths), paths):
        for command in package.commands:
            if is_new := command.line not in ran:  # one command may serve several packages
                ran[command.line] = _checked(root, command, limit)
            entry = ran[command.line] | {"package": package.folder}
            proved.proofs.append(entry)
            ending = f"{COULD_NOT_RUN}: {entry['why']}" if entry["why"] else _ending(entry)
            corrected = ", as corrected," if command.corrects else ""
            proved.lines.append(f"In {package.name}: `{command.line}`{corrected} {ending}")
            # The tests are the proof. A linter that is not installed is only told of.
            is_excused = entry["status"] == COULD_NOT_RUN and command.role not in ("test", "check")
            if is_new and entry["status"] != "passed" and not is_excused:
                proved.objections.append(f"`{command.line}` {entry['status']}")
        if package.unproved:
            proved.objections.append(f"{package.name} is unproved, as {package.unproved}")
            proved.lines.append(f"In {package.name}: unproved, as {package.unproved}")
        tests = (ran[command.line] for command in package.commands if command.role in ("test", "check"))
        if package.unproved or any(entry["status"] != "passed" for entry in tests):
            verb = "name its test command" if package.unproved else "use another test command"
            proved.lines.append(f"  To {verb}: {package.correction}")
    proved.lines = proved.lines or ["Only documents changed, so there were no tests to run."]
    return proved


def outcome(entry: dict[str, Any]) -> str:
    return f"{entry['run']}: {_ending(entry)}"


def _ending(entry: dict[str, Any]) -> str:
    return f"{entry['status']} after {entry['seconds']:.1f} s"


def _checked(root: Path, command: Command, limit: float) -> dict[str, Any]:
    """Run a check, and tell a program that is not installed from one that found a fault."""
    try:
        result, last = _run(root, command, limit)
    except GroundrulesError as error:  # as when this worktree lacks its folder
        return _entry(command, Proof("failed", 0.0)) | {"status": COULD_NOT_RUN, "why": str(error)}
    why = next((line for line in last if rules.matches("commands.not_installed", line)), "")
    if result.status != "failed" or not (why or result.exit_code in _NOT_STARTED):
        return _entry(command, result) | {"why": None}
    return _entry(command, result) | {"status": COULD_NOT_RUN, "why": why.strip() or "a program is missing"}


def _run(root: Path, command: Command, limit: float) -> tuple[Proof, Sequence[str]]:
    """Run the command with its output on standard error. Give the result, and the last lines of that output."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the command's processes end with us
    signal.signal(signal.SIGHUP, signal.default_int_handler)
    proof.check_runnable(command)
    output.warn(f"running `{command.line}`, for {limit:g} s at most")
    last: deque[str] = deque(maxlen=_LAST_LINES)

    def show(line: str) -> None:
        print(line := visible(line), file=sys.stderr, flush=True)
        last.extend(filter(None, [line]))

    return proof.Run(root, command, limit).follow(show), last


def _entry(command: Command, result: Proof) -> dict[str, Any]:
    return {"role": command.role, "run": command.run, "cwd": command.cwd, **asdict(result)}
