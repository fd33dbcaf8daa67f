"""The stores, entry points and test commands that a plan's questions offer."""

import json
import subprocess
import sys

import pytest

from groundrules.evidence.repository import Repository
from groundrules.evidence.stores_and_entry_points import product
from groundrules.evidence.stores_and_entry_points.entry_points import entry_points
from groundrules.evidence.stores_and_entry_points.stores import stores
from groundrules.evidence.stores_and_entry_points.test_commands import command_for
from groundrules.model.code import StoreOrEntryPoint
from groundrules.model.evidence import Citation, Command, Evidence, Role
from support import package_json

GO_MOD = "module example.com/shelf/v2\n"
GO_MAIN = "package main\n\nfunc main() {}\n"


def package(**fields):
    return json.dumps({"name": "shop", **fields}, indent=2)


def found(find, project, files):
    return [(one.key, one.label, str(one.citation)) for one in find(Repository(project.add(files).root))]


def test_a_mapper_its_engine_and_its_migrations_are_one_store(project):
    project.add(
        {
            "package.json": package(dependencies={"@prisma/client": "6", "pg": "8"}),
            "prisma/schema.prisma": 'datasource db {\n  provider = "postgresql"\n}\n',
            "prisma/migrations/20240101_init/migration.sql": "CREATE TABLE books ();\n",
        }
    )
    paths = ("prisma/schema.prisma", "prisma/migrations/")
    assert stores(Repository(project.root)) == [
        StoreOrEntryPoint("postgresql", "PostgreSQL, through Prisma", Citation("prisma/schema.prisma", 2), paths)
    ]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"shelf/db.py": "import os\nimport sqlite3\n"}, ("sqlite", "SQLite", "shelf/db.py:2")),
        (
            {"books/models.py": "class Book(models.Model):\n    pass\n"},
            ("database", "The database, through Django models", "books/models.py:1"),
        ),
        (
            {"pyproject.toml": '[project]\nkeywords = ["redis"]\ndependencies = [\n  "redis>=5",\n]\n'},
            ("redis", "Redis", "pyproject.toml:4"),
        ),
        (
            {"Gemfile": 'gem "pg"\ngroup :test do\n  gem "sqlite3"\nend\n'},
            ("postgresql", "PostgreSQL", "Gemfile:1"),
        ),
        (
            {"go.mod": GO_MOD, "store/store.go": 'package store\n\nimport "github.com/jackc/pgx/v5"\n'},
            ("postgresql", "PostgreSQL", "store/store.go:3"),
        ),
        (
            {"Cargo.toml": '[dependencies]\nsqlx = { version = "0.8", features = ["sqlite"] }\n'},
            ("sqlite", "SQLite, through SQLx", "Cargo.toml:2"),
        ),
        (
            {"build.gradle": 'dependencies {\n  implementation "redis.clients:jedis:5"\n}\n'},
            ("redis", "Redis", "build.gradle:2"),
        ),
        (
            {"db/migrate/001_books.sql": "create table books ();\n"},
            ("database", "The database, with migrations in db/migrate/", "db/migrate/001_books.sql:1"),
        ),
        (
            {"compose.yaml": "services:\n  web: {build: ., depends_on: [db]}\n  db:\n    image: mongo:7\n"},
            ("mongodb", "MongoDB", "compose.yaml:4"),
        ),
        (
            {"src/cart.ts": 'localStorage.setItem("cart", cart);\n'},
            ("localstorage", "The browser's localStorage", "src/cart.ts:1"),
        ),
        (
            {"src/storage/config.rs": "fn save() {\n    fs::write(path, text);\n}\n"},
            ("settings", "A settings file (written by src/storage/config.rs)", "src/storage/config.rs:2"),
        ),
    ],
)
def test_stores(project, files, expected):
    assert found(stores, project, files) == [expected]


