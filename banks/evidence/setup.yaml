# What tells the steps of a set-up, the checks of CI and the recipes. The rules are applied to command lines.

# The kinds of step. They are also searched for in a script's text, where the match is quoted as what it runs.
env_file:
  search: '\bcp (-n )?[\w./-]*[._-](example|sample|template|dist)[\w.-]* [\w./-]+'
  match: cp .env.example .env
  miss: cp a.txt b.txt
services:
  search: '\b(docker|podman)[ -]compose\b[^\n;&|]* up\b[^\n;&|]*'
  match: docker compose -f dev.yml up -d
  miss: docker compose down
install:
  search: '\b((bundle|composer|pnpm|yarn|bun|poetry|npm) install|npm ci|uv sync|mix deps\.get)\b(?! +(-g|--global|\w))'
  match: bundle install
  miss: npm install left-pad
database:
  search:
    - '(bin/)?\b(rails|rake) (db:create )?db:(prepare|setup|migrate|schema:load)(?![\w:])'
    - '\balembic upgrade heads?\b|\bflask db upgrade\b|\bmanage\.py migrate(?! \w)|\b(php )?artisan migrate(?![\w:])'
    - '\bmix ecto\.(setup|migrate)\b|\bconsole doctrine:migrations:migrate\b|\bdotnet ef database update\b'
    - '\bprisma migrate (dev|deploy)\b|\bdrizzle-kit migrate\b|\bsequelize(-cli)? db:migrate(?![\w:])|\bknex migrate:latest\b'
    - '\b(diesel migration|sqlx migrate) run\b'
    - '\b(make|just|task|pnpm|yarn|(npm|pnpm|bun|mise) run) ((db|prisma)[:_-])?migrate([:-](dev|up|run|latest|deploy))?(?![\w:-])'
    - '\b(pnpm|yarn|(npm|pnpm|bun) run) prisma:deploy(?![\w:-])'
  match: bin/rails db:prepare
  miss: php artisan migrate:fresh
seed:
  search:
    - '(bin/)?\b(rails|rake|(php )?artisan) db:seed(?![\w:])|\bprisma db seed\b'
    - '\b(make|just|task|pnpm|yarn|(npm|pnpm|bun|mise) run) ((db|prisma)[:-])?seed(?![\w:-])'
  match: bin/rails db:seed
  miss: bin/rails db:seed:replant
detached: {search: ' (-d|--detach|--wait)\b', match: docker compose up -d, miss: docker compose up}
destroys:
  search: '(?i)[ :_-](reset|fresh|drop|down|destroy|prune|clean|rollback|prod(uction)?)\b'
  match: bin/setup --reset
  miss: bin/setup

# A project's own set-up script: the paths that need no guide to name them, and the names that others may have.
scripts: [bin/setup, script/setup, script/bootstrap]
script_name:
  whole: '((dev|local)-)?(setup|bootstrap|init)(-(dev|local|env|development))*'
  match: setup-dev-env
  miss: setup-release
services_name:
  whole: '((dev|local)-)?(db|database|services|infra|deps)-(up|start)|start-(db|database|services)'
  match: db-up
  miss: docker-up
heading:
  search: '(?i)set(ting)?.?up|start|install|environment|local|develop|database|service|prerequisite'
  match: Getting started
  miss: Integration tests
binstub: {whole: '(.*/)?(rails|rake|bundle|manage\.py|artisan|console|gradlew|mvnw)', match: bin/rails, miss: bin/setup}
interpreter: {whole: 'python3?|(ba)?sh|node|ruby|php|pwsh|tsx', match: bash, miss: make}
runs_a_task: {start: '(make|just|task|(npm|pnpm|bun|mise) run) ', match: make migrate, miss: mix ecto.setup}

env_template:
  whole: '\.?env(\.(dev|development|local))?\.(example|sample|template|dist)'
  match: .env.example
  miss: .env.production.example
manifests: [package.json, pyproject.toml, requirements.txt, Gemfile, composer.json, go.mod, Cargo.toml]
loads_env_file:
  search: 'dotenv|django-environ|\benvirons\b|decouple|laravel/framework|"next":'
  match: python-dotenv
  miss: next-auth
