"""From a ticket, brief, PRD or spec to cited goals, steps, criteria, constraints and non-goals."""
