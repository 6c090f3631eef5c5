"""The deck of Secret Objectives."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from game.engine.picture import Secret
from game.engine.procedures import gap_to_edge, wholly_in
from game.engine.sides import other
from game.engine.text import listed
from game.rules.trench.battle import near
from game.rules.trench.bloody_fog.marker import marker_of
from game.rules.trench.bloody_fog.setting_up import zone_of
from game.rules.trench.bloody_fog.state import Card, Fog
from game.rules.trench.field import Field
from game.table.bases import Base
from game.table.lengths import within

MOST_POINTS = 3


class Objective(NamedTuple):
    title: str
    text: str
    points: Callable[[Fog, int], int]


@lru_cache(maxsize=8)
def wanted(field: Field, side: int) -> list[str]:
    """The enemies on that side's Short List."""
    ids = [id for id in field.rosters[other(side)] if not field.kits[id].has("Leader")]
    return sorted(ids, key=lambda id: -field.kits[id].cost)[:MOST_POINTS]


def leads_from_front(fog: Fog, side: int) -> bool:
    leader = fog.leader(side)
    return leader.standing and near(leader.base, marker_of(fog.field), fog.field.numbers.front_rank_reach)


def _short_list(fog: Fog, side: int) -> int:
    return sum(fog[id].place == "out" for id in wanted(fog.field, side))


def _long_walk(fog: Fog, side: int) -> int:
    zone, origins = zone_of(fog, other(side)), fog.state.origins
    return sum(
        s.standing and origins[s.id] == "deployed" and wholly_in(s.base, zone) for s in fog.roster(side)
    )


def _close_work(fog: Fog, side: int) -> int:
    return sum(kill.melee and fog[kill.by].side == side for kill in fog.state.kills)


def _swept_yard(fog: Fog, side: int) -> int:
    assert fog.state.homes is not None
    table, home = fog.field.table, fog.state.homes[side]
    return MOST_POINTS - sum(
        enemy.standing and not within(table.height / 2, gap_to_edge(table, Base(enemy.base.at), home))
        for enemy in fog.roster(other(side))
    )


def _three_prongs(fog: Fog, side: int) -> int:
    return len({fog.state.origins[kill.by] for kill in fog.state.kills if fog[kill.by].side == side})


DECK: dict[Card, Objective] = {
    "short-list": Objective(
        "Short List", "1 VP for each of these that ends Out of Action: {wanted}.", _short_list
    ),
    "long-walk": Objective(
        "Long Walk",
        "1 VP for each model that you deployed at set-up and that ends standing wholly in the enemy zone.",
        _long_walk,
    ),
    "close-work": Objective(
        "Close Work", "1 VP for each enemy that you put Out of Action in melee.", _close_work
    ),
    "swept-yard": Objective(
        "Swept Yard", "3 VP, less 1 for each enemy that ends standing in your half of the table.", _swept_yard
    ),
    "front-rank": Objective(
        "Front Rank",
        '1 VP for each scoring at which your Leader stands within {reach:g}" of the marker.',
        lambda fog, side: fog.state.led_from_front[side],
    ),
    "three-prongs": Objective(
        "Three Prongs",
        "1 VP each for a kill by a model that deployed, one that entered by a flank, and one that entered "
        "by the enemy's edge.",
        _three_prongs,
    ),
}


def card_points(fog: Fog, side: int) -> int:
    """If the game ended now. A card that is not known, or a game without zones yet, gives none."""
    card = fog.state.cards[side]
    if card is None or fog.state.homes is None:
        return 0
    return max(0, min(MOST_POINTS, DECK[card].points(fog, side)))


def secret(fog: Fog, side: int) -> Secret | None:
    card, field = fog.state.cards[side], fog.field
    if card is None:
        return None
    names = listed([field.names[id] for id in wanted(field, side)])
    text = DECK[card].text.format(wanted=names, reach=field.numbers.front_rank_reach)
    return Secret(
        DECK[card].title, f"{text} Worth {card_points(fog, side)} of {MOST_POINTS} as things stand."
    )
