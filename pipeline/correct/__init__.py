"""The `correct` step: tables and rules for what is regular, a model for the rest, and a guard over both."""
