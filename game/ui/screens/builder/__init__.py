"""The warband builder. It knows a rule system only by its fields, its cards and its faults."""

from game.ui.screens.builder.draft import Draft, Verdict
from game.ui.screens.builder.library import WarbandsScreen
from game.ui.screens.builder.model_editor import draw_model_editor

__all__ = ["Draft", "Verdict", "WarbandsScreen", "draw_model_editor"]
