"""What each thing that a mission counts is worth to each side, for the rounds that are left."""

import math

from game.engine.mission import FOR_GOOD, MOST_ROUNDS, Mission, ScoreEntry
from game.engine.sides import SEATS, other
from game.missions.roles import has_role
from game.missions.victory import MissionVictory
from game.skirmish.battle import AnyBattle
from tools.old_ai.missions import weights as w

_TIES = {"enemy out": ("enemies out", "models left"), "marker held": ("markers held",)}


class Stakes:
    """For one round, as one seat knows it."""

    def __init__(self, victory: MissionVictory, battle: AnyBattle) -> None:
        self.victory, self.mission, self._battle = victory, victory.mission, battle
        self.round = max(1, battle.state.round)
        self.rounds_left = (self.mission.rounds or MOST_ROUNDS) - self.round
        """After this one, at most."""
        self.last = _likely_last(self.mission, self.round)
        enough = (
            w.SPARE_POINTS * (each.count or 1) for each in self.mission.endings if each.when == "points"
        )
        self.point = w.STAKE / max(1.0, min((max(map(self._all_points, SEATS)), *enough)))
        self.weights = [
            [
                self.point * self._countings(entry) * self._sure(entry, side) * self._kept(entry)
                for entry in self.mission.scores
            ]
            for side in SEATS
        ]
        """Of a point from each score, counted from now to the end."""
        self._prizes: dict[tuple[str, str, int], float] = {}

    def _countings(self, entry: ScoreEntry, first: int | None = None) -> int:
        rounds = max(0, self.last + 1 - max(entry.from_round, first or self.round))
        return rounds if entry.when == "round end" else min(1, rounds)

    def _kept(self, entry: ScoreEntry) -> float:
        lasting = entry.per in FOR_GOOD or entry.when == "round end"
        return 1.0 if lasting else math.pow(w.LATENESS, self.last - self.round)

    def _sure(self, entry: ScoreEntry, side: int) -> float:
        """A card that it cannot see may be any."""
        cards = self.victory.secrets
        if entry.secret and cards.cards[self._battle.state][side] is None:
            return has_role(entry.side, self._battle, side) / len(cards.deck)
        return self.victory.applies(entry, self._battle, side)

    def _all_points(self, side: int) -> float:
        def most(entry: ScoreEntry) -> int:
            if entry.per.startswith("marker"):
                return sum(each.real or each.most for each in self.mission.markers_for(entry.marker))
            others = {"leader out": 1, "neutral out": len(self.victory.beasts.neutrals)}
            return others.get(entry.per, len(self._battle.state.roster(side)))

        return sum(
            abs(each.points_for(most(each))) * self._countings(each, 1) * self._sure(each, side)
            for each in self.mission.scores
        )

    def prize(self, per: str, marker: str, side: int) -> float:
        """For one more."""
        if (key := (per, marker, side)) not in self._prizes:
            scores = zip(self.mission.scores, self.weights[side], strict=True)
            prize = sum(
                weight * each.points_for(1)
                for each, weight in scores
                if each.per == per and each.marker in ("", marker)
            )
            for ending in self.mission.endings:
                if has_role(ending.side, self._battle, side) and ending.marker in ("", marker):
                    if ending.when == per:
                        prize += w.ENDING / (ending.count or 1)
                    elif (ending.when, per) == ("rout", "enemy out"):
                        prize += w.ENDING / (ending.share * len(self._battle.state.roster(other(side))))
            self._prizes[key] = prize + w.TIE_BREAK * any(
                tie in self.mission.tie_breaks for tie in _TIES.get(per, ())
            )
        return self._prizes[key]

    def gained(self, battle: AnyBattle, side: int) -> float:
        """What a side has, if nothing changes hands. Holding is counted for this round alone."""
        victory, total = self.victory, 0.0
        for entry, weight in zip(self.mission.scores, self.weights[side], strict=True):
            if weight and entry.per == "marker held":
                now = entry.from_round <= self.round and (
                    entry.when == "round end" or self.round == self.last
                )
                weight *= w.HELD_NOW * now / self._countings(entry)
            if weight:
                total += weight * entry.points_for(victory.counted(entry.per, entry.marker, battle, side))
        for ending in self.mission.endings:
            if ending.when != "points":
                total += w.ENDING * victory.progress(ending, battle, side)
        return total

    @property
    def fight(self) -> float:
        """How much the models themselves still matter."""
        return min(w.MOST_FIGHT, w.FIGHT_AT_THE_END + w.FIGHT_A_ROUND * (self.last - self.round))

    @property
    def closing(self) -> float:
        """How much it should seek the enemy out."""
        abouts = (*(each.per for each in self.mission.scores), *(each.when for each in self.mission.endings))
        errands = any(each.startswith(("marker", "model")) for each in abouts)
        return w.CLOSING_IN_PASSING if errands else w.CLOSING


def _likely_last(mission: Mission, round: int) -> int:
    if mission.may_end:
        return min(mission.rounds or MOST_ROUNDS, max(round, mission.may_end.from_round) + 1)
    starts = (each.from_round for each in mission.scores)
    return mission.rounds or min(MOST_ROUNDS, max(round, *starts, 1) + w.HORIZON)
