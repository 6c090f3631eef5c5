"""What the AI tries. A plan is one action: `values` counts what could be done with the next."""

import math
from collections.abc import Iterator
from itertools import islice

from game.engine.candidates import spots_in
from game.engine.orders import OnSpot, Order
from game.engine.procedures import gap_to_edge
from game.engine.scenario import Plan
from game.rules.retinue import deployment, rounds
from game.rules.retinue.ai.aims import Aims
from game.rules.retinue.ai.footwork import Footwork
from game.rules.retinue.ai.values import Values
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import SPELLS
from game.rules.retinue.care import BRACE, HELP, HIDE, RECOVER
from game.rules.retinue.deed import AtFigure, Deed, turn_of
from game.rules.retinue.field import Fixtures
from game.rules.retinue.looting import LOOTING
from game.rules.retinue.magic import CAST
from game.rules.retinue.melee import MELEE, MERCY_KILL
from game.rules.retinue.movement import CHARGE, ESCAPE
from game.rules.retinue.ranged import AIM, RANGED
from game.rules.retinue.state import GROUPS, Fighter, State
from game.table.bases import Base
from game.table.lengths import Point
from game.table.terrain import EDGES

_PLANS_A_FIGHTER = 14
_ATTACKS: dict[AtFigure, str] = {
    MERCY_KILL: "makes sure of {target}",
    MELEE: "presses the attack on {target}",
    RANGED: "has a shot at {target}",
    CAST: "tries a spell on {target}",
    CHARGE: "gets to grips with {target}",
    HELP: "tries to get {target} up again",
}


