"""Print a script that completes commands and flags in your shell."""

import argparse
from pathlib import Path

import shtab

from groundrules.cli import output
from groundrules.cli.parser import subcommands, whole_parser

_FILES = ("FILE", "DOC", "PLAN")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish", "tcsh"])


def run(root: Path, arguments: argparse.Namespace) -> int:
    """Print the script. It is static, so pressing Tab starts no Python."""
    parsers = [parser := whole_parser()]
    for each in parsers:
        parsers += subcommands(each).values()
        for action in each._actions:
            if action.metavar in (*_FILES, "PATH"):
                vars(action)["complete"] = shtab.DIRECTORY if action.metavar == "PATH" else shtab.FILE
    script = shtab.complete(parser, arguments.shell)
    if arguments.json:
        return output.succeed({"script": script})
    output.say(script)
    return 0
