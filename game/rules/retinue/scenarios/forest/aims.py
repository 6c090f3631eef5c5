"""What the AI wants in the Forest: Relics first, then to get everyone out."""

import math
from collections.abc import Iterator

from game.engine.procedures import gap_to_edge
from game.engine.sides import other
from game.rules.retinue.ai.aims import Fight, Goal, MissionAims, spare_actions
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import LOOT, RADIUS
from game.rules.retinue.rolls import Search, chances
from game.rules.retinue.scenarios.forest.rules import CREEP, LAST_ROUND, ForestBattle
from game.rules.retinue.state import Fighter, Status
from game.table.bases import Base
from game.table.lengths import Point, toward

_ESCAPE = 10.0
_RELIC = 45.0
_STAYING = 0.5
_LIKELY_OUT: dict[Status, float] = {"Active": 0.94, "Downed": 0.5, "Stunned": 0.12}
_ALONE, _HELPED = (
    float(sum(odds for find, odds in chances(Search(2, LOOT, bonus)).items() if find.relics))
    for bonus in (0, 1)
)


class ForestAims(MissionAims):
    def worth(self, battle: Battle, side: int, fight: Fight) -> float:
        assert isinstance(battle, ForestBattle)
        hands = (_ALONE, 0.85 * (_HELPED - _ALONE))
        claims = self.claims(battle, side, hands) - 0.5 * self.claims(battle, other(side), hands)
        lead = self._tally(battle, side) - self._tally(battle, other(side))
        return (
            lead
            + _RELIC * claims
            + 0.15 * fight.harm
            - 0.4 * fight.danger
            + 0.2 * self.takings(battle.state.looted[side])
        )

    def foreseen(self, battle: Battle, side: int, fight: Fight) -> float:
        """Relics often tie, and then each fighter brought down is an Escape denied. So it pays to stay."""
        staying = _STAYING * sum(each.active for each in battle.state.on_table(side))
        return self.worth(battle, side, Fight(0, 6 * fight.harm, 2 * fight.danger)) + staying

    def ended(self, battle: Battle, side: int, material: float) -> float:
        assert isinstance(battle, ForestBattle)
        result = battle.has_won(side) - battle.has_won(other(side))
        return self._tally(battle, side) - self._tally(battle, other(side)) + _ESCAPE * result

    def _tally(self, battle: ForestBattle, side: int) -> float:
        relics, escaped = battle.tally(side)
        coming = sum(self._gets_out(battle, each) for each in battle.state.on_table(side))
        return _RELIC * relics + _ESCAPE * (escaped + coming)

    def _gets_out(self, battle: ForestBattle, fighter: Fighter) -> float:
        """Its chance of Escaping in the end."""
        state, profile = battle.state, battle.profiles[fighter.id]
        chance = _LIKELY_OUT[fighter.status] * (0.85 + 0.15 * fighter.wounds / profile.attributes["W"])
        pace = profile.attributes["M"] * (1.0 if fighter.active else 0.4 * fighter.counts)
        run = spare_actions(battle, fighter) * pace
        if (short := -self._room(battle, fighter.base)) > 0:
            caught = 1.0 if run < short else 0.03 + 0.3 * (short / run) ** 2
            chance *= 1 - caught * (1.0 if state.forest else 0.5)
        else:
            # One who stops just clear of the next strip must run for it a round later.
            chance *= 1 - 0.005 * max(0.0, short + CREEP)
        way = self.way_out(battle, fighter).inches
        slack = run + 1.5 * pace * (LAST_ROUND - state.round) - way
        return chance * min(1.0, max(0.0, 0.3 + slack / 10)) - 0.002 * way

    def _room(self, battle: ForestBattle, base: Base) -> float:
        """Between a base and where the trees may stand when this round ends."""
        state = battle.state
        edges = (state.forest,) if state.forest else battle.flanks()
        return min(gap_to_edge(battle.table, base, edge) for edge in edges) - state.depth - CREEP + 0.001

    def worth_searching(self, battle: Battle) -> list[int]:
        assert isinstance(battle, ForestBattle)
        middles = battle.ground.middles
        return [i for i in battle.unsearched() if self._room(battle, Base(middles[i], RADIUS)) > 1 - CREEP]

    def prey(self, battle: Battle, fighter: Fighter) -> Fighter | None:
        return None

    def goals(self, battle: Battle, fighter: Fighter) -> Iterator[Goal]:
        assert isinstance(battle, ForestBattle)
        yield from self.building_goals(battle, fighter, 2, math.inf)
        yield Goal(self.way_out(battle, fighter).at, "makes for the edge.")
        if self._room(battle, fighter.base) < CREEP / 2:
            yield Goal(self.paths.landmark(self._refuge(battle, fighter.base.at)), "runs from the forest.")

    def _refuge(self, battle: ForestBattle, at: Point) -> Point:
        """Straight away from the trees."""
        edge = battle.state.forest or min(
            battle.flanks(), key=lambda e: gap_to_edge(battle.table, Base(at), e)
        )
        east, south = battle.table.width - 1, battle.table.height - 1
        far = {"north": (at[0], south), "east": (1.0, at[1]), "south": (at[0], 1.0), "west": (east, at[1])}[
            edge
        ]
        return toward(at, far, min(12.0, math.dist(at, far)))

    def wants_to_escape(self, battle: Battle, fighter: Fighter) -> str | None:
        return "gets out while it can."

    def urgency(self, battle: Battle, fighter: Fighter) -> float:
        assert isinstance(battle, ForestBattle)
        nearest = min(
            (self.actions_to_building(battle, fighter, i) for i in self.worth_searching(battle)), default=9
        )
        return 3.0 * battle.is_doomed(fighter.base.at) - 2 * nearest
