"""What a position in Ashfall is worth. A point of the final score is worth 10."""

import math
from collections.abc import Callable
from functools import lru_cache

from game.engine.dice import Contest
from game.engine.scenario import WIN
from game.engine.sides import other
from game.rules.ashfall import scoring
from game.rules.ashfall.rules import MOVE, SIGHTING, Rules
from game.rules.ashfall.state import Model, State
from game.rules.ashfall.track import LAST_ROUND, margin
from game.rules.ashfall.warband import MOST_GRIT, RADIUS
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Footing
from game.table.sight import sees
from game.table.walking import walking_distance

_POINT = 10.0
_RELIC = scoring.RELIC_POINTS * _POINT
_GRIT = 8.0
"""Each Grit, while there is still time to use it."""
_GRIP = (0.0, 0.72, 0.86, 0.93)
"""How surely a carrier of each Grit keeps its relics."""


def _chance_to_win(lead: int) -> float:
    contest = Contest(2, lead)
    return float(sum(odds for faces, odds in contest.ways() if contest.read(faces) > 0))


_WINS = {lead: _chance_to_win(lead) for lead in range(-MOST_GRIT, MOST_GRIT + 1)}


class Values:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._walk_to: Callable[[Point], Callable[[Point], float]] = lru_cache(64)(
            lambda goal: walking_distance(rules.board, Footing(), RADIUS, goal)
        )
        self._margin: Callable[[Point], float] = lru_cache(4096)(
            lambda at: margin(rules.table, Base(at, RADIUS))
        )
        self._sees: Callable[[Point, Point], bool] = lru_cache(16384)(
            lambda a, b: sees(rules.board, SIGHTING, Base(a, RADIUS), Base(b, RADIUS))
        )

    def worth(self, state: State, side: int, mission: bool) -> float:
        if mission and (state.phase == "over" or (state.phase == "round end" and state.round == LAST_ROUND)):
            leader = scoring.leader(state)
            return 0.0 if leader is None else WIN / 10 if leader == side else -WIN / 10
        ours, theirs = state.on_table(side), state.on_table(other(side))
        stakes = {m.id: self._stake(state, m, mission) for m in (*ours, *theirs)}
        lead = 0.0
        for sign, models, foes in ((1, ours, theirs), (-1, theirs, ours)):
            lead += sign * sum(self._keep(state, m, stakes[m.id], mission) for m in models)
            lead += sign * sum(self._prospect(state, m, foes, stakes) for m in models)
            if mission:
                lead += sign * self._claims(state, models, foes)
        if not mission:
            return lead - 0.2 * sum(_nearest(model, theirs) for model in ours)
        # Each side gave away a point for every model that it started with and has lost.
        lead -= _POINT * sum(1 if m.side == side else -1 for m in state.models.values())
        return WIN / 10 * math.tanh(lead / (20 + 60 * _time_left(state)))

    def walk_to_relic(self, state: State, at: Point) -> float:
        return min((self._walk_to(relic)(at) for relic in state.relics.values()), default=0.0)

    def _hold(self, state: State, grit: int, relics: int) -> float:
        """A model's worth to its side, wherever it stands."""
        if grit == 0:
            return 0.0
        time = _time_left(state)
        grip = 1 - (1 - _GRIP[grit]) * min(1.0, 2 * time)
        return _POINT + _GRIT * min(1.0, 1.5 * time) * (grit - 0.6) + _RELIC * relics * grip

    def _stake(self, state: State, model: Model, mission: bool) -> float:
        """What its side loses if it drops 1 Grit."""
        relics = len(model.relics) if mission else 0
        return self._hold(state, model.grit, relics) - self._hold(state, model.grit - 1, relics)

    def _keep(self, state: State, model: Model, stake: float, mission: bool) -> float:
        """A model's worth, less what the ash will cost it."""
        assert model.at is not None
        relics = len(model.relics) if mission else 0
        worth = self._hold(state, model.grit, relics)
        room, track = self._margin(model.at), self.rules.track
        if state.phase not in ("activate", "round end"):
            return worth
        for level in range(state.round + 1, min(state.round + 3, LAST_ROUND + 1)):
            moves = level - state.round - model.activated
            short = track.ash_in(level) - room
            if short > 0.001:
                loss = stake + (_RELIC * relics if track.buries_in(level) and model.grit > 1 else 0)
                # Walls and other bases may cost it some of each move.
                return worth - loss * (min(1.0, 0.05 + (short / (MOVE * moves)) ** 2 / 2) if moves else 1.0)
        return worth

    def _prospect(self, state: State, model: Model, foes: list[Model], stakes: dict[str, float]) -> float:
        """The gain from the best attack that it could make next."""
        assert model.at is not None
        round = state.round + model.activated
        if round > LAST_ROUND:
            return 0.0
        shot, best = self.rules.track.range_in(round), 0.0
        risk = 0.0 if self.rules.track.losing_shooter_unharmed else stakes[model.id]
        for foe in foes:
            assert foe.at is not None
            wins = _WINS[model.grit - foe.grit]
            gain = wins * stakes[foe.id] - (1 - wins) * risk
            if gain <= best:
                continue
            spare = shot + MOVE + 2 * RADIUS - math.dist(model.at, foe.at)
            if spare > 0:
                seen = self._sees(min(model.at, foe.at), max(model.at, foe.at))
                best = max(best, gain * (1.0 if seen else min(0.8, 0.3 + spare / 20)))
        return best * (0.45 if model.activated else 0.7)

    def _claims(self, state: State, models: list[Model], foes: list[Model]) -> float:
        """A side's share of the loose relics, by how soon each side could seize them."""
        total = 0.0
        busy: list[str] = []
        for relic in state.relics.values():
            ours = min(
                ((self._rounds_to(state, m, relic) + busy.count(m.id), m.id) for m in models), default=None
            )
            if ours is None or state.round + ours[0] > self._last_chance(relic) + 1:
                continue
            busy.append(ours[1])
            theirs = min((self._rounds_to(state, foe, relic) for foe in foes), default=9.0)
            total += 0.6 * _RELIC * 0.75 ** ours[0] / (1 + math.exp(min(9.0, 2.5 * (ours[0] - theirs))))
        return total

    def _rounds_to(self, state: State, model: Model, relic: Point) -> float:
        assert model.at is not None
        walk = min(60.0, max(0.0, self._walk_to(relic)(model.at) - RADIUS - self.rules.track.seize_reach))
        moves = walk / MOVE
        later = 1.0 if model.activated else 0.0 if model.side == state.turn else 0.3
        return later + 0.3 * moves + 0.7 * max(0, math.ceil(moves - 0.001) - 1)

    def _last_chance(self, relic: Point) -> int:
        """The last round in which a relic is still there."""
        track, room = self.rules.track, self._margin(relic) + RADIUS
        buried = (level for level in range(track.burial_round, LAST_ROUND + 1) if track.ash_in(level) > room)
        return next(buried, LAST_ROUND + 1) - 1


def _time_left(state: State) -> float:
    """From 1 at the start to 0 once the last round is played."""
    return (LAST_ROUND - state.round + 0.5) / LAST_ROUND


def _nearest(model: Model, foes: list[Model]) -> float:
    return min((math.dist(model.at, foe.at) for foe in foes if model.at and foe.at), default=0.0)
