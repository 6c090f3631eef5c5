"""The deck of Secret Objectives."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import shapely

from game.engine.picture import Rect
from game.engine.sides import SEATS, other
from game.engine.text import listed
from game.parts.secrets import Objective, SecretCards
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.state import Soldier
from game.scenarios.bloody_fog.marker import FIRST_SCORING, MARKER_POINTS, marker_on, scorings_to_come
from game.scenarios.bloody_fog.state import HOMES, ORIGINS, SETTING, home_of, zone_of
from game.skirmish.edges import gap_to_edge, wholly_in
from game.skirmish.stakes import Area, Bounty, Stake, for_side
from game.skirmish.state import Stored
from game.skirmish.story import Happened, Story
from game.table.bases import Base, near
from game.table.lengths import within

MOST_POINTS = 3
CardName = Literal["short-list", "long-walk", "close-work", "swept-yard", "front-rank", "three-prongs"]
LED_FROM_FRONT = Stored[tuple[int, int]]("led_from_front", tuple[int, int], (0, 0))
"""Counted for both sides whatever their cards, so that it gives none away."""


def _wanted(battle: TrenchBattle, side: int) -> list[Soldier]:
    """The enemies on that side's Short List."""
    followers = [each for each in battle.state.roster(other(side)) if not battle.kit(each).has("Leader")]
    return sorted(followers, key=lambda each: -battle.kit(each).cost)[:MOST_POINTS]


def leads_from_front(battle: TrenchBattle, side: int) -> bool:
    leader = battle.leader(side)
    return leader.standing and near(
        leader.base, marker_on(battle.board), battle.fixtures.numbers.front_rank_reach
    )


def _long_walk(battle: TrenchBattle, side: int) -> int:
    zone, origins = zone_of(battle, other(side)), ORIGINS[battle.state]
    return sum(
        s.standing and origins[s.id] == "deployed" and wholly_in(s.base, zone)
        for s in battle.state.roster(side)
    )


def _swept_yard(battle: TrenchBattle, side: int) -> int:
    table, home = battle.table, home_of(battle, side)
    return MOST_POINTS - sum(
        enemy.standing and not within(table.height / 2, gap_to_edge(table, Base(enemy.base.at), home))
        for enemy in battle.state.roster(other(side))
    )


def _three_prongs(battle: TrenchBattle, side: int) -> int:
    return len(
        {ORIGINS[battle.state][kill.by] for kill in battle.state.kills if battle[kill.by].side == side}
    )


DECK: dict[CardName, Objective] = {
    "short-list": Objective(
        "Short List",
        "1 VP for each of these that ends Out of Action: {wanted}.",
        lambda battle, side: sum(each.out for each in _wanted(battle, side)),
    ),
    "long-walk": Objective(
        "Long Walk",
        "1 VP for each model that you deployed at set-up and that ends standing wholly in the enemy zone.",
        _long_walk,
    ),
    "close-work": Objective(
        "Close Work",
        "1 VP for each enemy that you put Out of Action in melee.",
        lambda battle, side: sum(kill.melee and battle[kill.by].side == side for kill in battle.state.kills),
    ),
    "swept-yard": Objective(
        "Swept Yard", "3 VP, less 1 for each enemy that ends standing in your half of the table.", _swept_yard
    ),
    "front-rank": Objective(
        "Front Rank",
        '1 VP for each scoring at which your Leader stands within {reach:g}" of the marker.',
        lambda battle, side: LED_FROM_FRONT[battle.state][side],
    ),
    "three-prongs": Objective(
        "Three Prongs",
        "1 VP each for a kill by a model that deployed, one that entered by a flank, and one that entered "
        "by the enemy's edge.",
        _three_prongs,
    ),
}


@lru_cache(maxsize=4)
def _ground(zone: Rect) -> Area:
    """Where the centre of a usual base is, if all of it is in the zone."""
    return Area(shapely.box(*zone).buffer(-0.5))


class FogCards(SecretCards[TrenchBattle, Soldier]):
    def __init__(self) -> None:
        super().__init__(DECK, CardName)
        self.stored += (LED_FROM_FRONT,)

    def points(self, battle: TrenchBattle, side: int) -> int:
        return max(0, min(MOST_POINTS, super().points(battle, side))) if HOMES[battle.state] else 0

    def stakes(self, battle: TrenchBattle) -> Iterator[Stake]:
        state = battle.state
        for side in SEATS if HOMES[state] else ():
            card, point = self.cards[state][side], battle.prize(self.points, side)
            if card == "front-rank":
                gain = point * min(MOST_POINTS - self.points(battle, side), scorings_to_come(battle))
                marker, reach = marker_on(battle.board), battle.fixtures.numbers.front_rank_reach
                stake = Stake("", marker, for_side(side, gain), reach, only=(battle.leader(side).id,))
                yield from stake.now_and_later(
                    1 / scorings_to_come(battle) if state.round >= FIRST_SCORING else 0.0
                )
            elif card == "long-walk":
                walkers = tuple(id for id, origin in ORIGINS[state].items() if origin == "deployed")
                zone, gains = _ground(zone_of(battle, other(side))), for_side(side, *[point] * MOST_POINTS)
                yield Stake("", zone, gains, only=walkers, can_wait=battle.rounds_left() or 0)

    def bounties(self, battle: TrenchBattle) -> Iterator[Bounty]:
        for side in SEATS:
            if self.cards[battle.state][side] == "short-list":
                yield from (
                    Bounty(each.id, battle.prize(self.points, side)) for each in _wanted(battle, side)
                )

    def happened(self, battle: TrenchBattle, story: Story) -> Iterator[Happened]:
        yield "secret objective scored", any(self.points(battle, side) for side in SEATS)

    def text(self, battle: TrenchBattle, side: int, card: Objective) -> str:
        wanted = listed([battle.name(each) for each in _wanted(battle, side)])
        text = card.text.format(wanted=wanted, reach=battle.fixtures.numbers.front_rank_reach)
        when = "in the end" if battle.state.phase == "over" else "as things stand"
        return f"{text} Worth {self.points(battle, side)} of {MOST_POINTS} {when}."

    def on_round_end(self, battle: TrenchBattle) -> None:
        if battle.state.round >= FIRST_SCORING:
            blue, orange = (
                LED_FROM_FRONT[battle.state][side] + leads_from_front(battle, side) for side in SEATS
            )
            LED_FROM_FRONT[battle.state] = blue, orange

    def faults(self, battle: TrenchBattle) -> Iterator[str]:
        state = battle.state
        if SETTING[state] != "cards" and self.cards[state] == (None, None):
            yield "The Secret Objectives are missing."
        if any(not 0 <= turns <= len(MARKER_POINTS.BY_ROUND[state]) for turns in LED_FROM_FRONT[state]):
            yield "A Leader has been at the front for more turns than were played."


CARDS = FogCards()
