"""Times `groundrules check` beside another tool's scan, in one run.

    python benchmarks/check_speed.py [--peer "agentize . --stdout"] REPOSITORY...

Give real repositories, with their instruction files in place. It exits 1 if the median ratio is over the budget.
"""

import argparse
import shlex
import statistics
from pathlib import Path

from init_speed import OURS, compare

BUDGET = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--peer", default="agentize . --stdout", type=shlex.split)
    parser.add_argument("--runs", default=5, type=int)
    options = parser.parse_args()
    times = (compare(folder, options.peer, options.runs, [OURS[0], "check"]) for folder in options.repositories)
    ratios = [ours / theirs for ours, theirs, _ in times]
    print(f"median: {statistics.median(ratios):.1f} times the peer, from {min(ratios):.1f} to {max(ratios):.1f}")
    raise SystemExit(statistics.median(ratios) > BUDGET)


if __name__ == "__main__":
    main()
