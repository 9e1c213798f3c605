"""Noising, training and scoring as jobs."""
