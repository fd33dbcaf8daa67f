"""Lets a read-only command take a flow's name, followed by that flow's own arguments."""

import argparse
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from groundrules.cli import interviewing
from groundrules.cli.arguments import common
from groundrules.cli.commands import COMMANDS
from groundrules.flows.registry import BUILT_IN
from groundrules.session.session import Session

AddMore = Callable[[argparse.ArgumentParser], None]


def add_arguments(parser: argparse.ArgumentParser, add_more: AddMore = lambda parser: None) -> None:
    flows = parser.add_subparsers(title="flows", metavar="FLOW", required=True)
    for name in BUILT_IN:
        load = partial(_add_flow_arguments, name, add_more)
        flows.add_parser(name, help=COMMANDS[name].summary, load=load, parents=[common()], allow_abbrev=False)


def session(root: Path, arguments: argparse.Namespace) -> Session:
    arguments.dry_run = True  # not even the gate keeps an answer
    prepared: interviewing.Run = import_module(f"groundrules.cli.runs.{arguments.flow}").prepare(root, arguments)
    return prepared.open_session(read_only=True)


def _add_flow_arguments(name: str, add_more: AddMore, parser: argparse.ArgumentParser) -> None:
    import_module(f"groundrules.cli.{name}").add_arguments(parser)
    add_more(parser)
    parser.set_defaults(flow=name)
