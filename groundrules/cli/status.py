"""Show progress, waves and what has gone stale. Read-only."""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from groundrules.cli import output, plan_choice
from groundrules.flows.progress.board import Board
from groundrules.session import plans
from groundrules.session.progress.boards import boards
from groundrules.text.display import counted, one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    plan_choice.add_arguments(parser, "every unfinished plan")


def run(root: Path, arguments: argparse.Namespace) -> int:
    every, problems = ([file], []) if (file := plan_choice.named(root, arguments)) else plans.shelf(root)
    output.warn_all(problems)
    found = boards(root, [each for each in every if file or plans.is_unfinished(each)])
    if arguments.json:
        result = {"plans": [*map(_result, found)], "finished": len(every) - len(found), "unreadable": problems}
        return output.succeed(result)
    blocks = ["\n".join(_lines(board)) for board in found]
    blocks += [f"{counted(len(problems), 'plan')} cannot be read; `groundrules validate` says why."] * bool(problems)
    blocks = blocks or [f"No plan is unfinished. {plans.phase_to_plan(root) or '`groundrules plan` makes one.'}"]
    finished = [f"{counted(len(every) - len(found), 'finished plan')} not shown."] * (len(every) > len(found))
    output.say("\n\n".join([*blocks, *finished]))
    return 0


def _lines(board: Board) -> Iterator[str]:
    yield f"{' '.join(board.plan.title.split())} · {board.finished} of {len(board.rows)} done · {one_line(board.path)}"
    for title, rows in board.groups.items():
        yield f"  {title}"
        for row in rows:
            yield f"  {row.slice.num:>4}  {row.state.replace('_', ' '):11}  {' '.join(row.slice.title.split())}"
            yield from (f"{'':21}{reason}" for reason in row.reasons)
    yield from (f"  Not checked: {reason}." for reason in board.unchecked)
    if stale := next((row for row in board.rows if row.stale), None):
        yield f"  To mend it: groundrules plan --amend {one_line(shlex.quote(board.path))} --slice {stale.slice.num}"


def _result(board: Board) -> dict[str, Any]:
    return {
        "plan": board.path,
        "title": board.plan.title,
        "status": board.plan.status,
        "done": board.finished,
        "total": len(board.rows),
        "waves": [[row.slice.num for row in rows] for title, rows in board.groups.items() if title.startswith("Wave")],
        "slices": [
            {"num": r.slice.num, "title": r.slice.title, "state": r.state, "blocked_by": r.blocked_by, "stale": r.stale}
            for r in board.rows
        ],
        "unchecked": board.unchecked,
    }
