"""The mission AI under the Retinue rules."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.engine.orders import Order
from game.engine.sides import other
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter
from game.rules.retinue.warband.profiles import FighterProfile
from game.skirmish.rules import SkirmishRules
from tools.old_ai.missions import weights as w
from tools.old_ai.missions.errands import errands, objective_orders, openings
from tools.old_ai.missions.values import MissionValues
from tools.old_ai.missions.ways import Runner
from tools.old_ai.retinue.evaluator import Evaluator, Goal, Lead, spare_actions
from tools.old_ai.retinue.paths import ON_FOOT, Paths
from tools.old_ai.retinue.tactics import RetinueStrategy
from tools.old_ai.strategy import Plan

_ACTIONS = 2


def _move(battle: RetinueBattle, fighter: Fighter) -> float:
    return battle.pace(fighter, battle.profiles[fighter.id].attributes["M"])


def _runner(battle: RetinueBattle, fighter: Fighter) -> Runner:
    health = fighter.wounds / battle.profiles[fighter.id].attributes["W"]
    steady = fighter.active and not (fighter.effects and fighter.has("Broken"))
    vigour = w.LAST_WOUND + (1 - w.LAST_WOUND) * health if steady else w.FALLEN
    in_hand = spare_actions(battle, fighter) / _ACTIONS
    return Runner(fighter.id, fighter.base, _ACTIONS * _move(battle, fighter), in_hand, vigour)


class ErrandEvaluator(Evaluator):
    def __init__(self, values: MissionValues, paths: Paths, profiles: dict[str, FighterProfile]) -> None:
        super().__init__(paths, profiles)
        self.values = values

    def worth(self, battle: RetinueBattle, side: int, fight: Lead) -> float:
        stakes, escaped = self.values.stakes(battle), partial(self.values.victory.exits.escaped, battle)
        models = fight.material + w.ESCAPED * (escaped(side) - escaped(other(side)))
        fighting = stakes.fight * (models + fight.prospects) - stakes.closing * self.hanging_back(
            battle, side
        )
        spoils = 1 + w.ROUT_SPOILS * min(1.0, (stakes.last - stakes.round) / w.ROUT_ROUNDS)
        return spoils * fighting + self.values.worth(battle, side)

    def ended(self, battle: RetinueBattle, side: int, material: float) -> float:
        return self.values.ended(battle, side)

    def setting_up(self, battle: RetinueBattle, side: int) -> float:
        return self.values.worth(battle, side)

    def bounty(self, battle: RetinueBattle, figure: Fighter) -> float:
        return self.values.bounty(battle, figure)

    def goals(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Goal]:
        for errand in errands(self.values, battle, fighter):
            if trail := errand.spots(self.values, fighter.base, _move(battle, fighter)):
                yield Goal(trail[0], f"{errand.reason}.", trail=trail)

    def errands(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[tuple[Order, str]]:
        return ((order, f"{reason}.") for order, reason in objective_orders(self.values, battle, fighter))

    def urgency(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return w.URGENCY * max((each.gain for each in errands(self.values, battle, fighter)), default=0.0)


class RetinueMission(RetinueStrategy):
    def __init__(self, rules: SkirmishRules) -> None:
        values = MissionValues(rules.battle(rules.start()), ON_FOOT, _runner)
        super().__init__(rules, partial(ErrandEvaluator, values))

    def plans(self, battle: RetinueBattle, side: int, most: int, mission: bool) -> Iterable[Plan]:
        return openings(battle, most) or super().plans(battle, side, most, mission)
