"""Times `status` on 50 plans, beside `scan`, on a made-up repository of 2,000 files.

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

PLANS, SLICES, RUNS = 50, 4, 7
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


def seconds(root: Path, command: str) -> float:
    environment, times = os.environ | {"XDG_STATE_HOME": str(root.parent / "state")}, []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run(["groundrules", command], cwd=root, env=environment, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "repository")
        make_repository(root, random.Random(1))
        files = sorted(path.relative_to(root).as_posix() for path in root.glob("src/*/*.py"))
        (root / ".wipnote/plans").mkdir(parents=True)
        for number in range(PLANS):
            own = files[number * SLICES :][:SLICES]
            (root / f".wipnote/plans/plan-{number:08x}.yaml").write_text(plan(number, own))
        scan = seconds(root, "scan")
        print(f"scan: {scan:.2f} s (medians of {RUNS})")
        print(f"status, no plan committed: {seconds(root, 'status') / scan:.1f} times scan")
        commit(root)
        for stale in (0, 5, PLANS):
            for path in files[: stale * SLICES : SLICES]:
                (root / path).write_text(f"# {stale}\n")
            if stale:
                commit(root)
            status = seconds(root, "status")
            print(f"status, {stale} of {PLANS} plans stale: {status:.2f} s, {status / scan:.1f} times scan")


if __name__ == "__main__":
    main()
