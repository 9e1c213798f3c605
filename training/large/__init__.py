"""Training the large corrector."""
