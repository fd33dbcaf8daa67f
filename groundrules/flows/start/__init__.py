"""The `start` flow: from an idea or a PRD to a roadmap, and a project that is ready for agents."""
