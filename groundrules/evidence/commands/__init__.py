"""Ranks a project's commands, from its tasks, its toolchains and the command lines in CI and docs."""
