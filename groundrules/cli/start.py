"""Kick off a project: vision, requirements, roadmap and scaffolding."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from groundrules.cli import assisting
from groundrules.cli.arguments import add_flow_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--from", dest="document", metavar="DOC", help="a PRD or a spec; - for standard input")
    parser.add_argument("--prove", action="store_true", help="run the check script once it is written")
    assisting.add_arguments(parser)
    add_flow_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.cli.runs import start

    return start.prepare(root, arguments).to_end()


def resume(root: Path, arguments: argparse.Namespace, subject: Mapping[str, Any]) -> int:
    from groundrules.cli.runs import start

    return start.resumed(root, arguments, subject).to_end()
