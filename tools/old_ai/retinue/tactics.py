"""What the AI tries. A plan is one action: `values` counts what could be done with the next."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from game.engine.orders import Order
from game.rules.retinue import rounds
from game.rules.retinue.actions.magic import CAST
from game.rules.retinue.actions.melee import MELEE, MERCY_KILL
from game.rules.retinue.actions.movement import CHARGE
from game.rules.retinue.actions.ranged import AIM, RANGED
from game.rules.retinue.actions.recovery import BRACE, HELP, HIDE, RECOVER
from game.rules.retinue.actions.rule import AtFighter, FighterAction, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.deployment import ChooseEdge, FormGroups, MarkQuarry, RetinueSetUp
from game.rules.retinue.state import GROUPS, Fighter
from game.rules.retinue.tables import SPELLS
from game.scenarios.retinue.scorched_stores import PlaceStockpiles
from game.skirmish.alternation import choices, why_not_use
from game.skirmish.deployment import Deployment
from game.skirmish.edges import gap_to_edge
from game.skirmish.rules import SkirmishRules
from game.table.bases import Base
from game.table.lengths import Point
from game.table.sampling import spots_in
from game.table.terrain import EDGES
from tools.old_ai.leads import Leads, weighed
from tools.old_ai.reasons import STAYS
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.evaluator import Evaluator, EvaluatorFactory
from tools.old_ai.retinue.footwork import Footwork
from tools.old_ai.retinue.values import RetinueValues
from tools.old_ai.strategy import Plan, Results, Strategy

_ATTACKS: dict[AtFighter, str] = {
    MERCY_KILL: "has {target} at its mercy",
    MELEE: "presses the attack on {target}",
    RANGED: "has a shot at {target}",
    CAST: "tries a spell on {target}",
    CHARGE: "gets to grips with {target}",
    HELP: "tries to get {target} up again",
}


class RetinueStrategy(Strategy[RetinueBattle]):
    plans_whole_activations = False

    def __init__(self, rules: SkirmishRules, evaluator: EvaluatorFactory, unfitted: Leads = w.LEADS) -> None:
        super().__init__(rules, unfitted)
        self.values = RetinueValues(self.opening.fixtures, evaluator, self.opening.state)

    def worth(self, battle: RetinueBattle, side: int, mission: bool) -> float:
        return self.values.worth(battle, side, mission)

    def leads(self, battle: RetinueBattle, side: int) -> Leads:
        return self.values.leads(battle, side)

    def deep_worth(self, battle: RetinueBattle, side: int) -> float:
        if not (battle.state.round or battle.state.on_table()):
            return self.values.evaluator(mission=True).deep_setting_up(battle, side)
        return self.values.deep_worth(battle, side, weighed(self.leads(battle, side), self.weights))

    def results(self, battle: RetinueBattle, order: Order, most: float) -> Results:
        """Exact, since an attack's damage is one roll."""
        return [(float(each.odds), each.result) for each in battle.results(order)]

    def plans(self, battle: RetinueBattle, side: int, most: int, mission: bool) -> Iterable[Plan]:
        evaluator = self.values.evaluator(mission)
        if battle.phase.setting_up:
            yield from self._set_up(battle, evaluator, most)
            return
        fighters = [each for each in choices(battle) if each.at]
        fighters.sort(key=lambda each: -self._urgency(battle, evaluator, each))
        for fighter in fighters[: max(1, round(most / w.PLANS_A_FIGHTER))]:
            if rounds.checks_first(battle, fighter):
                yield Plan((Order("activate", fighter.id),), f"{battle.name(fighter)} steels itself to act.")
                continue
            begun = battle.combat.activation.begun(battle, fighter)
            for order, reason in self._actions(begun, evaluator, begun.now(fighter), most):
                yield Plan((order,), f"{battle.name(fighter)} {reason}")
        if not rounds.PASS.why_not(battle):
            yield Plan((Order("pass"),), "Better to let the enemy commit first.")

    def deep_plans(self, battle: RetinueBattle, side: int, most: int) -> Iterable[Plan]:
        """The first shots settle much, so it deploys its best shots last, when it has seen the enemy's."""
        if battle.phase.setting_up:
            fighters = sorted(battle.state.waiting(side), key=self.values.detailed.shooting)
            for rank, fighter in enumerate(fighters if isinstance(battle.phase, FormGroups) else ()):
                if fighter.group != (group := GROUPS[rank * len(GROUPS) // len(fighters)]):
                    return [Plan((Order("group", fighter.id, option=group),), "The best shots deploy last.")]
            if isinstance(phase := battle.phase, RetinueSetUp):
                fighter = min(phase.choices(battle), key=self.values.detailed.shooting)
                return self._placings(battle, phase, fighter, most)
        return self.plans(battle, side, most, True)

    def _urgency(self, battle: RetinueBattle, evaluator: Evaluator, fighter: Fighter) -> float:
        """A fighter with much to do, or much to lose, should not wait."""
        prospect, enemies = self.values.fighting.prospect, battle.state.enemies(fighter)
        danger = max((prospect(each, fighter).two for each in enemies if each.active), default=0.0)
        chance = max(
            (prospect(fighter, each).two * evaluator.bounty(battle, each) for each in enemies), default=0.0
        )
        return (
            (chance if fighter.active else 1.0)
            + w.URGENT_DANGER * danger
            + evaluator.urgency(battle, fighter)
        )

    def _actions(
        self, battle: RetinueBattle, evaluator: Evaluator, fighter: Fighter, most: int
    ) -> Iterator[tuple[Order, str]]:
        def allowed(rule: FighterAction, option: str = "") -> bool:
            return not why_not_use(battle, fighter, rule, option)

        def order(rule: FighterAction) -> Order:
            return Order(rule.verb, fighter.id)

        actions = turn_of(battle, fighter).actions
        if actions == 1 or not fighter.active:
            yield Order("end", fighter.id), f"{STAYS}."
        if not fighter.active:
            yield order(RECOVER), "tries to get up."
            if not fighter.has("Groggy"):
                yield from Footwork(battle, evaluator, fighter).crawls()
            return
        shoots = False
        for rule, reason in _ATTACKS.items():
            for option in (each for each in rule.options(battle, fighter) if allowed(rule, each)):
                for target in self._targets(
                    battle, evaluator, fighter, rule, option, 1 + most // w.PLANS_A_TARGET
                ):
                    shoots |= rule is RANGED
                    told = reason.format(target=battle.name(target)) + evaluator.why_wanted(battle, target)
                    yield Order(rule.verb, fighter.id, target.id, option=option), f"{told}."
        if shoots and allowed(AIM):
            yield order(AIM), "takes its time over the shot."
        yield from evaluator.errands(battle, fighter)
        yield from Footwork(battle, evaluator, fighter).moves(
            most // (w.PLANS_A_LAST_MOVE if actions == 1 else w.PLANS_A_FIRST_MOVE)
        )
        if allowed(BRACE):
            yield order(BRACE), "holds its ground."
        elif actions > 1:
            yield Order("end", fighter.id), f"{STAYS}."
        if actions == 1 and allowed(HIDE):
            yield order(HIDE), "keeps out of the enemy's sights."

    def _targets(
        self,
        battle: RetinueBattle,
        evaluator: Evaluator,
        fighter: Fighter,
        rule: AtFighter,
        option: str,
        most: int,
    ) -> Iterator[Fighter]:
        """The most promising legal ones."""
        state, fighting = battle.state, self.values.fighting

        def promise(target: Fighter) -> float:
            arsenal = fighting.arsenal(fighter, target)
            gain = (
                max((shot.gain for shot in arsenal.shots), default=0)
                if rule in (RANGED, CAST)
                else arsenal.melee
            )
            return gain * evaluator.bounty(battle, target) - w.NEAR_TARGET * math.dist(
                fighter.base.at, target.base.at
            )

        if not rule.is_friendly(option):
            figures = sorted(state.enemies(fighter), key=promise, reverse=True)
        elif rule is HELP or SPELLS[option].effect == "Healed":
            hurt = [
                f for f in state.on_table(fighter.side) if f.wounds < battle.profiles[f.id].attributes["W"]
            ]
            figures = sorted(hurt, key=lambda each: each.wounds)
        else:
            figures = [each for each in state.on_table(fighter.side) if each.active and not each.effects]
        legal = (each for each in figures if not rule.why_not_target(battle, fighter, each, option))
        return islice(legal, most)

    def _set_up(self, battle: RetinueBattle, evaluator: Evaluator, most: int) -> Iterator[Plan]:
        state, phase = battle.state, battle.phase
        match phase:
            case ChooseEdge():
                for edge in EDGES:
                    yield Plan((Order("edge", option=edge),), f"The {edge} edge has the best way in.")
            case PlaceStockpiles():
                for order in (Order("stockpile", route=(at,)) for at in spots_in(phase.area(battle), most)):
                    if not phase.why_not(battle, order):
                        yield Plan((order,), "That spot is a long walk for the enemy.")
            case FormGroups():
                yield self._grouping(battle, state.waiting(state.side))
            case Deployment():
                yield from self._placings(battle, phase, phase.choices(battle)[0], most)
            case MarkQuarry() if hunter := phase.hunter(battle, state.side):
                value = self.values.fighting.value
                quarry = max(
                    state.enemies(hunter), key=lambda each: value(each) * evaluator.bounty(battle, each)
                )
                order = Order("quarry", hunter.id, quarry.id)
                yield Plan((order,), f"{battle.name(quarry)} is the one to bring down.")

    def _grouping(self, battle: RetinueBattle, fighters: list[Fighter]) -> Plan:
        """A player who handed over may have left the groups uneven."""
        if not battle.phase.why_not(battle, done := Order("done")):
            return Plan((done,), "The groups will do as they are.")
        smallest, _, largest = sorted(GROUPS, key=[each.group for each in fighters].count)
        moved = [each for each in fighters if each.group == largest][-1]
        return Plan((Order("group", moved.id, option=smallest),), "The groups must be even.")

    def _placings(
        self, battle: RetinueBattle, phase: Deployment[Any, Any], fighter: Fighter, most: int
    ) -> Iterator[Plan]:
        """Forward in the zone, on open ground, and not so near a friend as to make a cluster."""
        ground, home = battle.ground, phase.home(battle, fighter.side)
        friends = [each.base.at for each in battle.state.friends(fighter)]

        def drawbacks(at: Point) -> float:
            awkward = bool(ground.base_at(at).z) or ground.is_rough(at)
            crowded = any(math.dist(at, friend) < w.CROWDED_INCHES for friend in friends)
            return (
                w.AWKWARD_START * awkward
                + w.CROWDED_START * crowded
                - gap_to_edge(battle.table, Base(at), home)
            )

        spots = sorted(spots_in(phase.area(battle, fighter), 3 * most), key=drawbacks)
        legal = (at for at in spots if not phase.why_not_place(battle, fighter, at))
        for at in islice(legal, max(4, most // 3)):
            yield Plan(
                (Order("place", fighter.id, route=(at,)),), f"{battle.name(fighter)} has a good start there."
            )
