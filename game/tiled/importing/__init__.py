"""Tables that were not drawn in Tiled: a photo of a mat, or a Universal VTT file."""
