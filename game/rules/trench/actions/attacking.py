"""Shoot and Fight, and Bless."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from game.engine.events import Hurt
from game.engine.forecast import Forecast, Note
from game.engine.orders import OnTarget, Order
from game.rules.trench.actions.attack_forecast import forecast_attack
from game.rules.trench.actions.odds import attempt, markers_unspent
from game.rules.trench.activation import MOVES
from game.rules.trench.attacks import (
    AUTOMATIC_SPREAD,
    attack_of,
    resolve,
    short_range,
    why_not_aim_at,
    why_not_hit,
)
from game.rules.trench.battle import ENGAGED, TrenchBattle
from game.rules.trench.rolls import success_roll
from game.rules.trench.state import BLESS, CHARGE, DASH, FIGHT, MOST_MARKERS, SHOOT, Soldier
from game.rules.trench.warband.armoury import WEAPONS
from game.skirmish.action import Aiming, Span
from game.skirmish.targets import AtModel
from game.table.bases import distance, near
from game.table.lengths import Point, along, inches, toward, within

BLESS_REACH = 6.0
_INSIDE_THE_BLAST = 0.1


class _Attack(AtModel[TrenchBattle, Soldier]):
    def why_not_target(
        self, battle: TrenchBattle, soldier: Soldier, target: Soldier, option: str
    ) -> str | None:
        return why_not_hit(battle, attack_of(battle, Order(self.verb, soldier.id, target.id, option=option)))

    def hint(self, battle: TrenchBattle, soldier: Soldier, option: str) -> str:
        return WEAPONS[option].summary

    def forecast(self, battle: TrenchBattle, soldier: Soldier, order: Order, legal: bool) -> Forecast:
        target = battle.state.models.get(order.target)
        grounded = len(order.route) == 1 and not order.target and not why_not_aim_at(battle, order.route[0])
        return (
            forecast_attack(battle, order, legal) if grounded or (target and target.on_table) else Forecast()
        )


class Shoot(_Attack):
    verb, name, key, does = SHOOT, "Shoot", "s", "shoots"

    def spans(
        self, battle: TrenchBattle, soldier: Soldier, option: str, target: Soldier | None = None
    ) -> tuple[Span, Span]:
        gun = WEAPONS[option]
        long = Span(gun.range, blast=gun.blast, times=gun.automatic)
        return long._replace(most=short_range(gun)), long

    def spots(self, battle: TrenchBattle, soldier: Soldier, option: str) -> Iterator[Point]:
        """For a Blast: between two enemies, or short of one that is out of range or sight."""
        gun, start = WEAPONS[option], soldier.base
        enemies = battle.state.enemies(soldier) if gun.blast else ()
        bases = [each.base for each in enemies if near(start, each.base, gun.range + gun.blast)]
        yield from (along(a.at, b.at, 0.5) for a, b in combinations(bases, 2) if near(a, b, 2 * gun.blast))
        for base in bases:
            if not battle.near(start, base, gun.range):
                yield toward(base.at, start.at, base.radius + gun.blast - _INSIDE_THE_BLAST)

    def suppose(self, battle: TrenchBattle, soldier: Soldier, option: str) -> None:
        activation = battle.activation_of(soldier)
        activation.gun, activation.under_way = option, ""

    def options(self, battle: TrenchBattle, soldier: Soldier) -> list[str]:
        return [gun.name for gun in battle.kit(soldier).guns]

    def why_not(self, battle: TrenchBattle, soldier: Soldier, option: str) -> str | None:
        activation, gun = battle.activation_of(soldier), WEAPONS[option]
        done = activation.done
        if SHOOT in done and not (activation.under_way == SHOOT and activation.gun == option):
            return "Only one Shoot an activation."
        if battle.kit(soldier).is_heavy(gun) and any(verb in done for verb in (*MOVES, DASH)):
            return f"The {gun.name} is Heavy: it cannot fire after moving."
        if "Assault" not in gun.keywords and (CHARGE in done or FIGHT in done):
            return f"No shot after a Charge or Fight: the {gun.name} lacks Assault."
        return "An engaged model cannot Shoot." if battle.engaged_with(soldier) else None

    def why_not_at(self, battle: TrenchBattle, soldier: Soldier, order: Order) -> str | None:
        if WEAPONS[order.option].blast and len(order.route) == 1 and not order.target:
            return why_not_aim_at(battle, order.route[0]) or why_not_hit(battle, attack_of(battle, order))
        return super().why_not_at(battle, soldier, order)

    def why_not_target(
        self, battle: TrenchBattle, soldier: Soldier, target: Soldier, option: str
    ) -> str | None:
        for earlier in battle.activation_of(soldier).targets:
            if not near(battle[earlier].base, target.base, AUTOMATIC_SPREAD):
                return f'All the targets of one Shoot must be within {AUTOMATIC_SPREAD:g}" of each other.'
        return super().why_not_target(battle, soldier, target, option)

    def can_aim(self, battle: TrenchBattle, soldier: Soldier, option: str) -> bool:
        gun, enemies = WEAPONS[option], battle.state.enemies(soldier)
        in_blast = gun.blast and any(near(soldier.base, each.base, gun.range + gun.blast) for each in enemies)
        return bool(in_blast) or super().can_aim(battle, soldier, option)

    def do(self, battle: TrenchBattle, soldier: Soldier, order: Order) -> None:
        activation = battle.activation_of(soldier)
        resolve(battle, attack_of(battle, order))
        activation.gun, activation.targets = order.option, (*activation.targets, order.target)
        if len(activation.targets) < WEAPONS[order.option].automatic:
            activation.under_way = "shoot"
        else:
            activation.under_way, activation.targets = "", ()

    def aim(self, battle: TrenchBattle, soldier: Soldier, option: str, allowed: bool) -> Aiming:
        gun = WEAPONS[option]
        targets = tuple(each.id for each in self.targets(battle, soldier, option)) if allowed else ()
        nobody = None if targets or gun.blast else f'No enemy in sight within {gun.range:g}".'
        return OnTarget(targets, gun.blast > 0), nobody

    def label(self, battle: TrenchBattle, soldier: Soldier, option: str) -> str:
        return f"{'Throw' if WEAPONS[option].is_grenade else 'Shoot'} {option}"


class Fight(_Attack):
    verb, name, icon, key = FIGHT, "Fight", "strike", "f"
    no_target = not_offered = f'No enemy in sight within {ENGAGED:g}".'
    does = "fights"

    def spans(
        self, battle: TrenchBattle, soldier: Soldier, option: str, target: Soldier | None = None
    ) -> tuple[Span]:
        return (Span(ENGAGED, times=2 if battle.kit(soldier).off_hand(WEAPONS[option]) else 1),)

    def suppose(self, battle: TrenchBattle, soldier: Soldier, option: str) -> None:
        battle.activation_of(soldier).under_way = ""

    def options(self, battle: TrenchBattle, soldier: Soldier) -> Iterable[str]:
        return dict.fromkeys(blade.name for blade in battle.kit(soldier).blades)

    def offered(self, battle: TrenchBattle, soldier: Soldier) -> Iterable[str]:
        return self.options(battle, soldier) if battle.engaged_with(soldier) else ()

    def why_not(self, battle: TrenchBattle, soldier: Soldier, option: str) -> str | None:
        activation = battle.activation_of(soldier)
        if activation.under_way == FIGHT and WEAPONS[option] not in battle.kit(soldier).off_hand(
            WEAPONS[activation.blade]
        ):
            return "The second attack needs the other one-handed weapon."
        return None

    def do(self, battle: TrenchBattle, soldier: Soldier, order: Order) -> None:
        activation = battle.activation_of(soldier)
        resolve(battle, attack := attack_of(battle, order))
        activation.under_way = ""
        if not attack.off_hand:
            activation.blade = order.option
            if battle.kit(soldier).off_hand(attack.weapon):
                activation.under_way = "fight"

    def label(self, battle: TrenchBattle, soldier: Soldier, option: str) -> str:
        return f"Fight: {option}"


class Bless(AtModel[TrenchBattle, Soldier]):
    verb, name, icon, key, friendly = BLESS, "Bless", "cast", "b", True
    summary = f'A Risky roll: a Blessing for itself or a friend within {BLESS_REACH:g}"'
    does, no_target = "blesses", "Nobody to Bless."

    def options(self, battle: TrenchBattle, soldier: Soldier) -> Iterable[str]:
        return ("",) if battle.kit(soldier).has("Bless") else ()

    def why_not_target(
        self, battle: TrenchBattle, soldier: Soldier, target: Soldier, option: str
    ) -> str | None:
        if within(apart := distance(soldier.base, target.base), BLESS_REACH):
            return None
        return f'{battle.name(target)} is {inches(apart)} away; Bless reaches {BLESS_REACH:g}".'

    def do(self, battle: TrenchBattle, soldier: Soldier, order: Order) -> None:
        friend = battle[order.target]
        if success_roll(battle, soldier, f"to Bless {battle.name(friend)}"):
            friend.blessing = min(MOST_MARKERS, friend.blessing + 1)
            battle.referee.tell(Hurt("", friend.id, "+1 Blessing"))

    def forecast(self, battle: TrenchBattle, soldier: Soldier, order: Order, legal: bool) -> Forecast:
        if not legal:
            return Forecast()
        friend = battle[order.target]
        return Forecast(
            f"Bless {battle.name(friend)}",
            distance=distance(soldier.base, friend.base),
            chances=attempt(
                battle, order, "a Blessing", "no Blessing", lambda a: a[friend.id].blessing > friend.blessing
            ),
            notes=(Note("Risky: a failure ends the activation.", "bad"), *markers_unspent(soldier)),
        )
