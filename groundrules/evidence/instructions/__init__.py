"""The instruction files in a repository, and which of them each agent loads."""
