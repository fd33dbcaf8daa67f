# JavaScript and TypeScript, on Node or Bun. README.md explains the keys.

order: 2
suffixes: [.js, .jsx, .mjs, .cjs, .ts, .tsx, .mts, .vue, .svelte, .astro]
other_suffixes: [.cts]
names:
  TypeScript: {suffixes: [.ts, .tsx, .mts]}
  JavaScript: {suffixes: [.js, .jsx, .mjs, .cjs]}
manifests: [package.json]
embedded: true
lockfiles:
  pnpm: [pnpm-lock.yaml, pnpm-workspace.yaml]
  yarn: [yarn.lock]
  bun: [bun.lock, bun.lockb]
  npm: [package-lock.json, npm-shrinkwrap.json]
build_output: [.next, .output]
toolchain: [npm, pnpm, yarn, bun]
task_words: [js, ts, node]

tools:
  install: [npm install, npm i, npm ci, pnpm install, pnpm i, yarn install, bun install, bun i, bun ci]
  build: [tsc, tsgo, vue-tsc, vite build, next build, nuxt build, nuxi build, astro build, ng build, tsup, tsdown,
    rollup, rolldown, webpack, esbuild, unbuild, obuild, nest build, react-scripts build, bun build, parcel build,
    rslib build, rsbuild build, babel, swc, svelte-package, vue-cli-service build, react-router build,
    nuxt generate, encore]
  serve: [vite, next, nuxt dev, nuxi dev, astro dev, ng serve, nodemon, webpack serve, webpack-dev-server, nest start,
    react-scripts start, react-router dev, remix dev, tsx watch, wrangler dev, expo start, vue-cli-service serve,
    encore dev-server]
  test: [vitest, jest, mocha, ava, tap, tape, uvu, borp, jasmine, karma start, node --test, tsx --test, bun test,
    react-scripts test, ng test, wtr, web-test-runner, rstest, vp test]
  e2e: [playwright test, cypress run, wdio, nightwatch, testcafe, detox test]
  side_check: [stylelint, knip, sherif, depcheck, depcruise, syncpack lint, manypkg check, publint, attw]
  lint: [eslint, oxlint, biome check, biome lint, biome ci, xo, standard, next lint, ng lint, tslint, ultracite check,
    vue-cli-service lint, expo lint, vp lint]
  fix: [ultracite fix]
  format: [oxfmt, dprint fmt, vp fmt]
  format_check: [prettier, biome format, dprint check]
  typecheck: [tsd, svelte-check, astro check, nuxi typecheck, nuxt typecheck, flow, tstyche]
  generate: [prisma generate, graphql-codegen, openapi-typescript, drizzle-kit generate]
  publish: [npm publish, pnpm publish, yarn publish, changeset publish, semantic-release, release-it, lerna publish,
    np, changelogen, bumpp, vsce publish, wrangler deploy]
  other: [typedoc, vitepress, docusaurus, storybook, vitest bench, husky, lint-staged, cypress open, next typegen,
    next telemetry, vite preview]
launchers:
  npx: [-p, --package]
  bunx: []
  pnpx: []
  bun x: []
  npm exec: []
  pnpm exec: []
  pnpm dlx: []
  yarn exec: []
  yarn dlx: []
  corepack: []
  c8: [-r, --reporter, -c, --config]
  nyc: [-r, --reporter]
  cross-env: []
  dotenv: [-e, -c, -v]

task_runners:
  npm:
    runner: node
    verbs: run run-script
    folder_option: -C --prefix
    valued: --loglevel
    flags: -s --silent --ignore-scripts
    reads_on: true
    spread_option: --workspace -w --workspaces -ws
  pnpm:
    runner: node
    verbs: run
    folder_option: -C --dir
    valued: --reporter --workspace-concurrency
    flags: -s --silent -w --workspace-root --parallel --stream
    spread_option: --filter -F -r --recursive
  yarn:
    runner: node
    verbs: run
    folder_option: --cwd
    flags: -s --silent -T --top-level -A --all -p -t
    spread_option: workspace workspaces foreach
  bun:
    runner: node
    verbs: run
    folder_option: --cwd
    flags: -b --bun --silent
    spread_option: --filter -F --workspaces
  node: {runner: node, name_option: --run}
  run-s: {runner: node, flags: -s -p -l -c --serial --parallel --silent, many: true}
  run-p: {runner: node, flags: -s -p -l -c --serial --parallel --silent, many: true}
  npm-run-all: {runner: node, flags: -s -p -l -c --serial --parallel --silent, many: true}
  npm-run-all2: {runner: node, flags: -s -p -l -c --serial --parallel --silent, many: true}
  turbo:
    runner: node
    verbs: run watch
    valued: --concurrency
    flags: --force --parallel --continue --affected
    many: true
    spread_option: --filter -F
    spreads: true
  lerna: {runner: node, verbs: run, needs_verb: true, flags: --stream --parallel, spread_option: --scope, spreads: true}
  nx: {runner: node, name_option: -t --target --targets, spreads: true}

