"""Times `gate` for one ticket and for a backlog, on a made-up repository of 2,000 files.

Run it with the `groundrules` to measure on PATH. The code index is built first, as it is after any earlier run.
"""

import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

FILES, TICKETS, RUNS = 2000, 500, 5
NOUNS = ["loan", "shelf", "reader", "fine", "copy", "branch", "hold", "notice", "invoice", "author", "review", "label"]
VERBS = ["load", "save", "list", "count", "merge", "export", "notify", "renew", "close", "score"]


def make_repository(root: Path, chance: random.Random) -> list[str]:
    names = []
    for number in range(FILES):
        own = [f"{chance.choice(VERBS)}_{chance.choice(NOUNS)}_{number}_{n}" for n in range(12)]
        path = root / "src" / NOUNS[number % len(NOUNS)] / f"part_{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            "".join(f"def {name}({', '.join(chance.sample(NOUNS, 2))}):\n    return None\n\n\n" for name in own)
        )
        names.append(own[0])
    (root / "AGENTS.md").write_text("# Rules\n\n- Never add a runtime dependency.\n- Use SQLite, not PostgreSQL.\n")
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "start"]):
        subprocess.run(["git", *arguments], cwd=root, check=True)
    return names


def ticket(name: str, chance: random.Random) -> str:
    first, second = chance.sample(NOUNS, 2)
    return (
        f"# `{name}` ignores the {first}\n\nToday `{name}` returns nothing when a {first} has no {second}.\n\n"
        f"## Requirements\n- It must return the {first} within {chance.randint(2, 90)} ms.\n"
        f"- Add a `--{second}` flag that lists at most {chance.randint(2, 90)} rows.\n\n"
        f"## Acceptance criteria\n- A {first} without a {second} gives one row\n"
    )


def seconds(root: Path, state: Path, *arguments: object) -> float:
    command, environment = ["groundrules", "gate", "--no-input", *map(str, arguments)], {"XDG_STATE_HOME": str(state)}
    start = time.perf_counter()
    output = subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True, text=True).stdout
    assert "READINESS_VERDICT=" in output
    return time.perf_counter() - start


def main() -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        root, inbox, state = (Path(folder, name) for name in ("repository", "inbox", "state"))
        inbox.mkdir()
        tickets = [inbox / f"{number}.md" for number in range(TICKETS)]
        for path, name in zip(tickets, make_repository(root, chance), strict=False):
            path.write_text(ticket(name, chance))
        print(f"the first ticket, which builds the index: {seconds(root, state, tickets[0]):.2f} s")
        one = statistics.median(seconds(root, state, path) for path in tickets[1 : RUNS + 1])
        print(f"one ticket: {one:.2f} s (median of {RUNS}; wanted about 1 s)")
        every = seconds(root, state, "--each", *tickets)
        print(f"{TICKETS} tickets with --each: {every:.1f} s, {every / one:.1f} times one (wanted under 30)")


if __name__ == "__main__":
    main()
