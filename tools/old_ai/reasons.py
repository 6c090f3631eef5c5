"""Why a spot is a good one, in a player's words, from what both players can see."""

import re

from game.engine.orders import Order
from game.engine.text import listed, typed
from game.skirmish.battle import AnyBattle
from game.table.bases import Base, distance
from game.table.sight.lines import pieces_hiding, sees
from game.table.terrain import Kind

REPOSITIONS, STAYS = "takes a better position", "is best where it stands"
"""A strategy says these where it has no more to say, and `spelt_out` says what is better about it."""

_MOST_CLAUSES = 3
_NOTICEABLE = 1.5
"""The inches nearer or further that are worth a word."""


def spelt_out(battle: AnyBattle, orders: tuple[Order, ...], reason: str) -> str:
    vague = next((each for each in (REPOSITIONS, STAYS) if reason.endswith(f" {each}.")), None)
    if vague is None:
        return reason
    model = battle[orders[0].model]
    end = next((order.route[-1] for order in reversed(orders) if order.route), model.base.at)
    clauses = _clauses(battle, model.id, battle.spot(end, model.base.radius))[:_MOST_CLAUSES]
    verb = "moves" if vague == REPOSITIONS else "stays"
    return f"{reason.removesuffix(f'{vague}.')}{verb} {', '.join(clauses) or 'with nobody left to fear'}."


def _in_a_sentence(label: str) -> str:
    """A marker's label, less what follows its name."""
    name = re.split(r"[,?]", label)[0].removeprefix("The ")
    return name if "'s " in name else f"the {name.replace('Unsearched', 'unsearched')}"


def _clauses(battle: AnyBattle, id: str, there: Base) -> list[str]:
    """The most telling first."""
    model, board, sighting = battle[id], battle.board, battle.combat.display.sighting
    here, clauses = model.base, []
    to, keeps = ("", "") if here == there else ("to ", "and keeps ")
    enemies = sorted(battle.state.enemies(model), key=lambda each: distance(there, each.base))
    watchers = [each for each in enemies if each.standing]
    seen = {each.id: sees(board, sighting, each.base, there) for each in watchers}
    lost = [
        each
        for each in watchers
        if not seen[each.id] and (here == there or sees(board, sighting, each.base, here))
    ]
    if lost:
        screens = [
            each for each in pieces_hiding(board, sighting, lost[0].base, there) if each.kind is not Kind.DOOR
        ]
        clauses += [f"behind the {typed(each.label)}" for each in screens[:1]]
        clauses.append(f"out of sight of {listed([battle.name(each) for each in lost[:2]])}")
    stride = battle.combat.mover(battle, model).allowance
    markers = [
        each for part in battle.fixtures.parts for each in part.markers(battle) if each.look != "searched"
    ]
    if marker := min(markers, key=lambda each: distance(there, each.base), default=None):
        label, gap = _in_a_sentence(marker.label), distance(there, marker.base)
        if gap <= stride:
            clauses.append(f"beside {label}" if gap <= 1 else f"{to}within a move of {label}")
    for enemy in enemies[:1]:
        gap, name = distance(there, enemy.base), battle.name(enemy)
        change = gap - distance(here, enemy.base)
        if enemy.standing and seen[enemy.id] and not sees(board, sighting, enemy.base, here):
            clauses.append(f"into sight of {name}")
        elif abs(change) > _NOTICEABLE:
            closer = "to within a move of" if gap <= stride else "nearer"
            clauses.append(f"{'away from' if change > 0 else closer} {name}")
        elif not lost:
            how_far = "within a move of" if gap <= stride else "more than a move from"
            clauses.append(f"{keeps}{how_far} {name}")
    return clauses
