"""The end of a battle."""
