"""What a position in Ashfall is worth to `hard`: the solved fight, put right for where the models stand."""

import math

from game.engine.sides import SEATS
from game.rules.ashfall.open_fight import OpenFight, open_fight
from game.rules.ashfall.state import State
from game.rules.ashfall.values import CERTAIN, Values, chance_to_be_first, doubt, is_decided

_SURE = 0.95
"""Walls and ash can still undo a fight that is won on paper."""
_PLACING = 0.2
"""The solved fight has already counted most of each attack and relic in prospect."""
_RACE = 0.5
"""How far a loose relic belongs to whoever is nearest, rather than to whoever acts next."""


class Foresight:
    def __init__(self, values: Values, grits: tuple[tuple[int, ...], ...]) -> None:
        self._values, self._grits = values, grits

    def worth(self, state: State, side: int) -> float:
        if is_decided(state) or state.phase not in ("activate", "round end"):
            return self._values.worth(state, side, True)
        fight = self._fight(state)
        edge = fight.edge(state, side)
        if state.relics:
            raced = sum(odds * fight.edge(after, side) for odds, after in self._races(state))
            edge = _RACE * raced + (1 - _RACE) * edge
        ash, prospects = self._values.placing(state, side)
        return CERTAIN * math.tanh(math.atanh(_SURE * edge) + (ash + _PLACING * prospects) / doubt(state))

    def _fight(self, state: State) -> OpenFight:
        relics = len(state.relics) + sum(len(model.relics) for model in state.on_table())
        grits = tuple(self._grits[seat ^ state.first] for seat in SEATS)
        return open_fight(grits, relics, self._values.rules.track.losing_shooter_unharmed)

    def _races(self, state: State) -> list[tuple[float, State]]:
        """Each way in which the nearest models could share out the loose relics, and its chance."""
        ways, busy = [(1.0, state)], list[str]()
        for relic, at in state.relics.items():
            (blue_rounds, blue), (orange_rounds, orange) = (
                self._values.nearest(state, state.on_table(side), at, busy) for side in SEATS
            )
            chance = chance_to_be_first(blue_rounds, orange_rounds)
            busy.append(blue if chance > 0.5 else orange)
            ways = [
                (odds * share, so_far.after_seizing(model, relic))
                for odds, so_far in ways
                for share, model in ((chance, blue), (1 - chance, orange))
            ]
        return ways
