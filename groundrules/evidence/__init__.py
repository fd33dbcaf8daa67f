"""Repository in, cited facts out. Nothing here writes, or runs the repository's code."""
