# The coding agents that `--assist NAME` runs. NAME is also the program's name, and the prompt is its standard input.
#
#   title      what it is called on screen
#   arguments  parted by spaces; {schema} stands for the reply's JSON Schema, and {files} for the folder of `files`
#   files      written beside the copy before each call; {schema} stands for the same
#   login      what a user who is logged out has to do

claude:
  title: Claude Code
  # With --safe-mode alone, a project's apiKeyHelper still runs.
  arguments: >-
    -p --safe-mode --setting-sources user --strict-mcp-config --tools Read,Grep,Glob --permission-mode dontAsk
    --no-session-persistence --max-turns 40 --max-budget-usd 2 --output-format stream-json --verbose
    --json-schema {schema}
  login: run `claude` once to log in

codex:
  title: Codex
  # With no approvals, no setting of the user's can let a command out of the sandbox.
  arguments: >-
    exec - --sandbox read-only --config approval_policy=never --ephemeral --skip-git-repo-check --json
    --output-schema {files}/schema.json
  files:
    schema.json: "{schema}"
  login: run `codex login`

gemini:
  title: Gemini CLI
  # Not its plan mode, which approves its own exit when nobody is there to ask.
  arguments: --skip-trust --policy {files}/readonly.toml -e none --output-format stream-json
  files:
    readonly.toml: |
      [[rule]]
      toolName = "*"
      decision = "deny"
      priority = 900

      [[rule]]
      toolName = ["read_file", "list_directory", "grep_search", "glob"]
      decision = "allow"
      priority = 901
  login: run `gemini` once to log in

copilot:
  title: Copilot CLI
  arguments: >-
    -s --available-tools view grep glob --no-ask-user --no-custom-instructions --disable-builtin-mcps --no-auto-update
  login: run `copilot login`

pi:
  title: Pi
  arguments: -p --tools read,grep,find,ls --no-session --no-extensions --no-skills --no-context-files
  login: run `pi`, then /login
