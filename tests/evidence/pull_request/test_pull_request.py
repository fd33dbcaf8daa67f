"""The Set-up, Recipes and Before you finish sections of AGENTS.md."""

import json
import re
import textwrap

import pytest

from groundrules.evidence.ci import docs
from groundrules.evidence.repository import Repository

PYTHON = {
    "pyproject.toml": '[project]\nname = "shelf"\n[dependency-groups]\ndev = ["pytest", "ruff"]\n',
    "uv.lock": "",
    "tests/test_a.py": "",
}
RAILS = {"Gemfile": 'gem "rails"\n', "bin/rails": "#!/usr/bin/env ruby\n", "test/a_test.rb": ""}
COMPOSE = "services:\n  store: {image: 'postgres:16', ports: ['5432:5432']}\n"


def node(**scripts):
    named = {name.replace("_", ":"): script for name, script in scripts.items()}
    return {"package.json": json.dumps({"name": "shelf", "scripts": named}), "package-lock.json": "{}"}


def workflow(*steps, job="test", **keys):
    steps = [{"run": step} if isinstance(step, str) else step for step in steps]
    return {f".github/workflows/{job}.yml": json.dumps({"on": "pull_request", "jobs": {job: keys | {"steps": steps}}})}


def guide(*commands):
    return {"CONTRIBUTING.md": "# Developing\n\n```sh\n" + "\n".join(commands) + "\n```\n"}


def section(project, files, heading):
    text = project.add(files).init()
    assert project.run("check").code == 0
    return re.findall(r"(?m)^- (.*)", text.partition(f"## {heading}\n")[2].partition("\n## ")[0])


def spans(lines):
    return re.findall("`([^`]+)`", "\n".join(lines))


def test_the_steps_are_in_order_whatever_order_the_guide_has(project):
    files = PYTHON | {".env.sample": "", "compose.yml": COMPOSE}
    files |= guide("docker compose up", "alembic upgrade head", "cp .env.sample .env", "docker compose down")
    assert section(project, files, "Set-up") == [
        "Env file, unless you have one: `cp .env.sample .env`",
        "Services: `docker compose up -d`",
        "Install: `uv sync`",
        "Database: `uv run alembic upgrade head`",
    ]
    assert project.read("AGENTS.md").count("uv sync") == 1


def test_an_env_file_that_the_container_makes_is_no_step(project):
    files = PYTHON | {".env.example": "", "compose.yml": COMPOSE, "docker/entrypoint.sh": "cp .env.example .env\n"}
    steps = guide("docker compose up", "docker compose exec web alembic upgrade head")["CONTRIBUTING.md"]
    found = spans(
        section(project, files | {"CONTRIBUTING.md": f"{steps}\nIt makes `.env` from `.env.example`.\n"}, "Set-up")
    )
    assert "docker compose up -d" in found and "cp .env.example .env" not in found


def test_a_library_has_no_set_up_section(project):
    assert section(project, PYTHON | {".env.example": "", "compose.yml": COMPOSE}, "Set-up") == []


def test_a_script_stands_for_the_steps_that_it_takes(project):
    script = '#!/usr/bin/env ruby\n# bin/rails db:seed is up to you\nsystem "bundle install"\nsystem "bin/rails db:prepare"\n'
    files = RAILS | {"bin/setup": script, "db/migrate/1_a.rb": ""} | guide("bin/setup --reset", "bin/setup")
    assert section(project, files, "Set-up") == [
        "Set-up script: `bin/setup`, which runs `bundle install` and `bin/rails db:prepare`"
    ]


def test_a_task_that_goes_on_to_serve_is_no_set_up(project):
    files = node(up="docker compose up -d && prisma migrate deploy", go="npm run up && next dev")
    found = section(project, files | {"compose.yml": COMPOSE} | guide("npm run go", "npm run up"), "Set-up")
    assert spans(found) == ["npm ci", "npm run up", "prisma migrate deploy"]


