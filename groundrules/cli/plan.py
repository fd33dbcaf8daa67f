"""Turn a request into a slice plan, or revise one."""

import argparse
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from groundrules.cli import assisting, requests
from groundrules.cli.arguments import add_flow_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    requests.add_arguments(parser, "a ticket or a spec")
    parser.add_argument("--phase", metavar="N", type=_phase, help="plan this phase of .planning/ROADMAP.md")
    parser.add_argument("--out", metavar="FILE", help="where to write the plan (default: in .wipnote/plans/)")
    parser.add_argument("--amend", metavar="PLAN", help="revise this plan, adding what the request says anew")
    parser.add_argument("--slice", metavar="N", type=int, help="interview this slice again")
    parser.add_argument("--renumber", action="store_true", help="give a new number to each slice that shares one")
    parser.add_argument("--export", action="store_true", help="also write the plan as Markdown, beside it")
    assisting.add_gate_arguments(parser)
    add_flow_flags(parser)


def _phase(text: str) -> int | str:
    """Read a phase's number. That of an inserted phase stays text, since 2.10 is not 2.1."""
    if not (match := re.fullmatch(r"(\d{1,6})((?:\.\d{1,6})*)", text.strip())):
        raise argparse.ArgumentTypeError(f"{text!r} is not the number of a phase, such as 2 or 2.1")
    return f"{int(match[1])}{match[2]}" if match[2] else int(match[1])


def run(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.cli.runs import plan

    return plan.run(root, arguments)


def resume(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> int:
    from groundrules.cli.runs import plan

    return plan.resumed(root, arguments, subject).to_end()
