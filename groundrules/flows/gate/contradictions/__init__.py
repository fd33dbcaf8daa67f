"""Reads what a sentence claims, and tells whether two claims can both hold."""
