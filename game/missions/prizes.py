"""What each thing that a mission counts is worth towards winning, for the rounds that are left."""

from collections.abc import Callable, Collection

from game.engine.mission import FOR_GOOD, MOST_ROUNDS, Mission, ScoreEntry
from game.engine.sides import SEATS, other
from game.missions.roles import has_role
from game.parts.scores import KEPT_A_ROUND
from game.skirmish.battle import AnyBattle

ENDING = 0.8
"""The share of a win that bringing an ending about is worth."""
_TIE_BREAK = 0.01
_SPARE_POINTS = 1.5
"""Where so many points win at once, half as many again are worth playing for."""
_HORIZON = 4
"""The rounds that a game with no last round is taken to have left."""
_TIES = {"enemy out": ("enemies out", "models left"), "marker held": ("markers held",)}


class Prizes:
    """For one round, as one seat knows it. `applies` is the chance that a score is open to a side."""

    def __init__(
        self, mission: Mission, battle: AnyBattle, applies: Callable[[ScoreEntry, int], float]
    ) -> None:
        self.mission, self._battle = mission, battle
        self.round = max(1, battle.state.round)
        self.last = _likely_last(mission, self.round)
        possible = max(
            sum(self._most_points(each, side) * applies(each, side) for each in mission.scores)
            for side in SEATS
        )
        enough = (_SPARE_POINTS * (each.count or 1) for each in mission.endings if each.when == "points")
        self.point = 1 / max(1.0, min((possible, *enough)))
        """The share of a win that a point is worth."""
        self.weights = [
            [
                self.point * self._countings(each) * applies(each, side) * self._kept(each)
                for each in mission.scores
            ]
            for side in SEATS
        ]
        """For each side and score: what a point is worth if it is scored at each counting from now on."""

    def _countings(self, entry: ScoreEntry, first: int | None = None) -> int:
        rounds = max(0, self.last + 1 - max(entry.from_round, first or self.round))
        return rounds if entry.when == "round end" else min(1, rounds)

    def _kept(self, entry: ScoreEntry) -> float:
        lasting = entry.per in FOR_GOOD or entry.when == "round end"
        return 1.0 if lasting else KEPT_A_ROUND ** (self.last - self.round)

    def _most_points(self, entry: ScoreEntry, side: int) -> int:
        """Over the whole game."""
        most = len(self._battle.state.roster(side))
        if entry.per.startswith("marker"):
            most = sum(each.real or each.most for each in self.mission.markers_for(entry.marker))
        elif entry.per in ("leader out", "neutral out"):
            most = 1 if entry.per == "leader out" else len(self._battle.fixtures.neutrals)
        return abs(entry.points_for(most)) * self._countings(entry, 1)

    def of(self, per: str, marker: str, side: int) -> float:
        """What the side would gain by scoring this once more."""
        scores = zip(self.mission.scores, self.weights[side], strict=True)
        prize = sum(
            weight * each.points_for(1)
            for each, weight in scores
            if each.per == per and each.marker in ("", marker)
        )
        for ending in self.mission.endings:
            if has_role(ending.side, self._battle, side) and ending.marker in ("", marker):
                if ending.when == per:
                    prize += ENDING / (ending.count or 1)
                elif (ending.when, per) == ("rout", "enemy out"):
                    prize += ENDING / (ending.share * len(self._battle.state.roster(other(side))))
        ties: Collection[str] = _TIES.get(per, ())
        return prize + (_TIE_BREAK if any(tie in self.mission.tie_breaks for tie in ties) else 0.0)


def _likely_last(mission: Mission, round: int) -> int:
    if mission.may_end:
        return min(mission.rounds or MOST_ROUNDS, max(round, mission.may_end.from_round) + 1)
    starts = (each.from_round for each in mission.scores)
    return mission.rounds or min(MOST_ROUNDS, max(round, *starts, 1) + _HORIZON)