@pytest.mark.parametrize(
    "command",
    [
        "npm run db:migrate",
        "docker compose up",
        "docker compose -f gone.yml up",
        "cp .env.example .env",
        "rails db:reset",
    ],
)
def test_a_step_that_is_stale_or_destroys_data_is_left_out(project, command):
    assert section(project, node(test="jest") | guide(command), "Set-up") == []


def test_a_service_of_ci_is_started_from_a_compose_file_for_development(project):
    files = PYTHON | workflow("uv run pytest", services={"db": {"image": "postgres:16"}})
    files |= {"docker-compose.prod.yml": COMPOSE, "compose.yml": COMPOSE.replace(", ports: ['5432:5432']", "")}
    assert section(project, files, "Set-up")[0] == "The tests need PostgreSQL running."
    found = section(project, {"docker/compose.dev.yml": COMPOSE}, "Set-up")
    assert found[0] == "The tests need PostgreSQL running: `docker compose -f docker/compose.dev.yml up -d store`"


@pytest.mark.parametrize(
    "files",
    [
        workflow("uv run pytest", services={"db": "mysql:8"}, strategy={"matrix": {"db": ["sqlite", "mysql"]}}),
        workflow("uv run pytest", services={"db": "mysql:8"}) | workflow("uv run pytest", job="plain"),
        workflow("uv run ruff check .", services={"db": "mysql:8"}),
        {"CONTRIBUTING.md": "On CI the tests also run against MySQL.\n"},
    ],
)
def test_a_service_that_the_tests_can_do_without_is_not_needed(project, files):
    assert "MySQL" not in project.add(PYTHON | files).init()


def test_every_check_is_listed_once_without_the_flags_for_ci(project):
    files = PYTHON | {"scripts/check_links.py": "", "web/a.js": ""}
    files |= {f"web/{name}": text for name, text in node(lint="eslint .", test_e2e="playwright test").items()}
    files |= workflow(
        "uv sync", "uv run pytest -n 4 --junitxml=out.xml ${{ steps.a.outputs.flags }}", "uv run pytest -m slow"
    )
    files |= workflow(
        "uv run ruff check --output-format=github .",
        "uv run ruff format --check .",
        "uv lock --check",
        "python scripts/check_links.py",
        "cd web && npm ci && npm run lint && npm run test:e2e -- --shard=1/4",
        job="static",
    )  # fmt: skip
    assert section(project, files, "Before you finish") == [
        "Must pass, as in CI: `uv run pytest` and `uv run ruff check .`",
        "Must also pass: `uv run ruff format --check .`, `uv lock --check` and `python scripts/check_links.py`",
        "Must pass in `web/`: `npm run lint` and `npm run test:e2e`",
    ]


@pytest.mark.parametrize(
    "step",
    [
        {"run": "npm run test:e2e", "env": {"KEY": "${{ secrets.KEY }}"}},
        {"run": "npm run test:e2e", "continue-on-error": True},
        "npm run test:e2e -- --token ghp_" + "a1B2" * 9,
        "node scripts/check.js $SUITE",
        "./actionlint -color",
        "node scripts/check.js changed.txt",
        "npm run setup:tests",
        "npx codecov --check",
        "sudo make check",
    ],
)
def test_a_step_that_is_no_check_for_a_clone_is_left_out(project, step):
    files = node(lint="eslint .", test="jest", test_e2e="playwright test", setup_tests="./prepare") | {
        "scripts/check.js": ""
    }
    assert spans(section(project, files | workflow("npm run lint", step), "Before you finish")) == ["npm run lint"]


def test_a_persons_file_gets_only_the_checks_that_it_lacks(project):
    files = node(test="jest", check_links="lychee .", check_types="./types")
    files |= workflow("npm test", "npm run check:links", "npm run check:types")
    files["AGENTS.md"] = "# Notes\n\nRun `npm test` and `npm run check:types`.\n"
    assert spans(section(project, files, "Before you finish")) == ["npm run check:links"]


def test_a_check_can_be_dropped(project):
    project.add(node(test="jest", check_links="lychee .") | workflow("npm test", "npm run check:links"))
    assert "check:links" not in project.init({"correct/ci:npm run check:links": "drop"}).partition("Before you")[2]


