"""The plan file: its shape, its rules and the order of its slices."""
