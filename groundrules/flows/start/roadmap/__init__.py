"""From requirements to phases, and from phases to the files in `.planning/` and back."""
