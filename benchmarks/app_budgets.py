"""Measures typing in the app beside bare_app.py, in the same run, on a pseudo-terminal. Exits 1 if a budget is missed.

Run it with the Python of an installed groundrules, on Linux. The two apps take turns, so that load weighs on both.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pexpect

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
PROGRAM = str(Path(sys.executable).with_name("groundrules"))
QUESTION = b"this project do"
KEYS = 100
QUIET_SECONDS = 0.15


class Terminal:
    def __init__(self, command: list[str], folder: Path) -> None:
        self._state = tempfile.TemporaryDirectory()
        environment = os.environ | {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "XDG_STATE_HOME": self._state.name,
        }
        self._since = time.perf_counter()
        self._child = pexpect.spawn(command[0], command[1:], cwd=folder, env=environment, dimensions=(40, 140))
        self._child.delaybeforesend = self._child.delayafterread = None

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *error: object) -> None:
        self._child.close(force=True)
        self._state.cleanup()

    def until(self, text: bytes, times: int = 1) -> float:
        """Wait for the text, and return the seconds since the launch or the last key."""
        seen = b""
        while seen.count(text) < times:
            seen += self._child.read_nonblocking(1 << 20, 20)
        self._sent = len(seen)
        return time.perf_counter() - self._since

    def drain(self, seconds: float = QUIET_SECONDS) -> int:
        """Wait until it has been quiet for that long, and return the number of bytes since the last key."""
        sent, self._sent = self._sent, 0
        try:
            while True:
                sent += len(self._child.read_nonblocking(1 << 20, seconds))
        except pexpect.TIMEOUT:
            return sent

    def send(self, keys: str) -> "Terminal":
        self._since = time.perf_counter()
        self._child.send(keys)
        return self

    def peak_megabytes(self) -> float:
        return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{self._child.pid}/status").read_text())[0]) / 1024


def repository(root: Path, files: int, instructions: int = 0) -> Path:
    for number in range(files):
        (folder := root / "src" / f"p{number // 100}").mkdir(parents=True, exist_ok=True)
        (folder / f"m{number}.py").write_text("x = 1\n")
    (root / "pyproject.toml").write_text('[project]\nname = "shelf"\ndescription = "Lends books."\n[tool.pytest]\n')
    (root / "README.md").write_text("# shelf\n\nLends books.\n")
    if instructions:
        rules = "".join(f"- Rule {number}: keep `part_{number}` as it is.\n" for number in range(instructions))
        (root / "AGENTS.md").write_text(f"# shelf\n\n## Notes\n\n{rules}")
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "start"]):
        subprocess.run(["git", *arguments], cwd=root, check=True)
    return root


def typing(folder: Path) -> list[tuple[str, float, float, float]]:
    with Terminal([PROGRAM, "init"], folder) as ours, Terminal(BARE, folder) as bare:
        apps, times, sizes = (ours, bare), ([], []), ([], [])
        ours.until(b"1 of 2"), bare.until(QUESTION)
        for app in apps:
            app.drain(1)
        for arrow in "BBAABA":
            for app, sent in zip(apps, sizes, strict=True):
                sent.append(app.send(f"\x1b[{arrow}").drain(0.5))
        for app, to_the_box in zip(apps, "\r\t", strict=True):
            app.send(to_the_box).drain(1)
            app.send("Z").drain(1)
        for number in range(KEYS):
            is_letter = number % 2 == 0  # a letter and then its removal, so that the line stays one
            for app, taken, sent in zip(apps, times, sizes, strict=True):
                # The text shows twice: in its box, and in the preview.
                taken.append(app.send("q" if is_letter else "\x7f").until(b"Zq" if is_letter else b"Z", 2) * 1000)
                sent.append(app.drain())
        slow = [statistics.quantiles(taken, n=20)[-1] for taken in times]
        memory = [app.peak_megabytes() for app in apps]
        return [
            ("Key to repainted preview, 95th percentile, ms", *slow, slow[1] * 2),
            ("Output in 3 idle seconds, bytes", ours.drain(3), bare.drain(3), 0),
            ("Most output for an arrow or a letter, bytes", *map(max, sizes), 8192),
            ("Peak memory, MB", *memory, memory[1] * 1.5),
        ]


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not on each run
    with tempfile.TemporaryDirectory() as folder:
        rows = typing(repository(Path(folder, "long"), 50, instructions=300))
    print(f"{'':48}{'ours':>8}{'bare':>8}{'budget':>8}")
    for name, ours, bare, budget in rows:
        print(f"{name:48}{ours:8.0f}{bare:8.0f}{budget:8.0f}  {'ok' if ours <= budget else 'MISSED'}")
    return int(any(ours > budget for _, ours, _, budget in rows))


if __name__ == "__main__":
    raise SystemExit(main())
