"""The activations to come, played out in order on guesses alone. Who falls first does not strike back."""

from collections.abc import Iterator
from itertools import zip_longest

from game.engine.sides import NEUTRAL, other
from game.rules.retinue import rounds
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter
from tools.old_ai.leads import Leads
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.detailed_fighting import DetailedFighting

Wanted = list[tuple[Fighter, float]]
"""Figures, each with its bounty."""
_Strike = tuple[float, float, str, float]
"""The gain from two actions and from one, the target, and the chance that two bring it down."""


class Exchange:
    def __init__(
        self,
        battle: RetinueBattle,
        side: int,
        fighting: DetailedFighting,
        targets: list[tuple[Fighter, Wanted]],
        staying: dict[str, float],
    ) -> None:
        """`targets` has each figure, and those that it could attack. `staying` has its chance not to go."""
        self._battle, self._side, self._fighting = battle, side, fighting
        self._attacks = {figure.id: self._best_attacks(figure, wanted) for figure, wanted in targets}
        self._standing = staying | {
            figure.id: w.BROKEN for figure, _ in targets if figure.effects and figure.has("Broken")
        }
        """The chance that each figure is still fit to fight, where it is not 1."""
        self._gains = dict.fromkeys(("acting", "first blow", "this round", "next round"), 0.0)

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
        attackers.sort(key=lambda each: -self._attacks[each.id][0][0])
        waiting = [
            each for each in attackers if not (each.activated or (acting and each.id == acting.fighter))
        ]
        for index, (figure, weight) in enumerate(_in_turn(waiting, turn, *w.EXCHANGE_NOW)):
            self._strike(figure, weight, 2, "this round" if index or figure.side != turn else "first blow")
        for figure in attackers:
            if figure.side == NEUTRAL:
                self._strike(figure, w.BEAST_ATTACK, 2, "this round")
        for figure, weight in _in_turn(attackers, rounds.next_initiative(state), *w.EXCHANGE_NEXT):
            self._strike(figure, weight, 2, "next round")
        return self._gains

    def _best_attacks(self, attacker: Fighter, wanted: Wanted) -> list[_Strike]:
        duel, attacks, pinned = self._fighting.duel, [], []
        for target, bounty in wanted:
            one, two, fells, pins = duel(attacker, target)
            if two:
                attacks.append((two * bounty, one * bounty, target.id, fells))
            if pins:
                pinned.append(target.id)
        if pinned:
            attacks = [
                (two, one, id, fells) if id in pinned else (w.PINNED * two, 0.0, id, w.PINNED * fells)
                for two, one, id, fells in attacks
            ]
        return sorted(attacks, reverse=True)[: w.EXCHANGE_TARGETS]

    def _strike(self, attacker: Fighter, weight: float, actions: int, when: str) -> None:
        standing, best, chosen = self._standing, 0.0, None
        for two, one, target, fells in self._attacks.get(attacker.id, ()) if actions > 0 else ():
            gain = two if actions > 1 else one
            if (left := gain * (w.ALREADY_DOWN + (1 - w.ALREADY_DOWN) * standing.get(target, 1.0))) > best:
                best, chosen = left, (target, fells * gain / two)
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
