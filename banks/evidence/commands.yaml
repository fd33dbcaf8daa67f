# Words and flags that tell what a command line does. The tools themselves are in banks/languages/.

# Programs that say nothing about what a task is for.
housekeeping: [echo, printf, exit, set, unset, export, source, ., ':', true, false, test, '[', '[[', rm, rimraf, shx,
  del-cli, mkdir, cp, mv, ln, touch, cat, chmod, find, grep, sed, awk, sort, tee, head, tail, wc, tr, cut, ls, pwd,
  which, command, type, trap, wait, sleep, kill, for, case, esac, in, local, return, shift, read, git, diff, curl,
  wget, tar, dirname, basename, function, break, continue, declare, readonly]

# Programs that can do anything. A drafted line may start one only as the repository itself does.
general_programs: [apt, apt-get, bash, brew, chmod, chown, cp, curl, dd, docker, docker-compose, eval, gh, git, helm, kill,
  kubectl, mv, nc, node, perl, pip, pip3, psql, python, python3, rm, rsync, ruby, scp, sh, ssh, sudo, terraform, wget, zsh]

# Development shells. Their own arguments end at one of these words.
shells:
  devbox run: ['--']
  nix develop: [-c, --command]
  mise exec: ['--']
  mise x: ['--']

# Programs whose `exec` and `run` start a command in a container, and their options that take a value.
container_programs: [docker, docker-compose, podman, podman-compose]
container_options: [-f, --file, -p, --project-name, --project-directory, --profile, --env-file, -e, --env, -u, --user, -w,
  --workdir, -v, --volume, --mount, --name, --network, --entrypoint, --platform, --publish, --index, -l, --label, --add-host]

# Programs that are handed whole command lines.
takes_lines: [concurrently, conc, start-server-and-test, start-test]

# Options whose value is no subcommand of the tool.
valued_options: [-x, --exclude-task, -C, -c, --config]

# Flags that change what a tool does.
fixes:
  whole: '--(fix|fix-unsafely|write|apply|apply-unsafe|autocorrect|autocorrect-all|auto-correct)(=true)?'
  match: --fix
  miss: --no-fix
writes: {whole: '--(write|in-place|fix|apply)|-[lsr]*[wi][lsr]*', match: -w, miss: -l}
only_checks:
  whole: '-check|--(check|check-only|exit-code|check-formatted|diff|dry-run|list-different|verify-no-changes|set-exit-if-changed|lint|test)'
  match: --check
  miss: --checkout
runs_no_tests:
  whole: '--?(bench|fuzz)(=.*)?|--benchmark-only|--codspeed|--no-run|--collect-only'
  match: '-bench=.'
  miss: --benchmark-skip
selects:
  whole: '-(k|p|run|R|Dtest-filter)(=.*)?|--(package|filter|target|manifest-path|example)(=.*)?'
  match: --filter=core
  miss: --verbose
never_ends: {whole: '--watch(All)?(=true)?|watch|--ui|--inspect.*|--pdb', match: --watch, miss: --watch=false}
not_installed: # a line with which a shell, a task runner or a launcher says that it found no such program
  search: '^(\S*/)?(ba|da|z)?sh: .*not found$|^\S*make(\[\d+\])?: .*(Error 12[67]|Command not found)$|^\S*python[\d.]*: No module named |^error: (Failed to spawn|no such command)|Command ".*" not found|^(bundler: c|C)ommand not found: |executable file not found in|exit (code|status) 127$'
  match: 'sh: 1: vitest: not found'
  miss: 'AssertionError: book not found'
rewrites_snapshots:
  whole: '-u|--update(-?[sS]napshots?)?|--snapshot-update|--inline-snapshot=.*'
  match: --snapshot-update
  miss: --unit

# Flags that change what gets built or checked, and are taken over from CI and docs. Reporting and caching are not.
meaningful_flags:
  search: '(?<!\S)(--all-features|--all-targets|--workspace|--all|--tests|--examples|--benches|-race|-short|-tags[= ]\S+|--features[= ]\S+|-- (-D ?|--deny[= ])warnings|--all-extras|--all-groups|--all-packages|--dev|(--extra|--extras|--group|--with|-E|-G)[= ]\S+|--strict|--(exclude-tag|settings)[= ]\S+|--fatal-infos|--warnings-as-errors|-m (\"not [^\"]*\"|''not [^'']*''))(?!\S)'
  match: go test -race
  miss: go test -v
