"""The table editor, and the ways to a table from a photo or from part of a larger map."""
