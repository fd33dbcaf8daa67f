"""Runs `ask`."""

import argparse
import sys
from pathlib import Path

from groundrules.cli import interviewing, output, terminal
from groundrules.flows.ask import question_set
from groundrules.flows.ask.flow import AskFlow
from groundrules.interview import rounds
from groundrules.session import answers_file
from groundrules.session.outcome import Ending
from groundrules.session.setups.ask import AskSetup
from groundrules.system.errors import FileError, UsageError
from groundrules.text.encoding import decode


def run(root: Path, arguments: argparse.Namespace) -> int:
    flow = _flow(arguments)
    entries, name = interviewing.answer_entries(arguments)
    asking = interviewing.Run(root, arguments, AskSetup(flow), entries, name)
    session = asking.open_session(read_only=arguments.no_input)
    # The app draws on standard error, so a script can take standard output.
    can_ask = not arguments.no_input and (interviewing.is_off_screen(arguments) or terminal.has_screen(0, 2))
    if can_ask and rounds.due(flow.rounds(session.situation()), session.answers):
        outcome = asking.interview(Ending.NOTHING)
        if not outcome.finished:
            said = f"The answers so far are saved: run it again to go on. {outcome.remark}"
            return output.fail(said.strip(), output.INTERRUPTED, arguments.json)
    answers = flow.values(session.answers)
    unanswered = [name for name in flow.asked if name not in answers]
    result = {"answers": answers, "decisions_notes": session.propose().documents[0].text, "unanswered": unanswered}
    output.warn_all(session.problems)
    if unanswered and not can_ask and not entries:
        output.warn("nobody was asked; add --plain or --web")
    output.print_json({"ok": True, "result": result} if arguments.json else result)
    sys.stdout.flush()
    if can_ask:
        session.store.forget()
    return 0


def _flow(arguments: argparse.Namespace) -> AskFlow:
    if arguments.questions == arguments.answers == terminal.STANDARD_INPUT:
        raise UsageError("standard input can give the questions or the answers, not both")
    name = terminal.display_name(arguments.questions)
    data = terminal.read_argument(terminal.located(arguments.questions, arguments), answers_file.MAX_BYTES + 1)
    if len(data) > answers_file.MAX_BYTES:
        raise FileError(name, None, "larger than 1 MB")
    return AskFlow(question_set.parse(decode(data, name), name))
