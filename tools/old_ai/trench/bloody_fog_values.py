"""What a position in Bloody Fog is worth to the AI: the fighting, and the points to come."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache

from game.engine.sides import other
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.movement import CAREFUL, footing
from game.rules.trench.state import MOVE, Soldier
from game.scenarios.bloody_fog import cards, victory
from game.scenarios.bloody_fog.marker import FIRST_SCORING, MARKER_POINTS, MOST_HOLDERS, marker_on
from game.scenarios.bloody_fog.reserves import RESERVES
from game.scenarios.bloody_fog.state import HOMES, ORIGINS
from game.skirmish.edges import gap_to_edge
from game.table.bases import Base, near
from game.table.lengths import Point
from game.table.movement.walking import walking_distance
from tools.old_ai.leads import Leads, weighed
from tools.old_ai.strategy import WIN
from tools.old_ai.trench import weights as w
from tools.old_ai.trench.estimates import Stance
from tools.old_ai.trench.tactics import why_not_action
from tools.old_ai.trench.values import TrenchValues, health

_USUAL_RADIUS = 0.5


@lru_cache(maxsize=4096)
def _marker_points(chances: tuple[float, ...]) -> float:
    there = sum(chances)
    scored: float = there / (1 + (there / MOST_HOLDERS) ** w.CROWDING) ** (1 / w.CROWDING)
    return scored - math.prod([1 - chance for chance in chances])


class FogValues(TrenchValues):
    def __init__(self, battle: TrenchBattle) -> None:
        super().__init__(battle)
        self.marker = marker_on(battle.board)
        self._presence = lru_cache(8192)(self._presence_of)
        self._holds = lru_cache(8192)(lambda base: near(base, self.marker, MARKER_POINTS.reach))
        self._outpost = lru_cache(8192)(lambda base: victory.outpost(battle.board, base))

    @cached_property
    def to_marker(self) -> Callable[[Point], float]:
        return walking_distance(self.fixtures.board, footing(CAREFUL), _USUAL_RADIUS, self.marker.at)

    def walk(self, base: Base) -> float:
        """About how far a base has to go to be at the marker."""
        if self._holds(base):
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
        points = sum(self._at_marker(battle, ours)) - sum(self._at_marker(battle, theirs))
        points += self._card(battle, side, lateness)
        points += self._quarters(ours, lateness) - self._given(battle, side, ours, lateness)
        points -= self._quarters(theirs, lateness) - self._given(battle, other(side), theirs, lateness)
        return fighting + w.POINT * points

    def holds(self, post: Stance) -> bool:
        return self._holds(post.base)

    def leads(self, battle: TrenchBattle, side: int, next_side: int) -> Leads:
        ours, theirs = self._points(battle, side), self._points(battle, other(side))
        return super().leads(battle, side, next_side) | {name: ours[name] - theirs[name] for name in ours}

    def deep_worth(self, battle: TrenchBattle, side: int, next_side: int, weights: Leads) -> float:
        """Its card is no lead, since the enemy's is not known."""
        if battle.state.phase == "over":
            return w.DEEP_WIN * self.worth(battle, side, True)
        card = self._card(battle, side, w.LATENESS ** (self.turns - battle.state.round))
        return weighed(self.leads(battle, side, next_side), weights) + weights["scored"] * card

    def _points(self, battle: TrenchBattle, side: int) -> Leads:
        roster, turns_left = battle.state.roster(side), self.turns - battle.state.round
        lateness, coming = w.LATENESS**turns_left, self._at_marker(battle, roster)
        holders = sum([each.place == "table" and self._holds(each.base) for each in roster])
        this_turn = battle.state.round >= FIRST_SCORING
        return {
            "scored": MARKER_POINTS.banked(battle, side),
            "marker": sum(coming[:this_turn]),
            "marker later": sum(coming[this_turn:]),
            "holders": this_turn * (min(MOST_HOLDERS, holders) + bool(holders)),
            "quarters": self._quarters(roster, lateness),
            "dead": -self._given(battle, side, roster, lateness),
        }

    def _at_marker(self, battle: TrenchBattle, roster: list[Soldier]) -> list[float]:
        """At each scoring to come, the points that a side's models score there, and those that they deny."""
        turn, rows = battle.state.round, []
        for soldier in roster:
            if soldier.place != "out":
                base = soldier.base if soldier.place == "table" else None
                rows.append(self._presence(base, turn, self._moves_left(battle, soldier), health(soldier)))
        return list(map(_marker_points, zip(*rows, strict=True)))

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

    def _quarters(self, roster: list[Soldier], lateness: float) -> float:
        """What they are likely to score."""
        quarters = {self._outpost(each.base) for each in roster if each.place == "table" and not each.down}
        return victory.SECONDARY_POINTS * w.QUARTERS[len(quarters - {None})] * lateness

    def _given(self, battle: TrenchBattle, side: int, roster: list[Soldier], lateness: float) -> float:
        """The points that a side's dead give away."""
        given = victory.DEAD_POINTS * sum([soldier.place == "out" for soldier in roster]) / len(roster)
        return given + (math.floor(given) - given) * lateness / 2 + (battle.leader(side).place == "out")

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
