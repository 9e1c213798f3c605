"""Moving articles from their source to storage."""
