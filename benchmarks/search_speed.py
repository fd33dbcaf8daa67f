"""Times the code search beside plain BM25 over split identifiers, in one run.

    python benchmarks/search_speed.py [--files 100000] [REPOSITORY...]

Every figure is a new process, from its start to its exit. "cold" and "later" are the search alone, without an index
and with one. "text" and "json" are the whole `scan --about` command with an index; JSON adds the rest of the scan.
"MB" is the peak of our largest process. A large repository is made on the spot. It exits 1 if a budget is missed.
"""

import argparse
import math
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from init_speed import measure

TICKET = """Parsing a config file fails with an empty value
Calling `load_config(path)` raises an error when an option has no value. It should print a warning and use the default.
"""
BASELINE = [sys.executable, str(Path(__file__).resolve()), "--baseline"]
COMMAND = [str(Path(sys.executable).with_name("groundrules")), "scan", f"--about={TICKET}"]
SEARCH = [
    sys.executable,
    "-c",
    "import pathlib, sys;"
    "from groundrules.evidence.search.finder import open_search; open_search(pathlib.Path.cwd()).about(sys.argv[1])",
    TICKET,
]
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def plain_bm25(text: str) -> list[str]:
    """Reads every text file, and keeps only the counts of the words asked for."""
    wanted = set(map(str.lower, WORD.findall(text)))
    files = {}
    for name in subprocess.check_output(["git", "ls-files", "-z"]).split(b"\0"):
        data = Path(os.fsdecode(name)).read_bytes()[:2_000_000] if os.path.isfile(name) else b"\0"
        if b"\0" not in data[:8000]:
            counts = Counter(map(str.lower, WORD.findall(data.decode(errors="replace"))))
            files[os.fsdecode(name)] = counts.total(), {word: counts[word] for word in wanted if word in counts}
    average = statistics.fmean(length for length, _ in files.values())
    holders = Counter(word for _, counts in files.values() for word in counts)
    rarity = {word: math.log(1 + (len(files) - count + 0.5) / (count + 0.5)) for word, count in holders.items()}

    def score(path: str) -> float:
        length, counts = files[path]
        return sum(rarity[word] * n * 2.2 / (n + 1.2 * (0.25 + 0.75 * length / average)) for word, n in counts.items())

    return sorted(files, key=score, reverse=True)[:10]


def compare(folder: Path, runs: int) -> dict[str, float]:
    """Return the median seconds of each way to ask, and our peak megabytes."""
    ways = {"BM25": BASELINE, "cold": SEARCH, "later": SEARCH, "text": COMMAND, "json": [*COMMAND, "--json"]}
    rounds = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as state:
            os.environ["XDG_STATE_HOME"] = state
            rounds.append({name: measure(command, folder) for name, command in ways.items()})
    figures = {name: statistics.median(found[name][0] for found in rounds) for name in ways}
    figures["MB"] = max(found[name][1] for found in rounds for name in ways if name != "BM25")
    print(f"{folder.name[:28]:28}", *(f"{figure:7.2f}" for figure in figures.values()), flush=True)
    return figures


def make_repository(folder: Path, files: int) -> Path:
    """Write modules of about 2 kB, whose words are as unevenly common as those of real code."""
    chance = random.Random(0)
    vocabulary = ["".join(chance.choices("abcdefghilmnoprstu", k=chance.randint(3, 9))) for _ in range(20_000)]
    for rank, word in enumerate(dict.fromkeys(WORD.findall(TICKET.lower()))):
        vocabulary[10 * rank] = word
    names = chance.choices(vocabulary, [1 / rank for rank in range(1, len(vocabulary) + 1)], k=200_000)
    names = [name + chance.choice(names).title() if number % 3 == 0 else name for number, name in enumerate(names)]
    function = "export function {}({}, {}) {{\n  // {} {} {} {}\n  const {} = {}.{}({});\n  return {};\n}}\n\n"
    for number in range(files):
        source = folder / "packages" / f"package-{number // 500}" / "src" / f"area-{number // 25 % 20}"
        source.mkdir(parents=True, exist_ok=True)
        own = chance.choices(names, k=50)
        text = "".join(function.format(*chance.choices(own, k=12)) for _ in range(12))
        (source / f"{own[0]}-{number}.ts").write_text(text)
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add files"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True)
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--files", default=100_000, type=int, help="in the large repository; 0 leaves it out")
    parser.add_argument("--runs", default=3, type=int)
    parser.add_argument("--baseline", action="store_true", help="only run plain BM25, in this folder")
    options = parser.parse_args()
    if options.baseline:
        print(*plain_bm25(TICKET), sep="\n")
        return 0
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not on each run
    print(f"{'seconds':28}", *(f"{name:>7}" for name in ("BM25", "cold", "later", "text", "json", "MB")))
    results = {folder.name: compare(folder, options.runs) for folder in options.repositories}
    if options.files:
        with tempfile.TemporaryDirectory() as scratch:
            folder = make_repository(Path(scratch, f"{options.files}-files"), options.files)
            results[folder.name] = compare(folder, 1)
    budgets = [
        (f"{name[:28]}: {label}", value, limit)
        for name, figures in results.items()
        for label, value, limit in (
            ("cold, times BM25", figures["cold"] / figures["BM25"], 1),
            ("later, times BM25", figures["later"] / figures["BM25"], 0.2),
            ("megabytes", figures["MB"], 300),
        )
    ]
    for name, value, limit in budgets:
        print(f"{name:50} {value:6.2f}  (at most {limit}){'  MISSED' if value > limit else ''}")
    return any(value > limit for _, value, limit in budgets)


if __name__ == "__main__":
    sys.exit(main())
