"""One module to a lens. Each has `examine(case) -> Examined`, a pure function."""
