"""What routes are made of: the ground as a mover meets it, legs, turns and the search over them."""
