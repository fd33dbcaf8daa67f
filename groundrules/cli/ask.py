"""Put any question set to the user, and print the answers as JSON."""

import argparse
import sys
from pathlib import Path

from groundrules.cli import interviewing, output, terminal
from groundrules.cli.arguments import add_asking_flags
from groundrules.flows.ask import question_set
from groundrules.flows.ask.flow import AskFlow
from groundrules.model.evidence import Progress
from groundrules.session import answers_file
from groundrules.session.asking import AskSession
from groundrules.session.session import Session
from groundrules.system.errors import FileError, UsageError
from groundrules.text.encoding import decode


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--questions", metavar="FILE", required=True, help="the question set; - for standard input")
    add_asking_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    flow = _flow(arguments)
    entries, name = interviewing.answer_entries(arguments)
    session = AskSession(root, flow, read_only=arguments.no_input)
    session.take_answers(entries, name)

    def open_session(progress: Progress, read_only: bool) -> Session:
        return session

    # The app draws on standard error, so a script can take standard output.
    can_ask = not arguments.no_input and (interviewing.is_off_screen(arguments) or terminal.has_screen(0, 2))
    if can_ask and any(map(session.is_due, flow.asked.values())):
        outcome = interviewing.Run(root, arguments, open_session).interview(confirms=False)
        if not outcome.finished:
            said = f"The answers so far are saved: run it again to go on. {outcome.remark}"
            return output.fail(said.strip(), output.INTERRUPTED, arguments.json)
    answers = flow.values(session.answers)
    unanswered = [name for name in flow.asked if name not in answers]
    result = {"answers": answers, "decisions_notes": session.propose().documents[0].text, "unanswered": unanswered}
    output.warn_all(session.problems)
    output.warn_all(["nobody was asked; add --plain or --web"] * bool(unanswered and not can_ask and not entries))
    output.print_json({"ok": True, "result": result} if arguments.json else result)
    sys.stdout.flush()
    if can_ask:
        session.forget()
    return 0


def _flow(arguments: argparse.Namespace) -> AskFlow:
    if arguments.questions == arguments.answers == terminal.STANDARD_INPUT:
        raise UsageError("standard input can give the questions or the answers, not both")
    name = terminal.display_name(arguments.questions)
    data = terminal.read_argument(terminal.located(arguments.questions, arguments), answers_file.MAX_BYTES + 1)
    if len(data) > answers_file.MAX_BYTES:
        raise FileError(name, None, "larger than 1 MB")
    return AskFlow(question_set.parse(decode(data, name), name))
