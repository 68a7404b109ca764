"""How an encoder learns: from a dictionary, and then from scored pairs."""
