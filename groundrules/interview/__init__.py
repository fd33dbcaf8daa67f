"""Bank, evidence and answers in; the next round out."""
