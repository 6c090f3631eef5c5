"""What a position in Bloody Fog is worth to the AI: the fighting, and the points to come."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache

from game.ai.strategy import WIN
from game.ai.trench import weights as w
from game.ai.trench.tactics import why_not_action
from game.ai.trench.values import TrenchValues, health
from game.engine.sides import other
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.movement import CAREFUL, footing
from game.rules.trench.state import MOVE, Soldier
from game.scenarios.bloody_fog import cards, victory
from game.scenarios.bloody_fog.marker import FIRST_SCORING, MARKER_POINTS, MOST_HOLDERS, marker_on
from game.scenarios.bloody_fog.reserves import RESERVES
from game.scenarios.bloody_fog.state import HOMES, ORIGINS
from game.skirmish.edges import gap_to_edge
from game.table.model.bases import Base, near
from game.table.model.lengths import Point
from game.table.movement.walking import walking_distance

_USUAL_RADIUS = 0.5


class FogValues(TrenchValues):
    def __init__(self, battle: TrenchBattle) -> None:
        super().__init__(battle)
        self.marker = marker_on(battle.board)
        self._presence = lru_cache(8192)(self._presence_of)
        self._outpost = lru_cache(8192)(lambda base: victory.outpost(battle.board, base))

    @cached_property
    def to_marker(self) -> Callable[[Point], float]:
        return walking_distance(self.fixtures.board, footing(CAREFUL), _USUAL_RADIUS, self.marker.at)

    def walk(self, base: Base) -> float:
        """About how far a base has to go to be at the marker."""
        if near(base, self.marker, MARKER_POINTS.reach):
            return 0.0
        return max(0.1, self.to_marker(base.at) - base.radius - self.marker.radius - MARKER_POINTS.reach)

    def worth(self, battle: TrenchBattle, side: int, mission: bool) -> float:
        if battle.state.phase == "over":
            winner = battle.result().winner
            return 0.0 if winner is None else WIN if winner == side else -WIN
        fighting = self.fighting(battle, side)
        if not mission:
            return fighting
        ours, theirs = battle.state.roster(side), battle.state.roster(other(side))
        lateness = w.LATENESS ** (self.turns - battle.state.round)
        points = (
            self._at_marker(battle, ours)
            - self._at_marker(battle, theirs)
            + self._card(battle, side, lateness)
        )
        points += self._at_the_end(battle, side, ours, lateness) - self._at_the_end(
            battle, other(side), theirs, lateness
        )
        return fighting + w.POINT * points

    def _at_marker(self, battle: TrenchBattle, roster: list[Soldier]) -> float:
        """The points to come that a side's models score there, and those that they deny."""
        turn, rows = battle.state.round, []
        for soldier in roster:
            if soldier.place != "out":
                base = soldier.base if soldier.place == "table" else None
                rows.append(self._presence(base, turn, self._moves_left(battle, soldier), health(soldier)))
        points = 0.0
        for chances in zip(*rows, strict=True):
            there = sum(chances)
            points += there / (1 + (there / MOST_HOLDERS) ** w.CROWDING) ** (1 / w.CROWDING) - math.prod(
                1 - p for p in chances
            )
        return points

    def _moves_left(self, battle: TrenchBattle, soldier: Soldier) -> float:
        """In this turn."""
        if not soldier.activated:
            return w.DOWN_MOVE if soldier.down else 1
        return 1 if battle.is_active(soldier) and not why_not_action(battle, soldier, MOVE) else 0

    def _presence_of(self, base: Base | None, turn: int, moves: float, health: float) -> tuple[float, ...]:
        """The chance that a model is at the marker at each scoring to come. No base means Reserves."""
        walk = self.walk(base) if base else self.fixtures.board.table.width / 2
        if turn < (first := 1 if base else RESERVES.first_round):
            turn, moves = first, 1
        chances = []
        for scoring_turn in range(max(turn, FIRST_SCORING), self.turns + 1):
            stride = w.STRIDE * (moves + scoring_turn - turn)
            if not walk:
                gets_there = 1.0
            elif walk <= stride:
                gets_there = w.GETS_THERE - w.BARELY * walk / stride
            else:
                gets_there = max(0.0, w.BY_DASH * (2 - walk / stride)) if stride else 0.0
            chances.append(
                min(1.0, health) * gets_there * w.AN_INCH**walk * w.SURVIVAL ** (scoring_turn - turn)
            )
        return tuple(chances)

    def _at_the_end(self, battle: TrenchBattle, side: int, roster: list[Soldier], lateness: float) -> float:
        """What a side's quarters are likely to score, less what its dead give away."""
        quarters = {self._outpost(each.base) for each in roster if each.place == "table" and not each.down}
        given = victory.DEAD_POINTS * sum(soldier.place == "out" for soldier in roster) / len(roster)
        given += (math.floor(given) - given) * lateness / 2
        claim = victory.SECONDARY_POINTS * w.QUARTERS[len(quarters - {None})] * lateness
        return claim - given - (battle.leader(side).place == "out")

    def _card(self, battle: TrenchBattle, side: int, lateness: float) -> float:
        state, points = battle.state, cards.CARDS.points(battle, side)
        if (homes := HOMES[state]) is None:
            return 0.0
        match cards.CARDS.cards[state][side]:
            case "swept-yard":
                return points * lateness
            case "front-rank" if points < cards.MOST_POINTS:
                return points + w.AT_THE_FRONT * (state.round > 0 and cards.leads_from_front(battle, side))
            case "long-walk":
                table, edge = self.fixtures.board.table, homes[other(side)]
                walkers = [
                    each for each in battle.state.on_table(side) if ORIGINS[state][each.id] == "deployed"
                ]
                left = w.WALK_PACE * w.STRIDE * (self.turns - state.round + w.WALK_SPARE)
                ways = (gap_to_edge(table, each.base, edge) + 2 * each.base.radius for each in walkers)
                hopes = sorted(
                    max(0.0, 1 - max(0.0, way - self.fixtures.numbers.zone_depth) / left) for way in ways
                )
                return w.WALK_HOPE * sum(hopes[-cards.MOST_POINTS :]) + (1 - w.WALK_HOPE) * points * lateness
        return points
