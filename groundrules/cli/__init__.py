"""The command line: one module per command, and the error boundary."""
