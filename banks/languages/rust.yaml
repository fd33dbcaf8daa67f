# Rust. README.md explains the keys.

order: 5
suffixes: [.rs]
names:
  Rust: {suffixes: [.rs], word: true}
manifests: [Cargo.toml]
build_output: [target]
toolchain: [cargo]
task_words: [rs, rust, cargo]

tools:
  build: [cargo build]
  serve: [cargo watch]
  test: [cargo test, cargo nextest run, cargo insta test, cargo llvm-cov]
  lint: [cargo clippy]
  side_check: [cargo deny, cargo audit, cargo machete, cargo udeps, cargo shear, cargo semver-checks]
  format: [cargo fmt, rustfmt]
  typecheck: [cargo check]
  publish: [cargo publish, cargo release]
  other: [cargo doc, cargo bench, cargo install, cargo clean, cargo fuzz, mdbook, rustup]

task_runners:
  cargo: {runner: cargo}
inline_tests: '#[cfg(test)]'
test_programs: [cargo]
tests_run_from_root: true

runtimes:
  Rust:
    oldest:
      - file: Cargo.toml
        search: '^rust-version *= *"{{version}}'
        match: 'rust-version = "1.80"'
        miss: 'version = "1.80"'
    states_oldest: true
    is_checked: true

definitions:
  - start:
      - '{{indented}}(?:(?:const |\"C\" )?fn|struct|enum|trait|type|union|const|macro_rules!) +{{name}}'
      - '(?:pub\S* )?static (?:mut )?{{name}}'
    match: 'pub fn lend() {'
    miss: 'lend();'

runtime_dependencies:
  - {file: Cargo.toml, table: dependencies}
listed_dependencies:
  - {file: Cargo.toml, table: dependencies}

entry_points:
  http:
    code:
      - search: '\.route\(\s*"/|#\[(?:get|post|put|patch|delete)\("/|warp::path!\('
        match: '.route("/books", get(list))'
        miss: .route(next)
writes_file: {search: 'fs(?:_err)?::write\(|File::create\(', match: 'fs::write(path, text)', miss: 'fs::read(path)'}
database_settings:
  - file: {path_end: 'Cargo\.toml', match: Cargo.toml, miss: Cargo.lock}
    search: '^(?:sqlx|diesel|sea-orm) = \{[^{}]*"(?:sqlx-)?'
    match: 'sqlx = { features = ["'
    miss: 'serde = { features = ["'

stacks:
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
