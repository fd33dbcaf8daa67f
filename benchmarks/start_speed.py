"""Times how soon groundrules starts, each case beside its yardstick in the same run. Exits 1 if a budget is missed.

    python benchmarks/start_speed.py [--quick]

Run it with the Python of an installed groundrules, as `make speed` does. `--quick` leaves out the large repository.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from app_budgets import BARE, PROGRAM, QUESTION, Terminal, repository
from status_speed import commit, plan

PAIRS, MANY_FILES = 21, 100_000
TEXT_BUDGET, FRAME_BUDGET = 3, 1.3
ARGPARSE = [sys.executable, "-c", "import argparse"]

Timer = Callable[[], float]


def to_exit(command: list[str], status: int = 0) -> float:
    started = time.perf_counter()
    if subprocess.run(command, capture_output=True).returncode != status:
        raise SystemExit(f"{command} did not exit {status}")
    return time.perf_counter() - started


def to_text(command: list[str], folder: Path, text: bytes) -> float:
    with Terminal(command, folder) as terminal:
        return terminal.until(text)


def median_pair(ours: Timer, yardstick: Timer) -> tuple[float, float]:
    """Return the pair with the median ratio: a shared machine changes speed between pairs, but seldom within one."""
    pairs = [(ours(), yardstick()) for _ in range(PAIRS)]
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[PAIRS // 2]


def with_a_plan(root: Path) -> Path:
    (root / ".wipnote/plans").mkdir(parents=True)
    (root / ".wipnote/plans/plan-00000001.yaml").write_text(plan(1, ["src/p0/m1.py", "src/p0/m2.py"]))
    commit(root)
    return root


def cases(scratch: Path) -> Iterator[tuple[str, Timer, Timer, float]]:
    for argument, status in (("--help", 0), ("--version", 0), ("unknown", 2)):
        ours = partial(to_exit, [PROGRAM, argument], status)
        yield f"groundrules {argument}", ours, partial(to_exit, ARGPARSE), TEXT_BUDGET
    frames = [
        ("First frame, with its question", repository(scratch / "fresh", 50), QUESTION),
        ("First frame of the overview", with_a_plan(repository(scratch / "planned", 50, instructions=20)), b"Overview"),
    ]
    if "--quick" not in sys.argv:
        frames.append((f"First frame on {MANY_FILES:,} files", repository(scratch / "large", MANY_FILES), b"Evidence"))
    for name, root, text in frames:
        yield name, partial(to_text, [PROGRAM], root, text), partial(to_text, BARE, root, QUESTION), FRAME_BUDGET


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not on each run
    status = 0
    print(f"{'':36}{'ours, ms':>10}{'yardstick':>10}{'ratio':>7}{'budget':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        for name, ours, yardstick, budget in cases(Path(scratch)):
            taken, usual = median_pair(ours, yardstick)
            is_missed = taken > budget * usual
            figures = f"{taken * 1000:10.0f}{usual * 1000:10.0f}{taken / usual:7.2f}{budget:7.1f}"
            print(f"{name:36}{figures}  {'MISSED' if is_missed else 'ok'}", flush=True)
            status |= is_missed
    return status


if __name__ == "__main__":
    raise SystemExit(main())
