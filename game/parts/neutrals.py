"""Models of neither side. When a round ends, each goes for whoever is nearest."""

import math
from collections.abc import Iterator
from typing import Generic, Literal, NamedTuple

from msgspec.structs import replace

from game.engine.dice import Lot
from game.engine.forecast import Note
from game.engine.sides import NEUTRAL
from game.engine.text import bold
from game.skirmish.battle import AB
from game.skirmish.part import Part
from game.skirmish.state import M
from game.table.bases import distance
from game.table.lengths import within
from game.table.moves import Route, cut
from game.table.reach import reach_of


class Pursuit(NamedTuple, Generic[M]):
    verb: Literal["melee", "charge", "move"]
    targets: list[M]
    """Several if they are equally near."""


class Hunters(Part[AB, M]):
    def prey(self, battle: AB, beast: M) -> list[M]:
        """Whom it might go for. With nobody, it does not activate."""
        enemies: list[M] = battle.state.enemies(beast)
        return enemies

    def pursuit(self, battle: AB, beast: M) -> Pursuit[M] | None:
        """What its next action would be."""

        def apart(model: M) -> float:
            return distance(beast.base, model.base)

        def with_ties(first: M, others: list[M]) -> list[M]:
            return [each for each in others if within(abs(apart(each) - apart(first)), 0)]

        prey = sorted(self.prey(battle, beast), key=apart)
        if engaged := [
            each for each in prey if battle.near(beast.base, each.base, battle.combat.neutrals.reach)
        ]:
            return Pursuit("melee", with_ties(engaged[0], engaged))
        if not prey or not battle.combat.neutrals.can_move(battle, beast):
            return None
        if first := next((each for each in prey if self._charge(battle, beast, each)), None):
            return Pursuit(
                "charge", [each for each in with_ties(first, prey) if self._charge(battle, beast, each)]
            )
        return Pursuit("move", with_ties(prey[0], prey))

    def _charge(self, battle: AB, beast: M, target: M) -> Route | None:
        return battle.combat.neutrals.route_into_reach(
            battle, battle.combat.mover(battle, beast), target.base
        )

    def _approach(self, battle: AB, beast: M, target: M) -> Route:
        step = battle.combat.mover(battle, beast)
        tireless = replace(step, allowance=math.inf)
        whole = battle.combat.neutrals.route_into_reach(battle, tireless, target.base)
        whole = whole or reach_of(battle.board, tireless).toward(target.base.at)
        return cut(battle.board, step, whole.points, step.allowance)

    def take_step(self, battle: AB) -> bool:
        """Starts an activation, or takes one action of it."""
        if beast := battle.state.acting:
            battle.combat.neutrals.spend(battle, beast, self._act(battle, beast))
        elif waiting := self._yet_to_act(battle):
            battle.combat.neutrals.open(battle, battle.state.change(waiting[0].id, activated=True))
        return battle.state.acting is not None or bool(self._yet_to_act(battle))

    def _yet_to_act(self, battle: AB) -> list[M]:
        beasts = battle.state.on_table(NEUTRAL)
        return [each for each in beasts if each.can_act and not each.activated and self.prey(battle, each)]

    def on_round_end(self, battle: AB) -> None:
        for beast in battle.state.roster(NEUTRAL):
            battle.state.change(beast.id, activated=False)

    def _act(self, battle: AB, beast: M) -> str:
        who, plan = battle.name(beast), self.pursuit(battle, beast)
        if plan is None:
            battle.say(f"The {who} can reach nobody.")
            return "end"
        tied = len(plan.targets) > 1
        target = plan.targets[battle.referee.roll(Lot(1, len(plan.targets))).value if tied else 0]
        prey, by_lot = battle.name(target), ", drawn by lot" if tied else ""
        if plan.verb == "melee":
            battle.say(f"The {who} {bold('attacks')} {prey}, the closest in its reach{by_lot}.")
            battle.combat.neutrals.strike(battle, beast, target)
        elif route := plan.verb == "charge" and self._charge(battle, beast, target):
            battle.combat.neutrals.travel(
                battle, beast, route, f"{bold('charges')} {prey}, the nearest that it can reach{by_lot}"
            )
        else:
            text = f"can charge nobody, and makes for {prey}, the nearest{by_lot}"
            battle.combat.neutrals.travel(battle, beast, self._approach(battle, beast, target), text)
        return plan.verb

    def notes_at(self, battle: AB, model: M, last: bool) -> Iterator[Note]:
        beasts = sorted(battle.state.on_table(NEUTRAL), key=lambda each: distance(each.base, model.base))
        for beast in beasts[:1]:
            if plan := self.pursuit(battle, beast):
                verb = {"melee": "attack", "charge": "charge", "move": "make for"}[plan.verb]
                prey = " or ".join(map(battle.name, plan.targets))
                text = f"As things stand, the {battle.name(beast)} would {verb} {prey}."
                yield Note(text, "bad" if model in plan.targets else "plain")
