"""Which commands prove a change to some files."""

import json

import pytest

from groundrules.flows.progress.checks import brief_lines, checks_for
from groundrules.session.corrected import corrected_evidence


def node(workspaces=None, uses=(), **scripts):
    manifest = {"name": "x", "scripts": scripts, "devDependencies": dict.fromkeys(uses, "1")}
    return json.dumps(manifest | ({"workspaces": workspaces} if workspaces else {}))


def make(**targets):
    return "".join(f"{name}:\n\t{recipe}\n" for name, recipe in targets.items())


PYTHON = '[project]\nname = "x"\n'
PYTEST = PYTHON + 'dependencies = ["pytest"]\n'
UNKNOWN = "no test command is known"
SITE = {
    "package.json": node(["web"], test="node -e 0"),
    "web/package.json": node(),
    "billing/pyproject.toml": PYTHON,
    "billing/Makefile": make(test="pytest", lint="ruff check ."),
    "ledger/pyproject.toml": PYTHON,
}
BILLING = ["cd billing && make test", "cd billing && make lint"]
TWO_LANGUAGES = {"package.json": node(test="vitest run"), "go.mod": "module x\n", "a_test.go": ""}


def chosen(project, files, *paths):
    project.add(files | {path: "" for path in paths if "." in path[1:] and path not in files and "*" not in path})
    found = checks_for(corrected_evidence(project.root, paths), paths)
    return {each.folder: [*(c.line for c in each.commands), *filter(None, [each.unproved])] for each in found}


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["billing/tax.py"], {"billing": BILLING}),
        (["billing/rates.json", "README.md"], {"billing": BILLING}),
        (["billing/requirements.txt"], {"billing": BILLING}),
        (["billing"], {"billing": BILLING}),
        (["./billing/new/"], {"billing": BILLING}),
        (["billing/**/*.py"], {"billing": BILLING}),
        (["bill*/tax.py"], {"billing": BILLING}),
        (["**/*.py"], {"billing": BILLING, "ledger": [UNKNOWN]}),
        (["web/page.js", "billing/tax.py"], {"web": ["npm test"], "billing": BILLING}),
        (["web/[id]/page.js"], {"web": ["npm test"]}),
        (["ledger/book.py"], {"ledger": [UNKNOWN]}),
        (["."], {".": ["npm test"], "billing": BILLING, "ledger": [UNKNOWN]}),
        ([], {".": ["npm test"], "billing": BILLING, "ledger": [UNKNOWN]}),
        (["README.md", "billing/NOTES.rst", "docs/", "docs/shot.png", "docs/*.md", "LICENSE"], {}),
    ],
)
def test_each_path_gets_the_checks_of_its_package(project, paths, expected):
    assert chosen(project, SITE, *paths) == expected


