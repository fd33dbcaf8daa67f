"""What the gate needs to examine a plan or a SPEC before work on it starts."""
