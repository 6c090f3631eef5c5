"""What a position in Ashfall is worth to `hard`: the solved fight, put right for where the models stand."""

import math

from game.engine.sides import SEATS
from game.rules.ashfall.state import AshfallState
from tools.old_ai.ashfall import weights as w
from tools.old_ai.ashfall.open_fight import OpenFight, open_fight
from tools.old_ai.ashfall.values import AshfallValues, chance_to_be_first, doubt, is_decided


class SolvedValues:
    def __init__(self, values: AshfallValues, grits: tuple[tuple[int, ...], ...]) -> None:
        self._values, self._grits = values, grits

    def worth(self, state: AshfallState, side: int) -> float:
        if is_decided(state) or state.phase not in ("activate", "round end"):
            return self._values.worth(state, side, True)
        fight = self._fight(state)
        edge = fight.edge(state, side)
        if state.relics:
            raced = sum(odds * fight.edge(after, side) for odds, after in self._races(state))
            edge = w.SOLVED_RACE * raced + (1 - w.SOLVED_RACE) * edge
        ash, prospects = self._values.placing(state, side)
        return w.CERTAIN * math.tanh(
            math.atanh(w.SOLVED_TRUST * edge) + (ash + w.SOLVED_PLACING * prospects) / doubt(state)
        )

    def _fight(self, state: AshfallState) -> OpenFight:
        relics = len(state.relics) + sum(len(model.relics) for model in state.on_table())
        grits = tuple(self._grits[seat ^ state.first] for seat in SEATS)
        return open_fight(grits, relics, self._values.track.losing_shooter_unharmed)

    def _races(self, state: AshfallState) -> list[tuple[float, AshfallState]]:
        """Each way in which the nearest models could share out the loose relics, and its chance."""
        ways, busy = [(1.0, state)], list[str]()
        for relic, at in state.relics.items():
            (blue_rounds, blue), (orange_rounds, orange) = (
                self._values.nearest(state, state.on_table(side), at, busy) for side in SEATS
            )
            chance = chance_to_be_first(blue_rounds, orange_rounds)
            busy.append(blue if chance > 0.5 else orange)
            ways = [
                (odds * share, self._values.after_seizing(so_far, model, relic))
                for odds, so_far in ways
                for share, model in ((chance, blue), (1 - chance, orange))
            ]
        return ways
