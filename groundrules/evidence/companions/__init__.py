"""Learns from the history which files change together."""