test_files: ['*.test.[jt]s', '*.test.[jt]sx', '*.spec.[jt]s', '*.spec.[jt]sx']
test_programs: [vitest, jest, mocha, npm, npx, pnpm, yarn, bun, bunx, deno, node]
tests_selected_by: [.js, .ts]
one_test:
  vitest: '<file>'
  jest: '<file>'
  react-scripts test: '<file>'
  ava: '<file>'
  tap: '<file>'
  borp: '<file>'
  bun test: '<file>'
  playwright test: '<file>'
  mocha: '--grep <name>'
one_test_by_name:
  vitest: '-t <name>'
  jest: '-t <name>'
  mocha: '--grep <name>'
stop_watching:
  vitest: --run
  react-scripts test: --watchAll=false
  ng test: --watch=false
stops_in_ci: [vitest, react-scripts test]

runtimes:
  Node:
    aliases: [Node.js, NodeJS]
    managed_as: [node, nodejs]
    pinned:
      - {file: .nvmrc, search: '^v?{{version}}', match: v20.11.0, miss: lts/iron}
      - {file: .node-version, search: '^v?{{version}}', match: 20, miss: latest}
    oldest:
      - file: package.json
        search: '"engines":\s*\{[^{}]*?"node":\s*"(?:>=|\^) *v?{{version}}'
        match: '"engines": {"node": ">=20"}'
        miss: '"volta": {"node": "20"}'
    states_oldest: true
    is_checked: true

definitions:
  - start:
      - '{{indented}}(?:(?:function\*?|class|interface|enum|const enum|namespace) +{{name}}|type {{name}} ?[=<]|{{no_statement}}(?:[gs]et )?#?(?!function\b){{name}}(?:<[^\n()]*>)?\([^\n()]*+\)(?::[^\n;]+| ?)\{|(?:const |[\w.]+\.)?{{name}} ?[=:] ?(?:async )?(?:function\b|\([^\n()]*+\)(?::[^\n=]+| )=>))'
      - '(?:export )?(?:const|let|var) +{{name}}(?! = require)'
      - '[ \t]++(?:(?:public|private|protected|static|async) )++{{name}}[(<]'
    match: 'export function lend(book) {'
    miss: 'if (lend) {'

runtime_dependencies:
  - {file: package.json, table: dependencies}
listed_dependencies:
  - {file: package.json, table: dependencies}
  - {file: package.json, table: devDependencies, development: true}

entry_points:
  start:
    code:
      - search: 'import\.meta\.main'
        match: 'if (import.meta.main) {'
        miss: import.meta.url
        only_in: {search: '^(src/)?(main|cli)\.ts$', match: src/cli.ts, miss: src/util.ts}
  http:
    code:
      - search: '\.(?:get|post|put|patch|delete)\(\s*["''`]/.{0,200}(?:\b(?:req|request|ctx|c)\b.{0,80}=>|, \w+(?:Handler|Controller))'
        match: 'app.get("/books", (req, res) => {'
        miss: 'client.get("/books")'
      - {search: '@Controller\(', match: '@Controller("books")', miss: '@Injectable()'}
    files:
      - path_end: 'app/(?:.*/)?route\.[jt]s|pages/api/.*\.[jt]s|routes/(?:.*/)?\+server\.[jt]s|server/api/.*\.ts'
        match: app/books/route.ts
        miss: app/books/page.tsx
  job:
    code:
      - search: 'import \{(?>[^{}]*\bWorker\b)[^{}]*+\} from ["'']bullmq'
        match: 'import { Worker } from "bullmq"'
        miss: 'import { Queue } from "bullmq"'
  schedule:
    code:
      - search: '@Cron\(|cron\.schedule\(|Deno\.cron\('
        match: 'cron.schedule("0 * * * *", remind)'
        miss: cron.validate(text)
    settings:
      - file: {path_end: 'vercel\.json|wrangler\.(?:toml|jsonc?)', match: vercel.json, miss: package.json}
        search: '^[ \t]*"?crons\b'
        match: '  "crons": ['
        miss: '  "routes": ['
  screen:
    files:
      - path_end:
          - 'app/(?:.*/)?page\.[jt]sx|routes/(?:.*/)?\+page\.svelte'
          - '(?:pages|screens|views)/.*\.(?:[jt]sx|vue|astro)|App\.(?:[jt]sx|vue|svelte)'
        match: app/books/page.tsx
        miss: pages/api/books.ts
  editor:
    settings:
      - file: {path_end: 'package\.json', match: package.json, miss: package.yaml}
        search: '^[ \t]*"contributes"\s*:'
        match: '  "contributes": {'
        miss: '  "contributors": ['

