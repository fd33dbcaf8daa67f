"""Runs a flow: gathers evidence, saves answers, applies the proposal."""
