"""The computer players. One search serves all: a strategy supplies the plans and what they are worth."""

from tools.old_ai.players import LEVELS, PLAYERS, Decision, decide

__all__ = ["LEVELS", "PLAYERS", "Decision", "decide"]
