# Elixir. README.md explains the keys.

order: 12
suffixes: [.ex, .exs]
names:
  Elixir: {suffixes: [.ex]}
manifests: [mix.exs]
build_output: [_build]
toolchain: [mix]

tools:
  install: [mix deps.get]
  build: [mix compile]
  serve: [mix phx.server]
  test: [mix test, mix coveralls]
  lint: [mix credo]
  format: [mix format]
  typecheck: [mix dialyzer]
  publish: [mix hex.publish]

task_runners:
  mix: {runner: mix}

test_files: ['*_test.exs']
test_helpers: [test_helper.exs]
test_programs: [mix]
tests_selected_by: [.exs]

runtimes:
  Elixir:
    managed_as: [elixir]
    oldest:
      - {file: mix.exs, search: 'elixir: "[~>=]+ *{{version}}', match: 'elixir: "~> 1.15"', miss: 'version: "1.15"'}
    states_oldest: true
    is_checked: true

definitions:
  - start: '[ \t]*+def(?:p|macrop?|guardp?|delegate|module|protocol)? +(?:\w+\.)*{{name}}'
    match: '  defp lend(book) do'
    miss: '  lend(book)'

runtime_dependencies:
  - file: mix.exs
    search: '^[^#\n]*\{:(\w+),(?![^{}]*(?:optional|only):)'
    match: '{:postgrex, "~> 0.17"}'
    miss: '{:credo, "~> 1.7", only: :dev}'
listed_dependencies:
  - file: mix.exs
    search: '\{:(\w+),(?![^{}]*optional)'
    match: '{:phoenix, "~> 1.7"}'
    miss: '{:phoenix, "~> 1.7", optional: true}'
library:
  manifest: {path_end: 'mix\.exs', match: mix.exs, miss: remix.exs}
  published: {search: '\bpackage: ', match: 'package: package()', miss: 'deps: deps()'}
  code: [lib]
programs:
  - file: {path_end: 'mix\.exs', match: mix.exs, miss: remix.exs}
    search: '(?s)\A(?=.*\bescript:).*?app: :(\w+)'
    match: 'app: :shelf, escript: escript()'
    miss: 'app: :shelf'

entry_points:
  job:
    code:
      - {search: 'use Oban\.Worker', match: use Oban.Worker, miss: use GenServer}
  screen:
    files:
      - {path_end: '\w+_live\.ex', match: lib/shelf_live.ex, miss: lib/shelf.ex}
  console:
    files:
      - {path_end: 'lib/mix/tasks/.*\.ex', match: lib/mix/tasks/lend.ex, miss: lib/tasks.ex}
  http:
    settings:
      - file: {path_end: 'router\.ex', match: lib/web/router.ex, miss: lib/web/router.exs}
        search: '^(?:  |\t)use \w+, :router'
        match: '  use ShelfWeb, :router'
        miss: '  use Plug.Router'
writes_file: {search: 'File\.write!?\(', match: 'File.write!(path, text)', miss: 'File.read!(path)'}

stacks:
  Elixir:
    names: elixir
    implied_by: phoenix
    ecosystem: elixir
    steps: {build: mix compile, format: mix format --check-formatted, test: mix test}
    variants:
      phoenix: {dev: mix phx.server, prod: MIX_ENV=prod mix phx.server}
