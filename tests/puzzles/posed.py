"""Puzzles that are set out by hand."""

from game.engine.orders import Order
from game.engine.record import HUMAN
from game.puzzles.aims import Aim
from game.puzzles.puzzle import Puzzle
from game.puzzles.tree import Task
from game.skirmish.rules import battle_of
from tests.rules.ashfall import games as ashfall
from tests.rules.retinue import games as retinue
from tests.ui.battle.seat import game_at

NEAR_SHOT = (Order("shoot", "b2", "o1"),)


def root(now, *aim, **more):
    return Task(battle_of(now), Aim(*aim, **more)).root()


def two_shooters():
    """A Stray is in range of a Stray. The Veteran has to move first."""
    now = ashfall.game([(3, (12, 2)), (1, (6, 18))], [(1, (12, 18)), (3, (22, 22))])
    best = (ashfall.move(now, "b1", (12, 7)), Order("shoot", "b1", "o1"))
    return Puzzle("Two shooters", now.scenario.setup, now.state, Aim("out", "o1"), best, NEAR_SHOT)


def horn_thrown_away():
    """The carrier could Escape and win, and walks the other way."""
    man = retinue.man
    now = retinue.game([man((1, 18))], [man((30, 30))], "horn", unicorn=retinue.gone(), carrier="b1")
    session = game_at(now, (HUMAN, "easy"))
    session.give(Order("move", "b1", route=((1, 18), (6, 18))))
    session.give(Order("move", "b1", route=((6, 18), (11, 18))))
    session.give(Order("end", "o1"))
    return session.record
