"""Reads a project's past decisions and its written conventions."""
