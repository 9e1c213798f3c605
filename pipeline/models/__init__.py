"""What trained models share: their folder's description, and the T5 runtime."""
