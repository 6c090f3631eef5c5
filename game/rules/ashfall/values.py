"""What a position in Ashfall is worth. A point of the final score is worth 10."""

import math
from collections.abc import Callable
from functools import lru_cache

from game.engine.scenario import WIN
from game.engine.sides import other
from game.rules.ashfall import scoring
from game.rules.ashfall.rules import MOVE, SIGHTING, Rules, chance_to_win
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
CERTAIN = WIN / 10

# These were fitted to the results of games that the AI played against itself.
_FIGHTING_WORTH = (0.0, 3.0, 13.0, 30.0)
"""Of a model of each Grit, beyond its point, while there is still time to fight."""
_RELIC_RISK = (1.0, 0.37, 0.21, 0.19)
"""How much of a relic's worth a carrier of each Grit can expect to lose."""
_PROSPECT = (0.67, 0.35)
"""How much a good attack counts before it is made: this round, and next."""
_CLAIM = 0.5
_DOUBT = (17.0, 44.0)
"""The lead that makes a side a clear favourite at the end, and how much more it takes at the start."""
_FADE = 1.7
"""Fighting strength loses its worth over the last 1 / this of the game."""

_WINS = {lead: chance_to_win(lead) for lead in range(-MOST_GRIT, MOST_GRIT + 1)}


