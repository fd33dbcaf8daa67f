"""Builds the parser of the command line from the table of commands."""

import argparse
import textwrap
from collections.abc import Collection
from functools import partial
from importlib import import_module
from typing import Any

from groundrules.cli.arguments import Parser, add_init_flags, common
from groundrules.cli.commands import COMMANDS, HOME, Command

_HELP_WIDTH = 78


def lazy_parser(hosts: Collection[str] = ()) -> Parser:
    """Return a parser that imports a command's module only when the command line names that command."""
    parents = [common()]
    parser = Parser(prog="groundrules", parents=parents, **_options(HOME))
    parser.add_argument("--version", action="store_true", help="print the version")
    add_init_flags(parser, hosts, inherited=False)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, command in COMMANDS.items():
        load = partial(_add_arguments, name)
        commands.add_parser(name, help=command.summary, load=load, parents=parents, **_options(command))
    return parser


def whole_parser() -> Parser:
    """Return the parser with the arguments of every command, for shell completion and the reference page."""
    from groundrules.evidence.instructions.hosts import BY_NAME

    parsers = [lazy_parser(BY_NAME)]
    for parser in parsers:
        parser.load()
        parsers += subcommands(parser).values()
    return parsers[0]


def subcommands(parser: Parser) -> dict[str, Parser]:
    groups = (action for action in parser._actions if isinstance(action, argparse._SubParsersAction))
    return {name: command for group in groups for name, command in group.choices.items()}


def _add_arguments(name: str, parser: Parser) -> None:
    import_module(f"groundrules.cli.{name}").add_arguments(parser)


def _options(command: Command) -> dict[str, Any]:
    width = max(map(len, command.examples))
    examples = (f"  {line:{width}}  # {purpose}" for line, purpose in command.examples.items())
    return {
        "description": textwrap.fill(command.summary, _HELP_WIDTH, break_on_hyphens=False),
        "epilog": "\n".join(["examples:", *examples]),
        "allow_abbrev": False,
    }
