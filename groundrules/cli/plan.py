"""Turn a request into a slice plan, or revise one."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing, requests, terminal
from groundrules.cli.arguments import add_flow_flags
from groundrules.evidence.scan import Progress
from groundrules.flows.plan.format.reading import parse
from groundrules.flows.plan.format.rules import validate
from groundrules.flows.plan.format.waves import waves
from groundrules.runner import plans
from groundrules.runner.planning import Order, PlanSession, check_files
from groundrules.runner.session import Session
from groundrules.system import yaml
from groundrules.system.errors import FileError, UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    requests.add_arguments(parser, "a ticket or a spec")
    parser.add_argument("--out", metavar="FILE", help="where to write the plan (default: in .wipnote/plans/)")
    parser.add_argument("--amend", metavar="PLAN", help="revise this plan, adding what the request says anew")
    parser.add_argument("--slice", metavar="N", type=int, help="interview this slice again")
    parser.add_argument("--export", action="store_true", help="also write the plan as Markdown, beside it")
    add_flow_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    open_session = session_opener(root, arguments)
    has_work = arguments.files or arguments.brief or arguments.amend or arguments.slice is not None
    if not (has_work or arguments.answers) and interviewing.is_headless(arguments):
        raise UsageError("there is no request; give a FILE, - for standard input, --brief TEXT or --amend PLAN")
    return interviewing.run(root, arguments, open_session, _details)


def resume(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> int:
    return interviewing.run(root, arguments, _opener(root, Order.parse(subject), {}, ""), _details)


def session_opener(root: Path, arguments: argparse.Namespace) -> interviewing.Opener:
    order = _order(root, arguments)
    check_files(root, order)
    entries, name = interviewing.answer_entries(arguments)
    return _opener(root, order, entries | ({"export": "markdown"} if arguments.export else {}), name)


def _opener(root: Path, order: Order, entries: Mapping[str, Any], name: str) -> interviewing.Opener:
    def open_session(progress: Progress, read_only: bool) -> Session:
        session = PlanSession(root, order, progress, read_only=read_only)
        session.take_answers(entries, name)
        return session

    return open_session


def _order(root: Path, arguments: argparse.Namespace) -> Order:
    sources = requests.read(root, arguments)
    if empty := next((source for source in sources if not source.text.strip()), None):
        raise FileError(empty.name, None, "empty, so there is nothing to plan")
    if sources and arguments.slice is not None:
        raise UsageError("--slice takes no request; add that with --amend alone")
    amend = arguments.amend and plans.inside(root, Path(terminal.located(arguments.amend, arguments)), "--amend")
    if not amend and arguments.slice is not None:
        amend = plans.only_unfinished(root, "--amend").path
    out = arguments.out and plans.inside(root, terminal.folder(arguments) / arguments.out, "--out")
    return Order(sources, requests.file_names(sources), amend or "", out or "", arguments.slice)


def _details(session: Session, written: bool) -> dict[str, Any]:
    document = session.propose().documents[0]
    data = yaml.load(document.text, document.path)
    in_waves = [[piece.num for piece in wave] for wave in waves(parse(data, document.path).slices)]
    return {"plan": document.path, "valid": validate(data).valid, "waves": in_waves}
