"""What can be seen, measured and attacked from a spot."""
