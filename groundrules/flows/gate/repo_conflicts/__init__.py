"""Holding a request against the code, the past decisions and the conventions."""
