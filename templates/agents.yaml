# The skeleton of AGENTS.md, and our wording of each kind of fact. A section without lines is left out.

teams: # what a file in .groundrules/templates/ may change; docs/team.md lists the same
  flow: init
  sections: {"": [intro, setup, commands, map, recipes, rules, limits, guides, workflow, finish]}
  unordered: [intro]
  keep_heading: []
  wording: [roles.*, phrases.*, facts.*.writes]

untitled: AGENTS.md

# `more` is the heading to use where the user's file already has the first.
sections:
  setup: {heading: Set-up, more: More set-up}
  commands: {heading: Commands, more: More commands}
  map: {heading: Map, more: More of the map}
  recipes: {heading: Recipes, more: More recipes}
  rules: {heading: Rules, more: More rules}
  limits: {heading: Limits, more: More limits}
  guides: {heading: What to read, more: More to read}
  workflow: {heading: Workflow, more: More on workflow}
  finish: {heading: Before you finish, more: Also before you finish}

# The sections of drafted lines, which follow the commands. A team's own section with the same key takes their lines.
drafted:
  architecture: {heading: Architecture, more: More on architecture}
  conventions: {heading: Conventions, more: More conventions}
  gotchas: {heading: Gotchas, more: More gotchas}

roles:
  install: Install
  configure: Configure # what `install` is called for CMake and Meson
  build: Build
  dev: Run
  test: Test
  test_one: One test
  test_package: One package's tests
  test_e2e: End-to-end tests
  lint: Lint
  fix: Lint and fix
  format: Format
  typecheck: Type check
  check: Full check
  static_check: Check # one that is not known to run the tests
  generate: Regenerate code

phrases:
  empty: This repository has no code yet.
  no_commands: No build or test command was found in this repository.
  package: "In {folder}: {commands}"
  other_tests: Other tests
  run_here: "Run these in {folder}. The root AGENTS.md applies too."
  related: "More instructions are in {links}."
  scoped: "For files matching {globs}, read {link}."
  described: "{description}: {link}"
  pinned: "Develop with {versions}."
  oldest: "Keep the code working on {versions}."
  setup_env_file: "Env file, unless you have one: {command}"
  setup_services: "Services: {command}"
  setup_script: "Set-up script: {command}"
  setup_script_runs: "Set-up script: {command}, which runs {steps}"
  setup_database: "Database: {command}"
  setup_seed: "Sample data: {command}"
  checks: "Must pass, as in CI: {commands}"
  more_checks: "Must also pass: {commands}"
  checks_in: "Must pass in {folders}: {commands}"
  recipe: "After a change to {change}, run {command} and commit what it writes."
  new_migration: "Start a migration with {command}."
  recipe_of_ci: "Keep the output of {command} current and committed; CI runs it and compares."
  services: "The tests need {services} running."
  start_services: "The tests need {services} running: {commands}"
  companion_change: "When you change {when}, update {also} too ({held} of {of} commits)."
  companion_add: "When you add a new {when} file, update {also} too ({held} of {of} commits)."
  companion_both: "{files} change together ({held} of {of} commits)."
  companion_change_generated: "When you change {when}, regenerate {also} ({held} of {of} commits)."
  companion_add_generated: "When you add a new {when} file, regenerate {also} ({held} of {of} commits)."
  generated: "Generated, do not edit by hand: {paths}"
  regenerated: "Generated, do not edit by hand: {paths}. Regenerate with {command}."
  more_generated: "{paths}, and others that are marked as generated"
  more_paths: "{paths} and {count} more"
  generated_block: "In {path}, terraform-docs writes the block that starts at {marker}; do not edit it by hand."
  generated_readme: "A chart's README is generated: edit the `README.md.gotmpl` beside it."
  vendored: "Vendored, do not edit: {paths}"
  output: "Build output, do not edit: {paths}"
  translated: "Translations come from {service}, so leave the other languages alone. Their source is {paths}."
  translation_source: "New text to translate goes in {paths}."
  translation_site: "Translations are made on {service}; see {source}."
  # One for each kind of guide. Where there are too many, the first are kept.
  read_architecture: "Before a change that spans several parts: {links}"
  read_frontend: "Before front-end work: {links}"
  read_backend: "Before back-end work: {links}"
  read_api: "Before a change to the API: {links}"
  read_design: "{title}: {links}"
  read_decisions: "Before you change a design decision: {links}"
  read_database: "Before a change to the database: {links}"
  read_testing: "Before you write tests: {links}"
  read_guides: "For a guide to the area that you change: {links}"
  read_development: "To set up and run the project: {links}"
  read_site: "The guide for contributors: {links}"
  read_writing: "Before you write docs: {links}"

