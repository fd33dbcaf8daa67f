# Gleam. README.md explains the keys.

suffixes: [.gleam]
names:
  Gleam: {suffixes: [.gleam], word: true}
manifests: [gleam.toml]
toolchain: [gleam]
task_words: [gleam]

tools:
  install: [gleam deps download]
  build: [gleam build]
  test: [gleam test]
  format: [gleam format]
  typecheck: [gleam check]
  publish: [gleam publish]
  other: [gleam docs, gleam clean]

test_files: ['*_test.gleam']
test_programs: [gleam]

runtimes:
  Gleam:
    managed_as: [gleam]
    oldest:
      - file: gleam.toml
        search: '^gleam *= *">= *{{version}}'
        match: 'gleam = ">= 1.4.0"'
        miss: 'gleam_otp = ">= 1.0"'
    is_checked: true

definitions:
  - {start: '(?:pub )?(?:opaque )?(?:fn|type|const) +{{name}}', match: 'pub fn lend(book) {', miss: '  lend(book)'}

runtime_dependencies:
  - {file: gleam.toml, table: dependencies}

entry_points:
  start:
    code:
      - search: 'pub fn main\('
        match: pub fn main() {
        miss: pub fn main_menu() {
        only_in: {search: '^src/\w+\.gleam$', match: src/shelf.gleam, miss: src/shelf/tool.gleam}

stacks:
  Gleam:
    names: gleam
    ecosystem: gleam
    steps: {build: gleam build, format: gleam format --check, test: gleam test, dev: gleam run}
