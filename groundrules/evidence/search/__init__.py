"""Finds the files that work on a piece of text would change."""
