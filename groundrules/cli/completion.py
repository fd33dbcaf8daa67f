"""Print a script that completes commands and flags in your shell."""

import argparse
from pathlib import Path

from groundrules.cli import output

_FILES = ("FILE", "DOC", "PLAN")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish", "tcsh"])


def run(root: Path, arguments: argparse.Namespace) -> int:
    """The script is static, so a Tab starts no Python."""
    import shtab

    from groundrules.cli.main import whole_parser

    parsers = [parser := whole_parser()]
    for each in parsers:
        for action in each._actions:
            if isinstance(action, argparse._SubParsersAction):
                parsers += action.choices.values()
            elif action.metavar in (*_FILES, "PATH"):
                vars(action)["complete"] = shtab.DIRECTORY if action.metavar == "PATH" else shtab.FILE
    script = shtab.complete(parser, arguments.shell)
    if arguments.json:
        return output.succeed({"script": script})
    output.say(script)
    return 0
