"""The argument parser, and the flags that commands share."""

import argparse
from collections.abc import Callable, Collection
from typing import Any, NoReturn

from groundrules.system.errors import UsageError

# A command's parser must not overwrite a value that was given before the command's name.
INHERITED: dict[str, Any] = {"default": argparse.SUPPRESS}


class Parser(argparse.ArgumentParser):
    """Raises `UsageError` in place of exiting. `load` adds the arguments, and is put off until they are needed."""

    def __init__(self, load: Callable[["Parser"], None] | None = None, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)  # examples keep their lines
        self._load = load
        self.color = False  # Python 3.14 and later would colour the help; earlier ones take no such argument

    def load(self) -> None:
        load, self._load = self._load, None
        if load:
            load(self)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        self.load()
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def common() -> Parser:
    parser = Parser(add_help=False)
    parser.add_argument("-C", dest="folder", metavar="PATH", help="work on the repository around PATH", **INHERITED)
    parser.add_argument("--json", action="store_true", help="print one JSON object", **INHERITED)
    return parser


def add_init_flags(parser: argparse.ArgumentParser, hosts: Collection[str] = (), inherited: bool = True) -> None:
    """Add the flags of `init`. The bare command takes them too, but without `hosts`, which are slow to load."""
    default = INHERITED if inherited else {}
    parser.add_argument(
        "--layout", choices=["single", "split"], help="one file, or three: root, documents/ and scripts/", **default
    )
    parser.add_argument(
        "--host",
        action="append",
        type=_known_host,
        choices=hosts or None,
        metavar="NAME",
        help=f"an agent to connect, repeatable: {', '.join(hosts) or 'see groundrules init --help'}",
        **default,
    )
    add_flow_flags(parser, inherited)


def _known_host(name: str) -> str:
    from groundrules.evidence.instructions.hosts import BY_NAME

    if name not in BY_NAME:
        raise argparse.ArgumentTypeError(f"invalid choice: {name!r} (choose from {', '.join(map(repr, BY_NAME))})")
    return name


def add_flow_flags(parser: argparse.ArgumentParser, inherited: bool = True) -> None:
    add_asking_flags(parser, inherited)
    default = INHERITED if inherited else {}
    parser.add_argument("--dry-run", action="store_true", help="print the diff and write nothing", **default)
    parser.add_argument("--yes", action="store_true", help="confirm the diff", **default)


def add_confirming_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags of a command that has a diff to confirm, and no questions."""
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
