"""Ashfall with the distances taken out: every model can reach every enemy and every loose relic.

In the last rounds that is nearly true, and it leaves a game that can be solved, from its end backwards.
"""

from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.ai.ashfall.bands import Member, Numbers, band_of, bands_of
from game.engine.sides import SEATS, other
from game.rules.registry import ASHFALL_RULES
from game.rules.written.battle import WrittenBattle
from game.rules.written.bout import Terms, bout_odds
from game.scenarios.ashfall.relics import CARRYING
from game.scenarios.ashfall.scenario import VICTORY
from game.scenarios.ashfall.track import LAST_ROUND

FIRST_SOLVED = LAST_ROUND - 2
"""Before this round the ash has left so much room that the solution misleads."""
_GRITS = range(max(each.cost for each in ASHFALL_RULES.file.profiles) + 1)

Edges = NDArray[np.float32]
"""For each position, the chance of winning less that of losing."""


@cache
def _wins() -> Edges:
    """An attacker's chance, by its Grit and then its target's, from the rules' own Strike."""
    game, wins = ASHFALL_RULES.game, np.zeros((len(_GRITS), len(_GRITS)), np.float32)
    strike = next(each for each in game.actions if each.entry.name == "Strike")
    for ours, theirs in product(game.file.profiles, repeat=2):
        odds = bout_odds(Terms(game, (game.kit(ours), game.kit(theirs)), {}, {}), strike, "")
        wins[ours.cost, theirs.cost] = sum(
            each for (_, target), each in odds.items() if target.health < theirs.cost
        )
    return wins


class OpenFight:
    """Seat 0 activates first in each round. A position is a band for each seat."""

    def __init__(self, grits: tuple[tuple[int, ...], ...], relics: int, attackers_unharmed: bool) -> None:
        self._bands = first, second = [bands_of(each, relics) for each in grits]
        self._relics, self._unharmed = relics, attackers_unharmed
        # A band only meets those that carry few enough relics.
        self._rivals = np.searchsorted(second.carried, relics - first.carried, "right")
        starts = np.cumsum(self._rivals) - self._rivals
        self._places = starts.astype(np.int32), np.arange(len(second.carried), dtype=np.int32)
        """The places of two bands add up to that of their position."""
        self._rounds: list[NDArray[np.float16]] = []
        """The last round first. Each has the edges of the seat to act, for each seat."""

    def edge(self, battle: WrittenBattle, side: int) -> float:
        """A side's chance of winning less its chance of losing, if both play their best."""
        state = battle.state
        to_come = LAST_ROUND - state.round
        while len(self._rounds) <= to_come:
            self._rounds.append(self._solve_round().astype(np.float16))
        done = "" if state.to_spend else state.active
        turn, place = other(state.side) if done else state.side, 0
        for seat in SEATS:
            band = band_of(
                Member(
                    model.health,
                    len(CARRYING.load_of(battle, model)),
                    not model.activated and model.id != done,
                )
                for model in state.on_table(seat ^ state.first)
            )
            place += self._places[seat][self._bands[seat].numbers[band]]
        edge = float(self._rounds[to_come][turn ^ state.first, place])
        return edge if side == turn else -edge

    def _solve_round(self) -> Edges:
        """The round before those that are solved."""
        first, second = self._bands
        a = np.repeat(np.arange(len(self._rivals), dtype=np.int32), self._rivals)
        b = np.arange(len(a), dtype=np.int32) - self._places[0][a]
        # With a side wiped out, nobody is to act.
        to_act = ((first.to_act[a] + second.to_act[b]) * (first.left[a] * second.left[b] > 0)).astype(np.int8)
        edges = np.zeros((2, len(a)), np.float32)
        at = np.flatnonzero(to_act == 0)
        edges[0, at] = self._after_round(a[at], b[at])
        edges[1] = -edges[0]
        # Each activation leaves fewer to act, so all that it can lead to is already solved.
        for count in range(1, to_act.max() + 1):
            at = np.flatnonzero(to_act == count)
            pair = a[at], b[at]
            best = [self._best(seat, pair[seat], pair[other(seat)], edges[other(seat)]) for seat in SEATS]
            for seat in SEATS:
                waits = self._bands[seat].to_act[pair[seat]] == 0
                edges[seat, at] = np.where(waits, -best[other(seat)], best[seat])
        return edges

    def _after_round(self, a: Numbers, b: Numbers) -> Edges:
        """For seat 0."""
        first, second = self._bands
        if self._rounds:
            rested = self._places[0][first.rested[a]] + self._places[1][second.rested[b]]
            return np.array(self._rounds[-1][0, rested], np.float32)
        ends = np.stack([first.carried[a], first.left[a], second.carried[b], second.left[b]], axis=1)
        rank = VICTORY.rank
        ranks = (
            (rank((ours, second.size - foes), (left,)), rank((theirs, first.size - left), (foes,)))
            for ours, left, theirs, foes in ends.tolist()
        )
        results = [(ours > theirs) - (ours < theirs) for ours, theirs in ranks]
        return np.array(results, np.float32)

    def _best(self, seat: int, ours: Numbers, theirs: Numbers, replies: Edges) -> Edges:
        """The edge from a seat's best activation, which is the one that leaves the enemy the least edge."""
        own, enemy = self._bands[seat], self._bands[other(seat)]
        our_places, their_places = self._places[seat], self._places[other(seat)]
        least = np.ones(len(ours), np.float32)
        for grits, *results in own.activations:
            able = np.flatnonzero(grits.take(ours))
            us, them = ours.take(able), theirs.take(able)
            waited, hurt, seized = (our_places[bands].take(us) for bands in results)
            unhurt, row = their_places.take(them), len(_GRITS) * grits.take(us)
            loose = own.carried.take(us) + enemy.carried.take(them) < self._relics
            waiting = replies.take(waited + unhurt)
            failing = waiting if self._unharmed else replies.take(hurt + unhurt)
            reply = np.minimum(waiting, replies.take(np.where(loose, seized, waited) + unhurt))
            for foes, beaten in enemy.targets:
                winning = replies.take(waited + their_places[beaten].take(them))
                reply = np.minimum(reply, failing + _wins().take(row + foes.take(them)) * (winning - failing))
            least[able] = np.minimum(least[able], reply)
        return -least


open_fight = lru_cache(2)(OpenFight)
