# What is read from CI and from the code blocks of docs.

# The command that a GitHub action runs. {name} is one of its inputs, and {name|text} has the action's own default.
actions:
  golangci/golangci-lint-action: 'golangci-lint run {args}'
  golang/govulncheck-action: 'govulncheck {go-package|./...}'
  dominikh/staticcheck-action: staticcheck ./...
  pre-commit/action: 'pre-commit run {extra_args|--all-files}'
  j178/prek-action: 'prek run {extra_args|--all-files}'
  clowdhaus/terraform-composite-actions/pre-commit: pre-commit run --all-files
  astral-sh/ruff-action: 'ruff {args|check} {src}'
  chartboost/ruff-action: 'ruff {args|check} {src}'
  psf/black: 'black {options|--check} {src|.}'
  jakebailey/pyright-action: pyright
  actions-rs/cargo: 'cargo {command} {args}'
  actions-rs/clippy-check: 'cargo clippy {args}'
  actions-rust-lang/rustfmt: cargo fmt --all -- --check
  embarkstudios/cargo-deny-action: 'cargo deny {arguments|--all-features} {command|check} {command-arguments}'
  bufbuild/buf-lint-action: 'buf lint {input}'
  crate-ci/typos: 'typos {files}'
  codespell-project/actions-codespell: 'codespell {path}'
  gradle/gradle-build-action: './gradlew {arguments}'
  ramsey/composer-install: composer install
  nick-fields/retry: '{command}'
  nick-invision/retry: '{command}'
  coactions/setup-xvfb: '{run}'
  # These compare the worktree with the commit.
  tj-actions/verify-changed-files: 'git diff --exit-code {files}'
  stefanzweifel/git-auto-commit-action: git diff --exit-code
  autofix-ci/action: git diff --exit-code

# The variables of CI that change what a command does on any machine. Others are for CI's own services, or are secret.
needed_variable:
  whole:
    - '(DJANGO_(SETTINGS_MODULE|CONFIGURATION)|PYTHONPATH|SQLX_OFFLINE|GOEXPERIMENT|RUSTDOCFLAGS)=[\w ./:,=-]+'
    - '\w+_(CONFIGURATION|SETTINGS(_MODULE)?)=[a-z]\w*(\.\w+)+'
    - 'NODE_OPTIONS=--experimental-[\w-]+'
  match: PYTHONPATH=src
  miss: DATABASE_URL=postgres://localhost
plain_value: {whole: '\S+', match: src, miss: -D warnings}

# A line of a script whose failure is let go.
may_fail: {search: '\|\| *(true|:|exit 0|echo [^;&]*)$', match: npm audit || true, miss: npm test || exit 1}

# What follows a command whose output goes to a file.
sent_to: {start: ' *(?:>|\| *tee ) *([^\s;&|>]+)', match: '| tee OWNERS', miss: '&& make > log'}

# Jobs that a change does not have to pass.
side_job:
  search: '(?i)releas|publish|deploy|nightly|bench|codeql|pages|fuzz|\bdocs?\b|autofix|copilot'
  match: release
  miss: test

# A job that counts even in a workflow with such a name.
main_job: {start: '(test|lint)', match: tests, miss: smoke-test}

# Programs that are left out.
says_nothing: ['[', '[[', cat, cp, curl, echo, exit, export, gh, git, ls, mkdir, mv, rm, set]

setup_guide:
  search: '(?i)((develop\w*|contribut\w*|/dev)[/_-](.*[/_-])?(set-?up|getting.started|quick.?start|environment)|local[_-](set-?up|dev\w*)(/(linux|index))?|^dev/docs/development)\.mdx?$'
  match: docs/08-development/01-setup.md
  miss: docs/hosting/setup.md

# The languages of code blocks that hold commands.
shell_languages: ['', bash, console, powershell, sh, sh-session, shell, shell-session, terminal, text, zsh]
