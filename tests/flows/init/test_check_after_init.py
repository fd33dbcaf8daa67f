"""`init` causes no finding of its own, whatever the files, answers and agents."""

import os
import random

import pytest

from support import package_json

BASE = {
    "package.json": package_json(test="jest", lint="eslint ."),
    "package-lock.json": "",
    "api/go.mod": "module api\n",
    "api/a_test.go": "",
    "docs/usage.md": "",
    **{f"src/{name}.ts": "" for name in "abc"},
}
FRONT_MATTER = {
    "AGENTS.md": [""],
    "CLAUDE.md": ["", "# CLAUDE.md\n\n", "@AGENTS.md\n\n"],
    "AGENTS.override.md": [""],
    "GEMINI.md": [""],
    "api/AGENTS.md": [""],
    "api/CLAUDE.md": [""],
    ".rules": [""],
    ".cursorrules": [""],
    ".github/copilot-instructions.md": ["", "# Copilot instructions\n\n"],
    ".cursor/rules/a.mdc": [
        "globs: *.ts",
        "globs: gone/**,src/**",
        "globs: *.vue",
        "alwaysApply: true",
        "description: UI",
    ],
    ".claude/rules/b.md": ["", "paths:\n  - 'src/*.{ts,tsx}'"],
    ".github/instructions/c.instructions.md": ["applyTo: api/**", "applyTo: '**'"],
}
PIECES = [
    "- Keep rule number {n} in mind at all times.\n",
    "- Run `npm run gone` before change number {n}.\n",
    "- Read [the usage]({up}docs/usage.md) before step {n}.\n",
    "\n## Commands\n\n- Test number {n} with `npm test`.\n",
    "\n## Part {n}\n\nSee `src/a.ts`, `src/b.ts` and `src/c.ts`.\n" + "\nShort {n}.\n" * 110,
    "\n## Long {n}\n\n" + "Word{n} " * 2000 + "\n",
]
ANSWERS = {
    "related_docs": ["link", "consolidate", "consolidate", "move", "leave"],
    "existing_file": ["append", "update", "rewrite"],
    "target": ["override", "consolidate"],
    "scope": ["root", "packages"],
    "layout": ["single", "split"],
    "claude_bridge": ["link", "import", "none"],
    "scoped_rules": ["copy", "leave"],
    "slim": ["move"],
    "skill": ["yes"],
}
HOSTS = ["claude", "codex", "cursor", "copilot", "windsurf", "cline", "gemini", "zed"]


def some_files(chance):
    files = {}
    for path in chance.sample(sorted(FRONT_MATTER), chance.randint(1, 5)):
        front = chance.choice(FRONT_MATTER[path])
        pieces = chance.choices(PIECES, [6, 1, 2, 2, 1, 1], k=chance.randint(1, 3))
        body = "".join(piece.format(n=chance.randrange(1000, 9999), up="../" * path.count("/")) for piece in pieces)
        files[path] = (f"---\n{front}\n---\n" if ":" in front else front) + body.lstrip()
    return files


def findings(project):
    return [(each["kind"], each["subject"]) for each in project.run("check", "--json").json["result"]["findings"]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("INIT_SEEDS", "25"))))
def test_init_leaves_no_more_findings_than_it_found_and_a_second_run_changes_nothing(project, seed):
    chance = random.Random(seed)
    files = some_files(chance)
    before = findings(project.add(BASE | files))
    answers = {name: chance.choice(keys) for name, keys in ANSWERS.items() if chance.random() < 0.4}
    if answers.get("related_docs") == "move" and not any(path.startswith((".", "G")) for path in files):
        del answers["related_docs"]  # it is not offered
    flags = [word for host in chance.sample(HOSTS, chance.choice([0, 0, 1, 3])) for word in ("--host", host)]
    assert project.run("init", "--yes", *flags, answers=answers).code == 0
    after, contents = findings(project), project.contents()
    assert len(after) <= len(before), (answers, flags, [*files], before, after)
    assert {kind for kind, _ in after} <= {kind for kind, _ in before}, (answers, flags, [*files], before, after)
    project.run("init", "--yes")
    assert project.contents() == contents, (answers, flags, [*files])
