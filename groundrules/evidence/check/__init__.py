"""Checks instruction files against the repository. A false alarm costs more than a miss."""
