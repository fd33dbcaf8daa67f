"""The screens and their widgets, with a stylesheet beside each screen."""
