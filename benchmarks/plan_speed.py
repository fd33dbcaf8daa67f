"""Times a warm `plan` beside another build of groundrules, such as the last release, in one run.

    python benchmarks/plan_speed.py --against path/to/other/groundrules REPOSITORY...

The requests name code of sympy. Each build has its own search index, which a first run makes. It exits 1 if ours
takes a second longer than the other.
"""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from init_speed import measure

BUDGET = 1.0  # seconds
STEPS = [
    "Add `acsc` and `asec` to the table of inverse functions in `LatexPrinter`",
    "Make `MathMLContentPrinter` print the same names",
    "Show the full names in the pretty printer",
    "Give `lambdify` an option that picks the style",
    "Describe the option in the docs",
]
REQUESTS = {
    "a bug": "Make `Permutation` take cycles that overlap\n\n`Permutation([[0, 1], [0, 1]])` should not raise.",
    "a rename": "Rename `default_sort_key` to `sort_key_of`.",
    "five steps": "# Full names of inverse functions\n\n## Tasks\n- " + "\n- ".join(STEPS),
}


def median_seconds(programs: list[str], request: str, folder: Path, state: str, runs: int) -> list[float]:
    """Time the programs in turns, after one run each to warm up."""
    rounds = []
    for _ in range(runs + 1):
        times = []
        for number, program in enumerate(programs):
            os.environ["XDG_STATE_HOME"] = f"{state}/{number}"
            command = [program, "plan", f"--brief={request}", "--no-input", "--assume", "--dry-run"]
            times.append(measure(command, folder)[0])
        rounds.append(times)
    return [statistics.median(column) for column in zip(*rounds[1:], strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--against", required=True, help="the other build's program")
    parser.add_argument("--runs", default=5, type=int)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not on each run
    programs, most = [str(Path(sys.executable).with_name("groundrules")), options.against], 0.0
    with tempfile.TemporaryDirectory() as state:
        for folder in options.repositories:
            for name, request in REQUESTS.items():
                ours, theirs = median_seconds(programs, request, folder, state, options.runs)
                print(f"{folder.name[:28]:28} {name:12} {ours:5.2f} s {theirs:5.2f} s {ours - theirs:+6.2f} s")
                most = max(most, ours - theirs)
    return most > BUDGET


if __name__ == "__main__":
    sys.exit(main())
