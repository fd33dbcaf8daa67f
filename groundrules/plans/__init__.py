"""The plan format, its waves and its edits in place, which `plan`, `gate` and `progress` share."""
