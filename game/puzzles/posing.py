"""Which aims a position could be given."""

from collections.abc import Iterator

from game.engine.sides import other
from game.parts.scores import MostPoints
from game.planner.errands import inches_to
from game.puzzles.aims import Aim, Until, margin_of
from game.puzzles.tree import Task
from game.skirmish.alternation import ready
from game.skirmish.battle import AnyBattle

_EVEN = 0.5
_MOST_SWING = 4
_MOVES = 2


def can_pose(battle: AnyBattle) -> bool:
    """Whether a side is about to choose a model to activate."""
    state = battle.state
    return state.phase == battle.combat.activation.phase and not state.acting


def aims_at(battle: AnyBattle) -> Iterator[Aim]:
    """Nothing here says that an aim can be met, or that it is hard to."""
    side = battle.state.side
    own, theirs = len(ready(battle, side)), len(ready(battle, other(side)))
    goes_again = own > 1 and (not theirs or battle.combat.activation.next_side(battle) == side)
    for activations in (1, 2) if goes_again else (1,):
        for enemy in battle.state.on_table():
            if enemy.side != side:
                yield Aim("out", enemy.id, activations=activations)
                yield from [Aim("fell", enemy.id, activations=activations)] if enemy.standing else ()
        yield Aim("pair", activations=activations)
    yield from _errands(battle)
    if own == 1 + goes_again and theirs <= 1:
        yield from _guards(battle, "round", own)
        yield from _results(battle, own) if not theirs else ()
    elif theirs and not goes_again:
        yield from _guards(battle, "reply", 1)


def _errands(battle: AnyBattle) -> Iterator[Aim]:
    side, found = battle.state.side, dict[Aim, None]()
    for stake in (each for each in battle.stakes() if each.verb and each.gains[side]):
        for model in (each for each in ready(battle, side) if each.at and stake.is_open_to(each.id)):
            reach = _MOVES * battle.combat.mover(battle, model).allowance + stake.reach
            if inches_to(battle, model.base, stake.place) <= reach:
                found[Aim("escape" if isinstance(stake.place, tuple) else "carry", model.id)] = None
                found |= {Aim("win"): None} if stake.decisive else {}
    return iter(found)


def _guards(battle: AnyBattle, until: Until, activations: int) -> Iterator[Aim]:
    side = battle.state.side
    yield from (
        Aim("keep", each.id, until, activations) for each in battle.state.on_table(side) if each.standing
    )
    if any(each.decisive and each.gains[other(side)] for each in battle.stakes()):
        yield Aim("stop", "", until, activations)


def _results(battle: AnyBattle, activations: int) -> Iterator[Aim]:
    """For the side that has the last word in a round. A result that hangs on a secret is no aim."""
    side = battle.state.side
    if battle.rounds_left() == 0:
        if not any(part.hide(battle, None) for part in battle.fixtures.parts):
            yield Aim("win", "", "round", activations)
    elif isinstance(battle.fixtures.victory, MostPoints):
        now = margin_of(battle, side)
        aims = (Aim("score", "", "round", activations, now + n) for n in range(-_MOST_SWING, _MOST_SWING + 1))
        unearned = [aim for aim in aims if Task(battle, aim).root().chance(()) < _EVEN]
        yield from unearned[:2]