@pytest.mark.parametrize(
    ("steps", "recipe"),
    [
        (["npm run table && git diff --exit-code"], "npm run table"),
        (["npm ci", "npm run schema", 'test -z "$(git status --porcelain)"'], "npm run schema"),
        (["npm run schema", {"uses": "stefanzweifel/git-auto-commit-action@v5"}], "npm run schema"),
        (["go mod tidy\ngit diff --quiet"], "go mod tidy"),
        (["npm run schema", "git diff --name-only"], None),
        (["npm ci", "npm test", "git diff --exit-code"], None),
        (["git diff --exit-code\nnpm run schema"], None),
    ],
)
def test_what_ci_regenerates_and_compares_is_a_recipe(project, steps, recipe):
    files = node(test="jest", table="node table.js", schema="node schema.js") | workflow(*steps)
    assert spans(section(project, files, "Recipes")) == ([recipe] if recipe else [])


def test_a_packages_migrations_are_written_by_the_roots_task(project):
    files = node(db_new="npm run generate -w packages/db", db_migrate="npm run migrate -w packages/db")
    files |= {
        "packages/db/package.json": json.dumps({"scripts": {"generate": "drizzle-kit generate"}}),
        "packages/db/drizzle.config.ts": "export default { schema: './src/tables.ts' }",
        "packages/db/src/tables.ts": "",
    }
    assert section(project, files, "Recipes") == [
        "After a change to `packages/db/src/tables.ts`, run `npm run db:new` and commit what it writes."
    ]
    assert "Database: `npm run db:migrate`" in project.read("AGENTS.md")


def test_tests_in_a_container_bring_its_stack_and_its_migrations(project):
    compose = textwrap.dedent("""
        services:
          app: {build: ., container_name: shelf-app}
        """)
    files = PYTHON | {
        "manage.py": "import django\n",
        "loans/migrations/0001_initial.py": "",
        "dev/compose.yml": compose,
    }
    files |= workflow("docker compose -f $FILE up -d", "docker exec shelf-app ./manage.py test")
    found = spans(section(project, files, "Set-up"))
    assert found == ["docker compose -f dev/compose.yml up -d", "uv sync", "docker exec shelf-app ./manage.py migrate"]


def test_a_formatter_that_rewrites_is_no_check(project):
    files = PYTHON | workflow("uv run pytest", "uv run ruff format .", "git diff --exit-code")
    assert spans(section(project, files, "Before you finish")) == ["uv run pytest"]


@pytest.mark.parametrize(
    "step",
    [
        "bin/rails db:setup test",
        "bash scripts/tests-start.sh ${{ github.sha }}",
        {"run": "bin/rails test", "env": {"TOKEN": "${{ secrets.TOKEN }}"}},
    ],
)
def test_the_tests_are_a_check_whatever_ci_does_around_them(project, step):
    files = RAILS | {"scripts/tests-start.sh": "./wait\nbin/rails test\n"} | workflow(step)
    assert spans(section(project, files, "Before you finish")) == ["bin/rails test"]


def test_a_check_keeps_the_flag_that_makes_it_stricter(project):
    steps = ["mix compile --warnings-as-errors", "mix deps.unlock --check-unused"]
    files = {"mix.exs": "defmodule Shelf.MixProject do\nend\n", "lib/a.ex": ""} | workflow(*steps)
    assert spans(section(project, files, "Before you finish")) == steps


def test_a_build_of_several_steps_is_a_check(project):
    files = node(test="jest", build="prisma generate && node geo.js && next build") | workflow("npm run build")
    assert spans(section(project, files, "Before you finish")) == ["npm run build"]


def test_the_task_that_prepares_a_suite_stands_for_it(project):
    files = PYTHON | {"Makefile": "test:\n\tuv run pytest\ne2e:\n\t./assets\n\tuv run pytest e2e\n"}
    files |= workflow("uv run pytest e2e")
    assert spans(section(project, files, "Before you finish")) == ["make e2e"]