stores:
  postgresql:
    - {search: 'from "npm:(?:pg|postgres)[@"]', match: 'from "npm:pg@8"', miss: 'from "npm:pgp"'}
  sqlite:
    - {search: 'from ["''](?:node|bun):sqlite', match: 'from "node:sqlite"', miss: 'from "node:fs"'}
  redis:
    - {search: 'from "(?:npm:(?:io)?redis|jsr:@db/redis)', match: 'from "npm:ioredis"', miss: 'from "npm:react"'}
  deno-kv:
    - {search: 'Deno\.openKv\(', match: await Deno.openKv(), miss: await Deno.open(path)}
  indexeddb:
    - {search: 'indexedDB\.open\(', match: 'indexedDB.open("shelf")', miss: 'indexedDB.deleteDatabase("shelf")'}
  localstorage:
    - search: 'localStorage\.setItem\('
      match: 'localStorage.setItem("theme", name)'
      miss: 'localStorage.getItem("theme")'
writes_file:
  search: 'writeFile(?:Sync)?\(|writeTextFile(?:Sync)?\('
  match: 'writeFileSync(path, text)'
  miss: readFileSync(path)
database_settings:
  - file: {path_end: '\.prisma', match: prisma/schema.prisma, miss: prisma/seed.ts}
    search: '^[ \t]*provider\s*=\s*"'
    match: '  provider = "'
    miss: '  // provider = "'
  - file: {path_end: 'drizzle\.config\.[jt]s', match: drizzle.config.ts, miss: vite.config.ts}
    search: 'dialect:\s*["'']'
    match: 'dialect: "'
    miss: 'schema: "'

stacks:
  Node:
    names: node(?:\.?js)?
    implied_by: typescript|javascript|react|next\.?js|vue(?:\.?js)?|nuxt|svelte(?:kit)?|angular|astro|vite|express|fastify|nest\.?js|electron|expo
    ecosystem: node
    native: Node
    steps:
      run: "npx --no -- " # never fetches a package that the project has not installed
      format: "{run}prettier --check ."
      lint: "{run}eslint ."
      test: "{run}vitest run"
    variants:
      pnpm: {run: "pnpm exec "}
      yarn: {run: "yarn "}
      typescript: {types: "{run}tsc --noEmit"}
      express|fastify: {dev: node --watch ., prod: NODE_ENV=production node .}
      vite|react(?! native)|vue(?:\.?js)?|svelte(?:kit)?: {build: "{run}vite build", dev: "{run}vite", prod: ""}
      next\.?js: {build: "{run}next build", dev: "{run}next dev", prod: "{run}next build && {run}next start"}
      nuxt: {build: "{run}nuxt build", dev: "{run}nuxt dev", prod: "{run}nuxt build && node .output/server/index.mjs"}
      astro: {build: "{run}astro build", dev: "{run}astro dev", prod: ""}
      angular: {build: "{run}ng build", test: "{run}ng test --watch=false", dev: "{run}ng serve"}
      nest\.?js: {build: "{run}nest build", test: "{run}jest", dev: "{run}nest start --watch", prod: "{run}nest build && node dist/main"}
      expo|react native: {build: "", test: "{run}jest", dev: ""}
      expo: {dev: "{run}expo start"}
      jest: {test: "{run}jest"}
      biome: {format: "", lint: "{run}biome check ."}
  Bun:
    names: bun
    replaces: Node
    steps: {test: bun test}
    variants:
      typescript: {types: bun run tsc --noEmit}
