"""Replays real commits as slices, and counts how often `done` refuses honest work, and accepts other work.

Each commit's message is planned at its parent, with no answers. `done` is then run with the commit's changes in
the worktree, and again with the commit itself, as if a colleague's work had been merged. The same slice is also tried
with the changes of the commit after it, and with a comment added to each of its files.

    python benchmarks/done_replay.py WORK CLONE...

WORK keeps the checkouts and the plans between runs. Run it with the `groundrules` to measure on PATH.
"""

import argparse
import json
import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

PLAN = "replay-plan.yaml"
ROUTINE = re.compile(r"(?i)release|bump|version|deps|revert|\[bot\]|v?\d+\.\d+\.\d+")
TRAILERS = re.compile(r"(?im)^[\w-]+-by:.*$|\(#\d+\)")
COMMENTS = {
    "#": (".py", ".rb", ".ex", ".yml", ".yaml", ".toml"),
    "//": (".ts", ".tsx", ".js", ".go", ".rs", ".java", ".cs", ".php", ".kt", ".dart"),
}
LIMIT = 1 / 20


class Replay:
    def __init__(self, work: Path, clone: Path) -> None:
        self.name = clone.parent.name if clone.name == "repo" else clone.name
        self.root, self.plans = work / self.name, work / "plans"
        self.environment = os.environ | {"XDG_STATE_HOME": str(work / "state")}
        self.environment |= {
            f"GIT_{who}_{what}": "replay" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
        }
        if not self.root.exists():
            subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", clone, self.root], check=True)
            self.git("update-ref", "refs/tip", "HEAD")

    def run(self, *command: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            command, cwd=self.root, env=self.environment, input=stdin, capture_output=True, check=False
        )

    def git(self, *arguments: str) -> str:
        return self.run("git", *arguments).stdout.decode(errors="replace")

    def commits(self) -> Iterator[tuple[str, str]]:
        for entry in self.git(
            "log", "-300", "--no-merges", "--name-only", "--format=%x01%H%x02%an%x02%B%x02", "refs/tip"
        ).split("\x01")[1:]:
            commit, author, message, files = entry.split("\x02")
            message = TRAILERS.sub("", message).strip()[:1500]
            if (
                0 < len(files.split()) <= 30
                and len(message.split()) >= 5
                and not ROUTINE.search(author + message.partition("\n")[0])
            ):
                yield commit, message

    def go_to(self, commit: str, plan: bytes) -> bool:
        is_there = self.run("git", "checkout", "-qf", "--detach", commit).returncode == 0
        self.git("clean", "-qfd")
        if plan:
            (self.root / PLAN).write_bytes(plan)
        return is_there

    def plan(self, commit: str, message: str) -> bytes:
        kept = self.plans / f"{commit}.yaml"
        if not kept.exists():
            self.plans.mkdir(exist_ok=True)
            if self.go_to(f"{commit}^", b""):
                self.run("groundrules", "plan", f"--brief={message}", "--no-input", "--assume", "--yes", "--out", PLAN)
            kept.write_bytes((self.root / PLAN).read_bytes() if (self.root / PLAN).exists() else b"")
        return kept.read_bytes()

    def start(self, commit: str, plan: bytes) -> None:
        self.go_to(f"{commit}^", plan)
        self.git("add", "-f", PLAN)
        self.git("commit", "-qm", "Plan")

    def objections(self) -> list[str]:
        printed = json.loads(self.run("groundrules", "done", "1", "--plan", PLAN, "--dry-run", "--json").stdout)
        return printed["result"]["objections"]

    def apply(self, commit: str) -> bool:
        return self.run("git", "apply", stdin=self.run("git", "show", "--binary", commit).stdout).returncode == 0


def replay(each: Replay, count: int, skip: int) -> Counter[str]:
    tally, commits = Counter[str](), list(each.commits())[skip:]

    def note(kind: str, is_wrong: bool, about: str) -> None:
        tally.update({kind: 1, f"{kind} wrong": is_wrong})
        if is_wrong:
            print(f"{kind}  {each.name} {about}", flush=True)

    for place, (commit, message) in enumerate(commits[:count]):
        plan, about = each.plan(commit, message), f"{commit[:8]} {message.splitlines()[0][:70]!r}"
        if len(slices := (yaml.safe_load(plan) or {}).get("slices", [])) != 1:
            continue  # one commit is one slice
        each.start(commit, plan)
        if each.apply(commit):
            note("own", bool(found := each.objections()), f"{about}: {'; '.join(found)}")
        each.start(commit, plan)
        if each.run("git", "cherry-pick", commit).returncode == 0:
            note("merged", bool(found := each.objections()), f"{about}: {'; '.join(found)}")
        each.start(commit, plan)
        if place and each.apply(commits[place - 1][0]):
            note("unrelated", not each.objections(), about)
        each.start(commit, plan)
        marks = {
            each.root / path: mark
            for path in slices[0]["files"]
            for mark, ends in COMMENTS.items()
            if path.endswith(ends)
        }
        for path, mark in ((path, mark) for path, mark in marks.items() if path.is_file()):
            path.write_bytes(path.read_bytes() + f"\n{mark} TODO: {slices[0]['title']}\n".encode())
        if marks:
            note("comment", not each.objections(), about)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("clones", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=15, help="commits of each clone")
    parser.add_argument("--skip", type=int, default=0, help="pass over this many of the newest")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(
            lambda clone: replay(Replay(options.work.resolve(), clone.resolve()), options.count, options.skip),
            options.clones,
        )
        tally = sum(runs, Counter[str]())
    print(f"honest work refused, not yet committed: {tally['own wrong']} of {tally['own']}")
    print(f"honest work refused, as a colleague's commit: {tally['merged wrong']} of {tally['merged']}")
    print(f"an unrelated change of your own accepted: {tally['unrelated wrong']} of {tally['unrelated']}")
    print(f"a comment accepted: {tally['comment wrong']} of {tally['comment']}")
    raise SystemExit(any(tally[f"{kind} wrong"] >= LIMIT * tally[kind] for kind in ("own", "merged")))


if __name__ == "__main__":
    main()
