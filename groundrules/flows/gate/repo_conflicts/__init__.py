"""Compares a request with the code, the past decisions and the conventions."""
