"""Applies a team's banks and templates. Jinja is loaded only if a repository has a template."""
