"""Runs every command of the groundrules that is installed beside this Python, with warnings as errors."""

import contextlib
import json
import os
import pty
import re
import select
import shlex
import subprocess
import sys
import tempfile
import termios
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("groundrules"))
PATIENCE_SECONDS = 120
TROUBLE = re.compile("Traceback|Warning:|internal error|Exception ignored")

# The folders `tui` and `templates` are named like ours, and must not be taken for them.
PROJECT = {
    "package.json": '{"name": "shelf", "scripts": {"test": "jest"}}\n',
    ".gitignore": "dist/\n",
    "tui/loans.js": "export function overdueLoans() {\n  return [];\n}\n",
    "templates/loan.html": "<p></p>\n",
    "ticket.md": """# List overdue loans

Lenders forget who has their books, because nothing tells them when a loan is late.
Make `overdueLoans` in `tui/loans.js` return the loans that are past their date.

## Acceptance criteria
- `overdueLoans` returns a loan due yesterday, and not one due today
""",
}
PITCH = {
    "pitch.md": "Shelf is a CLI for people who lend books. Users can add books and lend them. Python and SQLite.\n"
}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_STATE_HOME=f"{scratch}/state", GIT_CONFIG_GLOBAL=os.devnull)
        os.environ.update(PYTHONWARNINGS="error", TERM="xterm")
        with project(Path(scratch, "idea"), PITCH):
            run("start --from pitch.md --no-input --yes", "ROADMAP.md")
        with project(Path(scratch, "shelf"), PROJECT):
            run("scan", "npm test")  # without git, the ignore file is read by a library
            git("init --quiet", "add --all", "commit --quiet --message Start")
            front_ends()
            instructions()
            plans()
            for shell in ("bash", "zsh", "fish", "tcsh"):
                run(f"completion {shell}", "validate")
            run("--version", "groundrules ")


def front_ends() -> None:
    with terminal("") as screen:
        wait_for(screen, "npm test")
    with terminal("plan ticket.md") as screen:
        wait_for(screen, "overdue")
    with terminal("init --web") as screen:
        url = wait_for(screen, r"http://127\.0\.0\.1:\S+(?=\s)")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        with direct.open(url, timeout=PATIENCE_SECONDS) as page:
            assert b"<form" in page.read()
    run("init --plain --dry-run", "npm test", typed="\n" * 50)


def instructions() -> None:
    Path("../round.json").write_text(run("questions init", '"stages"'))
    assert json.loads(run("ask --questions ../round.json --plain", "{", typed="\n" * 50))
    run("init --no-input --yes", "AGENTS.md")
    assert "npm test" in Path("AGENTS.md").read_text()
    run("check", "")
    run("undo --yes", "AGENTS.md")
    assert not Path("AGENTS.md").exists()


def plans() -> None:
    run("gate ticket.md --no-input", "READY")
    run("plan ticket.md --no-input --assume --yes --out plan.yaml", "plan.yaml")
    git("add --all", "commit --quiet --message Plan")
    run("validate plan.yaml", "plan.yaml")
    run("status --plan plan.yaml", "overdue")
    run("next --plan plan.yaml --assume", "tui/loans.js")
    Path("tui/loans.js").write_text("export const overdueLoans = (loans) => loans.filter((loan) => loan.late);\n")
    run("done 1 --plan plan.yaml --yes", "tui/loans.js")
    assert "execution_status: done" in Path("plan.yaml").read_text()


def project(folder: Path, files: dict[str, str]) -> contextlib.AbstractContextManager[None]:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return contextlib.chdir(folder)


def git(*lines: str) -> None:
    for line in lines:
        subprocess.run(shlex.split(f"git -c user.name=test -c user.email=test@example.invalid {line}"), check=True)


def run(line: str, expected: str, typed: str = "") -> str:
    command = [PROGRAM, *shlex.split(line)]
    result = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    if result.returncode or expected not in result.stdout or TROUBLE.search(result.stderr):
        sys.exit(f"groundrules {line}: wanted {expected!r}, exit {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


@contextlib.contextmanager
def terminal(line: str) -> Iterator[int]:
    """Start a command in a terminal of its own, and interrupt it at the end."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (40, 140))
    environment = os.environ | {"BROWSER": "true"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    with subprocess.Popen([PROGRAM, *shlex.split(line)], env=environment, start_new_session=True, **streams) as process:
        os.close(device)
        try:
            yield screen
            process.terminate()
            rest = "".join(output(screen))
            if process.wait(PATIENCE_SECONDS) not in (0, 130) or TROUBLE.search(rest):
                sys.exit(f"groundrules {line}: exit {process.returncode}\n{rest}")
        finally:
            process.kill()
            os.close(screen)


def wait_for(screen: int, pattern: str) -> str:
    shown = ""
    for text in output(screen):
        shown += text
        if (match := re.search(pattern, shown)) and not TROUBLE.search(shown):
            return match[0]
    sys.exit(f"wanted {pattern!r} on the terminal, and no warning:\n{shown[-4000:]!r}")


def output(screen: int) -> Iterator[str]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    with contextlib.suppress(OSError):  # how Linux says that the program has ended
        while select.select([screen], [], [], max(0, deadline - time.monotonic()))[0]:
            if not (data := os.read(screen, 1 << 16)):
                return
            yield data.decode(errors="replace")


if __name__ == "__main__":
    main()
