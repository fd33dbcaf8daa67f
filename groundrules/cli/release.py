"""Give back a slice that a worktree has taken, so that `next` hands it out again. Writes nothing in the repository."""

import argparse
from pathlib import Path

from groundrules.cli import output, plan_choice
from groundrules.session import plans
from groundrules.session.progress.holders import Holders


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slice", metavar="N", type=int, help="the slice's number")
    plan_choice.add_arguments(parser)


def run(root: Path, arguments: argparse.Namespace) -> int:
    file = plan_choice.named(root, arguments) or plans.only_unfinished(root, "--plan")
    release = Holders(root, [file]).release(file, plans.slice_of(file, arguments.slice))
    if arguments.json:
        result = {"plan": file.path, "slice": arguments.slice, "released": release.is_free, "message": release.message}
        output.print_json({"ok": release.is_free, "result": result})
    else:
        (output.say if release.is_free else output.warn)(release.message)
    return int(not release.is_free)
