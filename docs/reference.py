"""Prints reference.md from the parser and the screens' bindings. `make docs` saves it."""

import argparse
from collections.abc import Iterator

from groundrules.cli.parser import subcommands, whole_parser
from groundrules.screens.confirm import ConfirmScreen
from groundrules.screens.done import DoneScreen
from groundrules.screens.escalation import EscalationScreen
from groundrules.screens.help import keys_of
from groundrules.screens.interview import InterviewScreen
from groundrules.screens.overview import OverviewScreen
from groundrules.screens.slice import SliceScreen
from groundrules.tui.base import BaseApp

SCREENS = {
    "Everywhere": BaseApp,
    "The overview": OverviewScreen,
    "A slice": SliceScreen,
    "An interview": InterviewScreen,
    "The gate's menu": EscalationScreen,
    "Confirming": ConfirmScreen,
    "After a write": DoneScreen,
}


def page() -> str:
    return "\n".join(
        ["# Commands and keys", "", "`make docs` writes this page from the code.", *commands(), *keys(), ""]
    )


def commands() -> Iterator[str]:
    """Yield the tables of commands and flags. A flag that several commands share is listed once."""
    parsers = subcommands(whole_parser())
    commands_of: dict[tuple[str, str], list[str]] = {}
    yield from ("", "## Commands", "", "| Command | Does |", "|---|---|")
    for name, parser in parsers.items():
        positional = (spelled(action) for action in parser._actions if not action.option_strings)
        yield row(f"`{' '.join([name, *positional])}`", str(parser.description))
        for action in (action for action in parser._actions if action.option_strings and action.dest != "help"):
            commands_of.setdefault((spelled(action), str(action.help) % vars(action)), []).append(name)
    yield from ("", "## Flags", "", "| Flag | Of | Does |", "|---|---|---|")
    for (flag, does), names in sorted(commands_of.items(), key=lambda item: (-len(item[1]), item[1])):
        yield row(f"`{flag}`", "all" if len(names) == len(parsers) else ", ".join(names), does)


def spelled(action: argparse.Action) -> str:
    value = "" if action.nargs == 0 else str(action.metavar or "|".join(action.choices or ()))
    value = {"*": f"[{value}...]", "+": f"{value}..."}.get(str(action.nargs), value)
    return " ".join(filter(None, [*action.option_strings[-1:], value]))


def keys() -> Iterator[str]:
    yield from ("", "## Keys", "", "Letter keys work outside text boxes.")
    for title, owner in SCREENS.items():
        yield from ("", f"| {title} | |", "|---|---|", *(row(f"`{key}`", does) for key, does in keys_of(owner)))


def row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    print(page(), end="")
