"""Each flow is one pure function from evidence and answers to the next step."""
