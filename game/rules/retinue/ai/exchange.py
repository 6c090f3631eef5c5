"""The activations to come, played out in order on guesses alone. Who falls first does not strike back."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from game.engine.sides import NEUTRAL, other
from game.rules.retinue import rounds
from game.rules.retinue.ai.keen import KeenFighting
from game.rules.retinue.battle import Battle
from game.rules.retinue.state import Fighter

Wanted = list[tuple[Fighter, float]]
"""Figures, each with its bounty."""

_THIS_ROUND, _NEXT_ROUND = (0.9, 0.5), (0.5, 0.3)
"""How much of an attack counts if it is the round's next, and if it is far off."""
_FADING = 0.7
_BEAST = 0.6
"""How much counts of a beast's attack at the round's end."""
_SOON = 0.8
"""An attack that counts for less than this is also less sure to bring its target down."""
_TARGETS = 3
_FELLS = 0.9
_BROKEN = 0.3
_PINNED = 0.35
"""What is left of an attack on anyone else, for a fighter who must first get clear."""
_FALLEN = 0.25
"""What is left of an attack whose target has already been brought down."""


class _Attack(NamedTuple):
    two: float
    """The gain from two actions."""
    one: float
    target: str
    fells: float
    """The chance that two actions bring the target down."""


class Exchange:
    def __init__(
        self, battle: Battle, side: int, fighting: KeenFighting, targets: list[tuple[Fighter, Wanted]]
    ) -> None:
        """`targets` has each Active figure, and those that it could attack."""
        self._battle, self._side, self._fighting = battle, side, fighting
        self._attacks = {figure.id: self._best_attacks(figure, wanted) for figure, wanted in targets}
        self._standing = {
            figure.id: _BROKEN for figure, _ in targets if figure.effects and figure.has("Broken")
        }
        """The chance that each figure is still fit to fight, where it is not 1."""
        self._gains = [0.0, 0.0]

    def play(self) -> tuple[float, float]:
        """The harm that the side would do, and suffer."""
        state = self._battle.state
        turn, acting = state.turn, state.activation
        if state.reaction:
            self._strike(state.fighters[state.reaction.fighter], _THIS_ROUND[0], 1)
        if acting:
            turn = other(state.fighters[acting.fighter].side)
            self._strike(state.fighters[acting.fighter], _THIS_ROUND[0], acting.actions)
        attackers = [state.fighters[id] for id, attacks in self._attacks.items() if attacks]
        attackers.sort(key=lambda each: -self._attacks[each.id][0].two)
        waiting = [
            each for each in attackers if not (each.activated or (acting and each.id == acting.fighter))
        ]
        for figure, weight in (
            *_in_turn(waiting, turn, *_THIS_ROUND),
            *((each, _BEAST) for each in attackers if each.side == NEUTRAL),
            *_in_turn(attackers, rounds.next_initiative(state), *_NEXT_ROUND),
        ):
            self._strike(figure, weight, 2)
        return self._gains[0], self._gains[1]

    def _best_attacks(self, attacker: Fighter, wanted: Wanted) -> list[_Attack]:
        fighting, attacks = self._fighting, []
        may_pin = [figure for figure, _ in wanted if figure.active and attacker.side != NEUTRAL]
        pinners = self._battle.among(attacker, may_pin)
        for target, bounty in wanted:
            one, two = fighting.net_outlook(attacker, target)
            if pinners and target not in pinners:
                one, two = 0.0, _PINNED * two
            if two:
                fells = _FELLS * min(1.0, two / fighting.value(target))
                attacks.append(_Attack(two * bounty, one * bounty, target.id, fells))
        return sorted(attacks, reverse=True)[:_TARGETS]

    def _strike(self, attacker: Fighter, weight: float, actions: int) -> None:
        standing, best, chosen = self._standing, 0.0, None
        for attack in self._attacks.get(attacker.id, ()) if actions > 0 else ():
            gain = attack.two if actions > 1 else attack.one
            if (left := gain * (_FALLEN + (1 - _FALLEN) * standing.get(attack.target, 1.0))) > best:
                best, chosen = left, (attack.target, attack.fells * gain / attack.two)
        if chosen:
            (target, fells), able = chosen, standing.get(attacker.id, 1.0)
            self._gains[attacker.side != self._side] += weight * able * best
            standing[target] = standing.get(target, 1.0) * (1 - fells * able * min(1.0, weight / _SOON))


def _in_turn(
    figures: list[Fighter], first: int, weight: float, least: float
) -> Iterator[tuple[Fighter, float]]:
    """The two sides by turns, each figure counting for less than the one before."""
    queues = ([each for each in figures if each.side == side] for side in (first, other(first)))
    for pair in zip_longest(*queues):
        for figure in pair:
            if figure:
                yield figure, weight
            weight = least + (weight - least) * _FADING
