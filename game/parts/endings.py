"""The ways in which a game can end. Each is asked after every order, and again when a round is over."""

from typing import NamedTuple

from game.engine.sides import SEATS
from game.parts.scores import models_left
from game.skirmish.battle import AnyBattle
from game.skirmish.stakes import Count
from game.skirmish.state import Verdict


def last_round(battle: AnyBattle, round_over: bool) -> Verdict | None:
    victory = battle.fixtures.victory
    return (
        victory.if_it_ended(battle)
        if round_over and battle.state.round == victory.last_round(battle)
        else None
    )


def side_gone(battle: AnyBattle, round_over: bool) -> Verdict | None:
    """Either side has no model left, and none to come."""
    return (
        None
        if all(models_left(battle, side) for side in SEATS)
        else battle.fixtures.victory.if_it_ended(battle)
    )


def table_empty(battle: AnyBattle, round_over: bool) -> Verdict | None:
    return (
        None
        if any(models_left(battle, side) for side in SEATS)
        else battle.fixtures.victory.if_it_ended(battle)
    )


class LastSide(NamedTuple):
    """The only side that still has any wins at once."""

    ending: str
    counted: Count

    def __call__(self, battle: AnyBattle, round_over: bool) -> Verdict | None:
        left = [side for side in SEATS if self.counted(battle, side)]
        return Verdict(left[0], self.ending) if len(left) == 1 else None
