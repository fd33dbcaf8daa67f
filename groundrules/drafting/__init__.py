"""Has the user's own agent draft what needs meaning: writes its task, runs it, and verifies its reply."""
