"""What a position in Bloody Fog is worth to the AI: the fighting, and the points to come."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache

from game.engine.procedures import gap_to_edge
from game.engine.scenario import WIN
from game.engine.sides import other
from game.rules.trench.allowed import why_not_action
from game.rules.trench.battle import near
from game.rules.trench.bloody_fog import cards, scoring
from game.rules.trench.bloody_fog.marker import marker_of
from game.rules.trench.bloody_fog.reserves import FIRST_ENTRY
from game.rules.trench.bloody_fog.state import Fog
from game.rules.trench.field import Field
from game.rules.trench.movement import CAREFUL, footing
from game.rules.trench.state import MOVE, Soldier
from game.rules.trench.values import Values, health
from game.table.bases import Base
from game.table.lengths import Point
from game.table.walking import walking_distance

_POINT = 5.0
_STRIDE, _USUAL_RADIUS = 6.0, 0.5
_SURVIVAL = 0.75
"""That a model is still at its post a turn later."""
_CLAIMS = (0.0, 0.2, 0.5, 1.0, 1.05)
"""How much of the Secondary Objective each number of quarters is."""


class FogValues(Values):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.marker = marker_of(field)
        self._presence = lru_cache(8192)(self._presence_of)
        self._outpost = lru_cache(8192)(lambda base: scoring.outpost(field, base))

    @cached_property
    def to_marker(self) -> Callable[[Point], float]:
        return walking_distance(self.field.board, footing(CAREFUL), _USUAL_RADIUS, self.marker.at)

    def walk(self, base: Base) -> float:
        """About how far a base has to go to be at the marker."""
        if near(base, self.marker, scoring.HOLDING):
            return 0.0
        return max(0.1, self.to_marker(base.at) - base.radius - self.marker.radius - scoring.HOLDING)

    def worth(self, fog: Fog, side: int, mission: bool) -> float:
        if fog.state.phase == "over":
            winner = scoring.winner(fog)
            return 0.0 if winner is None else WIN if winner == side else -WIN
        fighting = self.fighting(fog, side)
        if not mission:
            return fighting
        ours, theirs = fog.roster(side), fog.roster(other(side))
        lateness = 0.6 ** (self.field.numbers.turns - fog.state.turn)
        points = self._at_marker(fog, ours) - self._at_marker(fog, theirs) + self._card(fog, side, lateness)
        points += self._at_the_end(fog, side, ours, lateness) - self._at_the_end(
            fog, other(side), theirs, lateness
        )
        return fighting + _POINT * points

    def _at_marker(self, fog: Fog, roster: list[Soldier]) -> float:
        """The points to come that a side's models score there, and those that they deny."""
        turn, rows = fog.state.turn, []
        for soldier in roster:
            if soldier.place != "out":
                base = soldier.base if soldier.place == "table" else None
                rows.append(self._presence(base, turn, self._moves_left(fog, soldier), health(soldier)))
        points = 0.0
        for chances in zip(*rows, strict=True):
            there = sum(chances)
            points += there / (1 + (there / scoring.MOST_HOLDERS) ** 4) ** 0.25 - math.prod(
                1 - p for p in chances
            )
        return points

    def _moves_left(self, fog: Fog, soldier: Soldier) -> float:
        """In this turn."""
        if not soldier.activated:
            return 0.5 if soldier.down else 1
        return 1 if fog.is_active(soldier) and not why_not_action(fog, soldier, MOVE) else 0

    def _presence_of(self, base: Base | None, turn: int, moves: float, health: float) -> tuple[float, ...]:
        """The chance that a model is at the marker at each scoring to come. No base means Reserves."""
        walk = self.walk(base) if base else self.field.table.width / 2
        if turn < (first := 1 if base else FIRST_ENTRY):
            turn, moves = first, 1
        chances = []
        for scoring_turn in range(max(turn, scoring.FIRST_SCORING), self.field.numbers.turns + 1):
            stride = _STRIDE * (moves + scoring_turn - turn)
            if not walk:
                gets_there = 1.0
            elif walk <= stride:
                gets_there = 0.97 - 0.15 * walk / stride
            else:
                gets_there = max(0.0, 0.6 * (2 - walk / stride)) if stride else 0.0
            chances.append(min(1.0, health) * gets_there * 0.99**walk * _SURVIVAL ** (scoring_turn - turn))
        return tuple(chances)

    def _at_the_end(self, fog: Fog, side: int, roster: list[Soldier], lateness: float) -> float:
        """What a side's quarters are likely to score, less what its dead give away."""
        quarters = {self._outpost(each.base) for each in roster if each.place == "table" and not each.down}
        given = 4 * sum(soldier.place == "out" for soldier in roster) / len(roster)
        given += (math.floor(given) - given) * lateness / 2
        claim = scoring.SECONDARY_POINTS * _CLAIMS[len(quarters - {None})] * lateness
        return claim - given - (fog.leader(side).place == "out")

    def _card(self, fog: Fog, side: int, lateness: float) -> float:
        state, points = fog.state, cards.card_points(fog, side)
        if state.homes is None:
            return 0.0
        match state.cards[side]:
            case "swept-yard":
                return points * lateness
            case "front-rank" if points < cards.MOST_POINTS:
                return points + 0.8 * (state.turn > 0 and cards.leads_from_front(fog, side))
            case "long-walk":
                table, edge = self.field.table, state.homes[other(side)]
                walkers = [each for each in fog.on_table(side) if state.origins[each.id] == "deployed"]
                left = 1.3 * _STRIDE * (self.field.numbers.turns - state.turn + 0.1)
                ways = (gap_to_edge(table, each.base, edge) + 2 * each.base.radius for each in walkers)
                hopes = sorted(
                    max(0.0, 1 - max(0.0, way - self.field.numbers.zone_depth) / left) for way in ways
                )
                return 0.5 * sum(hopes[-cards.MOST_POINTS :]) + 0.5 * points * lateness
        return points
