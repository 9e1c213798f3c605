"""Rules that start at a digit or at its sign."""
