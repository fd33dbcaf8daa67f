"""Print the questions that are due, as JSON."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from groundrules.cli import flow_choice, interviewing, output, terminal
from groundrules.cli.arguments import INHERITED, add_init_flags
from groundrules.interview import ask_tools, card_faces, lists, shapes
from groundrules.model.interview import Answer, Question, Round
from groundrules.model.readiness import Escalation, Phase


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_init_flags(parser)
    _add_tool(parser)
    flow_choice.add_arguments(parser, _add_tool)


def _add_tool(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--for", dest="tool", choices=ask_tools.TOOLS, help="shape the round for this agent's ask tool", **INHERITED
    )


def run(root: Path, arguments: argparse.Namespace) -> int:
    session = flow_choice.session(root, arguments)
    output.warn_all(session.problems)
    step: object = session.step()
    tool = ask_tools.TOOLS.get(getattr(arguments, "tool", ""))
    if isinstance(step, Escalation):
        step = _rest_of_last_pass(root, arguments) if tool and step.gate_result.phase is Phase.REFUSED else step.round
    round_ = step if isinstance(step, Round) else None
    output.print_json(ask_tools.call(round_, tool) if tool else {"stages": [_stage(round_)] if round_ else []})
    return 0


def _rest_of_last_pass(root: Path, arguments: argparse.Namespace) -> Round | None:
    """Replay the passes: one can take several calls, and the answers to the first call already use it up."""
    if terminal.STANDARD_INPUT in (arguments.answers, *arguments.files):  # it cannot be read again
        return None
    entries, name = interviewing.answer_entries(arguments)
    session = flow_choice.session(root, argparse.Namespace(**vars(arguments) | {"answers": None}))
    while isinstance(step := session.step(), Escalation) and step.round:
        if rest := tuple(question for question in step.round.questions if question.id not in entries):
            return replace(step.round, questions=rest)
        session.take_answers({question.id: entries[question.id] for question in step.round.questions}, name)
    return None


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
        "prompt": "\n".join(
            [*(() if question.severity else question.quotes), question.prompt, *card_faces.as_text(question)]
        ),
        "type": shapes.of(question).json_type,
        "multiSelect": shapes.of(question).takes_several,
        "placeholder": question.placeholder,
        "options": [{"key": o.key, "label": o.label, "description": o.description} for o in question.options],
        "recommended": question.recommended,
        "evidence": [str(citation) for citation in question.citations]
        or (question.quotes if question.severity else ()),
        "why": question.why,
        **({"severity": question.severity, "quotes": question.quotes} if question.severity else {}),
    } | ({"known": _known(question.known)} if question.known else {})


def _known(answer: Answer) -> Any:
    """Give the answer in the form that `--answers` takes."""
    groups = [[row.text for row in group] for group in lists.groups(answer.items)]
    return [{top: nested} if nested else top for top, *nested in groups] or answer.text or answer.keys
