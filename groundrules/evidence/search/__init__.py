"""From a piece of text to the files that work on it would change."""
