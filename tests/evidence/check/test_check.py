"""`groundrules check`: what it finds, and what it stays quiet about."""

import os

import pytest

from support import package_json

FILES = {
    "package.json": package_json(test="vitest", lint="eslint ."),
    "pnpm-lock.yaml": "",
    "packages/core/package.json": '{"name": "@shop/core", "scripts": {"bench": "x"}}',
    "Makefile": "docs:\n\tmkdocs build\n",
    "tox.ini": "[tox]\nenvlist = py3{11,12}-unit\n[testenv:lint]\ncommands = flake8\n",
    ".nvmrc": "22\n",
    ".gitignore": "reports/\n",
    "src/cart.ts": "export const cart = 1;\n",
    "tests/test_cart.py": "def test_adds_an_item(): ...\n",
    "docs/guide.md": "# Guide\n\n## Setting up\n",
}


def findings(project, text, *arguments):
    result = project.add(FILES | {"AGENTS.md": text}).run("check", "--json", *arguments)
    found = result.json["result"]["findings"]
    assert result.code == int(bool(found)) == int(not result.json["ok"])
    return found


@pytest.mark.parametrize(
    ("text", "kind", "subject", "fix"),
    [
        ("`pnpm run test:unit`", "stale-command", "pnpm run test:unit", "use `pnpm run test`"),
        ("```sh\n$ make doc\n```", "stale-command", "make doc", "use `make docs`"),
        ("`tox -e typing`", "stale-command", "tox -e typing", None),
        (
            "`pnpm --filter @shop/cor test`",
            "stale-command",
            "pnpm --filter @shop/cor test",
            "use `pnpm --filter @shop/core test`",
        ),
        (
            "`pytest tests/test_cart.py::test_adds_item`",
            "stale-command",
            "pytest tests/test_cart.py::test_adds_item",
            "use `pytest tests/test_cart.py::test_adds_an_item`",
        ),
        ("Never commit without running `pnpm run lint:fix`.", "stale-command", "pnpm run lint:fix", None),
        ("Run `cd frontend && pnpm test`.", "stale-path", "frontend", None),
        ("`npx jest`", "stale-command", "npx jest", None),
        ("`npm ci`", "stale-command", "npm ci", "use `pnpm install`"),
        ("Use Node 18.", "stale-version", "Node 18", "say Node 22"),
        ("See `src/basket.ts` first.", "stale-path", "src/basket.ts", None),
        ("See src/basket.ts first.", "stale-path", "src/basket.ts", None),
        ("`pnpm vitest src/gone.test.ts`", "stale-path", "src/gone.test.ts", None),
        ("[a](docs/setup.md)", "stale-path", "docs/setup.md", None),
        (
            "[a](docs/guide.md#setting-it-up)",
            "stale-path",
            "docs/guide.md#setting-it-up",
            "link to docs/guide.md#setting-up",
        ),
        ("```\nshop/\n├── src/\n├── till/  # pays\n└── docs/\n```", "stale-path", "till/", "remove the line"),
        ("@docs/rules.md", "stale-path", "docs/rules.md", None),
        (
            "```\nshop/\n├── src/\n│   ├── cart.ts\n│   └── till.ts  # pays\n└── docs/\n```",
            "stale-path",
            "src/till.ts",
            "remove the line",
        ),
    ],
)
def test_what_is_stale_is_found_with_its_fix(project, text, kind, subject, fix):
    assert [(f["file"], f["kind"], f["subject"], f["fix"]) for f in findings(project, text)] == [
        ("AGENTS.md", kind, subject, fix)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "`pnpm test`, `pnpm bench`, `pnpm add x`, `make docs`, `tox -e py312-unit`, `pnpm --filter core exec vitest run`",
        "Output goes to `reports/index.html` and `dist/app.js`.",
        "`src/<name>.ts`, `src/path/to/file.ts`, `src/MyWidget.ts`, `pnpm run <script>`",
        "Branch from `origin/main` as `feature/login` or `docs/typo`.",
        "Send `application/json` or `text/html`, and/or see https://example.org/src/a.ts.",
        "We migrated from `src/legacy/`. `make lint` does not exist. Import `./src/cart.js`.",
        "Never create `src/utils.ts`. Do not use `npm install`.",
        "`cart.ts` holds the cart; see [the guide](docs/guide.md#setting-up) and `src/cart.ts:12`.",
        "Needs Node 22.3 or later. Node 18 support was removed. `ls /usr/bin /`",
        "See `src/gone.ts`. <!-- groundrules: ignore -->",
        "<!-- groundrules: ignore -->\n```sh\nmake gone\n```",
    ],
)
def test_it_stays_quiet_about(project, text):
    assert findings(project, text) == []


def test_the_ignore_file_silences_by_subject(project):
    assert findings(project.add({".groundrules/ignore": "# on purpose\nsrc/legacy/*\n"}), "`src/legacy/a.ts`") == []


@pytest.mark.parametrize("is_committed", [True, False])
def test_gits_renames_give_the_fix_and_update_applies_it(project, is_committed):
    project.add(FILES).commit()
    project.git("mv", "src/cart.ts", "src/basket.ts")
    if is_committed:
        project.commit()
    project.add({"AGENTS.md": "# A\n\nSee [src/cart.ts](src/cart.ts), `pnpm test`, `pnpm lint`.\n"})
    assert "AGENTS.md:3: The link to src/cart.ts is dead. Fix: it is now src/basket.ts." in project.run("check").out
    assert (
        project.init({"existing_file": "update"})
        == "# A\n\nSee [src/basket.ts](src/basket.ts), `pnpm test`, `pnpm lint`.\n"
    )


def test_duplicates_broken_links_and_the_size_limit(project):
    rule = "Every price is an integer number of cents.\n"
    project.add({"CLAUDE.md": f"@AGENTS.md\n\n{rule}", "packages/core/AGENTS.md": "x\n" * 2000})
    os.symlink("nowhere.md", project.root / "GEMINI.md")
    found = findings(project, rule + "\n" + "y\n" * 15000)
    assert [(f["file"], f["line"], f["kind"]) for f in found] == [
        ("CLAUDE.md", 3, "duplicate"),
        ("GEMINI.md", 1, "broken-link"),
        ("packages/core/AGENTS.md", 1, "shadowed"),
        ("packages/core/AGENTS.md", 1363, "over-limit"),
    ]


def test_it_writes_nothing_and_what_init_writes_passes(shelf):
    shelf.init()
    before = shelf.contents()
    assert shelf.run("check").code == 0 and shelf.contents() == before


def test_a_file_of_the_same_name_does_not_stand_for_a_folder(project):
    found = findings(project.add({"src/stores.ts": ""}), "State is in `src/stores/`, and `src/stores` exports it.")
    assert [finding["subject"] for finding in found] == ["src/stores/"]
