"""Writes the documents, the standard scripts and the dev container that `start` offers."""
