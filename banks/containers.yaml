# What a dev container is made of. The tags are those that devcontainers/images built in July 2026, and the features'
# versions those of devcontainers/features and devcontainers-extra/features then.

base_image: mcr.microsoft.com/devcontainers/base:noble
apt_feature: ghcr.io/devcontainers-extra/features/apt-packages:1

# By the name of a stack in `languages/`.
#   image, tags  the official image and its versions, oldest first; without `tags`, it is published for every version
#   has          the programs below that the image comes with
#   feature      installs any version on any image
#   program      the entry below that installs it, where there is no image
#   bounds       where a manifest says which versions it accepts
stacks:
  Python:
    image: mcr.microsoft.com/devcontainers/python
    tags: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    has: [make]
    feature: ghcr.io/devcontainers/features/python:1
    bounds:
      - {file: pyproject.toml, search: '^(?:requires-python|python) *= *["'']([^"''\n]+)'}
      - {file: setup.py, search: 'python_requires *= *["'']([^"''\n]+)'}
      - {file: setup.cfg, search: '^python_requires *= *(.+)'}
      - {file: Pipfile, search: '^python_(?:full_)?version *= *["'']([\d.]+)'}
  Node:
    image: mcr.microsoft.com/devcontainers/javascript-node
    tags: ["20", "22", "24"]
    has: [make]
    feature: ghcr.io/devcontainers/features/node:2
    bounds:
      - {file: package.json, search: '"volta":\s*\{[^{}]*?"node":\s*"([^"]+)'}
      - {file: package.json, search: '"engines":\s*\{[^{}]*?"node":\s*"([^"]+)'}
  Bun: {program: bun}
  Deno: {program: deno}
  Go:
    image: mcr.microsoft.com/devcontainers/go
    tags: ["1.25", "1.26"]
    has: [make]
    feature: ghcr.io/devcontainers/features/go:1
  Rust:
    image: mcr.microsoft.com/devcontainers/rust
    tags: ["1"]
    has: [make]
    feature: ghcr.io/devcontainers/features/rust:1
  Java:
    image: mcr.microsoft.com/devcontainers/java
    tags: ["8", "11", "17", "21", "25"]
    feature: ghcr.io/devcontainers/features/java:1
    bounds:
      - {file: build.gradle*, search: '^[^/\n]*(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)\)'}
  Ruby:
    image: mcr.microsoft.com/devcontainers/ruby
    tags: ["3.3", "3.4", "4.0"]
    has: [make]
    feature: ghcr.io/devcontainers/features/ruby:2
    bounds:
      - {file: Gemfile, search: '^ruby[ (]+((?:["''][<>=~ \d.]+["''],? *)+)'}
      - {file: "*.gemspec", search: 'required_ruby_version *=[^"''\n]*((?:["''][<>=~ \d.]+["''],? *)+)'}
  PHP:
    image: mcr.microsoft.com/devcontainers/php
    tags: ["8.3", "8.4", "8.5"]
    has: [make]
    feature: ghcr.io/devcontainers/features/php:1
    bounds:
      - {file: composer.json, search: '"require":\s*\{[^{}]*?"php":\s*"([^"]+)'}
  .NET:
    image: mcr.microsoft.com/devcontainers/dotnet
    tags: ["8.0", "9.0", "10.0"]
    feature: ghcr.io/devcontainers/features/dotnet:2
    bounds:
      - {file: Directory.Build.props, search: '<TargetFramework>net(\d+\.\d)<'}
      - {file: "*.?sproj", search: '<TargetFramework>net(\d+\.\d)<'}
  C++:
    image: mcr.microsoft.com/devcontainers/cpp
    tags: []
    has: [make, cmake]
  Swift: {image: swift}
  Dart: {image: dart}
  Elixir:
    image: elixir
    has: [make]
    bounds:
      - {file: mix.exs, search: 'elixir: "([^"]+)'}
  Zig: {feature: "ghcr.io/devcontainers-extra/features/zig:1"}

# The programs that an image may lack. One with no way to install it is named in a note.
#   needs              the stack that it runs on
#   option             of that stack's feature
#   feature, options   a feature of its own
#   apt                its Debian package
#   run, pins          a line for `onCreateCommand`, and where to find the `{version}` in it
#   environment        for the container
programs:
  uv: &uv {needs: Python, run: pipx install uv}
  uvx: *uv
  poetry: {needs: Python, run: pipx install poetry}
  pdm: {needs: Python, run: pipx install pdm}
  hatch: {needs: Python, run: pipx install hatch}
  pipenv: {needs: Python, run: pipx install --force pipenv}
  poe: {needs: Python, run: pipx install poethepoet}
  tox: {needs: Python, run: pipx install tox}
  nox: {needs: Python, run: pipx install nox}
  pre-commit: {needs: Python, run: pipx install pre-commit}
  prek: {needs: Python, run: pipx install prek}
  npm: {needs: Node}
  npx: {needs: Node}
  # Node has no Corepack from 25 on, and the image's own can be enabled by root only.
  yarn: &corepack
    needs: Node
    run: npm install --global --force corepack && corepack enable
    environment: {COREPACK_ENABLE_DOWNLOAD_PROMPT: "0"}
  pnpm: *corepack
  bun: &bun
    needs: Node
    run: npm install --global bun@{version}
    pins:
      - {file: package.json, search: '"packageManager":\s*"bun@([\d.]+)'}
      - {file: .bun-version, search: '^v?([\d.]+)'}
  bunx: *bun
  deno: {needs: Node, run: "npm install --global deno@{version}"}
  cargo: {needs: Rust}
  go: {needs: Go}
  mvn: {needs: Java, option: installMaven}
  gradle: {needs: Java, option: installGradle}
  mix: {needs: Elixir, run: mix local.hex --force && mix local.rebar --force}
  make: {apt: make}
  cmake: {apt: cmake}
  meson: {apt: meson}
  just:
    feature: ghcr.io/devcontainers-extra/features/gh-release:1
    options: {repo: casey/just, binaryNames: just}
  task: {feature: "ghcr.io/devcontainers-extra/features/go-task:1"}
  mise: {feature: "ghcr.io/devcontainers-extra/features/mise:1", run: mise trust}
  terraform: {feature: "ghcr.io/devcontainers/features/terraform:1"}
  helm:
    feature: ghcr.io/devcontainers/features/kubectl-helm-minikube:1
    options: {minikube: none}
  bazel: {}
  conda: {}
  docker: {} # its feature makes the container privileged, which is the user's to decide
  melos: {}
  pixi: {}
  sbt: {}
