"""One gateway each to git, YAML, Markdown, text and the state directory."""
