"""Print the questions that are due, as JSON."""

import argparse
from pathlib import Path
from typing import Any

from groundrules.cli import init, output
from groundrules.model.interview import Question, Round


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("flow", choices=["init"], metavar="FLOW", help="the flow to ask for: init")
    init.add_arguments(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    session = init.session_opener(root, arguments)(lambda stage: None, True)
    output.warn_all(session.problems)
    step = session.step()
    output.print_json({"stages": [_stage(step)] if isinstance(step, Round) else []})
    return 0


def _stage(round_: Round) -> dict[str, Any]:
    return {
        "key": round_.key,
        "title": round_.title,
        "bucket": "Decisions",
        "questions": [*map(_question, round_.questions)],
    }


def _question(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "header": question.header,
        "prompt": question.prompt,
        "type": "text" if question.shape == "text" else "choice",
        "multiSelect": question.shape == "multi",
        "placeholder": question.placeholder,
        "options": [{"key": o.key, "label": o.label, "description": o.description} for o in question.options],
        "recommended": question.recommended,
        "evidence": [str(citation) for citation in question.citations],
        "why": question.why,
    }
