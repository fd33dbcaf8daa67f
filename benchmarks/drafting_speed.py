"""Times our own share of a call to an agent: choosing, masking and copying the files, the start, and the removal.

    python benchmarks/drafting_speed.py [--files 5000] [--runs 5] REPOSITORY...

Each repository is timed, and so is one of 5,000 files that is made of their text files, taken evenly. The agent is a
script that answers at once. "first" is a call in a new process, with its imports; "again" is a second call, as for a
repair; "remove" is the wait for the copy to be gone. Each is the median in seconds, and "CPU" is the processor time of
all three on all cores. The copy is made in TMPDIR, whose file system counts. It exits 1 if "all" is a second or more.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from init_speed import committed

BUDGET_SECONDS, BUDGET_FILES = 1.0, 5000
AGENT = """#!/bin/sh\necho '{"type": "result", "structured_output": {"slices": []}}'\n"""
COLUMNS = ("first", "again", "remove", "all", "CPU")


def one_run(root: Path) -> dict[str, float]:
    before, marks = sum(os.times()[:4]), [time.perf_counter()]
    from groundrules.drafting.drafter import Drafter
    from groundrules.model.draft import Task

    drafter = Drafter("claude")
    for _ in range(2):
        assert drafter.ask(Task("Plan it.", {}), root).data == {"slices": []}
        marks.append(time.perf_counter())
    drafter.close()
    first, again, remove = marks[1] - marks[0], marks[2] - marks[1], time.perf_counter() - marks[2]
    return dict(zip(COLUMNS, (first, again, remove, first + remove, sum(os.times()[:4]) - before), strict=True))


def report(root: Path, runs: int) -> bool:
    """Print the repository's row, and tell whether it keeps the budget."""
    from groundrules.drafting.selection import select

    files = select(root, ()).files
    rounds = [json.loads(subprocess.check_output([sys.executable, __file__, "--one", root])) for _ in range(runs)]
    figures = {name: statistics.median(found[name] for found in rounds) for name in COLUMNS}
    holds = figures["all"] < BUDGET_SECONDS or len(files) > BUDGET_FILES
    sizes = f"{len(files):7} {sum(file.size for file in files) / 1e6:7.1f}"
    row = " ".join(f"{figure:7.2f}" for figure in figures.values())
    print(f"{root.name[:20]:20} {sizes} {row}{'' if holds else '  MISSED'}", flush=True)
    return holds


def make_repository(folder: Path, sources: list[Path], count: int) -> Path:
    """Take text files evenly from real repositories. If those have too few, some are taken more than once."""
    from groundrules.drafting.copier import is_text
    from groundrules.drafting.selection import select

    files = [
        (root, f.path) for root in sources for f in select(root, ()).files if is_text((root / f.path).read_bytes())
    ]
    rounds = -(-count // len(files))
    for number in range(count):
        turn, place = divmod(number * len(files) * rounds // count, len(files))
        root, path = files[place]
        target = folder / f"{root.name}-{turn}" / path
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / path, target)
    return committed(folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--files", default=BUDGET_FILES, type=int, help="in the made repository; 0 leaves it out")
    parser.add_argument("--runs", default=5, type=int)
    parser.add_argument("--one", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        print(json.dumps(one_run(options.repositories[0])))
        return 0
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not on each run
    with tempfile.TemporaryDirectory() as scratch:
        programs = Path(scratch, "programs")  # all that is on PATH, so that no real agent can be called
        programs.mkdir()
        (programs / "git").symlink_to(shutil.which("git") or "git")
        (programs / "claude").write_text(AGENT)
        (programs / "claude").chmod(0o755)
        folders = options.repositories
        if options.files:
            folders = [*folders, make_repository(Path(scratch, f"{options.files}-files"), folders, options.files)]
        os.environ["PATH"] = str(programs)
        print(f"{'':20}", *(f"{name:>7}" for name in ("files", "MB", *COLUMNS)))
        held = [report(folder, options.runs) for folder in folders]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
