"""Reads `--plan`, for the commands that work on a plan."""

import argparse
from pathlib import Path

from groundrules.cli import terminal
from groundrules.plans.file import Stored
from groundrules.session import plans


def add_arguments(parser: argparse.ArgumentParser, default: str = "the one unfinished plan") -> None:
    parser.add_argument("--plan", metavar="FILE", help=f"default: {default}")


def named(root: Path, arguments: argparse.Namespace) -> Stored | None:
    if arguments.plan is None:
        return None
    if arguments.plan == terminal.STANDARD_INPUT:
        name = terminal.display_name(arguments.plan)
        return plans.parsed(name, terminal.read_arguments([arguments.plan], plans.MAX_BYTES, plans.MAX_BYTES)[0])
    is_from_root = not Path(terminal.located(arguments.plan, arguments)).exists() and (root / arguments.plan).exists()
    path = root / arguments.plan if is_from_root else Path(terminal.located(arguments.plan, arguments))
    return plans.named(root, plans.inside(root, path, "--plan"))
