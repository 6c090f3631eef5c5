"""The widget kit. A screen draws itself every frame through a `Ui`, in design units."""

from game.ui.kit.box import Box
from game.ui.kit.keys import cap_text, key_name
from game.ui.kit.widgets import Ui

__all__ = ["Box", "Ui", "cap_text", "key_name"]