@pytest.mark.parametrize(
    "files",
    [
        {"package.json": package(devDependencies={"pg": "8"})},
        {"examples/blog/package.json": package(dependencies={"pg": "8"})},
        {"pyproject.toml": '[project.optional-dependencies]\nredis = ["redis"]\n'},
        {"Cargo.toml": '[dependencies]\nredis = { version = "1", optional = true }\n'},
        {"pom.xml": "<dependency><artifactId>postgresql</artifactId><scope>test</scope></dependency>"},
        {"compose.yaml": "services:\n  db:\n    image: postgres\n"},
        {"tests/helpers.py": "import sqlite3\n", "store/db_test.go": 'import "github.com/lib/pq"\n'},
        {"shelf/db.py": '# import sqlite3\nHINT = "import sqlite3"\n"""\nimport sqlite3\n"""\n'},
        {"go.mod": "module github.com/lib/pq\n", "conn.go": 'import "github.com/lib/pq/oid"\n'},
        {"migrations/2-rename-options.js": "export default rename;\n"},
        {"secrets.py": "import sqlite3\n"},
        {"package.json": "{", "Cargo.toml": "dependencies = 3\nbin = 4\n", "compose.yaml": "services: [1]\n"},
    ],
)
def test_what_is_no_store_and_no_entry_point(project, files):
    assert found(stores, project, files) == found(entry_points, project, {}) == []


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                "pyproject.toml": '[project.scripts]\nshelf = "shelf.cli:main"\nsh = "shelf.cli:main"\n',
                "shelf/cli.py": "",
            },
            [("command-shelf", "The `shelf` command", "pyproject.toml:2")],
        ),
        (
            {"package.json": package(bin="cli.js", exports="./dist/index.js"), "src/index.ts": ""},
            [
                ("command-shop", "The `shop` command", "package.json:3"),
                ("api", "A call to the library's public API (src/index.ts)", "package.json:4"),
            ],
        ),
        (
            {"go.mod": GO_MOD, "main.go": GO_MAIN, "cmd/gen-docs/main.go": GO_MAIN, "examples/a/main.go": GO_MAIN},
            [("command-shelf", "The `shelf` command", "main.go:3")],
        ),
        (
            {
                "README.md": "Run `lend`.\n",
                "crates/lend/Cargo.toml": '[package]\nname = "lend"\n',
                "crates/lend/src/main.rs": "fn main() {}\n",
                "crates/lend/src/bin/inspect.rs": "fn main() {}\n",
                "crates/parse/Cargo.toml": '[package]\nname = "parse"\n',
                "crates/parse/src/lib.rs": "",
            },
            [("command-lend", "The `lend` command", "crates/lend/src/main.rs:1")],
        ),
        (
            {
                "config/routes.rb": "Rails.application.routes.draw do\nend\n",
                "config/schedule.yml": "remind:\n  cron: 0 8 * * *\n",
                "app/jobs/remind_job.rb": "class RemindJob\n",
                "app/jobs/sync_job.rb": "class SyncJob\n",
            },
            [
                ("http", "An HTTP request (routes in config/routes.rb)", "config/routes.rb:1"),
                ("job", "A background job (app/jobs/)", "app/jobs/remind_job.rb:1"),
                ("schedule", "A schedule (config/schedule.yml)", "config/schedule.yml:2"),
            ],
        ),
        (
            {"app/api/books/route.ts": "//", "app/api/loans/route.ts": "//", "app/page.tsx": "//"},
            [
                ("http", "An HTTP request (routes in app/api/)", "app/api/books/route.ts:1"),
                ("screen", "A screen or page (app/page.tsx)", "app/page.tsx:1"),
            ],
        ),
        (
            {"src/main/java/com/example/demo/Books.java": "@RestController\nclass Books {}\n"},
            [
                (
                    "http",
                    "An HTTP request (routes in src/…/demo/Books.java)",
                    "src/main/java/com/example/demo/Books.java:1",
                )
            ],
        ),
        (
            {"src/main.c": "int main(void) {}\n"},
            [("start", "Starting the program (src/main.c)", "src/main.c:1")],
        ),
    ],
)
def test_entry_points(project, files, expected, monkeypatch):
    monkeypatch.setattr(product, "MAX_LABEL_PATH", 30)
    assert found(entry_points, project, files) == expected


def test_likely_files_are_read_first_when_there_are_too_many(project, monkeypatch):
    monkeypatch.setattr(product, "MAX_SOURCES", 1)
    files = {"a.py": 'boto3.client("s3")\n', "shelf/storage.py": "import sqlite3\n"}
    assert found(stores, project, files) == [("sqlite", "SQLite", "shelf/storage.py:1")]


