"""A table for any skirmish game: what stands on it, and the answers that a tape measure would give."""
