"""Reads a plan or a SPEC for the checks that run before work on it starts."""
