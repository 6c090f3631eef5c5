"""What an order would do. Every chance comes from running the rule itself."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from game.engine.forecast import Chance, Forecast, Note, Tone
from game.engine.odds import branches, tally
from game.engine.orders import Order
from game.engine.referee import Referee
from game.engine.text import listed, plain
from game.rules.trench.activation import act, open_activation, parting_blows
from game.rules.trench.allowed import attack_of, why_not_action
from game.rules.trench.armoury import WEAPONS, signed
from game.rules.trench.attacks import (
    Attack,
    harm_of,
    in_the_line,
    modifiers,
    roll_to_hit,
    victims,
    why_not_aim_at,
)
from game.rules.trench.battle import ENGAGED, Battle, near
from game.rules.trench.charge import CHARGE_RANGE, charge_route, charger
from game.rules.trench.dice import Injury
from game.rules.trench.field import SIGHTING
from game.rules.trench.injury import fall_dice, injure
from game.rules.trench.movement import STYLES, hazards, mover
from game.rules.trench.rolls import is_risky, net_of
from game.rules.trench.state import BLESS, CHARGE, DASH, FIGHT, MOVE, RETREAT, SHOOT, Soldier
from game.table.bases import Base, distance
from game.table.lengths import Point, inches
from game.table.moves import Feat, Mover
from game.table.sight import sight_lines

K = TypeVar("K", bound=Hashable)
Labels = dict[str, Tone]
"""The results that an order can have, best first."""

_OUT, _DOWN, _BLOOD, _UNHURT, _MISS, _FRIEND = (
    *("Out of Action", "Down", "Blood only", "no effect", "a miss", "a friend is hit"),
)
_WOUNDS: Labels = {
    _OUT: "good",
    _DOWN: "good",
    _BLOOD: "plain",
    _UNHURT: "plain",
    _MISS: "plain",
    _FRIEND: "bad",
}
_MISHAPS: Labels = {"stopped": "bad", "goes Down": "bad", "goes Out of Action": "bad"}


def forecast(battle: Battle, order: Order, refusal: str | None) -> Forecast:
    soldier, target = battle.state.soldiers.get(order.model), battle.state.soldiers.get(order.target)
    if soldier is None or not soldier.on_table or (target and not target.on_table):
        return Forecast(refusal=refusal)
    if order.verb in (SHOOT, FIGHT) and order.option in WEAPONS:
        grounded = len(order.route) == 1 and not order.target and not why_not_aim_at(battle, order.route[0])
        told = _attack(battle, order, refusal is None) if target or grounded else Forecast()
    elif order.verb == CHARGE and target and order.option in STYLES:
        told = _charge(battle, soldier, target, order, refusal is None)
    else:
        told = Forecast() if refusal else _other(battle, soldier, order)
    return replace(told, refusal=refusal, notes=() if refusal else (*_opening(battle, soldier), *told.notes))


def _odds(battle: Battle, rule: Callable[[Battle, Referee], K]) -> dict[K, Fraction]:
    return tally(branches(lambda referee: rule(battle.copy(), referee)), lambda result: result)


def _chances(odds: dict[str, Fraction], labels: Labels) -> tuple[Chance, ...]:
    return tuple(Chance(label, odds[label], tone) for label, tone in labels.items() if label in odds)


def _attempt(
    battle: Battle, order: Order, good: str, bad: str, done: Callable[[Battle], bool]
) -> tuple[Chance, ...]:
    """The chances of an action that either works, or fails and may hurt the model."""

    def result(after: Battle, referee: Referee) -> str:
        act(after, order, referee)
        soldier = after[order.model]
        if not soldier.standing:
            return "goes Down" if soldier.down else "goes Out of Action"
        return good if done(after) else bad

    labels: Labels = {good: "good", bad: "bad"}
    return _chances(_odds(battle, result), labels | _MISHAPS)


def _opening(battle: Battle, soldier: Soldier) -> Iterator[Note]:
    if battle.is_active(soldier):
        return
    if soldier.down:
        yield Note("It stands up first, and moves at half pace.")
    if battle.field.in_danger(soldier.base.at):
        yield Note("It starts in Dangerous terrain: a Risky roll comes first.", "bad")


def _other(battle: Battle, soldier: Soldier, order: Order) -> Forecast:
    def going(after: Battle) -> bool:
        return after.activation_of(soldier).under_way == order.verb

    spent = [Note("The odds assume that no markers are spent on the roll.")] * bool(
        soldier.blood or soldier.blessing
    )
    if order.verb == DASH:
        notes = (*spent, *_lost_by_moving(battle, soldier))
        return Forecast(
            "Dash", chances=_attempt(battle, order, "dashes", "activation ends", going), notes=notes
        )
    if order.verb == RETREAT:
        strikers = [battle.name(enemy) for enemy in parting_blows(battle, soldier)]
        blows = (Note(f"{listed(strikers)} may strike first.", "bad"),) if strikers else ()
        return Forecast(
            "Retreat", chances=_attempt(battle, order, "gets away", "stopped", going), notes=blows
        )
    if order.verb == BLESS:
        friend = battle[order.target]
        chances = _attempt(
            battle, order, "a Blessing", "no Blessing", lambda a: a[friend.id].blessing > friend.blessing
        )
        risk = Note("Risky: a failure ends the activation.", "bad")
        title = f"Bless {battle.name(friend)}"
        return Forecast(
            title, None, distance(soldier.base, friend.base), chances=chances, notes=(risk, *spent)
        )
    return _move(battle, soldier, order) if order.verb == MOVE else Forecast()


def _move(battle: Battle, soldier: Soldier, order: Order) -> Forecast:
    moving = mover(battle, soldier, battle.activation_of(soldier), order.option)
    end = order.route[-1]
    risks = tuple(_hazard_notes(battle, soldier, moving, order.route))
    notes = (
        *risks,
        *_lost_by_moving(battle, soldier),
        *spot_notes(battle, battle.field.spot(end, soldier.base.radius)),
    )
    chances = (
        _attempt(battle, order, "gets there", "stopped", lambda a: a[soldier.id].base.at == end)
        if risks
        else ()
    )
    return Forecast(chances=chances, notes=notes)


def spot_notes(battle: Battle, base: Base) -> Iterator[Note]:
    field = battle.field
    if shelters := field.shelters(base):
        yield Note(f"Cover wherever the {shelters[0].label} is in the way.", "good")
    if field.in_danger(base.at):
        yield Note("Dangerous terrain: a Risky roll whenever it activates here.", "bad")
    if field.ledge_by(base):
        yield Note("By a ledge: going Down here may mean a fall.", "bad")


def _lost_by_moving(battle: Battle, soldier: Soldier) -> Iterator[Note]:
    kit = battle.kit(soldier)
    for gun in filter(kit.is_heavy, kit.guns):
        if not why_not_action(battle, soldier, SHOOT, gun.name):
            yield Note(f"Heavy: the {gun.name} cannot fire after this.", "bad")


def _hazard_notes(
    battle: Battle, soldier: Soldier, moving: Mover, points: tuple[Point, ...]
) -> Iterator[Note]:
    starts_in_danger = not battle.is_active(soldier) and battle.field.in_danger(soldier.base.at)
    for hazard in hazards(
        battle, moving, points, starts_in_danger or battle.activation_of(soldier).sure_footed
    ):
        if hazard.kind is Feat.DANGER:
            yield Note("Dangerous terrain: a Risky roll, and an Injury roll if it fails.", "bad")
        elif hazard.kind is Feat.CLIMB:
            yield Note(f'A climb of {abs(hazard.height):g}": a Risky roll.', "bad")
        elif hazard.kind is Feat.LEAP:
            yield Note("A gap: a Risky roll, and a fall if it fails.", "bad")
        if hazard.kind is not Feat.CLIMB and (dice := fall_dice(-hazard.height)):
            yield Note(
                f'A fall of {-hazard.height:g}": an Injury roll at {signed(dice)} INJURY DICE.', "bad", True
            )


def _charge(battle: Battle, soldier: Soldier, target: Soldier, order: Order, legal: bool) -> Forecast:
    told = Forecast(
        f"Charge {battle.name(target)}",
        distance=distance(soldier.base, target.base),
        lines=sight_lines(battle.field.board, SIGHTING, soldier.base, target.base),
    )
    if target.side == soldier.side or not near(soldier.base, target.base, CHARGE_RANGE):
        return told
    route, screen = charge_route(battle, soldier, target, order.option)
    if route is None or not legal:
        marked = tuple(enemy.id for enemy in battle.enemies(soldier) if enemy.base == screen)
        return replace(told, route=route.points if route else (), marked=marked)
    moving = charger(battle, soldier, battle.activation_of(soldier), order.option)
    chances = _attempt(
        battle,
        order,
        "engages",
        "falls short",
        lambda after: near(after[soldier.id].base, target.base, ENGAGED),
    )
    rows = (("Way to contact", inches(route.cost)), ("Longest Charge", f'{moving.allowance:g}"'))
    notes = (*_hazard_notes(battle, soldier, moving, route.points), Note("Fight is a separate action."))
    return replace(told, modifiers=rows, chances=chances, notes=notes, route=route.points)


def _attack(battle: Battle, order: Order, legal: bool) -> Forecast:
    attack = attack_of(battle, order)
    attacker, weapon, target = attack.attacker, attack.weapon, attack.target
    blast = 0 if attack.melee else weapon.blast
    told = Forecast(
        f"{weapon.title}: {battle.name(target) if target else 'the ground'}",
        distance=distance(attacker.base, attack.aim),
        lines=sight_lines(battle.field.board, SIGHTING, attacker.base, attack.aim),
        template=Base(attack.aim.at, blast, attack.aim.z) if blast else None,
    )
    if not legal:
        return told
    struck = victims(battle, attack)
    others = [victim for victim in struck if victim is not target]
    chief = target or next((victim for victim in struck if victim.side != attacker.side), None)
    odds = _fate(battle, order, chief)
    hit = 1 - odds.get(_MISS, Fraction(0)) - odds.get(_FRIEND, Fraction(0))
    also = [Chance("to hit", hit)]
    for victim in others:
        label = f"{plain(battle.name(victim))} Out of Action"
        tone: Tone = "bad" if victim.side == attacker.side else "good"
        also.append(Chance(label, _fate(battle, order, victim).get(_OUT, Fraction(0)), tone))
    return replace(
        told,
        modifiers=tuple(_rows(battle, attack, chief)),
        chances=_chances(odds, _WOUNDS),
        also=tuple(also),
        notes=tuple(_attack_notes(battle, attack, others, chief, hit)),
        marked=tuple(dict.fromkeys(each.id for each in (*others, *in_the_line(battle, attack)))),
    )


def _fate(battle: Battle, order: Order, victim: Soldier | None) -> dict[str, Fraction]:
    """What an attack does to one model. Each victim has its own Injury roll, so the others' are left out."""

    def result(after: Battle, referee: Referee) -> str:
        if not open_activation(after, after[order.model], referee):
            return _MISS
        blows = roll_to_hit(after, attack_of(after, order), referee)
        if blows is None:
            return _MISS
        for struck, harm in blows:
            if victim and struck.id == victim.id:
                injury = injure(after, struck, harm, referee)
                bled = _BLOOD if injury or harm.extra_blood(after.kit(struck).wears("helmet")) else _UNHURT
                return _OUT if not struck.on_table else _DOWN if injury is Injury.DOWN else bled
        return _FRIEND if blows else _UNHURT

    return _odds(battle, result)


