"""Runs each flow from its arguments and reports on it. A command imports its module only once it runs."""