class Values:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.walk: Callable[[Point, Point], float] = lru_cache(8192)(
            lambda at, goal: walking_distance(rules.board, Footing(), RADIUS, goal)(at)
        )
        self._margin: Callable[[Point], float] = lru_cache(4096)(
            lambda at: margin(rules.table, Base(at, RADIUS))
        )
        self._sees: Callable[[Point, Point], bool] = lru_cache(16384)(
            lambda a, b: sees(rules.board, SIGHTING, Base(a, RADIUS), Base(b, RADIUS))
        )

    def worth(self, state: State, side: int, mission: bool) -> float:
        if mission and is_decided(state):
            leader = scoring.leader(state)
            return 0.0 if leader is None else CERTAIN if leader == side else -CERTAIN
        ours, theirs = state.on_table(side), state.on_table(other(side))
        time, lead = _time_left(state), sum(self.placing(state, side, mission))
        for model in (*ours, *theirs):
            whole = _hold(model.grit, len(model.relics) * mission, time)
            lead += whole if model.side == side else -whole
        if not mission:
            return lead - 0.2 * sum(_nearest(model, theirs) for model in ours)
        # A side starts a point down for each model that it brings, and holds it for as long as that lives.
        lead -= _POINT * sum(1 if model.side == side else -1 for model in state.models.values())
        return CERTAIN * math.tanh(lead / doubt(state))

    def placing(self, state: State, side: int, mission: bool = True) -> tuple[float, float]:
        """A side's lead from where the models stand: in the ash, and for attacks and relics in prospect."""
        ours, theirs = state.on_table(side), state.on_table(other(side))
        time, ash, stakes = _time_left(state), 0.0, {}
        for model in (*ours, *theirs):
            relics = len(model.relics) * mission
            stakes[model.id] = stake = _hold(model.grit, relics, time) - _hold(model.grit - 1, relics, time)
            ash += self._ash_toll(state, model, stake, relics) * (-1 if model.side == side else 1)
        lead = self._prospects(state, ours, theirs, stakes) - self._prospects(state, theirs, ours, stakes)
        if mission and state.relics:
            lead += self._claims(state, ours, theirs) - self._claims(state, theirs, ours)
        return ash, lead

    def nearest(self, state: State, models: list[Model], relic: Point, busy: list[str]) -> tuple[float, str]:
        """In how many rounds one of these could seize it, and which. `busy` ones seize another first."""
        return min(
            (self._rounds_to(state, model, relic) + busy.count(model.id), model.id) for model in models
        )

    def walk_to_relic(self, state: State, at: Point) -> float:
        return min((self.walk(at, relic) for relic in state.relics.values()), default=0.0)

    def _ash_toll(self, state: State, model: Model, stake: float, relics: int) -> float:
        assert model.at is not None
        if state.phase not in ("activate", "round end"):
            return 0.0
        room, track = self._margin(model.at), self.rules.track
        for level in range(state.round + 1, min(state.round + 3, LAST_ROUND + 1)):
            short = track.ash_in(level) - room
            if short > 0.001:
                moves = level - state.round - model.activated
                loss = stake + (_RELIC * relics if track.buries_in(level) and model.grit > 1 else 0)
                # Walls and other bases may cost it some of each move.
                return loss * (min(1.0, 0.05 + (short / (MOVE * moves)) ** 2 / 2) if moves else 1.0)
        return 0.0

    def _prospects(
        self, state: State, models: list[Model], foes: list[Model], stakes: dict[str, float]
    ) -> float:
        """The gain from the best attack that each of these models could make next."""
        track, total = self.rules.track, 0.0
        for model in models:
            at, round = model.at, state.round + model.activated
            if at is None or round > LAST_ROUND:
                continue
            reach, best = track.range_in(round) + MOVE + 2 * RADIUS, 0.0
            risk = 0.0 if track.losing_shooter_unharmed else stakes[model.id]
            for foe in foes:
                wins = _WINS[model.grit - foe.grit]
                gain = wins * stakes[foe.id] - (1 - wins) * risk
                if gain > best and foe.at and (spare := reach - math.dist(at, foe.at)) > 0:
                    seen = self._sees(at, foe.at) if at < foe.at else self._sees(foe.at, at)
                    best = max(best, gain if seen else gain * min(0.8, 0.3 + spare / 20))
            total += best * _PROSPECT[model.activated]
        return total

    def _claims(self, state: State, models: list[Model], foes: list[Model]) -> float:
        """A side's share of the loose relics, by how soon each side could seize them."""
        total = 0.0
        busy: list[str] = []
        for relic in state.relics.values() if models else ():
            ours, id = self.nearest(state, models, relic, busy)
            if state.round + ours > self._last_chance(relic) + 1:
                continue
            busy.append(id)
            theirs = min((self._rounds_to(state, foe, relic) for foe in foes), default=9.0)
            total += _CLAIM * _RELIC * 0.75**ours * chance_to_be_first(ours, theirs)
        return total

    def _rounds_to(self, state: State, model: Model, relic: Point) -> float:
        assert model.at is not None
        moves = min(10.0, (self.walk(model.at, relic) - RADIUS - self.rules.track.seize_reach) / MOVE)
        later = 1.0 if model.activated else 0.0 if model.side == state.turn else 0.3
        return later + 0.3 * moves + 0.7 * (math.ceil(moves - 0.001) - 1) if moves > 0.001 else later

    def _last_chance(self, relic: Point) -> int:
        """The last round in which a relic is still there."""
        track, room = self.rules.track, self._margin(relic) + RADIUS
        buried = (level for level in range(track.burial_round, LAST_ROUND + 1) if track.ash_in(level) > room)
        return next(buried, LAST_ROUND + 1) - 1


def is_decided(state: State) -> bool:
    return state.phase == "over" or (state.phase == "round end" and state.round == LAST_ROUND)


def doubt(state: State) -> float:
    return _DOUBT[0] + _DOUBT[1] * _time_left(state)


def chance_to_be_first(our_rounds: float, their_rounds: float) -> float:
    return 1 / (1 + math.exp(min(9.0, 2.5 * (our_rounds - their_rounds))))


def _hold(grit: int, relics: int, time: float) -> float:
    """A model's worth to its side, wherever it stands."""
    if grit == 0:
        return 0.0
    fighting = min(1.0, _FADE * time)
    return _POINT + _FIGHTING_WORTH[grit] * fighting + _RELIC * relics * (1 - _RELIC_RISK[grit] * fighting)


def _time_left(state: State) -> float:
    """From nearly 1 at the start to nearly 0 in the last round."""
    return (LAST_ROUND - state.round + 0.5) / LAST_ROUND


def _nearest(model: Model, foes: list[Model]) -> float:
    return min((math.dist(model.at, foe.at) for foe in foes if model.at and foe.at), default=0.0)
