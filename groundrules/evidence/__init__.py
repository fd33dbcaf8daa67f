"""Reads a repository and returns cited facts. Nothing here writes, or runs the repository's code."""
