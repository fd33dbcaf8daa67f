"""Finds what a plan's questions offer: stores, entry points and test commands. A scan never imports this."""
