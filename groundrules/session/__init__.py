"""Runs a flow: one session holds its inputs and answers, and one navigator moves through its questions."""
