"""The smallest project of each ecosystem and runner, with the commands that it should give."""

import json

from support import package_json, workflow

GO = {"go.mod": "module example.org/app\n", "main.go": "", "main_test.go": ""}
RUST = {"Cargo.toml": '[package]\nname = "app"\n', "src/lib.rs": ""}
PROJECT = '[project]\nname = "app"\n'
TOX = "[testenv]\ncommands =\n    pytest {posargs}\n[testenv:lint]\ncommands = flake8 src\n"

CASES = {
    "pdm": (
        {
            "pyproject.toml": PROJECT + '[tool.pdm.scripts]\ntest = "pytest"\nlint = {cmd = "ruff check"}\n',
            "pdm.lock": "",
        },
        {"install": "pdm install", "test": "pdm run test", "lint": "pdm run lint"},
    ),
    "hatch": (
        {
            "pyproject.toml": PROJECT
            + '[tool.hatch.envs.default.scripts]\ntest = "pytest {args}"\n[tool.hatch.envs.types.scripts]\ncheck = "mypy"\n'
        },
        {"test": "hatch run test", "test_one": "hatch run test <file>::<name>", "typecheck": "hatch run types:check"},
    ),
    "pixi": (
        {"pixi.toml": '[feature.dev.tasks]\ntest = { cmd = "pytest" }\nfmt = "ruff format"\n'},
        {"install": "pixi install", "test": "pixi run test", "format": "pixi run fmt"},
    ),
    "poe": (
        {
            "pyproject.toml": PROJECT
            + '[dependency-groups]\ndev = ["poethepoet"]\n[tool.poe.tasks]\ntest = "pytest"\nlint = "ruff check"\nall = ["lint", "test"]\n',
            "uv.lock": "",
        },
        {"test": "uv run poe test", "check": "uv run poe all"},
    ),
    "tox is never run bare": ({"setup.py": "", "tox.ini": TOX}, {"test": "tox -e py", "lint": "tox -e lint"}),
    "the guide names a tox environment": (
        {"setup.py": "", "tox.ini": TOX + "[pytest]\n", "CONTRIBUTING.md": "Run `tox -e py312-core`.\n"},
        {"test": "tox -e py312-core", "test_one": "tox -e py312-core -- -k <name>"},
    ),
    "nox": (
        {"setup.py": "", "noxfile.py": "@nox.session(name='tests')\ndef t(s):\n    s.run('pytest', *s.posargs)\n"},
        {"test": "nox -s tests", "test_one": "nox -s tests -- <file>::<name>"},
    ),
    "invoke": (
        {
            "pyproject.toml": PROJECT + '[dependency-groups]\ndev = ["invoke"]\n',
            "uv.lock": "",
            "tasks.py": "from invoke import task\n"
            "@task\ndef type_check(c, paths=''):\n    line = f'mypy {paths}'\n    c.run(line)\n"
            "@task(name='test')\ndef suite(c):\n    c.run('pytest')\n"
            "@task\ndef lint(c, path):\n    c.run(f'flake8 {path}')\n"
            "@task(pre=[type_check, test])\ndef ci(c):\n    pass\n",
        },
        {"typecheck": "uv run inv type-check", "test": "uv run inv test", "lint": None, "check": "uv run inv ci"},
    ),
    "a tasks.py of the application's own": ({"setup.py": "", "tasks.py": "@task\ndef test(c): ...\n"}, {"test": None}),
    "rails": (
        {
            "Gemfile": "gem 'rails'\n",
            "bin/rails": "#!/usr/bin/env ruby\n",
            "bin/ci": "#!/usr/bin/env ruby\n",
            "config/application.rb": "",
            "config/ci.rb": 'CI.run do\n  step "Style", "bin/rubocop"\n  step "Tests", "bin/rails test"\nend\n',
            "test/system/login_test.rb": "",
        },
        {"dev": "bin/rails server", "test": "bin/rails test", "test_e2e": "bin/rails test:system", "check": "bin/ci"},
    ),
    "laravel": (
        {"composer.json": '{"require-dev": {"pestphp/pest": "*"}}', "artisan": "", "public/index.php": ""},
        {"dev": "php artisan serve", "test": "php artisan test"},
    ),
    "terraform": (
        {"vpc.tf": "", ".tflint.hcl": "", "tests/a.tftest.hcl": 'mock_provider "aws" {}\n'},
        {"format": "terraform fmt -recursive", "typecheck": "terraform validate", "test": "terraform test"},
    ),
    "opentofu, with tests that make real resources": (
        {"main.tf": "", ".opentofu-version": "1.9\n", "tests/a.tftest.hcl": 'run "a" {}\n'},
        {"install": "tofu init -backend=false", "test": None},
    ),
    "helm": (
        {"Chart.yaml": "name: queue\n", "tests/service_test.yaml": ""},
        {"lint": "helm lint .", "build": "helm template .", "test": "helm unittest ."},
    ),
    "a collection of charts": (
        {"charts/a/Chart.yaml": "name: a\ndependencies: []\n", "charts/b/Chart.yaml": "name: b\n"},
        {"lint": "helm lint charts/<chart>", "build": "helm template --dependency-update charts/<chart>"},
    ),
    "android with flavours": (
        {"settings.gradle": "", "app/build.gradle": "productFlavors {}\n", "app/src/main/AndroidManifest.xml": ""},
        {"test": "gradle test", "test_one": 'gradle test<Variant>UnitTest --tests "<name>"'},
    ),
    "dotnet on the testing platform, with CI's filter": (
        {
            "All.sln": "",
            "Server.slnf": "",
            "global.json": '{"test": {"runner": "Microsoft.Testing.Platform"}}',
            "Core.Tests/Core.Tests.csproj": "",
            ".github/workflows/ci.yml": workflow("dotnet build ./Server.slnf -c Release"),
        },
        {"build": "dotnet build Server.slnf", "test": "dotnet test --solution Server.slnf", "test_one": None},
    ),
    "pre-commit is the linter where the tool is not installed": (
        {"pyproject.toml": PROJECT + "[tool.ruff]\n", ".pre-commit-config.yaml": "repos:\n- hooks:\n  - id: ruff\n"},
        {"lint": "pre-commit run --all-files"},
    ),
    "deno": (
        {"deno.jsonc": '{\n// tasks\n"tasks": {"test": "deno test -A",},\n}', "a_test.ts": ""},
        {"test": "deno task test", "lint": "deno lint", "format": "deno fmt"},
    ),
    "turbo": (
        {"package.json": package_json(), "pnpm-lock.yaml": "", "turbo.json": '{"tasks": {"test": {}}}'},
        {"test": "pnpm exec turbo run test"},
    ),
    "nx": (
        {"package.json": package_json(test="nx run-many -t test"), "nx.json": '{"targetDefaults": {"lint": {}}}'},
        {"test": "npm test", "lint": "npx nx run-many -t lint"},
    ),
    "a filter to one package is not the suite": (
        {"package.json": package_json(test="pnpm --filter core test", test__ci="pnpm -r test"), "pnpm-lock.yaml": ""},
        {"test": "pnpm test:ci"},
    ),
    "a workspace": (
        {"package.json": package_json(), "pnpm-workspace.yaml": "packages: [packages/*]\n"}
        | {f"packages/{name}/package.json": package_json(test="jest") for name in "ab"},
        {"test_package": "pnpm --filter <package> test", "test": "pnpm -r run test"},
    ),
    "maven": (
        {"pom.xml": "<project><build><artifactId>spotless-maven-plugin</artifactId></build></project>", "mvnw": "#!"},
        {"test": "./mvnw test", "test_one": "./mvnw test -Dtest=<name>", "format": "./mvnw spotless:apply"},
    ),
    "gradle": (
        {
            "settings.gradle": "include 'core'\n",
            "gradlew": "#!",
            "gradle/lint.gradle": "apply plugin: 'com.diffplug.spotless'",
        },
        {
            "build": "./gradlew build",
            "test_one": './gradlew :<module>:test --tests "<name>"',
            "lint": "./gradlew spotlessCheck",
        },
    ),
    "rake": (
        {
            "Gemfile": "gem 'rspec'\n",
            "Rakefile": "RuboCop::RakeTask.new(:style)\ntask default: %i[spec style]\n",
            "tasks/spec.rake": "RSpec::Core::RakeTask.new\n",
        },
        {"test": "bundle exec rake spec", "lint": "bundle exec rake style", "check": "bundle exec rake"},
    ),
    "composer": (
        {
            "composer.json": json.dumps(
                {
                    "require-dev": {"phpstan/phpstan": "*"},
                    "scripts": {"test": ["@unit"], "unit": "@php vendor/bin/phpunit"},
                }
            ),
            "phpstan.neon.dist": "",
        },
        {"install": "composer install", "test": "composer test", "typecheck": "vendor/bin/phpstan analyse"},
    ),
    "dotnet with two solutions": (
        {"App.sln": "", "App.Samples.sln": "", "test/App.Tests/App.Tests.csproj": ""},
        {"build": "dotnet build App.sln", "test": "dotnet test App.sln"},
    ),
    "a dotnet server": (
        {"App.sln": ""} | {f"src/App.{name}/Properties/launchSettings.json": "" for name in ("Api", "Sample.Web")},
        {"dev": "dotnet run --project src/App.Api"},
    ),
    "swift": (
        {"Package.swift": '.testTarget(name: "T")', ".swiftlint.yml": ""},
        {"build": "swift build", "test_one": "swift test --filter <name>", "lint": "swiftlint"},
    ),
    "flutter": (
        {"pubspec.yaml": "name: a\ndependencies:\n  flutter:\n    sdk: flutter\n", "test/a_test.dart": ""},
        {"install": "flutter pub get", "test": "flutter test", "lint": "flutter analyze"},
    ),
    "melos": (
        {"pubspec.yaml": "name: a\n", "melos.yaml": "scripts:\n  test:\n    run: melos exec -- flutter test\n"},
        {"install": "melos bootstrap", "test": "melos run test"},
    ),
    "mix": (
        {"mix.exs": '{:credo, "1"}\n  defp aliases do\n    [ci: ["credo", "test"]]\n  end\n', "test/a_test.exs": ""},
        {"test": "mix test", "lint": "mix credo", "check": "mix ci"},
    ),
    "gleam": (
        {"gleam.toml": 'name = "shelf"\n', "src/shelf.gleam": "", "test/shelf_test.gleam": ""},
        {"build": "gleam build", "test": "gleam test", "format": "gleam format"},
    ),
    "zig beside a decoy": (
        {"build.zig": 'b.step("test", "")', "CMakeLists.txt": "project(x)\n"} | {f"{n}.zig": "" for n in range(12)},
        {"build": "zig build", "test": "zig build test", "install": None},
    ),
    "cmake": (
        {"CMakeLists.txt": "project(x)\nenable_testing()\n"},
        {"install": "cmake -B build", "build": "cmake --build build", "test": "ctest --test-dir build"},
    ),
    "meson": ({"meson.build": "project('x')\ntest('t', t)\n"}, {"test": "meson test -C build"}),
    "bazel": ({"MODULE.bazel": ""}, {"build": "bazel build //...", "test": "bazel test //..."}),
    "just": (
        RUST
        | {"justfile": 'c := "cargo"\n\ntest *args: \n    @{{c}} test {{args}}\n\nlint crate:\n    cargo clippy\n'},
        {"test": "just test", "lint": "cargo clippy"},
    ),
    "task": (
        GO
        | {
            "Taskfile.yml": "tasks:\n  test: go test ./...\n  lint:\n    cmds: [go vet ./...]\n  ci:\n    deps: [lint, test]\n"
        },
        {"test": "task test", "check": "task ci"},
    ),
    "mise": (
        RUST
        | {"mise.toml": '[tasks.lint]\nrun = "cargo clippy"\n', "mise-tasks/test/_default": "#!/bin/sh\ncargo test\n"},
        {"test": "mise run test", "lint": "mise run lint"},
    ),
    "a cargo alias": (
        RUST | {".cargo/config.toml": '[alias]\nlint = "clippy --all-targets"\n'},
        {"lint": "cargo lint"},
    ),
    "a nightly formatter": (
        RUST | {".github/workflows/ci.yml": workflow("cargo +nightly fmt --check")},
        {"format": "cargo +nightly fmt"},
    ),
    "an executable script": (
        GO | {"scripts/test.sh": "#!/bin/sh\ngo test -race ./...\n", "scripts/lint.sh": "go vet ./...\n"},
        {"test": "./scripts/test.sh", "lint": "go vet ./..."},
    ),
    "a matrix value and a composite action": (
        GO
        | {
            ".github/workflows/ci.yml": "on: push\njobs:\n  a:\n    strategy: {matrix: {flag: [-race]}}\n    steps:\n"
            "      - uses: ./.github/actions/t\n        with: {flags: -short}\n",
            ".github/actions/t/action.yml": "runs:\n  steps:\n    - run: go test ${{ inputs.flags }} ${{ matrix.flag }} ./...\n",
        },
        {"test": "go test -short -race ./..."},
    ),
    "a working directory": (
        GO | {".github/workflows/ci.yml": workflow("go test -race ./...") + "        working-directory: tools\n"},
        {"test": "go test ./..."},
    ),
    "gitlab": (
        GO
        | {
            ".gitlab-ci.yml": ".base: &b\n  script:\n    - go test -race ./...\n    - cd x\n    - go test -short ./...\nunit:\n  <<: *b\n"
        },
        {"test": "go test -race ./..."},
    ),
    "circleci": (
        RUST
        | {
            ".circleci/config.yml": "jobs:\n  t:\n    steps:\n      - checkout\n      - run: {command: cargo test --all-features}\n"
        },
        {"test": "cargo test --all-features"},
    ),
    "a command that the guide warns against does not count": (
        {
            "package.json": package_json(test__a="jest a", test__b="jest b"),
            "CONTRIBUTING.md": "Use `npm run test:b`.\n\nNever run this:\n\n```\nnpm run test:a\n```\n",
        },
        {"test": "npm run test:b"},
    ),
}
