"""What a Shoot or a Fight would do."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from game.engine.forecast import Chance, Forecast, Note, Tone
from game.engine.orders import Order
from game.engine.text import listed, plain
from game.rules.trench.actions.odds import Labels, chances_of, odds_of
from game.rules.trench.attacks import (
    Attack,
    attack_of,
    harm_of,
    in_the_line,
    modifiers,
    roll_to_hit,
    victims,
)
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.dice import Injury
from game.rules.trench.fixtures import SIGHTING
from game.rules.trench.injury import injure
from game.rules.trench.rolls import is_risky, net_of
from game.rules.trench.state import Soldier
from game.rules.trench.warband.armoury import signed
from game.table.bases import Base, distance
from game.table.sight.lines import sight_lines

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


def forecast_attack(battle: TrenchBattle, order: Order, legal: bool) -> Forecast:
    attack = attack_of(battle, order)
    attacker, weapon, target = attack.attacker, attack.weapon, attack.target
    blast = 0 if attack.melee else weapon.blast
    told = Forecast(
        f"{weapon.title}: {battle.name(target) if target else 'the ground'}",
        distance=distance(attacker.base, attack.aim),
        lines=sight_lines(battle.board, SIGHTING, attacker.base, attack.aim),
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
        chances=chances_of(odds, _WOUNDS),
        also=tuple(also),
        notes=tuple(_attack_notes(battle, attack, others, chief, hit)),
        marked=tuple(dict.fromkeys(each.id for each in (*others, *in_the_line(battle, attack)))),
    )


def _fate(battle: TrenchBattle, order: Order, victim: Soldier | None) -> dict[str, Fraction]:
    """What an attack does to one model. Each victim has its own Injury roll, so the others' are left out."""

    def result(after: TrenchBattle) -> str:
        if not after.state.acting:
            after.combat.activation.open(after, after[order.model], order)
        if not after.state.acting:
            return _MISS
        blows = roll_to_hit(after, attack_of(after, order))
        if blows is None:
            return _MISS
        for struck, harm in blows:
            if victim and struck.id == victim.id:
                injury = injure(after, struck, harm)
                bled = _BLOOD if injury or harm.extra_blood(after.kit(struck).wears("helmet")) else _UNHURT
                return _OUT if not struck.on_table else _DOWN if injury is Injury.DOWN else bled
        return _FRIEND if blows else _UNHURT

    return odds_of(battle, result)


def _rows(battle: TrenchBattle, attack: Attack, victim: Soldier | None) -> Iterator[tuple[str, str]]:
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
    battle: TrenchBattle, attack: Attack, others: list[Soldier], victim: Soldier | None, hit: Fraction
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
