# What is read from CI and from the code blocks of docs.

# The command that a GitHub action runs; {name} is one of its inputs.
actions:
  golangci/golangci-lint-action: 'golangci-lint run {args}'
  pre-commit/action: pre-commit run --all-files
  j178/prek-action: prek run --all-files
  astral-sh/ruff-action: 'ruff {args}'
  chartboost/ruff-action: 'ruff {args}'
  psf/black: black --check .
  jakebailey/pyright-action: pyright
  actions-rs/cargo: 'cargo {command} {args}'
  actions-rs/clippy-check: 'cargo clippy {args}'
  dominikh/staticcheck-action: staticcheck ./...
  nick-fields/retry: '{command}'
  nick-invision/retry: '{command}'
  coactions/setup-xvfb: '{run}'
  gradle/gradle-build-action: './gradlew {arguments}'
  ramsey/composer-install: composer install

# Events on which a workflow holds a change back.
gating_events: [merge_group, pull_request, pull_request_target, push, workflow_call]

# Jobs that a change does not have to pass.
side_job:
  search: '(?i)releas|publish|deploy|nightly|bench|codeql|pages|fuzz|\bdocs?\b|autofix|copilot'
  match: release
  miss: test

# Programs that are left out.
says_nothing: ['[', '[[', cat, cp, curl, echo, exit, export, gh, git, ls, mkdir, mv, rm, set]

# The languages of code blocks that hold commands.
shell_languages: ['', bash, console, powershell, sh, sh-session, shell, shell-session, terminal, text, zsh]
