"""Whether a request says enough: what is wanted, how far it goes, and how to tell that it is done."""
