"""What a table is made of: lengths, terrain and bases, and the board that indexes them."""
