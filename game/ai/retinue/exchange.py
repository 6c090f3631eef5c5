"""The activations to come, played out in order on guesses alone. Who falls first does not strike back."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from game.ai.leads import Leads
from game.ai.retinue import weights as w
from game.ai.retinue.detailed_fighting import DetailedFighting
from game.engine.sides import NEUTRAL, other
from game.rules.retinue import rounds
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter

Wanted = list[tuple[Fighter, float]]
"""Figures, each with its bounty."""


class _Strike(NamedTuple):
    two: float
    """The gain from two actions."""
    one: float
    target: str
    fells: float
    """The chance that two actions bring the target down."""


class Exchange:
    def __init__(
        self,
        battle: RetinueBattle,
        side: int,
        fighting: DetailedFighting,
        targets: list[tuple[Fighter, Wanted]],
    ) -> None:
        """`targets` has each Active figure, and those that it could attack."""
        self._battle, self._side, self._fighting = battle, side, fighting
        self._attacks = {figure.id: self._best_attacks(figure, wanted) for figure, wanted in targets}
        self._standing = {
            figure.id: w.BROKEN for figure, _ in targets if figure.effects and figure.has("Broken")
        }
        """The chance that each figure is still fit to fight, where it is not 1."""
        self._gains = dict.fromkeys(("acting", "first blow", "this round", "next round", "targets"), 0.0)

    def play(self) -> Leads:
        """The harm that the side would do, less what it would suffer, by when."""
        state = self._battle.state
        turn, acting = state.side, state.activation
        if state.reaction:
            self._strike(state.models[state.reaction.fighter], w.EXCHANGE_NOW[0], 1, "acting")
        if acting:
            turn = other(state.models[acting.fighter].side)
            self._strike(state.models[acting.fighter], w.EXCHANGE_NOW[0], acting.actions, "acting")
        attackers = [state.models[id] for id, attacks in self._attacks.items() if attacks]
        attackers.sort(key=lambda each: -self._attacks[each.id][0].two)
        waiting = [
            each for each in attackers if not (each.activated or (acting and each.id == acting.fighter))
        ]
        for index, (figure, weight) in enumerate(_in_turn(waiting, turn, *w.EXCHANGE_NOW)):
            self._strike(figure, weight, 2, "this round" if index or figure.side != turn else "first blow")
        for figure in attackers:
            if figure.side == NEUTRAL:
                self._strike(figure, w.BEAST_ATTACK, 2, "this round")
            choice = sum([attack.two for attack in self._attacks[figure.id][1:]])
            self._gains["targets"] += choice if figure.side == self._side else -choice
        for figure, weight in _in_turn(attackers, rounds.next_initiative(state), *w.EXCHANGE_NEXT):
            self._strike(figure, weight, 2, "next round")
        return self._gains

    def _best_attacks(self, attacker: Fighter, wanted: Wanted) -> list[_Strike]:
        duel, attacks = self._fighting.duel, []
        duels = [duel(attacker, target) for target, _ in wanted]
        pinned = True in [each.pins for each in duels]
        for (one, two, worth, pins), (target, bounty) in zip(duels, wanted, strict=True):
            if two:
                if pinned and not pins:
                    one, two = 0.0, w.PINNED * two
                fells = w.FELLS * two / worth if two < worth else w.FELLS
                attacks.append(_Strike(two * bounty, one * bounty, target.id, fells))
        return sorted(attacks, reverse=True)[: w.EXCHANGE_TARGETS]

    def _strike(self, attacker: Fighter, weight: float, actions: int, when: str) -> None:
        standing, best, chosen = self._standing, 0.0, None
        for attack in self._attacks.get(attacker.id, ()) if actions > 0 else ():
            gain = attack.two if actions > 1 else attack.one
            if (
                left := gain * (w.ALREADY_DOWN + (1 - w.ALREADY_DOWN) * standing.get(attack.target, 1.0))
            ) > best:
                best, chosen = left, (attack.target, attack.fells * gain / attack.two)
        if chosen:
            (target, fells), able = chosen, standing.get(attacker.id, 1.0)
            self._gains[when] += weight * able * (best if attacker.side == self._side else -best)
            standing[target] = standing.get(target, 1.0) * (1 - fells * able * min(1.0, weight / w.SOON))


def _in_turn(
    figures: list[Fighter], first: int, weight: float, least: float
) -> Iterator[tuple[Fighter, float]]:
    """The two sides by turns, each figure counting for less than the one before."""
    queues = ([each for each in figures if each.side == side] for side in (first, other(first)))
    for pair in zip_longest(*queues):
        for figure in pair:
            if figure:
                yield figure, weight
            weight = least + (weight - least) * w.EXCHANGE_FADING
