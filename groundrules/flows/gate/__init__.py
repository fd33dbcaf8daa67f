"""The readiness gate: it asks, and never writes a requirement."""
