"""Every question, as YAML."""
