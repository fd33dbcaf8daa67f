"""A second opinion: the prompt for an outside program, and what is taken from its reply."""
