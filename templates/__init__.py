"""Every document's skeleton and wording."""