@pytest.mark.parametrize(
    ("rest", "recipes"),
    [
        ("| tee OWNERS", ["./generate.sh > OWNERS"]),
        ("> OWNERS", ["./generate.sh > OWNERS"]),
        ("> /dev/null", ["./generate.sh"]),
        ("> scratch.txt", []),
    ],
)
def test_a_recipe_writes_where_ci_sends_its_output(project, rest, recipes):
    files = PYTHON | {"generate.sh": "./owners\n", "OWNERS": ""}
    assert spans(section(project, files | workflow(f"./generate.sh {rest}", "git diff --quiet"), "Recipes")) == recipes


@pytest.mark.parametrize(("share", "is_needed"), [("server", True), ("postgres", False), ("integration", False)])
def test_the_whole_test_task_needs_what_a_share_of_it_needs(project, share, is_needed):
    files = node(test="vitest run", test_app="vitest run app", **{f"test_{share}": "vitest run server"})
    files |= workflow("npm run test:app") | workflow(f"npm run test:{share}", job="back", services={"db": "postgres"})
    assert ("The tests need PostgreSQL running." in section(project, files, "Set-up")) is is_needed


def test_settings_that_need_variables_get_no_command_until_an_env_file_can_supply_them(project):
    files = PYTHON | {
        "manage.py": 'import django\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "site.main")\n',
        "site/main.py": 'NAME = env.str("DB_NAME")\n',
        "loans/migrations/0001_initial.py": "",
    }
    assert not re.search("migrat|runserver", project.add(files).init())
    assert len(re.findall("manage.py (migrate|makemigrations|runserver)", project.add({".env.sample": ""}).init())) == 3


def test_a_set_up_script_is_not_repeated_as_the_install(project):
    files = node(test="jest", setup="npm ci && prisma migrate deploy") | guide("npm run setup")
    assert project.add(files).init().count("npm run setup") == 1


def test_an_actions_input_may_have_a_dash_in_its_name(project):
    files = {"go.mod": "module example.org/shelf\n", "main.go": ""} | workflow({"uses": "golang/govulncheck-action@v1"})
    assert spans(section(project, files, "Before you finish")) == ["govulncheck ./..."]


def test_one_hook_that_formats_does_not_stand_for_all_hooks(project):
    hooks = "repos:\n- repo: local\n  hooks: [{id: ruff-format}, {id: codespell}]\n"
    files = {"pyproject.toml": '[project]\nname = "shelf"\n', "a.py": "", ".pre-commit-config.yaml": hooks}
    files |= workflow("pre-commit run --all-files")
    assert spans(section(project, files, "Before you finish")) == ["pre-commit run --all-files"]


def test_a_recipe_has_no_flags_for_ci(project):
    files = PYTHON | {"manage.py": "import django\n", "loans/migrations/0001_initial.py": ""}
    files |= workflow("uv run manage.py makemigrations --check -v 3")
    assert spans(section(project, files, "Recipes")) == ["uv run manage.py makemigrations"]


def test_the_tasks_that_a_guide_explains_or_tests_with_get_a_line(project):
    files = node(test="vitest run", test_db="vitest --dir db", mail="node mail.js", x="node x.js", release="node r.js")
    files |= guide("npm test", "npm run test:db", "npm run mail  # preview the mails", "npm run x", "npm run gone # it")
    files |= {"DEVELOPMENT.md": "# Ours\n\n```sh\nnpm run release # ship it\n```\n"}
    assert section(project, files, "Commands")[-2:] == [
        "Other tests: `npm run test:db -- --run`",
        "Preview the mails: `npm run mail`",
    ]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (RAILS | {"db/migrate/1_a.rb": ""}, ["Start a migration with `bin/rails generate migration <name>`."]),
        (node(migration_create="knex migrate:make"), ["Start a migration with `npm run migration:create`."]),
        (
            PYTHON | {"backend/alembic.ini": ""},
            ['After a change to a database model, run `cd backend && uv run alembic revision --autogenerate -m "<what>"` and commit what it writes.'],
        ),
        (
            {"go.mod": "module shelf\n", "proto/buf.gen.yaml": "", "gen/a.pb.go": ""},
            ["After a change to a `.proto` file, run `cd proto && buf generate` and commit what it writes."],
        ),
        (
            {"go.mod": "module shelf\n", "sqlc.yaml": "", "db/a.sql.go": "", "Makefile": "db:\n\tsqlc generate\n"},
            ["After a change to an SQL query or the schema, run `make db` and commit what it writes."],
        ),
        ({"go.mod": "module shelf\n", "buf.gen.yaml": ""}, []),
    ],
)  # fmt: skip
def test_a_tool_that_writes_committed_files_is_a_recipe(project, files, expected):
    assert section(project, files, "Recipes") == expected


