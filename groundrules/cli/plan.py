"""Turn a request into a slice plan, or revise one."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import assisting, interviewing, output, requests, terminal, verdicts
from groundrules.cli.arguments import add_flow_flags
from groundrules.model.evidence import Progress
from groundrules.model.proposal import Change
from groundrules.plans.reading import parse
from groundrules.plans.rules import validate
from groundrules.plans.waves import waves
from groundrules.session import plans
from groundrules.session.outcome import Outcome
from groundrules.session.planning import Order, PlanSession, check_files, phase_source
from groundrules.session.session import Session
from groundrules.system import yaml
from groundrules.system.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    requests.add_arguments(parser, "a ticket or a spec")
    parser.add_argument("--phase", metavar="N", type=int, help="plan this phase of .planning/ROADMAP.md")
    parser.add_argument("--out", metavar="FILE", help="where to write the plan (default: in .wipnote/plans/)")
    parser.add_argument("--amend", metavar="PLAN", help="revise this plan, adding what the request says anew")
    parser.add_argument("--slice", metavar="N", type=int, help="interview this slice again")
    parser.add_argument("--export", action="store_true", help="also write the plan as Markdown, beside it")
    verdicts.add_arguments(parser)
    add_flow_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    open_session = session_opener(root, arguments)
    has_work = arguments.files or arguments.brief is not None or arguments.amend or arguments.slice is not None
    has_work = has_work or arguments.phase is not None
    if not (has_work or arguments.answers) and interviewing.is_headless(arguments):
        raise UsageError(
            "there is no request; give a FILE, - for standard input, --brief TEXT, --phase N or --amend PLAN"
        )
    return PlanRun(root, arguments, open_session).to_end()


def resume(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> int:
    return PlanRun(root, arguments, _opener(root, arguments, Order.parse(subject), {}, "")).to_end()


def session_opener(root: Path, arguments: argparse.Namespace) -> interviewing.Opener:
    order = _order(root, arguments)
    check_files(root, order)
    entries, name = interviewing.answer_entries(arguments)
    return _opener(root, arguments, order, entries | ({"export": "markdown"} if arguments.export else {}), name)


def _opener(
    root: Path, arguments: argparse.Namespace, order: Order, entries: Mapping[str, Any], name: str
) -> interviewing.Opener:
    assistant = assisting.assistant(arguments)

    def open_session(progress: Progress, read_only: bool) -> Session:
        session = PlanSession(
            root, order, progress, read_only=read_only, keeps_answers=not arguments.dry_run, assistant=assistant
        )
        session.take_answers(entries, name)
        if getattr(arguments, "assume", False):
            session.assume_majors()
        return session

    return open_session


def _order(root: Path, arguments: argparse.Namespace) -> Order:
    own = requests.read(root, arguments)
    sources = (*([] if arguments.phase is None else [phase_source(root, arguments.phase)]), *own)
    if sources and arguments.slice is not None:
        raise UsageError("--slice takes no request; add that with --amend alone")
    amend = arguments.amend and plans.inside(root, Path(terminal.located(arguments.amend, arguments)), "--amend")
    if not amend and arguments.slice is not None:
        amend = plans.only_unfinished(root, "--amend").path
    out = arguments.out and plans.inside(root, terminal.folder(arguments) / arguments.out, "--out")
    return Order(sources, requests.file_names(own), amend or "", out or "", arguments.slice, arguments.phase)


class PlanRun(verdicts.GatedRun):
    def without_screen(self, session: Session) -> int:
        return self.blocked(session) if verdicts.is_blocked(session) else super().without_screen(session)

    def left(self, outcome: Outcome) -> int:
        is_aborted = outcome.session and outcome.session.is_held and not outcome.interrupted
        return self.blocked(outcome.session) if outcome.session and is_aborted else super().left(outcome)

    def blocked(self, session: Session) -> int:
        return self.pronounce(session, {"written": False, "files": []})

    def report(self, session: Session, changes: Sequence[Change], written: bool) -> int:
        if (keeper := verdicts.keeper_of(session)) and not self.arguments.json:
            output.warn(f"the gate says {keeper.gate_result.verdict}; its report is {keeper.publish() or 'not saved'}")
        return super().report(session, changes, written)

    def details(self, session: Session, written: bool) -> dict[str, Any]:
        document, keeper = session.propose().documents[0], verdicts.keeper_of(session)
        data = yaml.load(document.text, document.path)
        return {
            "plan": document.path,
            "valid": validate(data).valid,
            "waves": [[piece.num for piece in wave] for wave in waves(parse(data, document.path).slices)],
            "gate": keeper and verdicts.result(keeper.gate_result, keeper.publish()),
        }
