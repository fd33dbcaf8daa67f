"""Runs the gate on a request, and keeps its answers, reports and decision log in the state directory."""