MAGEFILE = """package main
var Aliases = map[string]any{
\t"lint": Check.Code,
}
type Check mg.Namespace
type Dev mg.Namespace
func Test(ctx context.Context) error {
\treturn sh.RunV("go", "test", "-short", "./...")
}
func (Check) Code() error {
\treturn sh.RunV("golangci-lint", "run")
}
func (Dev) MakeMigration(name string) error {
\treturn nil
}
func (h helper) Build() error {
\treturn sh.RunV("go", "build", "./...")
}
"""


def test_mage_s_targets_are_commands(project):
    files = {"go.mod": "module shelf\n", "a_test.go": "", "magefile.go": MAGEFILE}
    assert {"Build: `go build ./...`", "Test: `mage test`", "Lint: `mage lint`"} <= {
        *section(project, files, "Commands")
    }
    assert "`mage dev:makemigration <name>`" in project.read("AGENTS.md")


def test_a_django_project_may_lie_a_folder_below_its_manifest(project):
    files = {
        "pyproject.toml": '[project]\nname = "shelf"\n',
        "shelf/manage.py": "",
        "shelf/loans/migrations/0001_a.py": "",
    }
    assert spans(section(project, files | {"example/manage.py": ""}, "Commands")) == [
        "python shelf/manage.py runserver",
        "python shelf/manage.py test shelf/",
        "python shelf/manage.py test <module>.<class>.<name>",
    ]
    assert "`python shelf/manage.py makemigrations`" in project.read("AGENTS.md")


def test_pytest_is_given_the_folder_that_has_its_settings(project):
    lines = section(project, PYTHON | {"backend/pytest.ini": ""}, "Commands")
    assert {"Test: `uv run pytest backend`", "One test: `uv run pytest <file>::<name>`"} <= {*lines}


def test_an_app_with_flavours_is_tested_as_ci_tests_it(project):
    files = {"gradlew": "", "settings.gradle": "", "app/build.gradle": "productFlavors {}", "app/src/main/AndroidManifest.xml": ""}  # fmt: skip
    files |= workflow("./gradlew testDemoDebug :lint:test --stacktrace")
    files |= {"CONTRIBUTING.md": "You should not run `./gradlew connectedAndroidTest`.\n"}
    assert "Test: `./gradlew testDemoDebug :lint:test`" in section(project, files, "Commands")
    assert "connected" not in project.read("AGENTS.md")


def test_a_front_end_beside_the_root_says_how_to_run_it(project):
    front = {f"web/{path}": text for path, text in node(dev="vite", build="vite build").items()}
    assert "In `web/`: install `npm ci`, build `npm run build`, run `npm run dev`" in section(
        project, PYTHON | front, "Commands"
    )


def test_a_step_that_is_fed_by_a_pipe_or_reports_coverage_is_no_check(project):
    files = node(lint="eslint .") | workflow("git diff --name-only | xargs npx eslint", "go tool cover -html=c.out")
    assert section(project, files, "Before you finish") == []


def test_a_cd_that_stands_alone_holds_for_the_rest_of_its_section(project):
    text = "# Developing\n\n## Server\n\n```sh\ncd api\n```\n\n```sh\nalembic upgrade head\n```\n\n## Services\n\n```sh\ndocker compose up\n```\n"
    files = {f"api/{path}": content for path, content in PYTHON.items()} | {"CONTRIBUTING.md": text}
    assert "cd api && uv run alembic upgrade head" in spans(
        section(project, files | {"compose.yml": COMPOSE}, "Set-up")
    )
    assert [seen.cwd for seen in docs.commands(Repository(project.root))] == ["api", "."]


