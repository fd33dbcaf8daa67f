"""Slice plans: reading, validating, drafting and revising them."""
