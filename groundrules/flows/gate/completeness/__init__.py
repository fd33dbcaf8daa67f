"""Tells whether a request says enough: what is wanted, how far it goes, and when it is done."""
