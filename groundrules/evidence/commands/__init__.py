"""From tasks, toolchains and the command lines in CI and docs to ranked commands."""