def test_a_guide_s_steps_for_a_hosted_machine_are_left_out(project):
    text = "# Developing\n\n## Codespaces\n\n```sh\nbash scripts/cloud/setup.sh\n```\n"
    files = node(dev="vite") | {"CONTRIBUTING.md": text, "scripts/cloud/setup.sh": "npm ci\nnpm run db:migrate\n"}
    assert "cloud" not in project.add(files).init()


def test_what_a_step_makes_as_it_installs_is_no_recipe(project):
    files = node(generate_keys="node keys.js", codegen="graphql-codegen")
    files |= workflow("npm ci\nnpm run generate:keys", "npm run codegen", "npm ci", "git diff --exit-code")
    assert spans(section(project, files, "Recipes")) == ["npm run codegen"]


def test_taskipy_s_tasks_are_commands(project):
    tasks = '[tool.taskipy.tasks]\ntest = {cmd = "pytest -x"}\nlint = "ruff check . && task types"\ntypes = "mypy ."\n'
    manifest = PYTHON["pyproject.toml"].replace('"ruff"', '"ruff", "taskipy"') + tasks
    lines = section(project, PYTHON | {"pyproject.toml": manifest}, "Commands")
    assert {"Test: `uv run task test`", "Lint: `uv run task lint`"} <= {*lines}


def test_the_checks_of_the_largest_package_come_first(project):
    files = {f"{folder}/{path}": text for folder in ("a", "b") for path, text in node(lint="eslint .").items()}
    files |= {"b/one.js": "", "b/two.js": ""} | workflow("cd a && npm run lint", "cd b && npx tsc --noEmit")
    assert spans(section(project, files, "Before you finish"))[::2] == ["b/", "a/"]


def test_an_application_s_pinned_version_makes_its_manifest_s_oldest_needless(project):
    manifest = {"engines": {"node": ">=18"}, "scripts": {"dev": "vite"}}
    files = {"package.json": json.dumps(manifest), ".nvmrc": "22\n"}
    assert section(project, files, "Rules") == ["Develop with Node 22."]


def test_a_tauri_app_is_run_whole(project):
    assert "Run: `npm run tauri dev`" in section(project, node(dev="vite", tauri="tauri"), "Commands")


def test_bun_is_not_set_to_run_playwright_s_specs(project):
    files = {"package.json": '{"devDependencies": {"@playwright/test": "1"}}', "bun.lock": "", "a.test.ts": ""}
    assert [run for run in spans(section(project, files, "Commands")) if "bun test" in run] == ["bun test <file>"]


def test_a_service_whose_image_is_pinned_by_its_digest_is_needed(project):
    files = PYTHON | workflow("uv run pytest", services={"db": {"image": "postgres@sha256:66aec17c"}})
    assert section(project, files, "Set-up")[0] == "The tests need PostgreSQL running."


def test_one_tool_with_two_settings_files_is_two_checks(project):
    runs = ["vendor/bin/phpstan analyse -c phpstan.neon", "vendor/bin/phpstan analyse -c tests/phpstan.neon"]
    composer = '{"require-dev": {"phpstan/phpstan": "2"}, "scripts": {"phpstan": "phpstan analyse"}}'
    files = {"composer.json": composer, "src/A.php": "", "phpstan.neon": "", "tests/phpstan.neon": ""} | workflow(*runs)
    assert [command.run for command in project.add(files).scan().commands if command.role == "ci"] == runs


def test_one_test_is_not_run_beside_the_whole_folder(project):
    commands = project.add(PYTHON | workflow("uv run pytest .")).commands()
    assert (commands["test"], commands["test_one"]) == ("uv run pytest .", "uv run pytest <file>::<name>")


def test_a_build_of_the_assets_is_not_how_to_run_it(project):
    assert project.add(node(dev="encore dev", dev_server="encore dev-server")).commands()["dev"] == "npm run dev:server"
