"""What a position in Ashfall is worth."""

import math
from collections.abc import Callable
from functools import lru_cache

from game.engine.sides import other
from game.rules.ashfall.battle import MOVE, SIGHTING, AshfallBattle, chance_to_win
from game.rules.ashfall.state import AshfallModel, AshfallState
from game.rules.ashfall.track import LAST_ROUND
from game.rules.ashfall.warband import MOST_GRIT, RADIUS
from game.scenarios.ashfall.relics import ASH, RELIC_POINTS, RELICS
from game.scenarios.ashfall.scenario import VICTORY
from game.table.bases import Base
from game.table.lengths import TOLERANCE, Point
from game.table.movement.walking import walking_distance
from game.table.moves import Footing
from game.table.sight.lines import sees
from tools.old_ai.ashfall import weights as w

_RELIC = RELIC_POINTS * w.POINT
_WINS = {lead: chance_to_win(lead) for lead in range(-MOST_GRIT, MOST_GRIT + 1)}


class AshfallValues:
    def __init__(self, battle: AshfallBattle) -> None:
        self.fixtures, self.track = battle.fixtures, battle.fixtures.track
        self.walk: Callable[[Point, Point], float] = lru_cache(8192)(
            lambda at, goal: walking_distance(battle.board, Footing(), RADIUS, goal)(at)
        )
        self._margin: Callable[[Point], float] = lru_cache(4096)(
            lambda at: ASH.room(battle, Base(at, RADIUS))
        )
        self._sees: Callable[[Point, Point], bool] = lru_cache(16384)(
            lambda a, b: sees(battle.board, SIGHTING, Base(a, RADIUS), Base(b, RADIUS))
        )

    def worth(self, state: AshfallState, side: int, mission: bool) -> float:
        if mission and is_decided(state):
            leader = VICTORY.leader(AshfallBattle(self.fixtures, state))[0]
            return 0.0 if leader is None else w.CERTAIN if leader == side else -w.CERTAIN
        ours, theirs = state.on_table(side), state.on_table(other(side))
        time, lead = _time_left(state), sum(self.placing(state, side, mission))
        for model in (*ours, *theirs):
            whole = _hold(model.grit, len(model.relics) * mission, time)
            lead += whole if model.side == side else -whole
        if not mission:
            return lead - w.EAGERNESS * sum(_nearest(model, theirs) for model in ours)
        # A side starts a point down for each model that it brings, and holds it for as long as that lives.
        lead -= w.POINT * sum(1 if model.side == side else -1 for model in state.models.values())
        return w.CERTAIN * math.tanh(lead / doubt(state))

    def placing(self, state: AshfallState, side: int, mission: bool = True) -> tuple[float, float]:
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

    def nearest(
        self, state: AshfallState, models: list[AshfallModel], relic: Point, busy: list[str]
    ) -> tuple[float, str]:
        """In how many rounds one of these could seize it, and which. `busy` ones seize another first."""
        return min(
            (self._rounds_to(state, model, relic) + busy.count(model.id), model.id) for model in models
        )

    def after_seizing(self, state: AshfallState, model: str, relic: str) -> AshfallState:
        after = AshfallBattle(self.fixtures, state.copy())
        RELICS.change(after, relic, at=None, carrier=model)
        return after.state

    def walk_to_relic(self, state: AshfallState, at: Point) -> float:
        return min((self.walk(at, relic) for relic in state.relics.values()), default=0.0)

    def _ash_toll(self, state: AshfallState, model: AshfallModel, stake: float, relics: int) -> float:
        assert model.at is not None
        if state.phase not in ("activate", "round end"):
            return 0.0
        room, track = self._margin(model.at), self.track
        for level in range(state.round + 1, min(state.round + 1 + w.ASH_AHEAD, LAST_ROUND + 1)):
            short = track.ash_in(level) - room
            if short > TOLERANCE:
                moves = level - state.round - model.activated
                loss = stake + (_RELIC * relics if track.buries_in(level) and model.grit > 1 else 0)
                # Walls and other bases may cost it some of each move.
                return loss * (min(1.0, w.ASH_RISK + (short / (MOVE * moves)) ** 2 / 2) if moves else 1.0)
        return 0.0

    def _prospects(
        self,
        state: AshfallState,
        models: list[AshfallModel],
        foes: list[AshfallModel],
        stakes: dict[str, float],
    ) -> float:
        """The gain from the best attack that each of these models could make next."""
        track, total = self.track, 0.0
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
                    best = max(
                        best, gain if seen else gain * min(w.UNSEEN[1], w.UNSEEN[0] + spare / w.UNSEEN_INCHES)
                    )
            total += best * w.PROSPECT[model.activated]
        return total

    def _claims(self, state: AshfallState, models: list[AshfallModel], foes: list[AshfallModel]) -> float:
        """A side's share of the loose relics, by how soon each side could seize them."""
        total = 0.0
        busy: list[str] = []
        for relic in state.relics.values() if models else ():
            ours, id = self.nearest(state, models, relic, busy)
            if state.round + ours > self._last_chance(relic) + 1:
                continue
            busy.append(id)
            theirs = min((self._rounds_to(state, foe, relic) for foe in foes), default=w.UNCONTESTED)
            total += w.CLAIM * _RELIC * w.CLAIM_PATIENCE**ours * chance_to_be_first(ours, theirs)
        return total

    def _rounds_to(self, state: AshfallState, model: AshfallModel, relic: Point) -> float:
        assert model.at is not None
        moves = min(w.FAR_RELIC, (self.walk(model.at, relic) - RADIUS - self.track.seize_reach) / MOVE)
        later = 1.0 if model.activated else 0.0 if model.side == state.side else w.NOT_OUR_GO
        exact, whole = w.WHOLE_MOVES
        return (
            later + exact * moves + whole * (math.ceil(moves - TOLERANCE) - 1) if moves > TOLERANCE else later
        )

    def _last_chance(self, relic: Point) -> int:
        """The last round in which a relic is still there."""
        track, room = self.track, self._margin(relic) + RADIUS
        buried = (level for level in range(track.burial_round, LAST_ROUND + 1) if track.ash_in(level) > room)
        return next(buried, LAST_ROUND + 1) - 1


def is_decided(state: AshfallState) -> bool:
    return state.phase == "over" or (state.phase == "round end" and state.round == LAST_ROUND)


def doubt(state: AshfallState) -> float:
    return w.DOUBT[0] + w.DOUBT[1] * _time_left(state)


def chance_to_be_first(our_rounds: float, their_rounds: float) -> float:
    return 1 / (1 + math.exp(min(w.UNCONTESTED, w.RACE_SHARPNESS * (our_rounds - their_rounds))))


def _hold(grit: int, relics: int, time: float) -> float:
    """A model's worth to its side, wherever it stands."""
    if grit == 0:
        return 0.0
    fighting = min(1.0, w.FADE * time)
    return w.POINT + w.FIGHTING_WORTH[grit] * fighting + _RELIC * relics * (1 - w.RELIC_RISK[grit] * fighting)


def _time_left(state: AshfallState) -> float:
    """From nearly 1 at the start to nearly 0 in the last round."""
    return (LAST_ROUND - state.round + 0.5) / LAST_ROUND


def _nearest(model: AshfallModel, foes: list[AshfallModel]) -> float:
    return min((math.dist(model.at, foe.at) for foe in foes if model.at and foe.at), default=0.0)
