"""What a sentence claims, and whether two claims can both hold."""
