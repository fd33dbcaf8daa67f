"""Decide whether planning, or building, can start."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from groundrules.cli import assisting, requests
from groundrules.cli.arguments import add_flow_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    requests.add_arguments(parser, "tickets, a PRD, a SPEC or a plan")
    parser.add_argument(
        "--mode",
        choices=["intake", "act"],
        help="intake: is it ready to plan? act: is it ready to build? (default: act for a plan)",
    )
    parser.add_argument("--each", action="store_true", help="judge every file on its own, and print a table")
    assisting.add_gate_arguments(parser)
    add_flow_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.cli.runs import backlog, gate

    return backlog.run(root, arguments) if arguments.each else gate.prepare(root, arguments).to_end()


def resume(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> int:
    from groundrules.cli.runs import gate

    return gate.resumed(root, arguments, subject).to_end()
