# The skeleton of AGENTS.md, and our wording of each kind of fact. A section without lines is left out.

untitled: AGENTS.md

# `more` is the heading to use where the user's file already has the first.
sections:
  commands: {heading: Commands, more: More commands}
  rules: {heading: Rules, more: More rules}
  limits: {heading: Limits, more: More limits}
  workflow: {heading: Workflow, more: More on workflow}
  finish: {heading: Before you finish, more: Also before you finish}

roles:
  install: Install
  build: Build
  dev: Run
  test: Test
  test_one: One test
  test_package: One package's tests
  lint: Lint
  format: Format
  typecheck: Type check
  check: Full check
  generate: Regenerate code

phrases:
  empty: This repository has no code yet.
  package: "In {folder}: {commands}"
  related: "More instructions are in {links}."
  generated: "Generated, do not edit by hand: {paths}"
  vendored: "Vendored, do not edit: {paths}"
  output: "Build output, do not edit: {paths}"

# By fact id, or by field for a fact that links to a guide. A question's answer replaces the facts that it is about.
# A file that already holds one of the `marks` is taken to say this.
facts:
  "rules": {section: rules, writes: "Follow the conventions in {link}."}
  "priorities": {section: rules, writes: "Weigh design choices by {link}."}
  "dependencies:ask": {section: limits, writes: Ask before you add a dependency., marks: [dependenc]}
  "dependencies:avoid": {section: limits, writes: Avoid new dependencies., marks: [dependenc]}
  "isolation:worktree": {section: workflow, writes: Do each task in its own git worktree., marks: [worktree]}
  "isolation:branch": {section: workflow, writes: Work on a branch and open a pull request., marks: [branch, pull request]}
  "isolation:direct": {section: workflow, writes: Commit directly on the main branch., marks: [branch, directly]}
  "commits:conventional":
    section: workflow
    writes: "Write commit messages as Conventional Commits: `type(scope): summary`."
    marks: [conventional, "feat:", "feat(", "fix:"]
  "commits": {section: workflow, writes: "Word commit messages as {link} describes.", marks: [commit message]}
  "done:add_tests": {section: finish, writes: Add or update tests for what you changed., marks: [tests]}
  "done:tests": {section: finish, writes: Run the tests; they must pass., marks: [test]}
  "done:static": {section: finish, writes: Fix everything reported by lint., marks: [lint]}
  "done:docs": {section: finish, writes: Update the docs when behaviour changes., marks: [docs, documentation]}
  "done:changelog": {section: finish, writes: Add a changelog entry., marks: [changelog]}
