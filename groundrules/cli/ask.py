"""Put any question set to the user, and print the answers as JSON."""

import argparse
from pathlib import Path

from groundrules.cli.arguments import add_asking_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--questions", metavar="FILE", required=True, help="the question set; - for standard input")
    add_asking_flags(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.cli.runs import ask

    return ask.run(root, arguments)
