"""Victory points, and who has won."""

from typing import NamedTuple

from game.engine.events import Said
from game.engine.picture import Outcome
from game.engine.referee import Referee
from game.engine.sides import BLUE, ORANGE, SEATS, other
from game.engine.text import bold, count, side_name
from game.rules.trench.battle import near
from game.rules.trench.bloody_fog.cards import DECK, card_points, leads_from_front
from game.rules.trench.bloody_fog.marker import marker_of
from game.rules.trench.bloody_fog.state import Fog
from game.rules.trench.field import Field
from game.table.bases import Base
from game.table.lengths import within

FIRST_SCORING = 2
HOLDING = 1.0
MOST_HOLDERS = 3
OUTLYING = 8.0
QUARTERS_NEEDED = 3
SECONDARY_POINTS = 2

Quarter = tuple[bool, bool]
"""Whether it is in the east, and whether in the south."""


class Tally(NamedTuple):
    marker: int
    dead: int
    leader: int
    card: int
    secondary: int


def holders(fog: Fog, side: int) -> int:
    marker = marker_of(fog.field)
    return sum(near(soldier.base, marker, HOLDING) for soldier in fog.on_table(side))


def marker_points(fog: Fog, side: int) -> int:
    return min(MOST_HOLDERS, holders(fog, side)) + (holders(fog, other(side)) == 0)


def score_turn(fog: Fog, referee: Referee) -> None:
    state = fog.state
    if state.turn < FIRST_SCORING:
        state.points += ((0, 0),)
        return
    state.points += ((marker_points(fog, BLUE), marker_points(fog, ORANGE)),)
    blue, orange = (state.led_from_front[side] + leads_from_front(fog, side) for side in SEATS)
    state.led_from_front = (blue, orange)
    for side in SEATS:
        clear = "" if holders(fog, other(side)) else ", and no enemy there"
        why = f"{count(holders(fog, side), 'model')} at the marker{clear}"
        referee.tell(Said(f"{side_name(side)} scores {bold(f'{state.points[-1][side]} VP')}: {why}."))


def outpost(field: Field, base: Base) -> Quarter | None:
    """The quarter that a standing model there would count for."""
    east, south = base.at[0] - field.table.width / 2, base.at[1] - field.table.height / 2
    if within(min(abs(east), abs(south)), 0) or near(base, marker_of(field), OUTLYING):
        return None
    return east > 0, south > 0


def quarters_held(fog: Fog, side: int) -> int:
    return len(
        {outpost(fog.field, soldier.base) for soldier in fog.roster(side) if soldier.standing} - {None}
    )


def dead(fog: Fog, side: int) -> int:
    return sum(soldier.place == "out" for soldier in fog.roster(side))


def tally(fog: Fog, side: int) -> Tally:
    """If the game ended now."""
    enemy = other(side)
    return Tally(
        sum(points[side] for points in fog.state.points),
        4 * dead(fog, enemy) // len(fog.field.rosters[enemy]),
        int(fog.leader(enemy).place == "out"),
        card_points(fog, side),
        SECONDARY_POINTS * (quarters_held(fog, side) >= QUARTERS_NEEDED),
    )


def ahead(fog: Fog) -> tuple[int | None, str]:
    """Who has more points, and the score in words."""
    blue, orange = (sum(tally(fog, side)) for side in SEATS)
    if blue == orange:
        return None, f"{blue} VP each"
    return BLUE if blue > orange else ORANGE, f"{max(blue, orange)} VP to {min(blue, orange)}"


def winner(fog: Fog) -> int | None:
    beaten = [side for side in SEATS if fog.state.defeats[side]]
    return other(beaten[0]) if len(beaten) == 1 else ahead(fog)[0]


def outcome(fog: Fog) -> Outcome:
    state = fog.state
    beaten = [side for side in SEATS if state.defeats[side]]
    ending = state.defeats[beaten[0]] if beaten else "last turn"
    if len(beaten) == 1:
        fate = f"{'was ' * (ending == 'wiped out')}{ending}"
        reason = f"{side_name(beaten[0])} {fate}, which loses whatever the score."
    elif beaten:
        reason = f"Both warbands {'were ' * (ending == 'wiped out')}{ending}: {ahead(fog)[1]}."
    else:
        reason = f"The last turn is over: {ahead(fog)[1]}."
    return Outcome(winner(fog), reason, ending, state.turn, _sheet(fog))


def _sheet(fog: Fog) -> tuple[tuple[str, str, str], ...]:
    def column(side: int) -> list[str]:
        points, card, enemy = tally(fog, side), fog.state.cards[side], other(side)
        return [
            "",
            f"{dead(fog, enemy)} of {len(fog.field.rosters[enemy])}: {points.dead}",
            str(points.leader),
            f"{DECK[card].title}: {points.card}" if card else "none",
            str(points.secondary),
            str(sum(points)),
        ]

    turns = [
        (f"Turn {turn}", str(blue), str(orange))
        for turn, (blue, orange) in enumerate(fog.state.points, 1)
        if turn >= FIRST_SCORING
    ]
    labels = (
        "At the end",
        "Enemies dead",
        "Enemy Leader",
        "Secret Objective",
        "Secondary Objective",
        "Victory points",
    )
    heading = [("At the marker", "", "")] if turns else []
    return (*heading, *turns, *zip(labels, column(BLUE), column(ORANGE), strict=True))
