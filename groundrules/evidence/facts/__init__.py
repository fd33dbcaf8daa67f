"""Detectors for what holds across the whole repository, other than commands."""

from groundrules.evidence.facts import boundaries, guide, hints, history, readme

DETECTORS = (readme.detect, guide.detect, history.detect, boundaries.detect, hints.detect)
