"""A team's banks and templates in the flows. Jinja is loaded only where a repository has a template."""
