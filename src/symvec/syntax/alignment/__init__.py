"""Which words of two texts say the same, and which say the opposite."""
