"""Base Contact: a 2D digital tabletop for miniatures skirmish games."""

import os

# pygame greets on standard output when imported, which would spoil `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
