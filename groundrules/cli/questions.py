"""Print the questions that are due, as JSON."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import gate, init, output, plan, start
from groundrules.cli.arguments import common
from groundrules.interview import lists
from groundrules.model.interview import Answer, Question, Round
from groundrules.model.readiness import Escalation

FLOWS = {"init": init, "start": start, "plan": plan, "gate": gate}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    init.add_arguments(parser)
    flows = parser.add_subparsers(title="flows", metavar="FLOW", required=True)
    for name, module in FLOWS.items():
        flow = flows.add_parser(name, help=module.__doc__, parents=[common()], allow_abbrev=False)
        module.add_arguments(flow)
        flow.set_defaults(session_opener=module.session_opener)


def run(root: Path, arguments: argparse.Namespace) -> int:
    arguments.dry_run = True  # not even the gate keeps an answer
    session = arguments.session_opener(root, arguments)(lambda stage: None, True)
    output.warn_all(session.problems)
    step: object = session.step()
    step = step.round if isinstance(step, Escalation) else step
    output.print_json({"stages": [_stage(step)] if isinstance(step, Round) else []})
    return 0


def _stage(round_: Round) -> dict[str, Any]:
    return {
        "key": round_.key,
        "title": ": ".join(filter(None, [round_.title, round_.subject])),
        "bucket": round_.bucket,
        "questions": [*map(_question, round_.questions)],
    }


def _question(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "header": question.header,
        "prompt": "\n".join([*question.quotes * (not question.severity), question.prompt]),
        "type": "text" if question.shape == "text" else "choice",
        "multiSelect": question.shape == "multi",
        "placeholder": question.placeholder,
        "options": [{"key": o.key, "label": o.label, "description": o.description} for o in question.options],
        "recommended": question.recommended,
        "evidence": [str(citation) for citation in question.citations] or question.quotes * bool(question.severity),
        "why": question.why,
        **({"severity": question.severity, "quotes": question.quotes} if question.severity else {}),
    } | ({"known": _known(question.known)} if question.known else {})


def _known(answer: Answer) -> Any:
    """In the form that `--answers` takes."""
    groups = [[row.text for row in group] for group in lists.groups(answer.items)]
    return [{top: nested} if nested else top for top, *nested in groups] or answer.text or answer.keys
