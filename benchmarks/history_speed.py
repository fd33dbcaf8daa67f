"""Times what reading the history adds to a scan: cold, warm, and after one new commit.

    python benchmarks/history_speed.py [REPOSITORY...]

A repository of 50,000 commits and 5,000 files is made on the spot. Each figure is the median of seven scans in fresh
processes, less that of scans which leave the history unread. It exits 1 if a cold read adds over half a second.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMITS, FILES, RUNS, BUDGET_SECONDS = 50_000, 5_000, 7, 0.5

SCAN = """
import pathlib, sys
from groundrules.evidence import scan
from groundrules.evidence.companions import history
if sys.argv[1] == "unread":
    history.read = lambda root: history.History()
scan.scan(pathlib.Path.cwd())
"""


def make_repository(folder: Path) -> Path:
    """Make commits of up to eight files, with a sweep over 300 in every hundred and a new locale in every fifty."""
    chance = random.Random(1)
    files = [f"packages/p{number // 250}/src/area{number // 25 % 10}/module{number}.ts" for number in range(FILES)]
    stream = []
    for number in range(COMMITS):
        start = int(chance.random() ** 3 * (FILES - 300))
        paths = chance.sample(files[start : start + 300], chance.randint(1, 8) if number % 100 else 300)
        if number % 50 == 1:
            paths = [f"locales/l{number}.ts", "locales/index.ts", "docs/languages.md"]
        stream.append(f"commit refs/heads/main\ncommitter A <a@example.invalid> {10**9 + number} +0000\ndata 4\nWork\n")
        stream += (f"M 644 inline {path}\ndata 6\n{number:06}\n" for path in (paths if number else files))
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream).encode(), check=True)
    for arguments in (["repack", "-adfq"], ["reset", "-q", "--hard"]):  # packed as a clone would be
        subprocess.run(["git", *arguments], cwd=folder, check=True)
    return folder


def forget_latest_commit(state: Path) -> None:
    for file in state.rglob("companion*.json"):
        saved = json.loads(file.read_text())
        file.write_text(json.dumps(saved | ({"key": ""} if file.stem == "companions" else {"rows": saved["rows"][1:]})))


def measure(folder: Path, state: Path) -> float:
    """Print what each case adds, and return the cold one's seconds. The cases take turns."""
    seconds: dict[str, list[float]] = {"unread": [], "cold": [], "warm": [], "one more": []}
    for _ in range(RUNS):
        shutil.rmtree(state, ignore_errors=True)
        for case, times in seconds.items():
            if case == "one more":
                forget_latest_commit(state)
            started = time.perf_counter()
            subprocess.run([sys.executable, "-P", "-c", SCAN, case], cwd=folder, check=True)
            times.append(time.perf_counter() - started)
    unread, *others = map(statistics.median, seconds.values())
    print(f"{folder.name[:40]:40} {unread:8.2f}", *(f"{each - unread:+8.2f}" for each in others), flush=True)
    return others[0] - unread


def main() -> int:
    print(f"{'seconds':40} {'unread':>8} {'cold':>8} {'warm':>8} {'one more':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = str(state := Path(scratch, "state"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not on each run
        folders = [*map(Path, sys.argv[1:]), make_repository(Path(scratch, f"{COMMITS}-commits"))]
        return max(measure(folder, state) for folder in folders) > BUDGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
