"""Times parsing a made-up PRD of 200 pages, and extracting its project."""

import random
import time
from statistics import median

from groundrules.flows.start.extraction.project import extract
from groundrules.model.request import Source
from groundrules.request.parser import parse

FEATURES, AREAS, PHASES, RUNS = 720, 24, 8, 3
NOUNS = ["loan", "shelf", "reader", "fine", "copy", "branch", "hold", "notice", "invoice", "author", "review", "label"]
VERBS = ["load", "save", "list", "count", "merge", "export", "notify", "renew", "close", "score"]


def feature(name: str, chance: random.Random) -> str:
    def clause() -> str:
        first, second = chance.sample(NOUNS, 2)
        return f"{chance.choice(VERBS)} every {first} that has had a {second} in the last {chance.randint(2, 90)} days"

    return (
        f"#### {name}\n\n**What it does:** A librarian can {clause()}, and then {clause()}.\n\n"
        f"**Why it matters:** Today the staff have to {clause()} by hand. They also {clause()}.\n\n"
        f"**How it works:**\n\n- The server will {clause()}.\n- A nightly job will {clause()}.\n\n"
        f"**Acceptance criteria:**\n\n- A reader is able to {clause()}.\n- A guest is unable to {clause()}.\n"
    )


def document(chance: random.Random) -> str:
    names = [f"{chance.choice(VERBS).title()} {chance.choice(NOUNS)} {number}" for number in range(FEATURES)]
    parts = ["# Shelf PRD\n\n## Overview\n\nShelf is a lending system for town libraries.\n\n## Features\n"]
    for area in range(AREAS):
        parts += [f"### Desk {area}\n", *(feature(name, chance) for name in names[area::AREAS])]
    parts.append("## Roadmap\n")
    for phase in range(PHASES):
        parts += [f"### Phase {phase + 1}: Wing {phase + 1}\n", *(f"- {name}" for name in names[phase::PHASES]), ""]
    return "\n".join(parts)


def main() -> None:
    parsing, extracting = [], []
    for run in range(RUNS):
        text = document(random.Random(run))  # a new one each time, so that nothing is remembered
        start = time.perf_counter()
        request = parse([Source("prd.md", text)])
        parsed = time.perf_counter()
        project = extract(request)
        parsing.append(parsed - start)
        extracting.append(time.perf_counter() - parsed)
        assert (len(project.requirements), len(project.milestones)) == (FEATURES, PHASES)
    print(f"{len(text) // 1000} KB: parse {median(parsing):.2f} s, extract {median(extracting):.2f} s")


if __name__ == "__main__":
    main()
