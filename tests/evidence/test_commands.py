"""Which command wins each role."""

import json

import pytest

from groundrules.evidence import projects
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.findings import SeenCommand, Source
from groundrules.evidence.commands.tools import Does
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from support import package_json, workflow

CI = ".github/workflows/ci.yml"
GO = {"go.mod": "module example.org/app\n", "main.go": "", "main_test.go": ""}
RUST = {"Cargo.toml": '[package]\nname = "app"\n', "src/lib.rs": ""}
PYTEST = '[project]\nname = "app"\n[dependency-groups]\ndev = ["pytest"]\n'


def node(lockfile="package-lock.json", **scripts):
    return {"package.json": package_json(**scripts), lockfile: ""}


def workspace(root, **members):
    files = {"package.json": json.dumps({"workspaces": ["apps/*"], "scripts": root}), "package-lock.json": ""}
    return files | {f"apps/{name}/package.json": json.dumps({"scripts": own}) for name, own in members.items()}


def picked(project, role):
    return [c.line for c in project.scan().commands if c.role == role and c.picked and c.cwd == "."]


DJANGO = {"pyproject.toml": PYTEST, "uv.lock": "", "manage.py": ""}
CASES = {
    "a crate that CI never tests without features gets the fewest": (
        RUST | {CI: workflow("cargo test --features sqlite,mysql", "cargo test --features sqlite")},
        {"build": "cargo build --features sqlite", "test_one": "cargo test --features sqlite <name>"},
    ),
    "one test has the tags that a task hides in a variable": (
        GO | {"Makefile": "test:\n\tgo test -tags $(TAGS) ./...\n", CI: workflow("go test -tags fts5 ./...")},
        {"test": "make test", "test_one": "go test -tags fts5 -run <name> ./<package>"},
    ),
    "a task that only rewrites is no check": (node(check="biome check --write"), {"check": None}),
    "a build with end-to-end tests is no full check": (
        node(test="jest", ci="vite build && playwright test"),
        {"check": None},
    ),
    "a task that starts build output does not run a clone": (node(start="node dist/main.js"), {"dev": None}),
    "a project that ignores its type errors has no type check": (
        {
            "package.json": json.dumps({"devDependencies": {"typescript": "5"}}),
            "tsconfig.json": "{}",
            "next.config.ts": "export default { typescript: { ignoreBuildErrors: true } }",
        },
        {"typecheck": None},
    ),
    "a tool that is only configured is not in the environment": (
        {"pyproject.toml": PYTEST + "[tool.ty.rules]\na = 1\n[tool.ruff]\nb = 1\n", "uv.lock": "", "a.py": ""},
        {"lint": "uvx ruff check .", "typecheck": None},
    ),
    "a task that runs the specs is no build": (
        {"Gemfile": "", "a.rb": "", "Rakefile": 'task :build do\n  Rake::Task["spec"].invoke\nend\n'},
        {"build": None},
    ),
    "CI's linter outranks a task that rewrites": (
        {
            "Gemfile": 'gem "standard"\n',
            ".standard.yml": "",
            "a.rb": "",
            "Makefile": "lint:\n\tbundle exec standardrb --fix-unsafely\n",
            CI: workflow("bundle exec standardrb"),
        },
        {"lint": "bundle exec standardrb"},
    ),
    "a chart's tests are found outside the plugin's own folder": (
        {"Chart.yaml": "name: app\n", "unittests/a_test.yaml": ""},
        {"test": "helm unittest --file 'unittests/**/*.yaml' ."},
    ),
    "CI's container stands before the tests": (
        DJANGO | {CI: workflow("docker compose -f ci.yml exec -T -e DEBUG=1 app python manage.py test -v 2")},
        {
            "test": "docker compose -f ci.yml exec -T app python manage.py test",
            "test_one": "docker compose -f ci.yml exec -T app python manage.py test <module>.<class>.<name>",
            "dev": None,
        },
    ),
    "and before a task": (
        node(test="jest") | {CI: workflow("docker compose run --rm ui npm test")},
        {"test": "docker compose run --rm ui npm test", "test_one": "docker compose run --rm ui npm test -- <file>"},
    ),
    "an image that only CI has is no prefix": (
        GO | {CI: workflow("docker run built-here go test ./...")},
        {"test": "go test ./..."},
    ),
    "pytest alone cannot test Django": (DJANGO, {"test": "uv run python manage.py test"}),
    "a task gets the environment that it counts on": (
        {"pyproject.toml": PYTEST, "uv.lock": "", "Makefile": "test:\n\tpytest\nlint:\n\tuv run flake8\n"},
        {"test": "uv run make test", "lint": "make lint"},
    ),
    "a guide's command for another folder": (
        GO | {"ui/package.json": package_json(), "CONTRIBUTING.md": "In ui:\n\n```\nnpx vite\n```\n"},
        {"dev": None},
    ),
    "a binstub is no task": (
        {"Gemfile": "", "bin/bundle": "#!/usr/bin/env ruby\nload Gem.activate_bin_path('bundler')\n"},
        {"build": None},
    ),
    "nor is a script that needs an argument": (
        GO
        | {
            "scripts/dev": '#!/bin/sh\nup() { air; }\n"$@"\n',
            "scripts/test": '#!/bin/sh\nif [ $# -eq 0 ]; then\n  exit 1\nfi\ngo test "$1"\n',
        },
        {"dev": None, "test": "go test ./..."},
    ),
    "tools without settings are not in use": (
        {
            "package.json": json.dumps({"devDependencies": {"eslint": "9", "prettier": "3"}}),
            "composer.json": json.dumps({"require-dev": {"vimeo/psalm": "6"}}),
            "requirements.txt": "mypy\nflake8\n",
            "Gemfile": "gem 'rubocop'\n",
        },
        {"lint": None, "format": None, "typecheck": None},
    ),
    "a side check is not the linter": (
        node(lint__css="stylelint .") | {CI: workflow("actionlint", "npx knip", "npm run lint:css")},
        {"lint": None},
    ),
    "unless it is all that lint runs": ({"Makefile": "lint:\n\tshellcheck *.sh\n"}, {"lint": "make lint"}),
    "lint and its fixing form": (
        node(lint="eslint .", lint__fix="eslint --fix ."),
        {"lint": "npm run lint", "fix": "npm run lint:fix"},
    ),
    "end-to-end tests stand apart": (
        node(test="playwright test", test__unit="jest"),
        {"test": "npm run test:unit", "test_e2e": "npm test"},
    ),
    "unless they are the only tests": (node(test="playwright test"), {"test": "npm test"}),
    "the members' checks stand in for the root's": (
        workspace({"ci": "turbo run build e2e"}, api={"test": "jest"}, flows={"e2e": "cypress run"}),
        {"test": "npm run test -w apps/api", "test_one": None, "test_e2e": "npm run e2e -w apps/flows"},
    ),
    "a check in every member is no formatter": (
        workspace({"format": "turbo run format"}, api={"format": "biome format ."}),
        {"format": None},
    ),
    "a flag goes to the script that can take it": (
        node(test="npm run unit", unit="vitest"),
        {"test": "npm run unit -- --run"},
    ),
    "where none can, the watcher is told that it is CI": (
        node(test="run-s seed unit", seed="node seed.js", unit="vitest"),
        {"test": "CI=true npm test", "test_one": "npm run unit -- --run <file>"},
    ),
    "pnpm hands arguments on": (
        node("pnpm-lock.yaml", test="pnpm unit", unit="jest"),
        {"test_one": "pnpm test <file>"},
    ),
    "default members leave the others out": (
        {"Cargo.toml": '[workspace]\nmembers = ["cli", "core"]\ndefault-members = ["cli"]\n'},
        {"test": "cargo test --workspace"},
    ),
    "discovery starts above the first package": (
        {"setup.py": "", "qa/api/__init__.py": "", "qa/api/test_a.py": "import unittest\n"},
        {"test": "python -m unittest discover -s qa"},
    ),
    "poetry installs the optional group that has a tool": (
        {
            "pyproject.toml": "[tool.poetry.group]\n"
            'qa = {optional = true, dependencies = {pytest = "*"}}\ndocs = {optional = true, dependencies = {mkdocs = "*"}}\n'
        },
        {"install": "poetry install --with qa"},
    ),
    "uv may have no default group": (
        {"pyproject.toml": PYTEST + "[tool.uv]\ndefault-groups = []\n"},
        {"test": "uv run --group dev pytest"},
    ),
    "recipes for another system, or that ask": (
        RUST
        | {
            "justfile": "[macos]\n# Lints.\nlint:\n  cargo clippy\n[group('x'), confirm('Sure?')]\nfmt:\n  cargo fmt\n"
            "[unix]\ntest *rest:\n  pytest\n"
        },
        {"lint": "cargo clippy", "format": "cargo fmt", "test": "just test", "test_one": "cargo test <name>"},
    ),
    "tasks for another system, or that need a variable": (
        GO
        | {
            "Taskfile.yml": "vars: {OUT: bin}\ntasks:\n  test: {requires: {vars: [{name: DB}]}, cmd: go test ./...}\n"
            "  lint: {platforms: [darwin], cmd: go vet ./...}\n  build: {requires: {vars: [OUT]}, cmd: go build}\n"
        },
        {"test": "go test ./...", "lint": "go vet ./...", "build": "task build"},
    ),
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
        {"pyproject.toml": PYTEST + 'typing = ["mypy"]\n', "mypy.ini": "", "uv.lock": ""},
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
    assert "- Test: `go test ./...` and `npm test`" in (text := project.init())
    assert "- One test: `go test -run <name> ./<package>` or `npm test -- <file>`" in text


def test_a_package_has_its_own_commands_and_the_workspaces_manager(project):
    root = json.dumps({"workspaces": ["packages/*"]})
    project.add({"package.json": root, "yarn.lock": "", "packages/ui/package.json": package_json(test="jest")})
    assert project.commands("packages/ui")["test"] == "yarn test"


def test_an_application_has_its_front_ends_commands_however_small_it_is(project):
    code = {f"app/{n}.py": "" for n in range(30)} | {"static/app.js": ""}
    project.add(DJANGO | code | node(dev="vite", lint="eslint static") | {"ruff.toml": ""})
    assert picked(project, "dev") == ["uv run python manage.py runserver", "npm run dev"]
    assert picked(project, "lint") == ["uvx ruff check .", "npm run lint"]


def test_each_main_program_has_a_run_command(project):
    root = {f"{name}:dev": f"npm run dev -w apps/{name}" for name in ("web", "worker", "docs")}
    project.add(workspace(root, web={"dev": "next dev"}, worker={"dev": "nodemon"}, docs={"dev": "vite"}))
    assert picked(project, "dev") == ["npm run web:dev", "npm run worker:dev"]


def test_a_member_whose_language_the_root_does_not_test_keeps_its_line(project):
    root = {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["server"]\n', "uv.lock": ""} | node(test="jest")
    project.add(root | {"server/pyproject.toml": PYTEST})
    assert "test `uv run pytest`" in project.init()


def test_the_variables_of_every_gating_step_stand_before_the_tests(project):
    def step(*variables):
        return SeenCommand(shell.calls("pytest")[0], ".", Source.CI, Citation(CI), True, variables=variables)

    repository = Repository(project.add({"requirements.txt": "pytest\n"}).root)
    found = projects.survey(repository, [step("PYTHONPATH=src", "DB=mysql"), step("PYTHONPATH=src", "DB=sqlite")])
    assert [command.run for command in found.commands if command.role.startswith("test")] == [
        "PYTHONPATH=src pytest",
        "PYTHONPATH=src pytest <file>::<name>",
    ]


@pytest.mark.parametrize(
    ("line", "does"),
    [
        ("./gradlew :app:testPlayReleaseUnitTest", Does.TEST),
        ("./gradlew lintFossDebug", Does.LINT),
        ("./gradlew ktlintMainSourceSetCheck", Does.LINT),
        ("./gradlew assembleDebugAndroidTest", Does.OTHER),
        ("bin/rails db:prepare test:system", Does.TEST),
        ("docker exec -u root web ./manage.py makemigrations --check", Does.LINT),
        ("docker-compose -p ci run --rm php vendor/bin/pint --test", Does.FORMAT_CHECK),
        ("docker compose up -d test", Does.UNKNOWN),
        ("terraform fmt -check", Does.FORMAT_CHECK),
        ("cargo deny check", Does.LINT),
    ],
)
def test_what_a_step_does(project, line, does):
    book = projects.survey(Repository(project.add(GO).root), []).book
    assert [effect.does for effect in book.of_line(line, ".")] == [does]
