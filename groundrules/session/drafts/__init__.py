"""Gets drafts for a session, and saves them so that none is paid for twice."""
