"""The `init` flow: AGENTS.md from evidence and answers."""
