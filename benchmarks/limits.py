"""Times each kind of input at its usual size and at ten times that, and the refusals past the limits.

    python benchmarks/limits.py [WORD]

WORD picks the cases whose name holds it. Seconds are CPU time. It exits 1 if ten times the input costs more than
fifteen times the work beyond starting up, or if a refusal takes more than 2 seconds or 200 MB.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("groundrules"))
GROWTH, NOISE_SECONDS, NOISE_MEGABYTES = 15, 0.1, 3
REFUSAL_SECONDS, REFUSAL_MEGABYTES = 2, 200
MB = 1024**2
WORDS = ["".join(random.Random(seed).choices("abdeghilmnoprstu", k=7)) for seed in range(20_000)]

Files = dict[str, str]


def rows(form: str, count: int) -> str:
    return "".join(form.format(n=n + 1, a=WORDS[n], b=WORDS[-n - 1]) + "\n" for n in range(count))


def ticket(body: str) -> Files:
    return {"t.md": f"# Export loans\n\nAdd an `export` command to app.py.\n\n{body}"}


def plan(count: int, file: str = "{a}.py") -> Files:
    card = "- {{num: {n}, title: {a}, what: Add {a}., why: For {b}., done_when: [It prints {b}], tests: Run it., "
    card += f"effort: S, risk: Low, files: [{file}]" + "}}"
    head = "meta: {id: plan-0000abcd, title: A, status: active}\ndesign: {problem: A., goals: [B], constraints: [C]}\n"
    return {"plan.yaml": f"{head}slices:\n{rows(card, count)}"}


def question_set(count: int) -> Files:
    questions = [{"id": word, "prompt": f"{word}?", "options": [{"label": "A"}]} for word in WORDS[:count]]
    return {"q.json": json.dumps({"stages": [{"key": "a", "bucket": "Scope", "questions": questions}]})}


def guide(heading: str, count: int) -> Files:
    return {"CONTRIBUTING.md": f"# a{heading}a\n\n" + rows("Run {a}.\n", count)}


def blank_lines(count: int) -> Files:
    names = ("go.mod", "Gemfile", "Package.swift", "vercel.json", "config/database.yml")
    return ticket("") | dict.fromkeys(names, "# a" + "\n" * count + "# b")


def bans(count: int) -> Files:
    return ticket("Store keys in logs.") | {"DECISIONS.md": "# A\n" + rows("## {a}\nNever store keys in logs.", count)}


PLAN = "plan t.md --assume --dry-run"
RULES = "- Run `make {a}` before you change `src/{b}.py`."
# A name, the command, the usual count, and the files for a count.
GROWING: list[tuple[str, str, int, Callable[[int], Files]]] = [
    ("ticket", "gate t.md", 100, lambda n: ticket("## Criteria\n" + rows("- The {a} must hold {n} {b}s.", n))),
    ("table", "gate t.md", 100, lambda n: ticket("| Id | Need |\n|-|-|\n" + rows("| R{n} | Add {a} to {b} |", n))),
    ("one line", "gate t.md", 5000, lambda n: ticket("".join(run * n for run in (" ", "1", "`", "[", "-", "a ")))),
    ("backlog", "gate --each *.md", 50, lambda n: {f"{w}.md": f"Add {w} to app.py." for w in WORDS[:n]}),
    ("steps", PLAN, 25, lambda n: ticket("## Steps\n" + rows("{n}. Add {a} to {b}.py", n))),
    ("open questions", PLAN, 200, lambda n: ticket("## Open questions\n" + rows("- Should {a} be {b}?", n))),
    ("labelled criteria", PLAN, 100, lambda n: ticket("## Criteria\n" + rows("- FR-{n}: The {a} must {b}.", n))),
    ("notes", PLAN, 200, lambda n: ticket("## Problem\n" + rows("- The {a} crashes.", n))),
    ("broken decisions", "gate t.md", 300, bans),
    ("guide, one line", "scan", 200_000, lambda n: guide("-" * n, 1)),
    ("guide, long heading", "scan", 2000, lambda n: guide(" a" * 20 * n, n)),
    ("blank lines", PLAN, 200_000, blank_lines),
    ("PRD", "start --from p.md --dry-run", 50, lambda n: {"p.md": "# A\n## Features\n" + rows("- Add {a} to {b}", n)}),
    ("plan, validate", "validate plan.yaml", 30, plan),
    ("plan, gate", "gate plan.yaml", 30, plan),
    ("plan, status", "status", 30, plan),
    ("plan of one file", "status", 2000, lambda n: plan(n, "app.py")),
    ("AGENTS.md, check", "check", 200, lambda n: {"AGENTS.md": rows(RULES, n), "Makefile": "test:\n"}),
    ("AGENTS.md, init", "init --dry-run", 200, lambda n: {"AGENTS.md": rows(RULES, n), "Makefile": "test:\n"}),
    ("Makefile", "scan", 100, lambda n: {"Makefile": rows("test-{a}:\n\tpytest {b}", n)}),
    ("answers", "init --dry-run --answers a.yaml", 30, lambda n: {"a.yaml": "rules: |\n" + rows("  Keep {a} {b}", n)}),
    ("question set", "ask --questions q.json --no-input", 30, question_set),
]

BOMB = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
# A name, the command, and for each file its name, the bytes that it repeats, and its size.
REFUSED: list[tuple[str, str, list[tuple[str, bytes, int]]]] = [
    ("200 MB ticket", "gate t.md", [("t.md", b"Add a flag.\n", 200 * MB)]),
    ("200 MB line", "plan t.md", [("t.md", b"a", 200 * MB)]),
    ("binary ticket", "gate t.md", [("t.md", bytes(range(256)), 3 * MB)]),
    ("endless pipe", "gate - </dev/zero", []),
    ("endless answer", "init --plain </dev/zero", []),
    ("10,000 files", "gate --each *.md", [(f"{n}.md", b"Add a flag.\n", 12) for n in range(10_000)]),
    ("50 tickets of 4 MB", "gate --each *.md", [(f"{n}.md", b"Add\n", 4 * MB - 4) for n in range(50)]),
    ("12 plans of 16 MB", "validate *.yaml", [(f"{n}.yaml", b"- a\n", 16 * MB - 4) for n in range(12)]),
    ("deep YAML", "validate p.yaml", [("p.yaml", b"[", 15 * MB)]),
    ("YAML aliases", "validate p.yaml", [("p.yaml", BOMB.encode(), len(BOMB))]),
    ("2,000 steps", "plan t.md --assume", [("t.md", b"## Steps\n" + rows("1. Add {a} to a.py", 2000).encode(), 0)]),
]


def measure(command: str, files: Iterator[tuple[str, bytes, int]]) -> tuple[float, float, int]:
    """Return CPU seconds, peak megabytes and the exit code. Files are written in pieces: a child inherits our peak."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as state:
        Path(folder, "app.py").write_text("def main(): ...\n")
        for name, unit, size in files:
            Path(folder, name).parent.mkdir(exist_ok=True)
            with Path(folder, name).open("wb") as file:
                piece = unit * max(min(size, MB) // len(unit), 1)
                file.writelines(piece for _ in range(size // len(piece) + 1))
                file.truncate(size or len(unit))
        process = subprocess.Popen(
            ["sh", "-c", f'exec "$0" {command} >/dev/null 2>&1', PROGRAM],
            cwd=folder,
            env=os.environ | {"XDG_STATE_HOME": state},
            stdin=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (MB if sys.platform == "darwin" else 1024)
    return usage.ru_utime + usage.ru_stime, megabytes, os.waitstatus_to_exitcode(status)


def grows_in_step(name: str, command: str, usual: int, make: Callable[[int], Files]) -> bool:
    least, once, tenfold = (
        measure(command, ((path, text.encode(), 0) for path, text in make(count).items()))
        for count in (1, usual, usual * 10)
    )
    holds = tenfold[2] != 2 and all(
        tenfold[part] - least[part] <= GROWTH * max(once[part] - least[part], noise)
        for part, noise in enumerate((NOISE_SECONDS, NOISE_MEGABYTES))
    )
    figures = "".join(f"{seconds:7.2f} s {megabytes:4.0f} MB" for seconds, megabytes, _ in (once, tenfold))
    print(f"{name:20} {usual:5}{figures}{'' if holds else '  MISSED'}", flush=True)
    return holds


def is_refused(name: str, command: str, files: list[tuple[str, bytes, int]]) -> bool:
    seconds, megabytes, code = measure(command, iter(files))
    holds = code != 0 and seconds <= REFUSAL_SECONDS and megabytes <= REFUSAL_MEGABYTES
    print(f"{name:26}{seconds:7.2f} s {megabytes:4.0f} MB  exit {code}{'' if holds else '  MISSED'}", flush=True)
    return holds


def main() -> int:
    word = "".join(sys.argv[1:2])
    print(f"{'':20} {'count':>5}{'usual':>17}{'ten times':>17}")
    held = [grows_in_step(*case) for case in GROWING if word in case[0]]
    held += [is_refused(*case) for case in REFUSED if word in case[0]]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
