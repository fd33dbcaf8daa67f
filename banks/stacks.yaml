# What is usual for each stack, for a project that has no commands of its own yet, and its dev container.
#
# names, implied_by  patterns for the user's words; a version is read only after one of `names`
# ecosystem          its name in the evidence
# native             the language in templates/scripts.yaml that is its own
# steps              build, format (a check), lint, types, test, dev and prod; `{run}` is the launcher
# variants           the steps that a framework or tool changes; of those that match, the last wins
# image, tags        the official image, and the versions that it is known to be published for
# feature            installs any version, on any image
# tools              package managers that the image lacks, and how to install them

Python:
  names: python|cpython
  implied_by: django|fastapi|flask|streamlit|pytest|typer|uv|poetry|pandas|pytorch
  ecosystem: python
  native: Python
  steps:
    run: "uv run "
    format: "{run}ruff format --check ."
    lint: "{run}ruff check ."
    test: "{run}pytest"
  variants:
    pip|venv: {run: "python3 -m "}
    poetry: {run: "poetry run "}
    pdm: {run: "pdm run "}
    black: {format: "{run}black --check ."}
    flake8: {lint: "{run}flake8"}
    mypy|strict typing: {types: "{run}mypy ."}
    pyright: {types: "{run}pyright"}
    flask: {dev: "{run}flask run --debug"}
    fastapi: {dev: "{run}fastapi dev", prod: "{run}fastapi run"}
    django: {test: "{run}python manage.py test", dev: "{run}python manage.py runserver"}
  image: mcr.microsoft.com/devcontainers/python
  tags: ["3", "3.10", "3.11", "3.12", "3.13", "3.14"]
  feature: ghcr.io/devcontainers/features/python:1
  tools: {uv: pipx install uv, poetry: pipx install poetry, pdm: pipx install pdm, hatch: pipx install hatch}

Node:
  names: node(?:\.?js)?
  implied_by: typescript|javascript|react|next\.?js|vue(?:\.?js)?|nuxt|svelte(?:kit)?|angular|astro|vite|express|fastify|nest\.?js|electron|expo
  ecosystem: node
  native: Node
  steps:
    run: "npx --no -- " # never fetches a package that the project has not installed
    format: "{run}prettier --check ."
    lint: "{run}eslint ."
    test: "{run}vitest run"
  variants:
    pnpm: {run: "pnpm exec "}
    yarn: {run: "yarn "}
    typescript: {types: "{run}tsc --noEmit"}
    express|fastify: {dev: node --watch ., prod: NODE_ENV=production node .}
    vite|react(?! native)|vue(?:\.?js)?|svelte(?:kit)?: {build: "{run}vite build", dev: "{run}vite", prod: ""}
    next\.?js: {build: "{run}next build", dev: "{run}next dev", prod: "{run}next build && {run}next start"}
    nuxt: {build: "{run}nuxt build", dev: "{run}nuxt dev", prod: "{run}nuxt build && node .output/server/index.mjs"}
    astro: {build: "{run}astro build", dev: "{run}astro dev", prod: ""}
    angular: {build: "{run}ng build", test: "{run}ng test --watch=false", dev: "{run}ng serve"}
    nest\.?js: {build: "{run}nest build", test: "{run}jest", dev: "{run}nest start --watch", prod: "{run}nest build && node dist/main"}
    expo|react native: {build: "", test: "{run}jest", dev: ""}
    expo: {dev: "{run}expo start"}
    jest: {test: "{run}jest"}
    biome: {format: "", lint: "{run}biome check ."}
  image: mcr.microsoft.com/devcontainers/javascript-node
  tags: ["20", "22", "24"]
  feature: ghcr.io/devcontainers/features/node:1
  tools: {bun: npm install --global bun}

Deno:
  names: deno
  ecosystem: deno
  replaces: Node
  native: Deno
  steps: {format: deno fmt --check, lint: deno lint, types: deno check ., test: deno test}
  npm_package: deno # it has no official feature

Bun:
  names: bun
  replaces: Node
  steps: {test: bun test}
  variants:
    typescript: {types: bun run tsc --noEmit}
  npm_package: bun

Go:
  names: go|golang
  implied_by: gin|cobra
  ecosystem: go
  native: Go
  steps:
    build: go build ./...
    format: "! gofmt -l . | grep ."
    lint: go vet ./...
    test: go test ./...
    dev: go run .
  variants:
    golangci-lint: {lint: golangci-lint run}
  image: mcr.microsoft.com/devcontainers/go
  tags: ["1", "1.23", "1.24", "1.25"]
  feature: ghcr.io/devcontainers/features/go:1

