# Kept by groundrules. Commit it, and nobody is asked these questions again.
version: 1
answers:
  done:
    keys:
      - static
      - tests
  existing_file:
    assumed: true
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
    checks.more: '- Must pass, as in CI: `.ci/run`'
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
    heading.guides: '## What to read'
    heading.map: '## Map'
    heading.rules: '## Rules'
    map.groundrules/cli/: '- `groundrules/cli/`: The command line: one module per command, and the error boundary'
    map.groundrules/drafting/: '- `groundrules/drafting/`: Has the user''s own agent draft what needs meaning: writes its task, runs it, and verifies its reply'
    map.groundrules/evidence/: '- `groundrules/evidence/`: Reads a repository and returns cited facts'
    map.groundrules/evidence/pull_request/: '- `groundrules/evidence/pull_request/`: Works out the way from a clone to a green pull request: the set-up, the checks and the recipes'
    map.groundrules/flows/gate/: '- `groundrules/flows/gate/`: The readiness gate: it asks, and never writes a requirement'
    map.groundrules/flows/init/: '- `groundrules/flows/init/`: The `init` flow: AGENTS.md from evidence and answers'
    map.groundrules/flows/plan/: '- `groundrules/flows/plan/`: Slice plans: reading, validating, drafting and revising them'
    map.groundrules/flows/start/: '- `groundrules/flows/start/`: Takes an idea or a PRD to a roadmap, and makes the project ready for agents'
    map.groundrules/model/: '- `groundrules/model/`: The plain values that the layers pass to each other'
    map.groundrules/request/: '- `groundrules/request/`: From a ticket, brief, PRD or spec to cited goals, steps, criteria, constraints and non-goals'
    map.groundrules/session/: '- `groundrules/session/`: Runs a flow: one session holds its inputs and answers, and one navigator moves through its questions'
    purpose: A terminal app that reads a repository, asks what it cannot answer, and writes the AGENTS.md that coding agents need.
    reading.architecture: '- Before a change that spans several parts: [docs/architecture.md](docs/architecture.md)'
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
