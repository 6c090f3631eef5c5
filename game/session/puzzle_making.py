"""Makes a puzzle of a costly choice: the aim that the player's own orders fell furthest short of."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

import msgspec

from game.engine.orders import Order
from game.engine.record import Record
from game.engine.situation import Situation
from game.puzzles.aims import Aim
from game.puzzles.posing import aims_at, can_pose
from game.puzzles.puzzle import Puzzle
from game.puzzles.search import COARSE, FINE, Weighed, ranked, weighed_lines
from game.puzzles.tree import MOST_OUTCOMES, Line, Node, Task, TooManyOutcomes
from game.session.branches import positions
from game.skirmish.battle import AnyBattle
from game.skirmish.rules import battle_of
from game.storage.names import LONGEST_NAME
from game.storage.saves.save_format import decode_save

LEAST_GAP = 0.1
"""Between the best line's chance and that of the player's orders."""
_AMPLE_GAP = 0.4
_SECONDS, _SECONDS_AN_AIM = 15, 4


def puzzle_from(save: bytes, step: int, advice: Order) -> Puzzle | None:
    """From the start of the activation that holds that step. None if no aim shows the choice to be worse."""
    record = decode_save(save).record
    if not (found := _activation(record, step)):
        return None
    now, played = found
    battle, deadline = battle_of(now), time.process_time() + _SECONDS
    gap, aim = 0.0, None
    for each in _aims(
        battle, {advice.model, advice.target, *(id for o in played for id in (o.model, o.target))}
    ):
        if gap >= _AMPLE_GAP or time.process_time() > deadline:
            break
        with suppress(TooManyOutcomes):
            root = _root(battle, each)
            if (chance := root.chance(played)) < 1 - max(gap, LEAST_GAP):
                gain = max((line.chance for line in _lines(root, COARSE)), default=0) - chance
                gap, aim = (float(gain), each) if gain > gap else (gap, aim)
    if aim is None or gap < LEAST_GAP:
        return None
    root = _root(battle, aim)
    best = ranked([*_lines(root, COARSE), *_lines(root, FINE)])[0]
    name = f"{now.scenario.info.name}, {now.picture.clock.title.lower()}"[:LONGEST_NAME]
    # The state's class is put together from parts, so another process could not unpickle it.
    state = msgspec.json.decode(msgspec.json.encode(now.state))
    return Puzzle(name, record.setup, state, aim, best.line, played)


def _activation(record: Record, step: int) -> tuple[Situation[Any], Line] | None:
    """The position before it, and the player's orders in it."""
    number = sum(mark.steps <= step for mark in record.bookmarks) - 1
    games = [each for each in positions(record, slice(number, number + 1)) if each[1].prompt]
    starts = [index for index, now in games if not now.question and can_pose(battle_of(now))]
    first = max((index for index in starts if index <= step), default=None)
    if first is None or record.history[first].side != record.history[step].side:
        return None
    last = next((index for index in starts if index > step), games[-1][0] + 1)
    model = record.history[first].order.model
    orders = (entry.order for entry in record.history[first:last] if entry.order.model == model)
    return dict(games)[first], tuple(orders) if model else (record.history[first].order,)


def _aims(battle: AnyBattle, concerned: set[str]) -> list[Aim]:
    """For one activation. Those about the game come first, and then those about the models concerned."""
    aims = [aim for aim in aims_at(battle) if aim.activations == 1]
    enemies = (battle[aim.model] for aim in aims if aim.kind == "out")
    aims += [Aim("hurt", e.id) for e in enemies if battle.combat.display.model(battle, e).health[0] > 1]
    return sorted(aims, key=lambda aim: (bool(aim.model) and aim.model not in concerned, aim.guards))


def _root(battle: AnyBattle, aim: Aim) -> Node:
    return Task(battle, aim).root()


def _lines(root: Node, spots: int) -> Iterator[Weighed]:
    """As many as there is time for."""
    deadline = time.process_time() + _SECONDS_AN_AIM
    root.task.outcomes_left = MOST_OUTCOMES
    with suppress(TooManyOutcomes):
        yield from takewhile(lambda _: time.process_time() < deadline, weighed_lines(root, spots))