@pytest.mark.parametrize(
    ("root", "expected"),
    [
        (node(["packages/*"], test="vitest run"), "npm test"),
        (node(["packages/*"], test="vitest run -c vitest.config.ts"), "npm test"),
        (node(["packages/*"], test="mocha test"), "npm test"),
        (node(test="jest packages"), "npm test"),
        (node(test="cd packages/a && jest"), "npm test"),
        (node(test="vitest run"), UNKNOWN),
        (node(["packages/b"], test="vitest run"), UNKNOWN),
        (node(["packages/*", "!packages/a"], test="vitest run"), UNKNOWN),
        (node(["packages/*"], test="jest packages/b"), UNKNOWN),
        (node(["packages/*"], test="turbo run test"), UNKNOWN),
        (node(["packages/*"], ["vitest"], test="turbo run test"), UNKNOWN),
        (node(["packages/*"], test="npm test --workspaces --if-present"), UNKNOWN),
        (node(["packages/*"], test="npm test -w packages/b"), UNKNOWN),
    ],
)
def test_a_root_command_counts_only_where_it_reaches(project, root, expected):
    files = {"package.json": root, "packages/a/package.json": node(), "packages/b/package.json": node(test="jest")}
    files |= {"vitest.config.ts": "", "test/all.js": ""}
    assert chosen(project, files, "packages/a/x.js") == {"packages/a": [expected]}


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ({"Makefile": make(test="true")}, "src/a.py", {".": ["make test"]}),
        ({"pyproject.toml": PYTEST}, "static/app.js", {".": ["pytest"]}),
        ({"pyproject.toml": PYTEST, "docs/requirements.txt": ""}, "docs/conf.py", {".": ["pytest"]}),
        ({"pyproject.toml": PYTEST, "tests/app/package.json": node()}, "tests/app/a.js", {".": ["pytest"]}),
        ({"pyproject.toml": PYTEST, "theme/package.json": node()}, "theme/views.py", {".": ["pytest"]}),
        ({"pyproject.toml": PYTEST, "theme/package.json": node()}, "theme/a.js", {"theme": [UNKNOWN]}),
        ({"package.json": node(test="jest")}, "scripts/icons.py", {".": ["npm test"]}),
        ({"package.json": node(test="jest")}, "api/app.py", {".": [f"{UNKNOWN} for its python files"]}),
        ({"package.json": node(test="cd web && jest"), "web/package.json": node()}, "src/a.js", {".": [UNKNOWN]}),
        (TWO_LANGUAGES, "a.go", {".": ["go test ./..."]}),
        (TWO_LANGUAGES, "ui/a.vue", {".": ["npm test"]}),
        (TWO_LANGUAGES | {"cli/go.mod": "module y\n"}, "cli/a.go", {"cli": [UNKNOWN]}),
        (SITE | {"api/Makefile": make(test="pytest")}, "api/a.py", {"api": ["cd api && make test"]}),
        (SITE | {"site/package.json": node(test="jest")}, "site/a.js", {"site": ["cd site && npm test"]}),
        (SITE | {"a/b/c/d/package.json": node(test="jest")}, "a/b/c/d/e.js", {"a/b/c/d": ["cd a/b/c/d && npm test"]}),
        (
            {"package.json": node(["e2e"]), "e2e/package.json": node(test="jest")},
            "e2e/a.js",
            {"e2e": ["cd e2e && npm test"]},
        ),
        (SITE | {"web/package.json": node(uses=["jest"])}, "web/a.js", {"web": ["npm test"]}),
        (SITE | {"web/package.json": node(uses=["jest"])}, "web/a.test.js", {"web": ["cd web && npx jest"]}),
    ],
)
def test_a_file_needs_the_tests_of_its_own_project_and_language(project, files, path, expected):
    assert chosen(project, files, path) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"Makefile": make(test="pytest", lint="ruff check --fix .")}, ["make test"]),
        ({"Makefile": make(test="pytest", lint="black . && flake8")}, ["make test"]),
        ({"Makefile": make(test="pytest", lint="pre-commit run -a")}, ["make test"]),
        ({"Makefile": make(test="pytest", typecheck="tsc --noEmit --watch")}, ["make test"]),
        ({"Makefile": make(test="flake8 && pytest", lint="flake8")}, ["make test"]),
        ({"Makefile": make(test="pytest", lint="flake8", typecheck="mypy .")}, ["make test", "make lint", "make typecheck"]),
        ({"Makefile": make(test="black . && pytest")}, ["`make test` rewrites files or does not end by itself, so it is not run"]),
        ({"Makefile": make(lint="flake8")}, ["make lint", UNKNOWN]),
    ],
)  # fmt: skip
def test_only_commands_that_check_are_chosen(project, files, expected):
    assert chosen(project, files, "a.py") == {".": expected}


def test_a_workspace_may_keep_its_tests_in_a_package_of_their_own(project):
    files = {"package.json": node(["lib", "test/*"], test="turbo run test"), "lib/package.json": node()}
    found = chosen(project, files | {"test/unit/package.json": node(test="jest")}, "lib/a.js", "test/unit/a.js")
    assert found == {"lib": ["npm test"], "test/unit": ["cd test/unit && npm test"]}


def test_settings_at_the_top_of_a_monorepo_need_no_tests_of_their_own(project):
    files = {name: text for name, text in SITE.items() if name.startswith("billing")}
    assert chosen(project, files, "billing/tax.py", "compose.yaml") == {"billing": BILLING}
    assert chosen(project, files, "compose.yaml") == {".": [UNKNOWN]}


def test_the_brief_names_the_same_commands(project):
    evidence = corrected_evidence(project.add(SITE).root)
    assert brief_lines(evidence, ["billing/new.py", "web/a.js", "ledger/a.py"]) == [
        "These must pass, from the repository's root:",
        "",
        "```sh",
        *(f"({line})" for line in BILLING),
        "npm test",
        "```",
        "",
        "No test command is known for this work in `ledger/`, so `--prove` cannot pass yet. Once there are tests, "
        "name their command: `groundrules scan --set-test COMMAND --package ledger`",
    ]
    assert brief_lines(evidence, ["README.md", "tests/README.md"]) == []


def test_the_brief_starts_with_the_slices_own_test_file(project):
    evidence = corrected_evidence(project.add({"pyproject.toml": PYTEST}).root)
    assert brief_lines(evidence, ["a.py", "tests/test_a.py"])[0] == "For a quick first check: `pytest tests/test_a.py`"
