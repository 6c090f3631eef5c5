"""The table on the screen: a battle, and the free table."""

from game.ui.battle.free_table import FreeTableScreen
from game.ui.battle.screen import BattleScreen, Guide

__all__ = ["BattleScreen", "FreeTableScreen", "Guide"]