# By fact id, or by field where the value varies. A question's answer replaces the facts that it is about.
# A file that already holds one of the `marks` is taken to say this.
facts:
  "rules": {section: rules, writes: "Follow the conventions in {link}."}
  "priorities": {section: rules, writes: "Weigh design choices by {link}."}
  "ai_policy": {section: limits, writes: "AI contributions have their own rules here: read {link} first.", marks: [ai policy, ai-assisted, ai-generated, ai use, disclos]}
  "dependencies:ask": {section: limits, writes: Ask before you add a dependency., marks: [dependenc]}
  "dependencies:avoid": {section: limits, writes: Avoid new dependencies., marks: [dependenc]}
  "planning:roadmap":
    section: workflow
    writes: "Before you start, read [.planning/STATE.md](.planning/STATE.md) for the current phase, and [.planning/PROJECT.md](.planning/PROJECT.md) for what is in and out of scope."
    marks: [.planning/]
  "isolation:no_pull_requests": {section: workflow, writes: "Do not open pull requests; land work as {source} describes.", marks: [pull request]}
  "isolation:worktree": {section: workflow, writes: Do each task in its own git worktree., marks: [worktree]}
  "isolation:branch": {section: workflow, writes: Work on a branch and open a pull request., marks: [branch, pull request]}
  "isolation:direct": {section: workflow, writes: Commit directly on the main branch., marks: [branch, directly]}
  "policy:refusal": {section: workflow, writes: '{source} says: "{quote}"', marks: [external pull, external pr, external contrib, outside contrib]}
  "base_branch": {section: workflow, writes: "Pull requests target {each}.", marks: [base branch]}
  "base_branch:guide": {section: workflow, writes: "For the branch to target ({each}), see {section}.", marks: [base branch]}
  "policy:template": {section: workflow, writes: "Describe a pull request with the template in {source}.", marks: [pull_request_template, pr template, pull request template]}
  "policy:disclosure": {section: workflow, writes: "The template asks about the use of AI: disclose yours in the pull request.", marks: [disclos, ai-assisted, ai-generated, ai use]}
  "policy:titles": {section: workflow, writes: "CI checks that a pull request's title is a Conventional Commit: `type(scope): summary`.", marks: [conventional, "feat:", "feat(", "fix:"]}
  "commits:conventional":
    section: workflow
    writes: "Write commit messages as Conventional Commits: `type(scope): summary`."
    marks: [conventional, "feat:", "feat(", "fix:"]
  "commits:ticket": {section: workflow, writes: Start each commit message with the ticket's key., marks: [commit message]}
  "commits:area": {section: workflow, writes: "Start each commit message with the area it touches: `area: summary`.", marks: [commit]}
  "commits:bracket": {section: workflow, writes: "Start each commit message with a tag, as in `git log`: `[tag] summary`.", marks: [commit]}
  "requires:sign_off": {section: workflow, writes: "Sign off every commit: `git commit -s`.", marks: [sign-off, signoff, sign off, signed-off, commit -s]}
  "branches": {section: workflow, writes: "Name branches {each}.", marks: [branch]}
  "release": {section: workflow, writes: "Versions and the changelog come from {value}; do not edit them by hand.", marks: [release]}
  "commits": {section: workflow, writes: "Word commit messages as {link} describes.", marks: [commit message]}
  "done:add_tests": {section: finish, writes: Add or update tests for what you changed., marks: [tests]}
  "done:tests": {section: finish, writes: Run the tests; they must pass., marks: [test]}
  "done:static": {section: finish, writes: Fix everything reported by lint., marks: [lint]}
  "done:docs": {section: finish, writes: Update the docs when behaviour changes., marks: [docs, documentation]}
  "gate:test": {section: finish, writes: Run the tests; they must pass., marks: [test]}
  "gate:lint": {section: finish, writes: Fix everything reported by lint., marks: [lint]}
  "requires:changeset": {section: finish, writes: "Add a changeset in `.changeset/` for any change that users will notice.", marks: [changeset]}
  "requires:fragment": {section: finish, writes: "Add a changelog fragment in {detail} for any change that users will notice.", marks: [fragment, changelog]}
  "done:changelog": {section: finish, writes: Add a changelog entry., marks: [changelog]}
