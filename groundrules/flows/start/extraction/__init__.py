"""Reads a project from a pitch or a PRD."""
