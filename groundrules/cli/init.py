"""Write or update AGENTS.md."""

import argparse
from pathlib import Path

from groundrules.cli import assisting
from groundrules.cli.arguments import add_init_flags
from groundrules.evidence.instructions.hosts import BY_NAME


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_init_flags(parser, BY_NAME)
    assisting.add_arguments(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.cli.runs import init

    return init.prepare(root, arguments).to_end()
