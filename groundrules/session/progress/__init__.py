"""Gathers what `status`, `next` and `done` need from git and the state directory."""