Rust:
  names: rust
  implied_by: cargo|axum|actix|tokio|tauri
  ecosystem: rust
  steps:
    build: cargo build
    format: cargo fmt --check
    lint: cargo clippy
    test: cargo test
    dev: cargo run
    prod: cargo run --release
  image: mcr.microsoft.com/devcontainers/rust
  tags: ["1"]
  feature: ghcr.io/devcontainers/features/rust:1

Ruby:
  names: ruby
  implied_by: rails|sinatra
  ecosystem: ruby
  native: Ruby
  steps: {lint: bundle exec rubocop, test: bundle exec rspec}
  variants:
    minitest: {test: bundle exec rake test}
    rails: {test: bin/rails test, dev: bin/rails server, prod: bin/rails server -e production}
    rspec: {test: bundle exec rspec}
  image: mcr.microsoft.com/devcontainers/ruby
  tags: ["3", "3.2", "3.3", "3.4"]
  feature: ghcr.io/devcontainers/features/ruby:1

PHP:
  names: php
  implied_by: laravel|symfony
  ecosystem: php
  native: PHP
  steps: {test: vendor/bin/phpunit}
  variants:
    laravel: {format: vendor/bin/pint --test, test: php artisan test, dev: php artisan serve}
    symfony: {test: php bin/phpunit}
    phpstan: {types: vendor/bin/phpstan analyse}
    pest: {test: vendor/bin/pest}
  image: mcr.microsoft.com/devcontainers/php
  tags: ["8", "8.2", "8.3", "8.4"]
  feature: ghcr.io/devcontainers/features/php:1

Java:
  names: java|jdk
  implied_by: kotlin|spring|maven|gradle|ktor|quarkus
  ecosystem: jvm
  steps: {run: "mvn ", serve: "spring-boot:run", build: "{run}compile", test: "{run}test"}
  variants:
    gradle|kotlin|ktor: {run: "./gradlew ", serve: bootRun, build: "{run}assemble"}
    maven: {run: "mvn ", serve: "spring-boot:run", build: "{run}compile"}
    spring: {dev: "{run}{serve}"}
  image: mcr.microsoft.com/devcontainers/java
  tags: ["11", "17", "21"]
  feature: ghcr.io/devcontainers/features/java:1
  options: {mvn: installMaven, gradle: installGradle}

.NET:
  names: (?:asp)?\.net(?:\score)?|dotnet
  implied_by: "c#|f#|csharp|blazor"
  ecosystem: dotnet
  steps:
    build: dotnet build
    format: dotnet format --verify-no-changes
    test: dotnet test
    dev: dotnet watch run
    prod: dotnet run --configuration Release
  image: mcr.microsoft.com/devcontainers/dotnet
  tags: ["8.0", "9.0"]
  feature: ghcr.io/devcontainers/features/dotnet:2

Elixir:
  names: elixir
  implied_by: phoenix
  ecosystem: elixir
  steps: {build: mix compile, format: mix format --check-formatted, test: mix test}
  variants:
    phoenix: {dev: mix phx.server, prod: MIX_ENV=prod mix phx.server}
  image: elixir # like the next two, Docker's official image, which has a tag for every release

Swift:
  names: swift
  implied_by: vapor
  ecosystem: swift
  steps: {build: swift build, test: swift test, dev: swift run, prod: swift run -c release}
  image: swift

Dart:
  names: dart
  ecosystem: dart
  steps: {format: dart format --output=none --set-exit-if-changed ., lint: dart analyze, test: dart test, dev: dart run}
  image: dart

Flutter:
  names: flutter
  ecosystem: flutter
  replaces: Dart
  steps:
    format: dart format --output=none --set-exit-if-changed .
    lint: flutter analyze
    test: flutter test
    dev: flutter run
    prod: flutter run --release

Zig:
  names: zig
  ecosystem: zig
  steps: {build: zig build, format: zig fmt --check ., test: zig build test, dev: zig build run}

C++:
  names: c\+\+|cpp
  implied_by: cmake
  ecosystem: c
  steps: {build: cmake -B build && cmake --build build, test: ctest --test-dir build}
  image: mcr.microsoft.com/devcontainers/cpp
  tags: []
