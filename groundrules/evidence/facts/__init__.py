"""Detects what holds across the whole repository, other than commands."""
