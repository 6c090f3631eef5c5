"""A table with no rules."""
