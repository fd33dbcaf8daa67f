"""Takes an idea or a PRD to a roadmap, and makes the project ready for agents."""
