# Deno. It shares Node's suffixes, so what concerns source code is in node.yaml. README.md explains the keys.

order: 3
suffixes: [.js, .jsx, .mjs, .cjs, .ts, .tsx, .mts, .vue, .svelte, .astro]
manifests: [deno.json, deno.jsonc]

tools:
  install: [deno install]
  build: [deno compile]
  test: [deno test]
  lint: [deno lint]
  format: [deno fmt]
  typecheck: [deno check]
  publish: [deno publish]
  other: [deno doc, deno bench, deno coverage]

task_runners:
  deno:
    runner: deno
    verbs: task
    needs_verb: true
    folder_option: --cwd
    file_option: -c --config
    flags: -q --quiet
    spread_option: -r --recursive --filter
one_test: {deno test: '<file>'}

stacks:
  Deno:
    names: deno
    ecosystem: deno
    replaces: Node
    native: Deno
    steps: {format: deno fmt --check, lint: deno lint, types: deno check ., test: deno test}
