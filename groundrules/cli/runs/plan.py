"""Runs `plan`."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from groundrules.cli import interviewing, output, requests, terminal, verdicts
from groundrules.model.proposal import Change
from groundrules.plans.reading import parse
from groundrules.plans.rules import validate
from groundrules.plans.waves import waves
from groundrules.session import plans
from groundrules.session.outcome import Outcome
from groundrules.session.session import Session
from groundrules.session.setups.plan import Order, PlanSetup, check_files, phase_source, with_own_request
from groundrules.system import yaml
from groundrules.system.errors import UsageError


def run(root: Path, arguments: argparse.Namespace) -> int:
    prepared = prepare(root, arguments)
    has_work = arguments.files or arguments.brief is not None or arguments.amend or arguments.slice is not None
    has_work = has_work or arguments.phase is not None or arguments.renumber
    if not (has_work or arguments.answers) and interviewing.is_headless(arguments):
        raise UsageError(
            "there is no request; give a FILE, - for standard input, --brief TEXT, --phase N or --amend PLAN"
        )
    return prepared.to_end()


def prepare(root: Path, arguments: argparse.Namespace) -> interviewing.Run:
    order = _order(root, arguments)
    check_files(root, order)
    entries, name = interviewing.answer_entries(arguments)
    if order.amend and not (order.sources or order.renumbers) and order.only is None:
        order = with_own_request(root, order, entries)
    entries |= {"export": "markdown"} if arguments.export else {}
    return PlanRun(root, arguments, _setup(order, arguments), entries, name)


def resumed(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> interviewing.Run:
    return PlanRun(root, arguments, _setup(Order.parse(subject), arguments))


def _setup(order: Order, arguments: argparse.Namespace) -> PlanSetup:
    return PlanSetup(order, keeps_answers=not arguments.dry_run)


def _order(root: Path, arguments: argparse.Namespace) -> Order:
    own = requests.read(root, arguments)
    sources = (*([] if arguments.phase is None else [phase_source(root, arguments.phase)]), *own)
    if sources and arguments.slice is not None:
        raise UsageError("--slice takes no request; add that with --amend alone")
    amend = arguments.amend and plans.inside(root, Path(terminal.located(arguments.amend, arguments)), "--amend")
    if arguments.renumber and (sources or arguments.slice is not None):
        raise UsageError("--renumber takes no request and no --slice; run it with --amend alone")
    if not amend and (arguments.slice is not None or arguments.renumber):
        amend = plans.only_unfinished(root, "--amend").path
    out = arguments.out and plans.inside(root, terminal.folder(arguments) / arguments.out, "--out")
    files = requests.file_names(own)
    return Order(sources, files, amend or "", out or "", arguments.slice, arguments.phase, arguments.renumber)


class PlanRun(interviewing.Run):
    def without_screen(self, session: Session) -> int:
        return self.blocked(session) if verdicts.is_blocked(session) else super().without_screen(session)

    def left(self, outcome: Outcome) -> int:
        is_aborted = outcome.session and outcome.session.is_held and not outcome.interrupted
        return self.blocked(outcome.session) if outcome.session and is_aborted else super().left(outcome)

    def blocked(self, session: Session) -> int:
        return verdicts.pronounce(session, self.arguments, {"written": False, "files": []})

    def report(self, session: Session, changes: Sequence[Change], written: bool) -> int:
        if (gate := session.gate) and not self.arguments.json:
            verdict = f"{gate.result.verdict} (meaning {'' if gate.result.is_meaning_checked else 'not '}checked)"
            output.warn(f"the gate says {verdict}; its report is {gate.keeper.publish() or 'not saved'}")
        return super().report(session, changes, written)

    def details(self, session: Session, written: bool) -> dict[str, Any]:
        document, gate = session.propose().documents[0], session.gate
        data = yaml.load(document.text, document.path)
        return {
            "plan": document.path,
            "valid": validate(data).valid,
            "waves": [[piece.num for piece in wave] for wave in waves(parse(data, document.path).slices)],
            "gate": gate and verdicts.result(gate.result, gate.keeper.publish()),
        }
