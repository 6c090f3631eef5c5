"""Everything in the window. The only package that uses pygame."""
