"""Reads a repository, asks what it cannot answer, and writes what coding agents need."""

__version__ = "0.1.0"
