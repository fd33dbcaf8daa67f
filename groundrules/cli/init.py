"""Write or update AGENTS.md."""

import argparse
from pathlib import Path

from groundrules.cli.arguments import INHERITED, add_flow_flags
from groundrules.evidence.instructions.hosts import BY_NAME


def add_arguments(parser: argparse.ArgumentParser, inherited: bool = True) -> None:
    """The bare command takes these too; `inherited` keeps a value given before the word `init`."""
    default = INHERITED if inherited else {}
    parser.add_argument(
        "--layout", choices=["single", "split"], help="one file, or three: root, documents/ and scripts/", **default
    )
    parser.add_argument(
        "--host",
        action="append",
        choices=BY_NAME,
        metavar="NAME",
        help=f"an agent to connect, repeatable: {', '.join(BY_NAME)}",
        **default,
    )
    add_flow_flags(parser, inherited)


def run(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.cli.runs import init

    return init.prepare(root, arguments).to_end()