def _rows(battle: Battle, attack: Attack, victim: Soldier | None) -> Iterator[tuple[str, str]]:
    if "Flamethrower" in attack.weapon.keywords:
        yield "Flamethrower", "always hits"
    else:
        dice = modifiers(battle, attack)
        yield from ((label, f"{signed(number)} DICE") for label, number in dice if number)
        yield "To hit", f"{signed(net_of(dice))} DICE, 7 or more"
        if markers := attack.attacker.blessing - attack.attacker.blood:
            yield "With its markers spent", f"{signed(net_of(dice) + markers)} DICE"
    if victim:
        roll = harm_of(attack, victim, False).against(battle.kit(victim).armour)
        if roll.net:
            yield "Injury roll", f"{signed(roll.net)} INJURY DICE"
        if roll.modifier:
            yield "Armour" if roll.modifier < 0 else attack.weapon.title, f"{signed(roll.modifier)} to injure"


def _attack_notes(
    battle: Battle, attack: Attack, others: list[Soldier], victim: Soldier | None, hit: Fraction
) -> Iterator[Note]:
    attacker, weapon = attack.attacker, attack.weapon
    if friends := [battle.name(each) for each in others if each.side == attacker.side]:
        yield Note(f"The blast also strikes {listed(friends)}.", "bad", confirm=True)
    if victim is None:
        yield Note("No enemy is in the blast.", "bad")
    elif victim is not attack.target:
        yield Note(f"The odds are for {battle.name(victim)}, the nearest enemy.")
    if in_the_line(battle, attack):
        yield Note("Into a melee: on a 1 to 3 the shot goes for a friend.", "bad")
    if hit < 1 and is_risky(battle, attacker, "Risky" in weapon.keywords):
        yield Note("Risky: a miss ends the activation.", "bad")
    if "Reload" in weapon.keywords:
        yield Note("Reload: the activation ends after this Shoot.")
    elif not attack.melee and battle.kit(attacker).is_heavy(weapon):
        yield Note("Heavy: no moving after this shot.")
    if victim and battle.kit(victim).has("Tough") and not victim.tough_spent:
        yield Note("Tough: its first Out of Action is only Down.")
    if any(each and (each.blood or each.blessing) for each in (attacker, victim)):
        yield Note("The odds assume that both players spend every marker that helps them.")
