"""Times `groundrules init --no-input --dry-run` beside another generator, in one run.

    python benchmarks/init_speed.py [--peer "agentize . --stdout"] [REPOSITORY...]

Give real repositories, with their instruction files in place. Three large ones are made on the spot: workspaces of
10,000 and 100,000 files, and one Python package of 100,000. It exits 1 if a budget is missed.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OURS = [str(Path(sys.executable).with_name("groundrules")), "init", "--no-input", "--dry-run"]


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Run the command, and return its wall seconds and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in ((0, 1) if "check" in command else (0,)):  # 1 is a finding
        raise SystemExit(f"{shlex.join(command)} failed in {folder}")
    return time.perf_counter() - started, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def compare(folder: Path, peer: list[str], runs: int, command: list[str] = OURS) -> tuple[float, float, float]:
    """Return our median seconds, the peer's, and our peak megabytes. Runs alternate, after one each to warm up."""
    pairs = [(measure(command, folder), measure(peer, folder)) for _ in range(runs + 1)][1:]
    ours, theirs = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    megabytes = max(pair[0][1] for pair in pairs)
    print(f"{folder.name[:40]:40} {ours:6.2f} s {theirs:6.2f} s {ours / theirs:5.2f}x {megabytes:5.0f} MB", flush=True)
    return ours, theirs, megabytes


def make_monorepo(folder: Path, files: int) -> Path:
    """Make a pnpm workspace with 500 files to a package."""
    scripts = {"build": "tsc", "test": "vitest run", "lint": "eslint ."}
    folder.mkdir()
    (folder / "package.json").write_text(json.dumps({"name": "large", "scripts": {n: f"pnpm -r {n}" for n in scripts}}))
    (folder / "pnpm-workspace.yaml").write_text("packages: [packages/*]\n")
    (folder / "README.md").write_text("# large\n\nA large workspace for timing.\n")
    for number in range(files):
        package = folder / "packages" / f"package-{number // 500}"
        source = package / "src" / f"area-{number // 25 % 20}"
        if number % 25 == 0:
            source.mkdir(parents=True)
            (package / "package.json").write_text(json.dumps({"name": package.name, "scripts": scripts}))
        (source / f"module-{number}.ts").write_text("export const value = 1;\n")
    return committed(folder)


def make_python_package(folder: Path, files: int) -> Path:
    """Make one package with 100 modules to a subpackage, each of which has to be searched for a manifest."""
    for number in range(files):
        subpackage = folder / "src" / "large" / f"part_{number // 100}"
        subpackage.mkdir(parents=True, exist_ok=True)
        (subpackage / (f"module_{number}.py" if number % 100 else "__init__.py")).write_text("VALUE = 1\n")
    (folder / "src" / "large" / "__init__.py").touch()
    (folder / "pyproject.toml").write_text('[project]\nname = "large"\n\n[tool.pytest]\n')
    (folder / "README.md").write_text("# large\n\nA large package for timing.\n")
    return committed(folder)


def committed(folder: Path) -> Path:
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add files"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True)
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--peer", default="agentize . --stdout", type=shlex.split)
    parser.add_argument("--runs", default=5, type=int)
    options = parser.parse_args()
    print(f"{'':40} {'ours':>8} {'peer':>8} {'ratio':>6} {'memory':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not on each run
        ordinary = [compare(folder, options.peer, options.runs) for folder in options.repositories]
        small, large = (
            compare(make_monorepo(Path(scratch, f"{n}-files"), n), options.peer, options.runs)
            for n in (10_000, 100_000)
        )
        package = compare(make_python_package(Path(scratch, "one-package"), 100_000), options.peer, options.runs)
    budgets = [
        ("one package, times the peer", package[0] / package[1], 1),
        ("100,000 files, times the peer", large[0] / large[1], 1),
        ("100,000 files, megabytes", large[2], 150),
        ("ten times the files, times the cost", large[0] / small[0], 10),
    ]
    if ordinary:
        budgets.append(("ordinary, median times the peer", statistics.median(a / b for a, b, _ in ordinary), 2.5))
    for name, value, limit in budgets:
        print(f"{name:40} {value:6.2f}  (at most {limit}){'  MISSED' if value > limit else ''}")
    return any(value > limit for _, value, limit in budgets)


if __name__ == "__main__":
    sys.exit(main())
