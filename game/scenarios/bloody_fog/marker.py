"""The marker in the middle, and the points that it gives each turn."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import shapely

from game.engine.forecast import Note
from game.engine.picture import Rows, Zone
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.engine.text import bold, count, side_name
from game.parts.holding import Holding
from game.parts.markers import MARKER_RADIUS, Markers
from game.parts.scores import KEPT_A_ROUND, RoundScores
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.state import Soldier
from game.skirmish.stakes import Stake
from game.skirmish.story import Happened, Story
from game.table.bases import Base, near
from game.table.board import Board, TerrainLayer
from game.table.lengths import within

FIRST_SCORING = 2
MOST_HOLDERS = 3
_OBSTACLES = TerrainLayer.WALL | TerrainLayer.LOW_WALL | TerrainLayer.IMPASSABLE


@lru_cache(maxsize=16)
def marker_on(board: Board) -> Base:
    """At the centre, or at the nearest clear position: the northmost, then the westmost, of equals."""
    at = centre = (board.table.width / 2, board.table.height / 2)
    obstacles, middle = board.area_of(_OBSTACLES), shapely.Point(centre)
    if not obstacles.is_empty and not within(MARKER_RADIUS, obstacles.distance(middle)):
        rings = shapely.get_parts(obstacles.buffer(MARKER_RADIUS, quad_segs=32).boundary)
        sides = [shapely.LineString(side) for ring in rings for side in pairwise(ring.coords)]
        spots = [(x, y) for side in sides for x, y in [shapely.shortest_line(side, middle).coords[0]]]
        at = min(spots, key=lambda spot: (round(math.dist(spot, centre), 6), round(spot[1], 6), spot[0]))
    return Base(at, MARKER_RADIUS, board.surface(at))


def scorings_to_come(battle: TrenchBattle) -> float:
    """Each counts by the chance that a model which is there now will still be there."""
    now = max(1, battle.state.round)
    turns = range(max(now, FIRST_SCORING), battle.fixtures.numbers.turns + 1)
    return sum(KEPT_A_ROUND ** (turn - now) for turn in turns)


class TheMarker(Markers[TrenchBattle, Soldier]):
    def on_start(self, battle: TrenchBattle) -> None:
        self.change(battle, self.key, at=marker_on(battle.board).at)


class MarkerPoints(Holding[TrenchBattle, Soldier], RoundScores[TrenchBattle, Soldier]):
    """Both sides score at the marker, with their models that are Down too."""

    def counts(self, soldier: Soldier) -> bool:
        return True

    def stakes(self, battle: TrenchBattle) -> Iterator[Stake]:
        """The first model there also denies the enemy its point for being alone."""
        point = battle.prize(self.banked, 0) * scorings_to_come(battle)
        gains, early = (2 * point, *[point] * (MOST_HOLDERS - 1)), FIRST_SCORING - max(1, battle.state.round)
        stake = Stake(
            "the marker", marker_on(battle.board), (gains, gains), self.reach, can_wait=max(0, early)
        )
        return stake.now_and_later(0.0 if early > 0 else 1 / scorings_to_come(battle))

    def happened(self, battle: TrenchBattle, story: Story) -> Iterator[Happened]:
        yield "marker scored", any(self.banked(battle, side) for side in SEATS)

    def present(self, battle: TrenchBattle, side: int) -> int:
        return self.holders(battle, marker_on(battle.board), side)

    def points(self, battle: TrenchBattle, side: int) -> int:
        return min(MOST_HOLDERS, self.present(battle, side)) + (self.present(battle, other(side)) == 0)

    def earned(self, battle: TrenchBattle, side: int) -> int:
        return self.points(battle, side) if battle.state.round >= FIRST_SCORING else 0

    def on_round_end(self, battle: TrenchBattle) -> None:
        super().on_round_end(battle)
        for side in SEATS if battle.state.round >= FIRST_SCORING else ():
            clear = "" if self.present(battle, other(side)) else ", and no enemy there"
            why = f"{count(self.present(battle, side), 'model')} at the marker{clear}"
            battle.say(f"{side_name(side)} scores {bold(f'{self.points(battle, side)} VP')}: {why}.")

    def faults(self, battle: TrenchBattle) -> Iterator[str]:
        yield from super().faults(battle)
        if any(
            not 0 <= points <= MOST_HOLDERS + 1 for turn in self.BY_ROUND[battle.state] for points in turn
        ):
            yield "The points do not fit the turns played."

    def zones(self, battle: TrenchBattle) -> Iterator[Zone]:
        marker = marker_on(battle.board)
        yield Zone(
            "guide",
            f'{self.reach:g}"',
            ring=Base(marker.at, marker.radius + self.reach, marker.z),
            optional=True,
        )

    def facts(self, battle: TrenchBattle) -> Rows:
        if battle.state.round < FIRST_SCORING:
            return (("Marker", f"scores from turn {FIRST_SCORING}"),)
        return (
            (
                "Marker, this turn",
                ", ".join(f"{SIDE_NAMES[side]} +{self.points(battle, side)}" for side in SEATS) + " VP",
            ),
        )

    def notes_at(self, battle: TrenchBattle, soldier: Soldier, last: bool) -> Iterator[Note]:
        if near(soldier.base, marker_on(battle.board), self.reach):
            if gain := self._worth_of(battle, soldier):
                yield Note(f"At the marker: {gain}.", "good")
            else:
                yield Note(f"At the marker, but only {MOST_HOLDERS} models score.")

    def losses_at(self, battle: TrenchBattle, soldier: Soldier, before: TrenchBattle) -> Iterator[Note]:
        away = not near(soldier.base, marker_on(battle.board), self.reach)
        if away and (loss := self._worth_of(before, soldier)):
            yield Note(f"Leaves the marker, where it {loss}.", "bad")

    def _worth_of(self, battle: TrenchBattle, soldier: Soldier) -> str:
        """What the model scores and denies where it stands, in words, or "" if nothing."""
        side, without = soldier.side, battle.trial()
        without[soldier.id].place = "reserves"
        scores = self.points(battle, side) - self.points(without, side)
        denies = self.points(without, other(side)) - self.points(battle, other(side))
        told = {f"scores {scores} VP": scores, f"denies {side_name(other(side))} {denies} VP": denies}
        when = "this turn" if battle.state.round >= FIRST_SCORING else f"from turn {FIRST_SCORING}"
        worth = " and ".join(text for text, points in told.items() if points > 0)
        return worth and f"{worth} {when}"


MARKER = TheMarker("marker", "marker", "objective")
MARKER_POINTS = MarkerPoints(MARKER)
