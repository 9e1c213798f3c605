"""An article's way from its source to storage."""
