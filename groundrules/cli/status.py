"""Show progress, waves and what has gone stale. Read-only."""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from groundrules.cli import output, plan_choice
from groundrules.flows.progress.board import Board, Row
from groundrules.session import plans
from groundrules.session.progress.boards import boards
from groundrules.text.display import counted, one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    plan_choice.add_arguments(parser, "every unfinished plan")


def run(root: Path, arguments: argparse.Namespace) -> int:
    every, problems = ([file], []) if (file := plan_choice.named(root, arguments)) else plans.shelf(root)
    output.warn_all(problems)
    found = boards(root, every, with_finished=bool(file))
    if arguments.json:
        result = {"plans": [*map(_result, found)], "finished": len(every) - len(found), "unreadable": problems}
        return output.succeed(result)
    blocks = ["\n".join(_lines(board)) for board in found]
    if problems:
        blocks.append(f"{counted(len(problems), 'plan')} cannot be read; `groundrules validate` says why.")
    if not blocks:
        blocks.append(f"No plan is in progress. {plans.phase_to_plan(root) or '`groundrules plan` makes one.'}")
    if finished := len(every) - len(found):
        blocks.append(f"{counted(finished, 'finished plan')} not shown.")
    output.say("\n\n".join(blocks))
    return 0


def _lines(board: Board) -> Iterator[str]:
    done, total = board.progress
    yield f"{' '.join(board.plan.title.split())} · {done} of {total} done · {one_line(board.path)}"
    for title, rows in board.groups.items():
        yield f"  {title}"
        for row in rows:
            yield f"  {row.slice.num:>4}  {row.label:11}  {' '.join(row.slice.title.split())}"
            yield from (f"{'':21}{reason}" for reason in row.reasons)
    yield from (f"  {warning}" for warning in board.warnings)
    yield from (f"  Not checked: {reason}." for reason in board.unchecked)
    if stale := next((row for row in board.rows if row.stale), None):
        yield f"  To update it: groundrules plan --amend {one_line(shlex.quote(board.path))} --slice {stale.slice.num}"


def _result(board: Board) -> dict[str, Any]:
    return {
        "plan": board.path,
        "title": board.plan.title,
        "status": board.plan.status,
        "done": board.finished,
        "total": len(board.rows),
        "waves": [[row.slice.num for row in rows] for title, rows in board.groups.items() if title.startswith("Wave")],
        "slices": [*map(_slice, board.rows)],
        "unchecked": board.unchecked,
        "duplicates": board.duplicates,
        "source_changes": [change._asdict() for change in board.source_changes],
    }


def _slice(row: Row) -> dict[str, Any]:
    return {
        "num": row.slice.num,
        "title": row.slice.title,
        "state": row.state,
        "blocked_by": row.blocked_by,
        "stale": row.all_stale,
        "holders": [
            {"worktree": each.worktree, "branch": each.branch, "since": each.since, "done": each.is_done}
            for each in row.holders
        ],
    }