launcher_options:
  search: '(?<!\S)((--group|--extra|--with)[= ]\S+|--all-extras|--all-groups)(?!\S)'
  match: uv run --group test
  miss: uv run --frozen
only_for_ci: {search: '--no-dev|--only-group|--no-default|--resolution', match: uv sync --no-dev, miss: uv sync --dev}
serves_ci:
  search:
    - ' --(?:shard|junit-?xml|reporter|log-junit|coverage-clover|cov-report|logger|verbosity)[= ](?:"[^"]*"|[^\s-]\S*)'
    - ' (?:-e|--env) (?!\w*(?:SETTINGS\w*|_ENV|PATH)=)[A-Z]\w*(?:=[^\s"'']*)?(?!\S)'
    - '(?<=exec) -(?:it|ti|t)(?!\S)'
  match: jest --shard=1/4
  miss: docker exec -e RAILS_ENV=test web
build_output: {whole: '(\./)?(dist|build|out|\.output)/[\w./-]+\.[cm]?js', match: dist/main.js, miss: src/main.js}
takes_folders: [ruff, mypy, pyright, flake8, pylint, black, isort, ty, pytest, swiftformat]

# A task that only says that it does nothing.
placeholder_task:
  search: '(?i)\b(echo|printf)\b.{0,99}\b(no|not|nothing|todo|skip\w*|use|instead|deprecated|error)\b'
  match: 'echo "no test specified"'
  miss: 'echo "testing"'

# For each role, a task's usual whole names, and the words that point to the role within a longer name.
task_names:
  install: {usual: [install, setup, bootstrap, deps, sync, init, develop, dependencies], telling: [venv, env]}
  build: {usual: [build, compile], telling: [bundle]}
  dev: {usual: [dev], telling: [start, serve, server, runserver, watch, run]}
  test:
    usual: [test, tests, spec, specs]
    telling: [unit, unittest, unittests, pytest, rspec, phpunit, pest, vitest, jest]
  test_e2e: {usual: [e2e, teste2e, e2etest, e2etests], telling: [e2e, playwright, cypress]}
  fix: {usual: [lintfix, fixlint], telling: [fix, autofix]}
  lint:
    usual: [lint, linter, linters, linting, lints]
    telling: [clippy, eslint, oxlint, biome, rubocop, ruff, flake8, vet, style, cs, phpcs, credo, golangci]
  format: {usual: [format, fmt, reformat], telling: [fix, prettier, formatting, autoformat, autofix]}
  typecheck:
    usual: [typecheck, typechecks, types, typing]
    telling: [type, mypy, pyright, tsc, phpstan, psalm, analyse, analyze, dialyzer]
  check:
    usual: [check, checks, ci, verify, validate, precommit, preflight, qa, quality]
    telling: [all, default, prepare, gate, presubmit, pr, ready]
  generate: {usual: [generate, gen, codegen], telling: [regen, regenerate]}

# The names of tasks that each start one of an application's programs, with or without `dev`.
program_names: [web, api, server, runserver, backend, frontend, client, worker, workers]

# Other words of a name. Neutral ones cost nothing, as do a language's `task_words`.
neutral_words: [all, ci, run, unit, check, code, src, local, default, full, write, fix, dev]
narrowing_word:
  whole:
    - 'e2e|integ\w*|acc(eptance)?|smoke|browser|docs?|doctests?|examples?|bench\w*|perf\w*|fuzz\w*|watch'
    - 'debug|headed|open|report|ui|update|snapshots?|cov|cover(age)?|docker|nightly|slow|long\w*|release|prod\w*|site|website'
    - 'www|staged|changed|diff|wasm|windows|macos|linux|md|markdown|yaml|spell\w*|clean|tools?|hooks?|live'
    - 'manual|stress|mutation|minimums?|why|only'
  match: e2e
  miss: unit
