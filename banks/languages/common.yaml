# What belongs to no one language, and the languages that have no detector. README.md explains the keys.

other_suffixes: [.sh, .bash, .zsh, .lua, .css, .scss, .less, .html, .erb, .haml, .heex, .twig, .jinja, .j2, .tmpl,
  .hbs, .razor, .cshtml, .xaml, .sql, .proto, .graphql, .vb, .erl, .hs, .ml, .clj, .r, .jl, .pl, .nim, .ps1, .y,
  .l, .cu, .glsl, .metal]
names:
  Perl: {suffixes: [.pl]}
build_output: [dist, build, out, lib]
toolchain: [make, just, task, mise]

tools:
  lint: [pre-commit run, pre-commit, lefthook run, hk check, trunk check]
  side_check: [actionlint, zizmor, shellcheck, hadolint, yamllint, markdownlint, markdownlint-cli2, codespell, typos,
    cspell, jshint, vale, editorconfig-checker, buf lint, buf breaking, sqlfluff lint, squawk, spectral lint, redocly lint,
    gitleaks, semgrep, reuse lint, checkov, tfsec, kubeconform, kube-linter, npm audit, pnpm audit, yarn audit,
    yarn npm audit, bun audit, pip-audit, uv --check, poetry check]
  serve: [foreman start, honcho start, overmind start, overmind s, hivemind]
  build: [bazel build]
  test: [bazel test]
  fix: [hk fix]
  format: [treefmt, nix fmt, trunk fmt]
  format_check: [buf format, shfmt]
  generate: [buf generate, protoc]
  publish: [git push, git tag, docker push, gh release]
  other: [docker build, docker buildx, hugo, doxygen, pre-commit install, pre-commit install-hooks,
    pre-commit uninstall, pre-commit autoupdate, pre-commit prepare-hooks]
may_rewrite: [pre-commit run, pre-commit, lefthook run]
aliases:
  prek: pre-commit
  bazelisk: bazel
  gmake: make
launchers:
  env: [-u]
  sudo: [-u]
  xargs: [-n, -P, -I]
  xvfb-run: [-s]

task_runners:
  make:
    runner: make
    folder_option: -C --directory
    file_option: -f --file --makefile
    valued: -W --what-if --new-file --assume-new -o --old-file --assume-old
    flags: -j --jobs -l --load-average -O --output-sync -B --always-make -k --keep-going -s --silent --quiet -i -n --dry-run -r -w --no-print-directory
    many: true
    default: '(default)'
  just:
    runner: just
    folder_option: -d --working-directory
    file_option: -f --justfile
    valued: --shell --color -E --dotenv-path --dotenv-filename
    flags: -q --quiet -v --verbose -n --dry-run --yes --unstable --no-deps
    default: default
  task:
    runner: task
    folder_option: -d --dir
    file_option: -t --taskfile
    valued: -C --concurrency -o --output -I --interval
    flags: -f --force -p --parallel -s --silent -v --verbose -w --watch -y --yes -n --dry
    many: true
    default: default
  mise: {runner: mise, verbs: run r, folder_option: -C --cd, valued: -j --jobs -E --env, flags: -f --force -q --quiet}

definitions:
  - suffixes: [.sh, .bash, .zsh, .lua]
    start: '[ \t]*+(?:(?:local )?function +(?:\w+[.:])*{{name}}|{{name}} ?\(\) *\{)'
    match: 'lend() {'
    miss: lend book

entry_points:
  extension:
    settings:
      - file: {path_end: 'manifest\.json', match: manifest.json, miss: package.json}
        search: '"manifest_version"'
        match: '"manifest_version": 3'
        miss: '"start_url": "/"'
  action:
    settings:
      - file: {path_end: '^action\.ya?ml', match: action.yml, miss: ci/action.yml}
        search: '^runs:'
        match: 'runs:'
        miss: 'jobs:'
