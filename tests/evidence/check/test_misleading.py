"""Commands that exist but mislead, the causes of findings, and what a skill may name."""

import json

import pytest

from groundrules.evidence.check.contents import Contents
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.repository import Repository
from support import package_json

SKILL = ".claude/skills/ship/SKILL.md"
WORKSPACE = {
    "package.json": json.dumps({"workspaces": ["packages/*"], "scripts": {"lint": "eslint ."}}),
    "packages/e2e/package.json": package_json(**{"test:e2e": "playwright test", "build": "tsc"}),
    "packages/api/package.json": package_json(build="tsc"),
    "packages/api/loan-router/create-loan.ts": "",
    "src/routes/+layout.svelte": "",
}


def found(project, files, pages):
    repository = Repository(project.add(files | pages).root)
    return list(Contents(Lookup(repository), [Page(*page) for page in pages.items()]).finish().findings)


@pytest.mark.parametrize(
    ("scripts", "command", "expected"),
    [
        ({"test": "vitest run"}, "bun test --watch", ["bun run test --watch"]),
        ({"build": "vite build"}, "bun build", ["bun run build"]),
        ({"build": "vite build"}, "bun build index.ts", []),
        ({"test": "bun test --coverage"}, "bun test", []),
        ({"test": "vitest", "test:bun": "bun test"}, "bun test", []),
        ({}, "bun test", []),
    ],
)
def test_buns_own_tool_is_not_the_script(project, scripts, command, expected):
    files = {"package.json": package_json(**scripts), "bun.lock": "{}", "index.ts": ""}
    assert [finding.replacement for finding in found(project, files, {"AGENTS.md": f"`{command}`"})] == expected


def test_a_members_script_does_not_run_at_the_root(project):
    [finding] = found(project, WORKSPACE, {"AGENTS.md": "- `npm run test:e2e`\n- `npm run build -w packages/e2e`"})
    assert finding.replacement == "npm --prefix packages/e2e run test:e2e"
    assert finding.cause == "Only packages/e2e has the script test:e2e."


@pytest.mark.parametrize(
    "text",
    [
        "In `packages/e2e`, run `npm run test:e2e`.",
        "## E2E\n\n`npm run test:e2e`",
        "`cd packages/e2e && npm run test:e2e`",
        "`npm --prefix packages/e2e run test:e2e`",
        "Each package has `npm run build`.",
        "The modules are `trial` and `tape`.",
        "`npm run lint src/SomeWidget.ts`",
        "Leave `src/generated/*` alone.",
        "```\nsrc/\n├── routes/\n│   └── +layout.svelte\n```",
    ],
)
def test_it_stays_quiet_about(project, text):
    assert found(project, WORKSPACE, {"AGENTS.md": text}) == []


def test_a_gem_is_no_node_tool(project):
    assert found(project, WORKSPACE | {"Gemfile": 'gem "mocha"\n'}, {"AGENTS.md": "- Testing: `mocha`"}) == []


def test_a_sibling_checkout_is_not_ours(project):
    assert found(project, WORKSPACE, {"packages/api/AGENTS.md": "See `../handbook/pages/api.md`."}) == []


def test_a_namesake_shows_that_a_path_is_ours(project):
    [finding] = found(project, WORKSPACE, {"AGENTS.md": "See `routers/loans/create-loan.ts` and `zod/v4/index.ts`."})
    assert finding.fix == "perhaps packages/api/loan-router/create-loan.ts is meant"


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("CLAUDE.md", "`npx jest`", ["`npx jest` runs jest, but `npm test` in AGENTS.md:1 runs vitest."]),
        ("CLAUDE.md", "`npx vitest run`", []),
        ("CLAUDE.md", "`npm test` and `npx jest`", []),
        ("CLAUDE.md", "`npm run test:native`", []),
        ("web/AGENTS.md", "`npx jest`", []),
        (".cursor/rules/web.mdc", "---\nglobs: web/**\n---\n`npx jest`", []),
        (SKILL, "`npx jest`", []),
    ],
)
def test_files_that_load_together_give_rival_commands(project, path, text, expected):
    files = {"package.json": package_json(test="vitest", **{"test:native": "jest"})}
    assert [finding.message for finding in found(project, files, {"AGENTS.md": "`npm test`", path: text})] == expected


def test_findings_with_one_cause_name_it_alike(project):
    pages = {
        "AGENTS.md": "`src/old/a.ts`, `src/old/`, `src/b.ts`, `npm run ship`, `yarn install`",
        "CLAUDE.md": "[c](src/old/deep/c.ts), `npm run ship -- --fast`, `yarn run lint`",
    }
    causes = [finding.cause for finding in found(project, WORKSPACE | {"package-lock.json": "{}"}, pages)]
    assert {cause: causes.count(cause) for cause in causes} == {
        "src/old/ does not exist.": 3,
        "src/b.ts does not exist.": 1,
        "There is no script ship.": 2,
        "This project uses npm (package-lock.json).": 2,
    }


def test_a_skill_may_name_what_other_projects_have(project):
    text = "Run `make docs` and `npm run release`. Edit `MEMORY.md`, `src/auth/user.py` and `src/version.ts`."
    assert [finding.subject for finding in found(project, WORKSPACE, {SKILL: text})] == [
        "src/version.ts",
        "npm run release",
    ]


def test_a_skill_may_bring_its_own_makefile(project):
    text = "```make\nexplain:\n\tpsql\n```\n\nRun `make explain`, then `make report`."
    assert [finding.subject for finding in found(project, {"Makefile": "a:\n"}, {SKILL: text})] == ["make report"]


def test_a_members_script_is_not_mended_with_one_of_the_roots(project):
    files = WORKSPACE | {"package.json": json.dumps({"workspaces": ["packages/*"], "scripts": {"test:kit:dev": "x"}})}
    [finding] = found(project, files, {"AGENTS.md": "Run `pnpm -r test:unit:dev` first.\n"})
    assert (finding.subject, finding.fix) == ("pnpm -r test:unit:dev", "")