required_variable:
  search: '(?m)^ {0,12}[^\s#].*(\benv(\.\w+)?\(["'']\w+["'']\)|\bos\.environ\[["'']\w+["'']\](?! *=))'
  match: NAME = env.str("DB_NAME")
  miss: NAME = env.str("DB_NAME", "shelf")
compose_folders: [docker, dev, .docker]
compose_file:
  whole: '(?!.*(prod|e2e|test|example|host|deploy))(.*/)?(docker-)?compose([._-](dev|development|local|services))?\.ya?ml'
  match: docker/dev/compose.yml
  miss: docker/production/compose.yml
container:
  search: '\bdocker(?:[ -]compose)? exec (?:-[eu] \S+ |-\S+ )*([\w-]+)'
  match: docker exec -T web pytest
  miss: docker build .

# A guide may run these bare, once it has activated a virtual environment.
needs_environment:
  start: '(python3?|\./manage\.py|alembic|flask) '
  match: alembic upgrade head
  miss: uv run alembic upgrade head

# The tools that migrate a database. `files` show that a folder uses one, if a path there also starts with `kept_in`.
# `applies` and `writes` are its own commands, for where no task has them. `writer` finds a task that writes a
# migration. That is called for by a `change`, or by one to the path that `schema` finds, or else to the file itself.
# `creates` makes an empty migration to fill in, and `argument` follows a tool's own command.
migrations:
  - files: [manage.py]
    kept_in: '.*/migrations/0'
    applies: python manage.py migrate
    writes: python manage.py makemigrations
    writer: {search: '\bmakemigrations\b', match: manage.py makemigrations, miss: manage.py migrate}
    change: a Django model
  - files: [alembic.ini]
    writer: {search: '\balembic\b.* revision\b.* --autogenerate', match: alembic revision --autogenerate, miss: alembic revision}
    writes: alembic revision --autogenerate
    argument: -m "<what>"
    change: a database model
  - files: [config/packages/doctrine_migrations.yaml]
    writes: bin/console doctrine:migrations:diff
    writer: {search: '\bdoctrine:migrations:diff\b', match: 'doctrine:migrations:diff', miss: 'doctrine:migrations:migrate'}
    change: a Doctrine entity
  - files: [prisma/schema.prisma, schema.prisma]
    kept_in: '(prisma/)?migrations/'
    writer: {search: '\bprisma migrate dev\b', match: prisma migrate dev, miss: prisma migrate deploy}
  - files: [drizzle.config.ts, drizzle.config.js]
    writer: {search: '\bdrizzle-kit generate\b', match: drizzle-kit generate, miss: drizzle-kit migrate}
    schema: {search: '\bschema: *["'']([^"''*]+)["'']', match: 'schema: "./schema.ts"', miss: 'out: "./drizzle"'}
  - {files: [bin/rails], kept_in: db/migrate/, applies: 'bin/rails db:prepare', creates: bin/rails generate migration}
  - {files: [artisan], kept_in: database/migrations/, applies: php artisan migrate, creates: 'php artisan make:migration'}
  - {files: [mix.exs], kept_in: priv/repo/migrations/, applies: mix ecto.migrate, creates: mix ecto.gen.migration}

# A task that makes an empty migration, by its name.
creates_migration:
  whole: '(\w+[:-])?((create|make|new|add)[:_-]?migration|migrat(e|ions?)[:_-](create|make|new|add))'
  match: db:create-migration
  miss: db:migrate

# The generators whose output is committed: their settings, a file that they wrote, and what calls for a run.
generators:
  - {files: [buf.gen.yaml], wrote: [.pb.go, _pb.ts, _pb2.py], run: buf generate, change: a `.proto` file}
  - {files: [sqlc.yaml, sqlc.yml, sqlc.json], wrote: [.sql.go], run: sqlc generate, change: an SQL query or the schema}

