"""The mission AI under the Ashfall rules."""

from collections.abc import Iterable, Iterator

from game.engine.orders import Order
from game.engine.sides import other
from game.rules.ashfall.battle import MOVE, AshfallBattle
from game.rules.ashfall.state import AshfallModel
from game.rules.ashfall.warband import MOST_GRIT
from game.skirmish.rules import SkirmishRules
from game.table.lengths import Point
from game.table.moves import Footing, Route
from game.table.reach import Reach
from tools.old_ai.ashfall import weights as ashfall
from tools.old_ai.ashfall.tactics import AshfallTactics, contacts
from tools.old_ai.missions import weights as w
from tools.old_ai.missions.errands import errands, objective_orders, openings, why_there
from tools.old_ai.missions.values import MissionValues
from tools.old_ai.missions.ways import Runner
from tools.old_ai.reasons import REPOSITIONS
from tools.old_ai.strategy import Plan


def _runner(battle: AshfallBattle, model: AshfallModel) -> Runner:
    state = battle.state
    fresh = not state.moved if state.active == model.id else not model.activated
    vigour = w.LAST_WOUND + (1 - w.LAST_WOUND) * (model.grit - 1) / (MOST_GRIT - 1)
    return Runner(model.id, model.base, battle.pace(model, MOVE), w.YET_TO_ACT * fresh, vigour)


class AshfallMission(AshfallTactics):
    def __init__(self, rules: SkirmishRules) -> None:
        super().__init__(rules)
        self.mission = MissionValues(self.opening, Footing(), _runner)

    def worth(self, battle: AshfallBattle, side: int, mission: bool) -> float:
        state, stakes = battle.state, self.mission.stakes(battle)
        if state.phase == "over":
            return self.mission.ended(battle, side)
        ours, theirs = (
            sum(
                ashfall.POINT + ashfall.FIGHTING_WORTH[each.grit]
                for each in state.roster(seat)
                if not each.out
            )
            for seat in (side, other(side))
        )
        fighting = ours - theirs + self.values.placing(state, side, mission=False)[1]
        if not mission:
            return fighting + self.mission.hunting(battle, side, w.CLOSING)
        hunting = self.mission.hunting(battle, side, stakes.closing)
        return w.ASHFALL_FIGHT * stakes.fight * fighting + hunting + self.mission.worth(battle, side)

    def plans(self, battle: AshfallBattle, side: int, most: int, mission: bool) -> Iterable[Plan]:
        return openings(battle, most) or super().plans(battle, side, most, mission)

    def urgency(self, battle: AshfallBattle, model: AshfallModel) -> float:
        return model.grit + w.URGENCY * max(
            (each.gain for each in errands(self.mission, battle, model)), default=0.0
        )

    def objective_orders(self, battle: AshfallBattle, model: AshfallModel) -> Iterator[tuple[Order, str]]:
        return objective_orders(self.mission, battle, model)

    def goals(self, battle: AshfallBattle, model: AshfallModel, reach: Reach) -> Iterator[Route | None]:
        yield from contacts(battle, model, reach)
        for errand in errands(self.mission, battle, model):
            there = errand.site and reach.route_within(errand.site.base, errand.site.reach)
            spots = errand.spots(self.mission, model.base, battle.pace(model, MOVE))
            yield there or next(filter(None, map(reach.route_to, spots)), None)

    def errand(self, battle: AshfallBattle, model: AshfallModel, at: Point, mission: bool) -> str:
        found = errands(self.mission, battle, model) if mission else []
        return why_there(self.mission, found, model, battle.spot(at, model.base.radius)) or REPOSITIONS
