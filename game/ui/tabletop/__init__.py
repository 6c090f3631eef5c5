"""What every table has: the camera, the view, the miniatures, playback and the measuring tools."""
