"""One gateway each to git, YAML, files and the state folder."""
