"""Times our own share of a call to an agent: choosing, masking and copying the files, the start, and the removal.

    python benchmarks/drafting_speed.py [--files 5000] [--runs 5] REPOSITORY...

Each repository is timed, and so is one of 5,000 files that is made of their text files, taken evenly. Our share is how
much longer `groundrules plan` takes with an agent that answers at once than with none. That covers writing the task,
masking and copying the files, verifying the reply and removing the copy. The search index is built beforehand.
"first" is the share of the first call, which has to search every file for secrets. The copy is made in TMPDIR, whose
file system counts. It exits 1 if a median is a second or more.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from init_speed import committed, measure

BUDGET_SECONDS, BUDGET_FILES = 1.0, 5000
PLAN = [str(Path(sys.executable).with_name("groundrules")), "plan", "--no-input", "--dry-run", "--assume"]
PLAN += ["--brief", "Add a `--quiet` flag that hides warnings. Done when a run with it prints no warning."]
SLICE = {"title": "Add `--quiet`", "what": "Check it in `main`.", "new_names": ["main"], "covers": ["brief:1"]}
REPLY = {"type": "result", "structured_output": {"questions": [], "slices": [SLICE]}}
AGENT = f"#!/bin/sh\necho {shlex.quote(json.dumps(REPLY))}\n"


def report(root: Path, runs: int) -> bool:
    """Print the repository's row, and tell whether it keeps the budget. Runs alternate, after one each to warm up."""
    from groundrules.drafting.selection import select

    files, drafted = select(root, ()).files, [*PLAN, "--assist", "claude", "--redraft", ""]
    (_, first), *pairs = [(measure(PLAN, root)[0], measure(drafted, root)[0]) for _ in range(runs + 1)]
    offline, share = statistics.median(a for a, _ in pairs), statistics.median(b - a for a, b in pairs)
    holds = share < BUDGET_SECONDS or len(files) > BUDGET_FILES
    sizes = f"{len(files):7} {sum(file.size for file in files) / 1e6:7.1f}"
    print(
        f"{root.name[:20]:20} {sizes} {offline:7.2f} {first - offline:7.2f} {share:7.2f}{'' if holds else '  MISSED'}",
        flush=True,
    )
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
    options = parser.parse_args()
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
        os.environ |= {"PATH": str(programs), "XDG_STATE_HOME": scratch}
        print(f"{'':20}", *(f"{name:>7}" for name in ("files", "MB", "offline", "first", "share")))
        held = [report(folder, options.runs) for folder in folders]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
