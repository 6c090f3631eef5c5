"""The panels that every table has beside it."""
