"""Print the prompt that a drafter would get."""

import argparse
from pathlib import Path

from groundrules.cli import flow_choice, output
from groundrules.system.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flow_choice.add_arguments(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    from groundrules.drafting.task import task

    vars(arguments).pop("assist", None)  # printing a task never calls anyone
    session = flow_choice.session(root, arguments)
    if session.setup.draft_sources(session) is None:
        raise UsageError(f"there is nothing to draft; {session.setup.nothing_to_draft}")
    output.warn_all(session.problems)
    wanted = task(session.drafting.assignment())
    if arguments.json:
        return output.succeed({"prompt": wanted.prompt, "schema": wanted.schema})
    output.say(wanted.prompt.removesuffix("\n"))
    return 0
