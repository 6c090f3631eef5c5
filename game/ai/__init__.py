"""The computer players. One judgement and one search serve every scenario, mission and rule system."""

from game.ai.players import LEVELS, PLAYERS, Decision, decide

__all__ = ["LEVELS", "PLAYERS", "Decision", "decide"]
