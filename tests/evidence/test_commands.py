"""Which command wins each role."""

import json

import pytest

from support import package_json, workflow

CI = ".github/workflows/ci.yml"
GO = {"go.mod": "module example.org/app\n", "main.go": "", "main_test.go": ""}
RUST = {"Cargo.toml": '[package]\nname = "app"\n', "src/lib.rs": ""}
PYTEST = '[project]\nname = "app"\n[dependency-groups]\ndev = ["pytest"]\n'


def node(lockfile="package-lock.json", **scripts):
    return {"package.json": package_json(**scripts), lockfile: ""}


CASES = {
    "npm": (node(test="jest", build="tsc"), {"install": "npm ci", "test": "npm test", "build": "npm run build"}),
    "npm passes arguments after --": (node(test="jest"), {"test_one": "npm test -- <file>"}),
    "bun never shortens": (node("bun.lock", test="vitest run"), {"test": "bun run test"}),
    "a script named like a built-in": (node("pnpm-lock.yaml", ci="eslint . && jest"), {"check": "pnpm run ci"}),
    "the placeholder is no test": (node(test='echo "Error: no test specified" && exit 1'), {"test": None}),
    "make manages the virtual environment": (
        {
            "pyproject.toml": PYTEST,
            "Makefile": "install: .venv/ok\n.venv/ok:\n\t.venv/bin/pip install -e .\ntest:\n\t.venv/bin/pytest\n",
        },
        {"install": "make install", "test_one": ".venv/bin/pytest <file>::<name>"},
    ),
    "plain shell can be the test": ({"Makefile": "test:\n\tdiff a b\n"}, {"test": "make test"}),
    "make check may be the tests": (GO | {"Makefile": "check:\n\tgo test ./...\n"}, {"test": "make check"}),
    "the body outranks the name": (
        node("yarn.lock", test__code="eslint .", test__typecheck="tsc", test__app="jest"),
        {"lint": "yarn test:code", "typecheck": "yarn test:typecheck", "test": "yarn test:app"},
    ),
    "a test that is the whole gate": (
        node(lint="eslint .", test="npm run lint && mocha"),
        {"test": "npm test", "check": "npm test", "lint": "npm run lint"},
    ),
    "a watcher is told to stop": (node("pnpm-lock.yaml", test="vitest"), {"test": "pnpm test --run"}),
    "a run that ends beats a watcher": (node(test="jest --watch", test__ci="jest"), {"test": "npm run test:ci"}),
    "format is the form that writes": (
        node(format="prettier --check .", format__fix="prettier --write ."),
        {"format": "npm run format:fix"},
    ),
    "a release is never a candidate": (node(release="jest && npm publish"), {"test": None}),
    "building the docs is no build": (node(build__docs="node docs.js"), {"build": None}),
    "an unknown program goes by name": (node(test="node scripts/run.js"), {"test": "npm test"}),
    "scripts may call each other in a circle": (node(a="npm run b", b="npm run a", test="jest"), {"test": "npm test"}),
    "poetry": (
        {"pyproject.toml": '[tool.poetry]\nname = "a"\n[tool.poetry.group.dev.dependencies]\npytest = "*"\n'},
        {"install": "poetry install", "test": "poetry run pytest"},
    ),
    "pip": (
        {"requirements.txt": "flask\n", "requirements-dev.txt": "pytest==8\n"},
        {"install": "pip install -r requirements-dev.txt -r requirements.txt", "test": "pytest"},
    ),
    "an opt-in group is named": (
        {"pyproject.toml": PYTEST + 'typing = ["mypy"]\n', "uv.lock": ""},
        {"typecheck": "uv run --group typing mypy .", "test": "uv run pytest"},
    ),
    "python alone implies no tool": ({"pyproject.toml": '[project]\nname = "a"\n'}, {"test": None, "lint": None}),
    "unittest": (
        {"setup.py": "", "tests/test_a.py": "import unittest\n"},
        {"test": "python -m unittest discover -s tests"},
    ),
    "go": (GO, {"test": "go test ./...", "test_one": "go test -run <name> ./<package>", "lint": "go vet ./..."}),
    "flags that matter come from CI": (
        GO | {CI: workflow("go test -v -race -coverprofile=c.out ./...")},
        {"test": "go test -race ./..."},
    ),
    "an action stands for its command": (
        GO | {CI: "on: push\njobs:\n  l:\n    steps:\n      - uses: golangci/golangci-lint-action@v8\n"},
        {"lint": "golangci-lint run"},
    ),
    "cargo features reach the one-test form": (
        RUST | {CI: workflow("cargo test --all-features", "cargo clippy --all-targets -- -D warnings")},
        {
            "test": "cargo test --all-features",
            "test_one": "cargo test --all-features <name>",
            "lint": "cargo clippy --all-targets -- -D warnings",
        },
    ),
    "a make target beats the tool it wraps": (
        GO | {"Makefile": "GO ?= go\ntests: deps\n\t@$(GO) test \\\n\t  ./...\ninstall:\n\tgo install .\n"},
        {"test": "make tests", "install": None},
    ),
    "a side language's manifest is a decoy": (
        RUST | {f"src/{n}.rs": "" for n in range(20)} | node(lint="eslint docs"),
        {"lint": "cargo clippy", "install": None},
    ),
    "CI in another folder is another project's": (
        GO | {CI: workflow("cd www && bun test")} | {"www/index.ts": ""},
        {"test": "go test ./..."},
    ),
    "the guide decides between scripts": (
        node(test__app="jest app", test__lib="jest lib") | {"CONTRIBUTING.md": "```sh\n$ npm run test:lib\nok\n```\n"},
        {"test": "npm run test:lib"},
    ),
    "a README's usage does not count": (
        GO | {"README.md": "# app\n\n## Usage\n\n```\nnpm test\npytest\n```\n"},
        {"test": "go test ./..."},
    ),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_the_first_pick(project, files, expected):
    commands = project.add(files).commands()
    assert {role: commands.get(role) for role in expected} == expected


def test_a_real_tie_becomes_the_verify_question(project):
    project.add(node(test__app="jest app", test__lib="jest lib"))
    verify = project.questions()["Verify"]
    assert [option["key"] for option in verify["options"][:2]] == ["npm run test:app", "npm run test:lib"]
    assert verify["recommended"] == []
    assert "- Test: `npm run test:app` or `npm run test:lib`" in project.init()
    assert "test:app" not in project.init({"verify": "npm run test:lib"})


def test_two_languages_each_get_their_test_command(project):
    project.add(GO | node(test="jest") | {f"{n}.{suffix}": "" for n in range(6) for suffix in ("go", "ts")})
    assert "- Test: `npm test` and `go test ./...`" in project.init()


def test_a_package_has_its_own_commands_and_the_workspaces_manager(project):
    root = json.dumps({"workspaces": ["packages/*"]})
    project.add({"package.json": root, "yarn.lock": "", "packages/ui/package.json": package_json(test="jest")})
    assert project.commands("packages/ui")["test"] == "yarn test"
