"""Following a plan to its end: where it stands, the brief for a slice, and what finishing one changes."""
