"""What the actions of a fighter have in common."""

from abc import ABC

from game.engine.orders import Order
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter, Turn
from game.skirmish.action import ActionRule
from game.skirmish.targets import AtModel

ACTIONS = 2
"""In an activation."""


def turn_of(battle: RetinueBattle, fighter: Fighter) -> Turn:
    """Its activation or reaction; outside one, a fresh activation."""
    turn = battle.state.under_way
    return turn if turn and turn.fighter == fighter.id else Turn(fighter.id, ACTIONS)


class FighterAction(ActionRule[RetinueBattle, Fighter], ABC):
    when_downed = False
    """It is for Downed fighters only; every other action is for Active ones."""
    reveals = False
    """It ends Hide."""

    def cost(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> int:
        return 1


class AtFighter(AtModel[RetinueBattle, Fighter], FighterAction, ABC):
    pass
