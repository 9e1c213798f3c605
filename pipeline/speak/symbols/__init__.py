"""Rules for everything that is neither a letter nor a digit."""
