"""Puzzles: aims, the exact chance that some orders meet one, and the search for the best. No AI has a say."""
