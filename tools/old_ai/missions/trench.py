"""The mission AI under the Trench rules."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

from game.rules.trench.battle import TrenchBattle
from game.rules.trench.movement import CAREFUL, footing
from game.rules.trench.state import MOVE, Soldier
from game.skirmish.rules import SkirmishRules
from game.table.lengths import Point
from tools.old_ai.missions import weights as w
from tools.old_ai.missions.errands import Errand, errands, objective_orders, openings, why_there
from tools.old_ai.missions.values import MissionValues
from tools.old_ai.missions.ways import Runner
from tools.old_ai.strategy import Plan, Strategy
from tools.old_ai.trench.activations import activations, urgency, who_starts
from tools.old_ai.trench.tactics import Directions, Planner, why_not_action
from tools.old_ai.trench.values import TrenchValues, health


def _runner(battle: TrenchBattle, soldier: Soldier) -> Runner:
    fresh = not soldier.activated or (battle.is_active(soldier) and not why_not_action(battle, soldier, MOVE))
    stride = w.DASH * battle.pace(soldier, battle.kit(soldier).profile.movement)
    vigour = min(1.0, health(soldier)) * (
        1 - (1 - w.FALLEN) * soldier.down * (1 if soldier.activated else 0.5)
    )
    return Runner(soldier.id, soldier.base, stride, w.YET_TO_ACT * fresh, vigour)


class TrenchMission(Strategy[TrenchBattle]):
    def __init__(self, rules: SkirmishRules) -> None:
        super().__init__(rules)
        self.fight, self.values = (
            TrenchValues(self.opening),
            MissionValues(self.opening, footing(CAREFUL), _runner),
        )

    def worth(self, battle: TrenchBattle, side: int, mission: bool) -> float:
        if battle.state.phase == "over":
            return self.values.ended(battle, side)
        stakes, fighting = self.values.stakes(battle), self.fight.fighting(battle, side)
        if not mission:
            return fighting + self.values.hunting(battle, side, w.CLOSING)
        # The fighting's own values already fade towards the end.
        hunting = self.values.hunting(battle, side, stakes.closing)
        return max(1.0, stakes.fight) * fighting + hunting + self.values.worth(battle, side)

    def plans(self, battle: TrenchBattle, side: int, most: int, mission: bool) -> Iterable[Plan]:
        if battle.state.phase == "first":
            return [who_starts(battle)]
        return openings(battle, most) or self._activations(battle, side, most, mission)

    def _activations(self, battle: TrenchBattle, side: int, most: int, mission: bool) -> Iterator[Plan]:
        values, estimates = self.values, self.fight.estimates

        def wanted(soldier: Soldier) -> list[Errand]:
            return errands(values, battle, soldier) if mission and soldier.on_table else []

        def pressing(soldier: Soldier) -> float:
            gain = max((each.gain for each in wanted(soldier)), default=0.0)
            return urgency(battle, estimates, soldier) + w.URGENCY * gain if soldier.on_table else -math.inf

        soldiers, effort = activations(battle, most, pressing)
        for soldier in filter(lambda each: each.on_table, soldiers):
            found = wanted(soldier)
            directions = Directions(
                partial(self.worth, side=side, mission=mission),
                partial(self._spots, found[:1]),
                partial(self._aims, battle, found[1:]),
                partial(why_there, values, found),
                effort,
            )
            if mission:
                directions = directions._replace(
                    objective_orders=partial(objective_orders, values), bounty=partial(values.bounty, battle)
                )
            yield from Planner(battle, soldier, estimates, directions).plans()

    def _spots(self, found: list[Errand], soldier: Soldier, allowance: float) -> tuple[Point, ...]:
        return tuple(at for errand in found for at in errand.spots(self.values, soldier.base, allowance))

    def _aims(self, battle: TrenchBattle, found: list[Errand], soldier: Soldier) -> tuple[Point, ...]:
        enemies = sorted(
            (each.base.at for each in battle.state.enemies(soldier)), key=partial(math.dist, soldier.base.at)
        )
        return *self._spots(found, soldier, battle.kit(soldier).profile.movement)[:2], *enemies[:1]
