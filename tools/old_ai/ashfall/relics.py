"""What the AI tries in the scenario Ashfall. `values` says what it all is worth."""

from collections.abc import Iterable, Iterator

from game.engine.orders import Order
from game.engine.sides import SEATS
from game.rules.ashfall.battle import AshfallBattle
from game.rules.ashfall.state import AshfallModel
from game.scenarios.ashfall.relics import ASH, SEIZE
from game.scenarios.ashfall.scenario import SET_UP
from game.skirmish.deployment import ZONE_DEPTH
from game.skirmish.rules import SkirmishRules
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Route
from game.table.reach import Reach
from game.table.sampling import spots_in
from tools.old_ai.ashfall import weights as w
from tools.old_ai.ashfall.endgame import SolvedValues
from tools.old_ai.ashfall.tactics import AshfallTactics, contacts
from tools.old_ai.reasons import REPOSITIONS
from tools.old_ai.strategy import Plan


class AshfallStrategy(AshfallTactics):
    def __init__(self, rules: SkirmishRules) -> None:
        super().__init__(rules)
        grits = tuple(tuple(sorted(each.grit for each in self.opening.state.roster(side))) for side in SEATS)
        self._solved = SolvedValues(self.values, grits)

    def worth(self, battle: AshfallBattle, side: int, mission: bool) -> float:
        return self.values.worth(battle.state, side, mission)

    def deep_worth(self, battle: AshfallBattle, side: int) -> float:
        if battle.phase.setting_up:
            return self.worth(battle, side, True)
        return self._solved.worth(battle.state, side)

    def plans(self, battle: AshfallBattle, side: int, most: int, mission: bool) -> Iterable[Plan]:
        if battle.state.phase == "deploy":
            return _placings(battle, max(battle.state.waiting(side), key=lambda each: each.grit), most)
        return super().plans(battle, side, most, mission)

    def objective_orders(self, battle: AshfallBattle, model: AshfallModel) -> Iterator[tuple[Order, str]]:
        for id in () if battle.state.acted else SEIZE.targets(battle, model):
            yield Order(SEIZE.verb, model.id, id), "goes for a relic"

    def after(self, battle: AshfallBattle, model: AshfallModel, action: Order) -> AshfallBattle:
        if action.verb != SEIZE.verb:
            return battle
        return AshfallBattle(
            battle.fixtures, self.values.after_seizing(battle.state, model.id, action.target)
        )

    def goals(self, battle: AshfallBattle, model: AshfallModel, reach: Reach) -> Iterator[Route | None]:
        state, track = battle.state, battle.fixtures.track
        relics = sorted(state.relics.values(), key=lambda at: self.values.walk(model.base.at, at))
        yield from (reach.route_within(Base(at), track.seize_reach) for at in relics)
        yield from contacts(battle, model, reach)
        yield from map(reach.toward, relics[:1])
        if track.ash_in(state.round + w.ASH_AHEAD):
            yield reach.toward((battle.table.width / 2, battle.table.height / 2))

    def errand(self, battle: AshfallBattle, model: AshfallModel, at: Point, mission: bool) -> str:
        state, to_relic = battle.state, self.values.walk_to_relic
        if ASH.threatens(battle, model.base):
            return "runs from the ash"
        if mission and to_relic(state, at) < to_relic(state, model.base.at) - 1:
            return "heads for a relic"
        return "keeps its relic safe" if model.relics else REPOSITIONS


def _placings(battle: AshfallBattle, model: AshfallModel, most: int) -> Iterator[Plan]:
    """All over the zone, and along its front, where the race for the relics starts."""
    area, height = SET_UP.area(battle, model), battle.table.height
    rim = spots_in(area.buffer(-0.01).boundary, 2 * most)
    front = [at for at in rim if min(at[1], height - at[1]) > ZONE_DEPTH - 1]
    for at in (*front, *spots_in(area, most // 3)):
        if not SET_UP.why_not_place(battle, model, at):
            yield Plan((Order(SET_UP.verb, model.id, route=(at,)),))
