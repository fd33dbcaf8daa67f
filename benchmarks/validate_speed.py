"""Times the whole of `groundrules validate` on plans of 1,000 slices, and `waves` on the same slices.

    python benchmarks/validate_speed.py

It exits 1 if a budget is missed.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from groundrules.plans.reading import parse
from groundrules.plans.waves import waves
from groundrules.system import yaml
from groundrules.system.yaml_edit import revised

SLICES = 1_000
RUNS = 5
BUDGET_SECONDS = 1.2
COMMAND = [str(Path(sys.executable).with_name("groundrules")), "validate"]


def plan(changes: Callable[[int], dict[str, Any]]) -> dict[str, Any]:
    slices = [
        {
            "id": f"slice-{num}",
            "num": num,
            "title": f"Export report {num}",
            "complexity": "standard",
            "what": f"Add report {num} to the export command, with a header row and one row for each book.",
            "why": "Readers want their lists in a spreadsheet.",
            "files": ["shelf/cli.py", f"shelf/reports/report_{num}.py (new)"],
            "deps": [num // 2] if num > 1 else [],
            "done_when": ["Three books give three rows", "An unknown shelf exits 2"],
            "tests": f"pytest tests/test_report_{num}.py",
            "effort": "M",
            "risk": "Low",
            "decisions_notes": "### Scope\n- State: Memory only\n\n### Decisions\n- Payload: shelf in, CSV out\n",
            "blocks": [{"type": "file-tree", "entries": ["shelf/cli.py"]}],
        }
        | changes(num)
        for num in range(1, SLICES + 1)
    ]
    return {
        "meta": {"id": "plan-0a0b0c0d", "title": "Reports", "status": "draft", "schema_version": "v3"},
        "design": {"problem": "Lists cannot leave the app.", "goals": ["Export"], "constraints": ["No new package"]},
        "slices": slices,
    }


def median_seconds(work: Callable[[], object]) -> float:
    seconds = []
    for _ in range(RUNS):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def validate(file: Path, expected: int) -> None:
    if subprocess.run([*COMMAND, str(file)], stdout=subprocess.DEVNULL).returncode != expected:
        raise SystemExit(f"validate did not exit {expected}")


def main() -> int:
    valid = plan(lambda num: {})
    cases = {
        "valid": (valid, 0),
        "three errors in each slice": (plan(lambda num: {"why": "", "risk": "Medium", "tests": ["a"]}), 1),
        "one cycle through all": (plan(lambda num: {"deps": [num % SLICES + 1]}), 1),
    }
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "plan.yaml")
        for name, (data, expected) in cases.items():
            size = file.write_text(yaml.dump(data, portable=True), encoding="utf-8")
            seconds = median_seconds(partial(validate, file, expected))
            slowest = max(slowest, seconds)
            print(f"{f'validate, {name}':40} {seconds:5.2f} s {size / 1000:5.0f} kB", flush=True)
    print(f"{'waves, all sharing a file':40} {median_seconds(partial(waves, parse(valid, 'plan').slices)):5.2f} s")
    text, amended = yaml.dump(valid, portable=True), plan(lambda num: {"risk": "High"} if num == 500 else {})
    print(f"{'one field edited in place':40} {median_seconds(partial(revised, text, 'plan', amended)):5.2f} s")
    return int(slowest > BUDGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