@pytest.mark.parametrize(
    ("form", "files", "expected"),
    [
        ("uv run pytest <file>::<name>", ["t/a b.py", "t/<name>.py"], "uv run pytest 't/a b.py' 't/<name>.py'"),
        ("pytest <file>::<name>", ["-x.py", "t/conftest.py", "t/data.json"], "pytest ./-x.py"),
        ("tox -- -k <name>", ["t/test_a.py", "t/test_b.py"], "tox -- -k 'test_a.py or test_b.py'"),
        ("python -m unittest -k <name>", ["test_a.py", "test_b.py"], "python -m unittest -k test_a. -k test_b."),
        ("python manage.py test <module>.<class>.<name>", ["books/tests.py"], "python manage.py test books.tests"),
        ("npm test -- <file>", ["a.test.ts", "b.test.js"], "npm test -- a.test.ts b.test.js"),
        ("go test -run <name> ./<package>", ["a/a_test.go", "a/b_test.go", "c_test.go"], "go test ./a/ ."),
        ("cargo test --all-features <name>", ["tests/lend.rs"], "cargo test --all-features --test lend"),
        (
            "cargo test -p <package> <name>",
            ["crates/a/src/x/tests/y.rs"],
            "cargo test --manifest-path crates/a/Cargo.toml",
        ),
        ("mvn test -pl <module> -Dtest=<name>", ["core/src/test/ATest.java"], "mvn test -pl core -Dtest=ATest"),
        ('./gradlew test --tests "<name>"', ["src/test/ATest.kt"], "./gradlew test --tests ATest"),
        (
            './gradlew :<module>:test --tests "<name>"',
            ["a/b/src/test/ATest.kt", "c/src/test/CTest.java"],
            "./gradlew :a:b:test --tests ATest :c:test --tests CTest",
        ),
        ("bundle exec rspec <file>:<line>", ["spec/a_spec.rb"], "bundle exec rspec spec/a_spec.rb"),
        ("ruby -Itest <file>", ["a_test.rb", "b_test.rb"], "ruby -Itest a_test.rb && ruby -Itest b_test.rb"),
        ("mix test <file>:<line>", ["test/a_test.exs"], "mix test test/a_test.exs"),
        ("bin/phpunit --filter <name>", ["t/ATest.php", "t/BTest.php"], "bin/phpunit --filter 'ATest|BTest'"),
        ("swift test --filter <name>", ["Tests/ATests+Dates.swift"], "swift test --filter ATests"),
        (
            'dotnet test <project> --filter "FullyQualifiedName~<name>"',
            ["t/ATests.cs"],
            "dotnet test --filter 'FullyQualifiedName~ATests'",
        ),
        ("cd <package> && dart test <file>", ["pkg/a/test/a_test.dart"], "cd pkg/a && dart test test/a_test.dart"),
        ("npx mocha --grep <name>", ["test/a.js"], "make test"),
        ("npm test -- -t <name>", ["a.test.js"], "make test"),
        ("zig build test -Dtest-filter=<name>", ["src/a.zig"], "make test"),
        ("ctest -R <name>", ["a_test.cc"], "make test"),
        ("bazel test //<package>:<target>", ["a/a_test.go"], "make test"),
        ("pytest <file>::<name>", ["a.test.ts"], "make test"),
        ("pytest <file>::<name>", [], "make test"),
    ],
)
def test_every_form_is_filled_or_gives_way_to_the_plain_command(form, files, expected):
    commands = (Command(Role.TEST, "make test", ()), Command(Role.TEST_ONE, form, ()))
    assert command_for(Evidence("shelf", "existing", commands=commands), files).run == expected


def test_the_command_keeps_its_wrapper_and_citations(shelf):
    evidence = shelf.scan()
    command = command_for(evidence, ["tests/test_shelf.py"])
    assert command.line == "uv run pytest tests/test_shelf.py"
    assert command.citations == evidence.command(Role.TEST_ONE).citations


def test_each_language_and_package_has_its_own_command(shelf):
    evidence = shelf.add({"web/package.json": package_json(test="vitest run"), "web/src/a.test.ts": ""}).scan()
    command = command_for(evidence, ["web/src/a.test.ts", "tests/test_shelf.py"])
    assert (command.cwd, command.run) == ("web", "npm test -- src/a.test.ts")
    assert (
        command_for(evidence, ["tests/test_shelf.py", "web/src/a.test.ts"]).run == "uv run pytest tests/test_shelf.py"
    )
    assert command_for(evidence, ["a_test.go"]) is None


def test_a_package_that_the_scan_did_not_visit_is_chosen_by_its_folder():
    evidence = Evidence("shop", "existing", commands=(Command(Role.TEST_PACKAGE, "pnpm --filter <package> test", ()),))
    assert command_for(evidence, ["packages/cart/a.test.ts"]).run == "pnpm --filter ./packages/cart test"


def test_no_test_command_is_invented(project):
    evidence = project.add({"test_a.py": ""}).scan()
    assert command_for(evidence, ["a.test.ts"]) is command_for(Evidence("shelf", "empty"), []) is None


def test_a_scan_does_not_import_what_only_planning_needs(library):
    command = [sys.executable, "-X", "importtime", "-m", "groundrules", "scan"]
    imports = subprocess.run(command, cwd=library.root, capture_output=True, text=True, check=True).stderr
    assert "evidence.projects" in imports and "stores_and_entry_points" not in imports


def test_dotnet_tests_run_in_their_project_or_else_the_solution(project):
    files = dict.fromkeys(("App.csproj", "Shelf.sln", "tests/A.Tests/A.Tests.csproj", "tests/A.Tests/ATests.cs"), "")
    evidence = project.add(files).scan()
    assert command_for(evidence, ["tests/A.Tests/ATests.cs"]).run.startswith(
        "dotnet test tests/A.Tests/A.Tests.csproj "
    )
    assert command_for(evidence, ["more/BTests.cs"]).run == "dotnet test Shelf.sln --filter 'FullyQualifiedName~BTests'"
