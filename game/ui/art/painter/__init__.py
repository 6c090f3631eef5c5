"""Paints a table from its outlines.

Every texture is a function of position in inches, so any part of a table can be painted alone, at any
scale, and the parts meet without a seam. A look lays colour, relief and height on a patch; light comes last.
"""
