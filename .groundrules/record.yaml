# Kept by groundrules. Commit it, and nobody is asked these questions again.
version: 1
answers:
  done:
    keys:
      - static
      - tests
  isolation: {}
  priorities: {}
  rules:
    text: |-
      Import the four top-level folders only as `groundrules.tui`, `groundrules.screens` and so on.
      A flow is a pure function of evidence and answers, and only `groundrules/changes/` alters a repository.
      Text from files or users reaches a widget through `literal` and the terminal through `visible`.
      No detector rule may name a particular repository. Give each new rule a small test case.
      Commands, flags, exit codes, JSON fields, question ids and option keys are public: add to them, never rename them.
      A change to a stored format needs a new version and a tested migration.
      After changing a screen, run `make snapshots` and look at the pictures.
written:
  AGENTS.md:
    command.check: '- Full check: `make check`'
    command.dev: '- Run: `make run`'
    command.format: '- Format: `make format`'
    command.install: '- Install: `make install`'
    command.lint: '- Lint: `make lint`'
    command.test: '- Test: `make test`'
    command.test_one: '- One test: `.venv/bin/pytest <file>::<name>`'
    command.typecheck: '- Type check: `make typecheck`'
    done.static: '- Fix everything reported by lint and type checks.'
    done.tests: '- Run the tests; they must pass.'
    heading.commands: '## Commands'
    heading.finish: '## Before you finish'
    heading.rules: '## Rules'
    purpose: A terminal app that reads a repository, asks what it cannot answer, and writes the AGENTS.md that coding agents need.
    rules.38ae57aa: '- No detector rule may name a particular repository. Give each new rule a small test case.'
    rules.67e07d87: '- Import the four top-level folders only as `groundrules.tui`, `groundrules.screens` and so on.'
    rules.83bb99b6: '- Text from files or users reaches a widget through `literal` and the terminal through `visible`.'
    rules.c1abe198: '- After changing a screen, run `make snapshots` and look at the pictures.'
    rules.c52769e6: '- A change to a stored format needs a new version and a tested migration.'
    rules.cace481c: '- A flow is a pure function of evidence and answers, and only `groundrules/changes/` alters a repository.'
    rules.e6740938: '- Commands, flags, exit codes, JSON fields, question ids and option keys are public: add to them, never rename them.'
    runtime.oldest: '- Keep the code working on Python 3.11+.'
    title: '# groundrules'
  CLAUDE.md:
    bridge: offered