class Tactics:
    def __init__(self, fixtures: Fixtures, aims: type[Aims], start: State) -> None:
        self.values = Values(fixtures, aims, start)

    def plans(self, battle: Battle, side: int, most: int, mission: bool) -> Iterator[Plan]:
        aims = self.values.aims(mission)
        if battle.state.phase in deployment.PHASES:
            yield from self._set_up(battle, aims, most)
            return
        fighters = sorted(rounds.choices(battle), key=lambda each: -self._urgency(battle, aims, each))
        for fighter in fighters[: max(1, round(most / _PLANS_A_FIGHTER))]:
            if rounds.checks_first(battle, fighter):
                yield Plan((Order("activate", fighter.id),), f"{battle.who(fighter)} steels itself to act.")
                continue
            begun = rounds.begun(battle, fighter)
            for order, reason in self._actions(begun, aims, begun.now(fighter), most, mission):
                yield Plan((order,), f"{battle.who(fighter)} {reason}")
        if not rounds.why_not_pass(battle):
            yield Plan((Order("pass"),), "Better to let the enemy commit first.")

    def _urgency(self, battle: Battle, aims: Aims, fighter: Fighter) -> float:
        """A fighter with much to do, or much to lose, should not wait."""
        outlook, enemies = self.values.fighting.outlook, battle.state.enemies(fighter)
        danger = max((outlook(each, fighter).two for each in enemies if each.active), default=0.0)
        chance = max(
            (outlook(fighter, each).two * aims.bounty(battle, each) for each in enemies), default=0.0
        )
        return (chance if fighter.active else 1.0) + 0.5 * danger + aims.urgency(battle, fighter)

    def _actions(
        self, battle: Battle, aims: Aims, fighter: Fighter, most: int, mission: bool
    ) -> Iterator[tuple[Order, str]]:
        def allowed(deed: Deed, option: str = "") -> bool:
            return not rounds.why_not_fit(fighter, deed) and not deed.why_not(battle, fighter, option)

        def order(deed: Deed) -> Order:
            return Order(deed.verb, fighter.id)

        actions = turn_of(battle, fighter).actions
        if actions == 1 or not fighter.active:
            yield Order("end", fighter.id), "is best where it is."
        if not fighter.active:
            yield order(RECOVER), "tries to get up."
            if not fighter.has("Groggy"):
                yield from Footwork(battle, aims, fighter).crawls()
            return
        shoots = False
        for deed, reason in _ATTACKS.items():
            for option in (each for each in deed.options(battle, fighter) if allowed(deed, each)):
                for target in self._targets(battle, aims, fighter, deed, option, 1 + most // 30):
                    shoots |= deed is RANGED
                    told = reason.format(target=battle.who(target)) + aims.why_wanted(battle, target)
                    yield Order(deed.verb, fighter.id, target.id, option=option), f"{told}."
        if shoots and allowed(AIM):
            yield order(AIM), "takes its time over the shot."
        if mission:
            yield from self._errands(battle, aims, fighter)
        yield from Footwork(battle, aims, fighter).moves(most // (6 if actions == 1 else 10))
        if allowed(BRACE):
            yield order(BRACE), "holds its ground."
        elif actions > 1:
            yield Order("end", fighter.id), "is best where it is."
        if actions == 1 and allowed(HIDE):
            yield order(HIDE), "keeps out of the enemy's sights."

    def _errands(self, battle: Battle, aims: Aims, fighter: Fighter) -> Iterator[tuple[Order, str]]:
        if not LOOTING.why_not(battle, fighter, ""):
            yield Order(LOOTING.verb, fighter.id), "searches the building."
        for deed in battle.deeds:
            if (marker := deed.marker(battle, fighter)) and not deed.why_not(battle, fighter, ""):
                yield Order(deed.verb, fighter.id, marker.id), f"has reached {marker.label}."
        if (reason := aims.wants_to_escape(battle, fighter)) and not ESCAPE.why_not(battle, fighter, ""):
            yield Order(ESCAPE.verb, fighter.id), reason

    def _targets(
        self, battle: Battle, aims: Aims, fighter: Fighter, deed: AtFigure, option: str, most: int
    ) -> Iterator[Fighter]:
        """The most promising legal ones."""
        state, fighting = battle.state, self.values.fighting

        def promise(target: Fighter) -> float:
            arsenal = fighting.arsenal(fighter, target)
            gain = (
                max((shot.gain for shot in arsenal.shots), default=0)
                if deed in (RANGED, CAST)
                else arsenal.melee
            )
            return gain * aims.bounty(battle, target) - 0.02 * math.dist(fighter.base.at, target.base.at)

        if not deed.is_friendly(option):
            figures = sorted(state.enemies(fighter), key=promise, reverse=True)
        elif deed is HELP or SPELLS[option].effect == "Healed":
            hurt = [
                f for f in state.on_table(fighter.side) if f.wounds < battle.profiles[f.id].attributes["W"]
            ]
            figures = sorted(hurt, key=lambda each: each.wounds)
        else:
            figures = [each for each in state.on_table(fighter.side) if each.active and not each.effects]
        legal = (each for each in figures if not deed.why_not_target(battle, fighter, each, option))
        return islice(legal, most)

    def _set_up(self, battle: Battle, aims: Aims, most: int) -> Iterator[Plan]:
        state, fighters = battle.state, deployment.choices(battle)
        match state.phase:
            case "edge":
                for edge in EDGES:
                    yield Plan((Order("edge", option=edge),), f"The {edge} edge has the best way in.")
            case "objectives":
                action = battle.objective_action()
                assert isinstance(action.aim, OnSpot)
                for order in map(action.along, spots_in(action.aim.area(), most)):
                    if not battle.why_not_objective(order):
                        yield Plan((order,), "That spot is a long walk for the enemy.")
            case "groups":
                yield self._grouping(battle, fighters)
            case "deploy":
                yield from self._placings(battle, fighters[0], most)
            case "quarry":
                value = self.values.fighting.value
                quarry = max(
                    state.enemies(fighters[0]), key=lambda each: value(each) * aims.bounty(battle, each)
                )
                order = Order("quarry", fighters[0].id, quarry.id)
                yield Plan((order,), f"{battle.who(quarry)} is the one to bring down.")

    def _grouping(self, battle: Battle, fighters: list[Fighter]) -> Plan:
        """A player who handed over may have left the groups uneven."""
        if not deployment.why_not(battle, done := Order("done")):
            return Plan((done,), "The groups will do as they are.")
        smallest, _, largest = sorted(GROUPS, key=[each.group for each in fighters].count)
        moved = [each for each in fighters if each.group == largest][-1]
        return Plan((Order("group", moved.id, option=smallest),), "The groups must be even.")

    def _placings(self, battle: Battle, fighter: Fighter, most: int) -> Iterator[Plan]:
        """Forward in the zone, on open ground, and not so near a friend as to make a cluster."""
        ground, home = battle.ground, battle.home(fighter.side)
        friends = [each.base.at for each in battle.state.friends(fighter)]

        def drawbacks(at: Point) -> float:
            awkward = bool(ground.base_at(at).z) or ground.is_rough(at)
            crowded = any(math.dist(at, friend) < 2.1 for friend in friends)
            return 20 * awkward + 10 * crowded - gap_to_edge(battle.table, Base(at), home)

        spots = sorted(spots_in(deployment.deployment_area(battle, fighter), 3 * most), key=drawbacks)
        legal = (at for at in spots if not deployment.why_not_place(battle, fighter, at))
        for at in islice(legal, max(4, most // 3)):
            yield Plan(
                (Order("place", fighter.id, route=(at,)),), f"{battle.who(fighter)} has a good start there."
            )
