"""Corrections that a table or a rule of grammar decides, with no model."""