# A guide's command, or its heading, that is about something else than working on the code.
not_daily:
  search: '(?i)releas|publish|deploy|docker|install|bench|profil|version|bump|packag(e|ing)\b|maintainer|watch|\bhelp|\bdoc(s|umentation)\b|\bui\b|debug|troubl'
  match: make release
  miss: make test-unit

# Options that only shape CI's reports, or share its work among machines.
ci_flags:
  search:
    - ' (-f|--(out(put)?-)?format(ter)?|--reporters?|--error-format|--message-format)[= ](github|gha|junit|checkstyle|sarif|json|blob)\S*'
    - ' --(junit-?xml|log-junit|cov-report|shard|logger|max-?[wW]orkers|output-?[fF]ile|results-directory|collect|color|timeout)([=:]| (?!-))("[^"]*"|\S+)'
    - ' --coverage-(clover|cobertura|xml)[= ]\S+| (-coverprofile|-covermode|--cov|--durations|--verbosity|--cov-config|--maxfail)=\S+| /p:Coverlet\S+'
    - ' (-v+( \d)?|--verbose|--(cov|coverage|debug)(?= -|$)|--ci|--no-progress|--no-daemon|--stacktrace|--scan|--no-sync|--no-build|--no-restore|--show-diff-on-failure)(?!\S)'
  match: rubocop -f github
  miss: rubocop -a

# A file that a command reads, so that it has to be in the repository.
input_file:
  whole: '[\w./-]+\.(py|sh|rb|[cm]?[jt]s|php|ps1|txt|ya?ml|json|toml|xml|sln[fx]?|csproj)'
  match: scripts/check.py
  miss: ./...

installed: {search: '(^|/)(node_modules|vendor|\.?venv)/', match: ./vendor/bin/pint, miss: ./bin/lint}

# Commands that need CI's own machine, accounts or history.
not_local:
  search:
    - '^(sudo|xargs|gh|sha\d+sum|semgrep ci|ct install)\b|(?i:codecov\b|coveralls|sonar|upload|sarif|connected\w*(test|check)|merge-reports)'
    - '\bcargo (llvm-cov|tarpaulin)| --against |\bcoverage (report|xml|html|combine|json|lcov)\b|(^| )/(tmp|usr|home)/| --(version|help)\b|\bpercy exec|\bgo tool cover'
  match: semgrep ci
  miss: semgrep scan

# What makes a command of an unknown tool a check: a flag, or a word in its name or its job's.
only_checks:
  search: ' (--check(-up-to-date|-unused)?|--verify-no-changes)(?![\w-])|\bgo mod (verify|tidy -diff)|\bcomposer validate|\b(npm|pnpm|bundle|cargo|composer) audit\b'
  match: uv lock --check
  miss: git checkout main
# A flag of CI's with which a command fails where the project's own would pass.
stricter:
  search: '--warnings-as-errors|(-D ?|--deny[= ])warnings|--max-warnings[= ]\d+|-warnaserror|--fatal-(infos|warnings)'
  match: mix compile --warnings-as-errors
  miss: mix compile
other_suite: {search: '(?i)e2e|integ|system|browser|accept|screenshot|--doc\b', match: npm run test:e2e, miss: npm test}
checking_word: {whole: 'checks?|lint\w*|verify|validate|audit|tests?|typecheck|consistency|spell\w*', match: verify, miss: seed}
preparing_word:
  whole: 'install|setup|prepare|download|wait|start|cache|generate|gen|fix|update|report|merge|comment|changed|assemble|pack'
  match: install
  miss: lint

# A job that asks git whether a file changed, and what may have changed it.
compares:
  search: '\bgit (--no-pager )?(diff(-index)?\b[^\n|;&]* --(exit-code|quiet)|status (--porcelain|-s\b|--short))'
  match: git diff --exit-code
  miss: git diff --name-only
rewrites_lockfile: {search: '--write-locks\b|^go mod (tidy|vendor)\b', match: go mod tidy, miss: go mod download}
generating_word:
  whole: '(re|code)?gen(erate\w*)?|schemas?|openapi|swagger|extract|protos?|manifests|docs|sync|update|bindings'
  match: codegen
  miss: lint
