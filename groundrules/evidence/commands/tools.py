"""What well-known tools do. A new tool is one entry here."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple


class Does(Enum):
    INSTALL = auto()
    BUILD = auto()
    SERVE = auto()
    TEST = auto()
    LINT = auto()
    FIX = auto()  # a linter that rewrites
    FORMAT = auto()
    FORMAT_CHECK = auto()
    TYPECHECK = auto()
    GENERATE = auto()
    PUBLISH = auto()
    ASIDE = auto()  # docs, benchmarks, system-wide installs
    UNKNOWN = auto()


class Tool(NamedTuple):
    name: str  # its words: "ruff check"
    does: Does
    ecosystem: str


# A formatter listed under FORMAT_CHECK only reports until it is told to write.
_TOOLS: dict[str, dict[Does, str]] = {
    "python": {
        Does.INSTALL: "uv sync, uv pip install, pip install, poetry install, poetry sync, pdm install, pdm sync, "
        "pipenv install, pipenv sync, pixi install, rye sync, hatch env create, maturin develop",
        Does.BUILD: "uv build, build, poetry build, pdm build, hatch build, flit build, maturin build",
        Does.SERVE: "uvicorn, flask run, fastapi dev, manage.py runserver, streamlit run",
        Does.TEST: "pytest, unittest, nose2, stestr run, manage.py test, django test, hatch test, trial",
        Does.LINT: "ruff check, ruff, flake8, pylint, pycodestyle, pyflakes, hatch fmt",
        Does.FORMAT: "ruff format, black, isort, ufmt format",
        Does.FORMAT_CHECK: "yapf, autopep8",
        Does.TYPECHECK: "mypy, pyright, basedpyright, ty check, pyrefly check, pyre, pytype, dmypy",
        Does.PUBLISH: "twine, uv publish, poetry publish, pdm publish, hatch publish, flit publish",
        Does.ASIDE: "mkdocs, sphinx-build, sphinx-autobuild, sphinx, pdoc, zensical, asv, uv tool, pipx, ruff clean",
    },
    "node": {
        Does.INSTALL: "npm install, npm i, npm ci, pnpm install, pnpm i, yarn install, bun install, bun i, bun ci",
        Does.BUILD: "tsc, tsgo, vue-tsc, vite build, next build, nuxt build, nuxi build, astro build, ng build, tsup, "
        "tsdown, rollup, rolldown, webpack, esbuild, unbuild, obuild, nest build, react-scripts build, bun build, "
        "parcel build, rslib build, rsbuild build, babel, swc, svelte-package, vue-cli-service build",
        Does.SERVE: "vite, next, nuxt dev, nuxi dev, astro dev, ng serve, nodemon, webpack serve, webpack-dev-server, "
        "nest start, react-scripts start, wrangler dev, expo start, vue-cli-service serve",
        Does.TEST: "vitest, jest, mocha, ava, tap, tape, uvu, borp, jasmine, karma start, node --test, tsx --test, "
        "bun test, playwright test, cypress run, react-scripts test, ng test, wtr, web-test-runner, rstest, vp test",
        Does.LINT: "eslint, oxlint, biome check, biome lint, biome ci, xo, standard, next lint, ng lint, tslint, "
        "ultracite check, vue-cli-service lint, expo lint, vp lint",
        Does.FIX: "ultracite fix",
        Does.FORMAT: "oxfmt, dprint fmt, vp fmt",
        Does.FORMAT_CHECK: "prettier, biome format, dprint check",
        Does.TYPECHECK: "tsd, svelte-check, astro check, nuxi typecheck, nuxt typecheck, flow, tstyche",
        Does.GENERATE: "prisma generate, graphql-codegen, openapi-typescript, drizzle-kit generate",
        Does.PUBLISH: "npm publish, pnpm publish, yarn publish, changeset publish, semantic-release, release-it, "
        "lerna publish, np, changelogen, bumpp, vsce publish, wrangler deploy",
        Does.ASIDE: "typedoc, vitepress, docusaurus, storybook, vitest bench, husky, lint-staged",
    },
    "go": {
        Does.INSTALL: "go mod download",
        Does.BUILD: "go build",
        Does.TEST: "go test, gotestsum, ginkgo, richgo test",
        Does.LINT: "golangci-lint run, golangci-lint, go vet, staticcheck, revive",
        Does.FORMAT: "go fmt, golangci-lint fmt",
        Does.FORMAT_CHECK: "gofmt, gofumpt, goimports, golines",
        Does.GENERATE: "go generate, sqlc generate, mockery, controller-gen, templ generate",
        Does.PUBLISH: "goreleaser release",
        Does.ASIDE: "go install, go mod, go get, govulncheck",
    },
    "rust": {
        Does.BUILD: "cargo build",
        Does.SERVE: "cargo watch",
        Does.TEST: "cargo test, cargo nextest run, cargo insta test, cargo llvm-cov",
        Does.LINT: "cargo clippy",
        Does.FORMAT: "cargo fmt, rustfmt",
        Does.TYPECHECK: "cargo check",
        Does.PUBLISH: "cargo publish, cargo release",
        Does.ASIDE: "cargo doc, cargo bench, cargo install, cargo clean, cargo fuzz, mdbook, rustup",
    },
    "deno": {
        Does.INSTALL: "deno install",
        Does.BUILD: "deno compile",
        Does.TEST: "deno test",
        Does.LINT: "deno lint",
        Does.FORMAT: "deno fmt",
        Does.TYPECHECK: "deno check",
        Does.PUBLISH: "deno publish",
        Does.ASIDE: "deno doc, deno bench, deno coverage",
    },
    "jvm": {
        Does.BUILD: "mvn package, mvn install, mvn compile, gradle build, gradle assemble, gradle assembleDebug",
        Does.SERVE: "mvn spring-boot:run, mvn quarkus:dev, gradle bootRun",
        Does.TEST: "mvn test, mvn verify, gradle test, gradle check, gradle jvmTest, gradle allTests, "
        "gradle testDebugUnitTest",
        Does.LINT: "mvn spotless:check, mvn checkstyle:check, gradle spotlessCheck, gradle ktlintCheck, "
        "gradle lintKotlin, gradle detekt, gradle checkstyleMain, gradle lint, gradle ktfmtCheck",
        Does.FORMAT: "mvn spotless:apply, mvn fmt:format, mvn formatter:format, mvn spring-javaformat:apply, "
        "gradle spotlessApply, gradle ktlintFormat, gradle formatKotlin, gradle ktfmtFormat",
        Does.PUBLISH: "mvn deploy, mvn release:perform, gradle publish",
    },
    "ruby": {
        Does.INSTALL: "bundle install",
        Does.SERVE: "rails server, rails s, foreman start",
        Does.TEST: "rspec, minitest, rails test, parallel_rspec, cucumber",
        Does.LINT: "rubocop, standardrb",
        Does.TYPECHECK: "srb tc, steep check",
        Does.PUBLISH: "gem push",
        Does.ASIDE: "yard, jekyll",
    },
    "php": {
        Does.INSTALL: "composer install",
        Does.SERVE: "artisan serve",
        Does.TEST: "phpunit, simple-phpunit, pest, paratest, artisan test, codecept run, phpspec run",
        Does.LINT: "phpcs, parallel-lint, ecs, mago lint",
        Does.FORMAT: "php-cs-fixer fix, pint, phpcbf, mago format, mago fmt",
        Does.FORMAT_CHECK: "php-cs-fixer check",
        Does.TYPECHECK: "phpstan, psalm, phan",
    },
    "dotnet": {
        Does.INSTALL: "dotnet restore",
        Does.BUILD: "dotnet build, msbuild",
        Does.SERVE: "dotnet watch",
        Does.TEST: "dotnet test",
        Does.FORMAT: "dotnet format, dotnet csharpier, csharpier format",
        Does.PUBLISH: "dotnet nuget push",
    },
    "swift": {
        Does.BUILD: "swift build, xcodebuild build",
        Does.TEST: "swift test, xcodebuild test",
        Does.LINT: "swiftlint, swift format lint, swift-format lint",
        Does.FORMAT: "swiftformat",
        Does.FORMAT_CHECK: "swift format, swift-format",
    },
    "dart": {
        Does.INSTALL: "dart pub get, flutter pub get, melos bootstrap, melos bs",
        Does.BUILD: "flutter build, dart compile",
        Does.SERVE: "flutter run",
        Does.TEST: "dart test, flutter test, very_good test",
        Does.LINT: "dart analyze, flutter analyze",
        Does.FIX: "dart fix",
        Does.FORMAT: "dart format",
        Does.GENERATE: "build_runner build",
        Does.PUBLISH: "dart pub publish, flutter pub publish, melos publish",
    },
    "elixir": {
        Does.INSTALL: "mix deps.get",
        Does.BUILD: "mix compile",
        Does.SERVE: "mix phx.server",
        Does.TEST: "mix test, mix coveralls",
        Does.LINT: "mix credo",
        Does.FORMAT: "mix format",
        Does.TYPECHECK: "mix dialyzer",
        Does.PUBLISH: "mix hex.publish",
    },
    "zig": {Does.BUILD: "zig build", Does.TEST: "zig build test, zig test", Does.FORMAT: "zig fmt, zig build fmt"},
    "c": {
        Does.INSTALL: "cmake, meson setup",
        Does.BUILD: "cmake --build, meson compile, ninja",
        Does.TEST: "ctest, meson test",
        Does.LINT: "clang-tidy, run-clang-tidy, cppcheck, cpplint",
        Does.FORMAT_CHECK: "clang-format",
        Does.ASIDE: "cmake --install, cmake -E, cmake -P, ninja install",
    },
    "": {
        Does.LINT: "pre-commit run, pre-commit, lefthook run, hk check, trunk check",
        Does.BUILD: "bazel build",
        Does.TEST: "bazel test",
        Does.FIX: "hk fix",
        Does.FORMAT: "treefmt, nix fmt, trunk fmt",
        Does.GENERATE: "buf generate, protoc",
        Does.PUBLISH: "git push, git tag, docker push, gh release",
        Does.ASIDE: "docker build, docker buildx, hugo, doxygen, pre-commit install, pre-commit install-hooks, "
        "pre-commit uninstall, pre-commit autoupdate, pre-commit prepare-hooks",
    },
}
TOOLS = {
    tuple(name.split()): Tool(name, does, ecosystem)
    for ecosystem, by_action in _TOOLS.items()
    for does, names in by_action.items()
    for name in names.split(", ")
}

_VALUED = ("-x", "--exclude-task", "-C", "-c", "--config")
_FIXES = re.compile(r"--(fix|write|apply|apply-unsafe|autocorrect|autocorrect-all|auto-correct)(=true)?")
_WRITES = re.compile(r"--(write|in-place|fix|apply)|-[lsr]*[wi][lsr]*")
_ONLY_CHECKS = re.compile(
    r"--(check|check-only|check-formatted|diff|dry-run|list-different|verify-no-changes|set-exit-if-changed|lint|test)"
)


def find_tools(words: Sequence[str]) -> list[Tool]:
    """The tool that `words` start, launchers already taken off. Maven and Gradle take several goals at once."""
    program = words[0]
    plain = [word for before, word in pairwise(words) if not word.startswith(("-", "+")) and before not in _VALUED]
    if program in ("mvn", "gradle"):
        goals = (word.rpartition(":")[2] if program == "gradle" else word for word in plain)
        found = [TOOLS[program, goal] for goal in goals if (program, goal) in TOOLS]
        return found + [TOOLS["gradle", "lint"]] * any(tool.name == "gradle check" for tool in found)
    keys: list[tuple[str, ...]] = [
        (program, word) for word in words[1:] if word.startswith("-")
    ]  # `node --test`, `cmake --build`
    keys += [(program, *plain[:length]) for length in (2, 1, 0)]
    return [TOOLS[key] for key in keys if key in TOOLS][:1]


def action(tool: Tool, words: Sequence[str]) -> Does:
    """What the tool does with these flags."""

    def has(pattern: re.Pattern[str] | str) -> bool:
        return any(re.fullmatch(pattern, word) for word in words[1:])

    if has("--version|--help"):
        return Does.ASIDE
    if tool.name == "hatch fmt" and has("-f|--formatter"):
        return Does.FORMAT_CHECK if has("--check") else Does.FORMAT
    match tool.does:
        case Does.LINT if has(_FIXES) or (tool.name in ("rubocop", "standardrb") and has("-[aA]")):
            return Does.FIX
        case Does.FORMAT if has(_ONLY_CHECKS):
            return Does.FORMAT_CHECK
        case Does.FORMAT_CHECK if has(_WRITES):
            return Does.FORMAT
        case Does.BUILD if has("(?i)--noemit"):
            return Does.TYPECHECK
        case Does.BUILD if has("--watch|-w"):
            return Does.SERVE
        case Does.TEST if has(r"--?(bench|fuzz)(=.*)?|--benchmark-only|--codspeed|--no-run|--collect-only"):
            return Does.ASIDE
        case Does.INSTALL if _installs_something_else(tool, words):
            return Does.ASIDE
    return tool.does


def _installs_something_else(tool: Tool, words: Sequence[str]) -> bool:
    """`npm install left-pad` and `pip install tox` do not set this project up."""
    if tool.name.endswith("pip install"):
        return not any(re.match(r"\.|-e$|--editable|-r$|--requirement|--group", word) for word in words)
    if tool.ecosystem in ("node", "deno"):
        return any(word in ("-g", "--global") or not word.startswith("-") for word in words[2:])
    return False
