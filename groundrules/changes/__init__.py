"""The only code that alters a repository: change sets, diffs, journalled writes and undo."""
