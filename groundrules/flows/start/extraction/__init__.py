"""From a pitch or a PRD to a project."""
