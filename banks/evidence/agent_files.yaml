# The files that agents load besides their instruction files. The forms of scoped rules are in instructions/scopes.py.

# Prompts in Markdown, as globs from the folder that holds the agent's dot-folder. The first row that fits counts.
# The folders of skills come from instructions/hosts.py, and `other_skills` adds those that we never write to.
#   needs:   the front matter without which the agent passes the file over
#   ignores: another agent's key, and the one that this agent reads in its place
other_skills: [.codex, .windsurf, .clinerules]
prompts:
  - {kind: command, host: claude, at: [.claude/commands/**/*.md], ignores: {tools: allowed-tools, allowed_tools: allowed-tools, allowedTools: allowed-tools}}
  - {kind: subagent, host: claude, at: [.claude/agents/**/*.md], needs: [name, description], ignores: {allowed-tools: tools, allowed_tools: tools, allowedTools: tools}}
  - {kind: command, host: copilot, at: [.github/prompts/*.prompt.md], ignores: {allowed-tools: tools}}
  - {kind: subagent, host: copilot, at: [.github/agents/*.md, .github/chatmodes/*.chatmode.md], ignores: {allowed-tools: tools}}
  - {kind: command, host: cursor, at: [.cursor/commands/**/*.md]}
  - {kind: subagent, host: cursor, at: [.cursor/agents/*.md]}
  - {kind: command, host: gemini, at: [.gemini/commands/**/*.toml]}
  - {kind: subagent, host: gemini, at: [.gemini/agents/*.md], needs: [name, description], ignores: {allowed-tools: tools}}
  - {kind: subagent, host: codex, at: [.codex/agents/*.toml]}
  - {kind: command, host: opencode, at: [".opencode/{command,commands}/**/*.md"]}
  - {kind: subagent, host: opencode, at: [".opencode/{agent,agents}/**/*.md"]}
  - {kind: command, host: windsurf, at: [".{windsurf,devin}/workflows/*.md"]}
  - {kind: command, host: cline, at: [.clinerules/workflows/*.md]}
  - {kind: command, host: roo, at: [.roo/commands/*.md]}
  - {kind: rule, host: roo, at: [.roo/rules-*/**/*.md]}
  - {kind: command, host: amp, at: [.agents/commands/*.md]}
  - {kind: command, host: pi, at: [.pi/prompts/*.md]}
# The keys that hold the prompt, in one that is written in TOML.
prompt_keys: [prompt, developer_instructions]

# Settings. Hooks stand under `hooks` in all of them.
#   servers: the keys under which the agent looks for MCP servers
#   allows:  the dotted keys of the lists of commands that it may run unasked
#   runs:    further keys that hold a command
#   events:  hook events. The list need not be whole, since only a near spelling of one is reported
#   reads:   how the file names another that it takes text from, as a regular expression
settings:
  - host: claude
    at: [.claude/settings.json, .claude/settings.local.json]
    allows: [permissions.allow]
    runs: [statusLine, fileSuggestion]
    servers_in: .mcp.json
    events: [PreToolUse, PostToolUse, PostToolUseFailure, PermissionRequest, UserPromptSubmit, Notification, Stop,
             SubagentStart, SubagentStop, PreCompact, SessionStart, SessionEnd]
  - {host: claude, at: [.mcp.json], servers: [mcpServers, servers]}  # Visual Studio reads `servers` from this file
  - {host: codex, at: [.codex/config.toml], servers: [mcp_servers]}
  - {host: codex, at: [.codex/hooks.json]}
  - {host: gemini, at: [.gemini/settings.json], servers: [mcpServers], allows: [tools.allowed, tools.core]}
  - {host: copilot, at: [.vscode/mcp.json], servers: [servers]}
  - {host: copilot, at: [.github/mcp.json], servers: [mcpServers, servers]}
  - {host: copilot, at: [.github/hooks/*.json]}
  - {host: cursor, at: [.cursor/mcp.json], servers: [mcpServers]}
  - {host: cursor, at: [.cursor/hooks.json]}
  - {host: cursor, at: [.cursor/cli.json], allows: [permissions.allow]}
  - {host: opencode, at: ["opencode.{json,jsonc}", ".opencode/opencode.{json,jsonc}"], servers: [mcp], allows: [permission.bash], reads: '\{file:([\w.][\w./-]*)\}'}
  - {host: aider, at: [.aider.conf.yml], runs: [lint-cmd, test-cmd]}
  - {host: windsurf, at: [.devin/mcp_config.json], servers: [mcpServers]}
  - {host: windsurf, at: [".{windsurf,devin}/hooks.json"]}
  - {host: zed, at: [.zed/settings.json], servers: [context_servers]}
  - {host: roo, at: [.roo/mcp.json], servers: [mcpServers]}
  - {host: amp, at: [.amp/settings.json], servers: [amp.mcpServers]}
  - {host: pi, at: [.pi/mcp.json], servers: [mcpServers]}
command_keys: [command, bash]

# Where installers list the skills that they fetched from elsewhere, under the key `skills`.
skill_locks: [skills-lock.json, .agents/.skill-lock.json, agents.lock, agents.toml, boost.json]
# Front matter that marks a prompt as published for any project.
published_keys: [license, author, source, homepage, repository, metadata.author, metadata.generatedBy, metadata.source, metadata.github-repo]

not_ours:
  search: '(^|/)(examples?|samples?|tests?|__tests__|e2e|evals?)/(.*/)?(\.|opencode\.)'
  match: examples/bot/.claude/settings.json
  miss: .claude/skills/test/SKILL.md

# How a hook or a server names the repository's root.
root:
  search:
    - '\$\{?(\w+_PROJECT_DIR|workspaceFolder|workspaceRoot|PWD)\b((:-[^}]*)?\})?'
    - '\$\(git rev-parse --show-toplevel[^()]*\)|\$\(pwd\)'
  match: '${CLAUDE_PROJECT_DIR:-.}/a.sh'
  miss: $HOME/a.sh
# A program whose first operand is the script that it runs.
interpreter:
  whole: '(ba|z|da)?sh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|uv|ruby|php|perl|pwsh|powershell|go|dart|elixir'
  match: python3
  miss: docker
script:
  whole: '[\w.@/-]*\w\.((ba|z)?sh|[cm]?[jt]s|py|rb|php|pl|ps1|go|dart|exs)'
  match: tools/db.js
  miss: '@scope/server'
home_folder:
  start: '/(Users|home)/(?!(node|vscode|user|ubuntu|runner|linuxbrew|Shared)/)\w[\w.-]*/|[A-Za-z]:[\\/](?!Program|Windows)'
  match: /Users/ada/shop
  miss: /usr/bin/node

# A line whose key is meant to be seen.
public_key:
  search: '(?i)public|publishable|anon\b|anon_|\bp(k|hc)_'
  match: SUPABASE_ANON_KEY
  miss: GITHUB_TOKEN
made_up_secret:
  search: '(?i)example|sample|fake|dummy|your|_test_|placeholder|(\w)\1{7}'
  match: sk_test_4eC39HqLyjWD
  miss: sk_live_4eC39HqLyjWD
typed_secret:
  search: '(?i)abcdef|123456|abc123|^eyJ|^AIza'
  match: ghp_abcdefgh
  miss: ghp_4eC39HqLyjWD
