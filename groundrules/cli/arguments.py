"""The flags that commands share."""

import argparse
from typing import Any, NoReturn

from groundrules.system.errors import UsageError

# A command's parser must not overwrite a value that was given before the command's name.
INHERITED: dict[str, Any] = {"default": argparse.SUPPRESS}


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)  # examples keep their lines
        self.color = False  # Python 3.14 and later would colour the help; earlier ones take no such argument

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def common() -> Parser:
    parser = Parser(add_help=False)
    parser.add_argument("-C", dest="folder", metavar="PATH", help="work on the repository around PATH", **INHERITED)
    parser.add_argument("--json", action="store_true", help="print one JSON object", **INHERITED)
    return parser


def add_flow_flags(parser: argparse.ArgumentParser, inherited: bool = True) -> None:
    add_asking_flags(parser, inherited)
    default = INHERITED if inherited else {}
    parser.add_argument("--dry-run", action="store_true", help="print the diff and write nothing", **default)
    parser.add_argument("--yes", action="store_true", help="confirm the diff", **default)


def add_confirming_flags(parser: argparse.ArgumentParser) -> None:
    """For a command that has a diff to confirm, and no questions."""
    parser.add_argument("--yes", action="store_true", help="confirm the diff", **INHERITED)
    parser.add_argument("--dry-run", action="store_true", help="print the diff and change nothing", **INHERITED)
    parser.add_argument("--no-input", action="store_true", help="never open the screen", **INHERITED)
    parser.add_argument("--plain", action="store_true", help="confirm on a line, without the full screen", **INHERITED)


def add_asking_flags(parser: argparse.ArgumentParser, inherited: bool = True) -> None:
    default = INHERITED if inherited else {}
    parser.add_argument(
        "--answers", metavar="FILE", help="YAML or JSON answers by question id; - for standard input", **default
    )
    parser.add_argument(
        "--no-input", action="store_true", help="ask nothing; record the gaps as assumptions", **default
    )
    front_end = parser.add_mutually_exclusive_group()
    front_end.add_argument("--plain", action="store_true", help="ask line by line, without the full screen", **default)
    front_end.add_argument("--web", action="store_true", help="ask in a browser form", **default)
