"""Any question set, put to the user."""
