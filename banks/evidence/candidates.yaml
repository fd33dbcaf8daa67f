# What the questions Rules and Sensitive offer. Nothing that is found with these is written unless the user ticks it.

# Each linter whose settings can ban something. In a `file` that holds the word `sign`, a rule is a table below a key
# that matches `under`, with one of the `message` keys. It is about its first `subject` key; "" is the table's own key.
linters:
  - name: lint rule
    file: {whole: 'eslint\.config\.[cm]?[jt]s|\.eslintrc(\.(c?js|json|ya?ml))?|\.oxlintrc\.json', match: eslint.config.mjs, miss: .eslintignore}
    sign: no-restricted-
    under: no-restricted-
    subject: [importNames, property, name, group]
    message: [message]
  - name: Ruff rule
    file: {whole: 'pyproject\.toml|\.?ruff\.toml', match: ruff.toml, miss: Cargo.toml}
    sign: banned-api
    under: banned-api
    subject: [""]
    message: [msg]
  - name: import contract
    file: {whole: 'pyproject\.toml|\.importlinter|setup\.cfg', match: .importlinter, miss: setup.py}
    sign: importlinter
    under: importlinter.*contract
    subject: []
    message: [name]
    writes: "Keep to the import contract “{message}”."
  - name: lint rule
    file: {whole: '\.golangci\.(ya?ml|toml|json)', match: .golangci.yml, miss: golangci-lint.yml}
    sign: depguard|forbidigo
    under: depguard|forbidigo
    subject: [pkg, pattern, p]
    message: [desc, msg]
  - name: Clippy rule
    file: {whole: '\.?clippy\.toml', match: clippy.toml, miss: rustfmt.toml}
    sign: disallowed
    under: disallowed
    subject: [path]
    message: [reason]

# Folders of rules for Semgrep and ast-grep, besides those that sgconfig.yml names.
pattern_folders: [.semgrep, semgrep, .semgrep/rules, semgrep-rules]
pattern_files: [.semgrep.yml, .semgrep.yaml, semgrep.yml, semgrep.yaml]
cop_folders: [lib/rubocop/cop, rubocop/cop, .rubocop/cop, lib/cops, lib/custom_cops]

# A message that the linter fills in says nothing by itself.
has_blanks: {search: '\$\{|\$+[A-Z]|#\{|%[<{s]|\{\{', match: 'Use %<name>s here', miss: 'Use $t here'}

# A local hook that is the project's own rule, rather than a way to start a tool.
own_hook:
  search: '(^|\s)(\./)?[\w.-]+/[\w./-]*(check|lint|verify|validate|ensure|forbid|no[-_])[\w.-]+\.(sh|py|[cm]?js|ts|rb)\b'
  match: python scripts/check_migrations.py
  miss: scripts/lint.sh

# The word that marks a guide's sentence as a rule, and the headings whose rules are for people rather than for code.
must:
  search: '\b(must|MUST|NEVER|ALWAYS|DO NOT|should (never|always|not))\b|(^|[,:;] |\b[Pp]lease )([Nn]ever|[Aa]lways|[Dd]o not|[Dd]on.t)\b'
  match: Never call the database from a view.
  miss: If you do not have Docker, install it.
for_people:
  search:
    - '(?i)conduct|licen[sc]|\bcla\b|agreement|copyright|legal|report|issue|bug|feature request|security|vulnerab|question|support'
    - 'releas|publish|maintainer|review|triag|communit|translat(or|ing)|prereq|install|set.?up|getting started|troubleshoot|\b(ai|llms?)\b'
  match: Reporting bugs
  miss: Writing tests
# A sentence that leans on the one before it, or that speaks to a person.
not_alone:
  search:
    - '^([a-z]|(If |When )?([Ii]ts?|[Tt]hey|[Tt]his)\b|(That|These|Those|Such|So|But|And|Or|Also|Then|Otherwise|However|Instead|Here)\b)'
    - '\b(I|[Ww]e|us|CLA|contributor agreement|hesitate|worry|vulnerabilit\w+)\b'
  match: It must be short.
  miss: Items must be short.

# Folders where a wrong edit is costly, by the end of their path, and those that are not searched for them.
places:
  migrations: {search: '(^|/)([Mm]igrations|db/migrate|db/migration|alembic/versions|drizzle)$', match: app/migrations, miss: src/migrate}
  deployment:
    whole: '(infra|infrastructure|terraform|deploy|deployments?|k8s|kubernetes|helm|ansible|pulumi|cdk)'
    match: terraform
    miss: src/infrastructure
not_searched:
  whole: '(?i)\..*|.*tests?|.*fixtures?|specs?|e2e|docs?|documentation|website|examples?|samples?|templates?|bench\w*|vendor|third.?party|node_modules|public|static|assets'
  match: docs
  miss: server
