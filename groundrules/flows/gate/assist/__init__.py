"""Gets a second opinion: writes the prompt for an outside program, and reads its reply."""
