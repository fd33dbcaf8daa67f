"""Times `status` on 50 plans and 10 worktrees, beside `scan`, on a made-up repository of 2,000 files.

Run it with the `groundrules` to measure on PATH.
"""

import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import yaml
from gate_speed import make_repository

PLANS, SLICES, WORKTREES, RUNS = 50, 4, 10, 7
BUDGET = 2  # times `scan`
IDENTITY = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]


def plan(number: int, files: list[str]) -> str:
    slices = [
        {
            "num": num,
            "title": f"Step {num} of change {number}",
            "what": f"Give each function of {path} a docstring that says what it returns.",
            "why": "Serves G1.",
            "files": [path],
            "deps": [num - 1] if num > 1 else [],
            "done_when": [f"`ruff check --select D {path}` prints nothing"],
            "tests": "Run the linter.",
            "effort": "S",
            "risk": "Low",
        }
        for num, path in enumerate(files, 1)
    ]
    design = {"problem": "Nobody knows what these return.", "goals": ["Document them"], "constraints": ["No new code"]}
    meta = {"id": f"plan-{number:08x}", "title": f"Change {number}", "status": "active"}
    return yaml.safe_dump({"meta": meta, "design": design, "slices": slices}, sort_keys=False)


def commit(root: Path) -> None:
    for arguments in (["add", "-A"], [*IDENTITY, "commit", "-qm", "more"]):
        subprocess.run(["git", *arguments], cwd=root, check=True)


def groundrules(root: Path, *arguments: str) -> None:
    environment = os.environ | {"XDG_STATE_HOME": str(root.parent / "state")}
    subprocess.run(["groundrules", *arguments], cwd=root, env=environment, check=True, capture_output=True)


def ratio(root: Path, label: str) -> float:
    """Time the two commands in turn, so that a busy moment slows both."""
    times: dict[str, list[float]] = {"scan": [], "status": []}
    for command in [*times] * RUNS:
        start = time.perf_counter()
        groundrules(root, command)
        times[command].append(time.perf_counter() - start)
    scan, status = map(statistics.median, times.values())
    print(f"status, {label}: {status:.2f} s, {status / scan:.1f} times scan (medians of {RUNS})")
    return status / scan


def add_worktree(root: Path, number: int, path: str) -> None:
    """Take a slice in a new worktree, and build it. In every second one, mark it done and commit that."""
    worktree, named = root.parent / f"worktree-{number}", ("--plan", f".wipnote/plans/plan-{number:08x}.yaml")
    subprocess.run(["git", "worktree", "add", "-q", worktree], cwd=root, check=True)
    groundrules(worktree, "next", "--assume", *named)
    (worktree / path).write_text((worktree / path).read_text() + "BUILT = True\n")
    if number % 2:
        groundrules(worktree, "done", "1", "--yes", *named)
        commit(worktree)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "repository")
        make_repository(root, random.Random(1))
        files = sorted(path.relative_to(root).as_posix() for path in root.glob("src/*/*.py"))
        (root / ".wipnote/plans").mkdir(parents=True)
        for number in range(PLANS):
            own = files[number * SLICES :][:SLICES]
            (root / f".wipnote/plans/plan-{number:08x}.yaml").write_text(plan(number, own))
        ratios = [ratio(root, "no plan committed")]
        commit(root)
        for number in range(PLANS - WORKTREES, PLANS):
            add_worktree(root, number, files[number * SLICES])
        for stale in (0, 5, PLANS):
            for path in files[: stale * SLICES : SLICES]:
                (root / path).write_text(f"STALE = {stale}\n")
            if stale:
                commit(root)
            ratios.append(ratio(root, f"{WORKTREES} worktrees, {stale} of {PLANS} plans stale"))
    raise SystemExit(max(ratios) > BUDGET)


if __name__ == "__main__":
    main()
