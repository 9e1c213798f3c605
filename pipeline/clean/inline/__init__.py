"""Passes that work inside the lines that stay: on labels, bullets, footnote marks and speakers."""
