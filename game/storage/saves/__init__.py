"""The files that the game writes: saves and campaigns."""
