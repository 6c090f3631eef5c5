"""Shooting and fighting: who may be attacked, what bears on the roll, and whom a hit strikes."""

from typing import Literal, NamedTuple

from game.engine.dice import Target
from game.engine.events import Attacked, Rolled, Throw
from game.engine.orders import Option, Order, Question
from game.engine.text import bold, plain
from game.rules.trench.battle import ENGAGED, TrenchBattle
from game.rules.trench.dice import Success
from game.rules.trench.fixtures import FALL
from game.rules.trench.injury import Harm, injure
from game.rules.trench.rolls import Modifiers, net_of, success_roll
from game.rules.trench.state import FIGHT, Kill, Soldier
from game.rules.trench.warband.armoury import WEAPONS, TrenchWeapon
from game.rules.trench.warband.kit import Kit
from game.table.bases import Base, distance, near, overlapping
from game.table.lengths import Point, inches, within

AUTOMATIC_SPREAD = 6.0
_TRUE_ON = 4


class Attack(NamedTuple):
    attacker: Soldier
    weapon: TrenchWeapon
    aim: Base
    target: Soldier | None = None
    """None for a Blast aimed at the ground."""
    melee: bool = False
    off_hand: bool = False


class Hit(NamedTuple):
    victim: Soldier
    harm: Harm


def attack_of(battle: TrenchBattle, order: Order) -> Attack:
    """The attack that a Shoot or Fight order names."""
    soldier, target = battle[order.model], battle.state.models.get(order.target)
    aim = target.base if target else battle.spot(order.route[0])
    melee = order.verb == FIGHT
    off_hand = melee and battle.activation_of(soldier).under_way == FIGHT
    return Attack(soldier, WEAPONS[order.option], aim, target, melee, off_hand)


def why_not_hit(battle: TrenchBattle, attack: Attack) -> str | None:
    """Range and sight."""
    start, reach = attack.attacker.base, ENGAGED if attack.melee else attack.weapon.range
    name = battle.name(attack.target) if attack.target else "That spot"
    if not within(apart := distance(start, attack.aim), reach):
        limit = "a blow reaches" if attack.melee else "the range is"
        return f'{name} is {inches(apart)} away; {limit} {reach:g}".'
    return None if battle.fixtures.sees(start, attack.aim) else f"{name} is out of sight."


def why_not_aim_at(battle: TrenchBattle, at: Point) -> str | None:
    table = battle.table
    if not (0 <= at[0] <= table.width and 0 <= at[1] <= table.height):
        return "That is not a point on the table."
    if any(overlapping(Base(at), soldier.base) for soldier in battle.state.on_table()):
        return "That spot is under a base: aim at an enemy, or at clear ground."
    return None


def short_range(weapon: TrenchWeapon) -> float:
    return weapon.range / 2


def is_long(weapon: TrenchWeapon, apart: float) -> bool:
    return not within(apart, short_range(weapon))


def shot_modifiers(kit: Kit, weapon: TrenchWeapon, apart: float, height: float, cover: bool) -> Modifiers:
    spared = "Ignore Long Range" in weapon.keywords or "Shotgun" in weapon.keywords
    return (
        ("Ranged", kit.profile.ranged),
        (weapon.title, weapon.dice),
        ("High ground", within(FALL, height)),
        ("Cover", -(cover and "Ignore Cover" not in weapon.keywords)),
        ("Long range", -(is_long(weapon, apart) and not spared)),
    )


def blow_modifiers(kit: Kit, weapon: TrenchWeapon, target: Kit, cover: bool) -> Modifiers:
    shoots = "Pistol" in weapon.keywords and kit.profile.ranged > kit.profile.melee
    return (
        ("Ranged", kit.profile.ranged) if shoots else ("Melee", kit.profile.melee),
        (weapon.title, weapon.dice),
        ("Cover", -cover),
        ("Fear", -(target.has("Fear") and not (kit.has("Fear") or kit.has("Fearless")))),
    )


def modifiers(battle: TrenchBattle, attack: Attack) -> Modifiers:
    """The DICE of an attack, before Down and markers."""
    attacker, weapon, aim = attack.attacker, attack.weapon, attack.aim
    kit, cover = battle.kit(attacker), battle.fixtures.cover(attacker.base, aim) is not None
    if not (attack.melee and attack.target):
        return shot_modifiers(kit, weapon, distance(attacker.base, aim), attacker.base.z - aim.z, cover)
    return (
        *blow_modifiers(kit, weapon, battle.kit(attack.target), cover),
        ("Off-hand", -attack.off_hand),
        ("Diving charge", battle.activation_of(attacker).dived),
    )


def weapon_harm(weapon: TrenchWeapon, apart: float, critical: bool) -> Harm:
    keywords = weapon.keywords
    dice = weapon.injury_dice - ("Shotgun" in keywords and is_long(weapon, apart))
    return Harm(
        weapon.name,
        dice + critical * (2 if "Critical" in keywords else 1),
        weapon.modifier,
        "Ignore Armour" in keywords or (critical and "Piercing" in keywords),
        "Fire" in keywords,
        "Shrapnel" in keywords,
    )


def harm_of(attack: Attack, victim: Soldier, critical: bool) -> Harm:
    apart = distance(attack.attacker.base, attack.aim)
    harm = weapon_harm(attack.weapon, apart, critical and victim is attack.target)
    return harm._replace(
        dice=harm.dice + (attack.melee and victim.down), kill=Kill(attack.attacker.id, attack.melee)
    )


def victims(battle: TrenchBattle, attack: Attack) -> list[Soldier]:
    """Whom a hit strikes, in the order of their Injury rolls."""
    if attack.melee or not attack.weapon.blast:
        return [attack.target] if attack.target else []
    centre, side = Base(attack.aim.at, 0, attack.aim.z), attack.attacker.side
    struck = [
        soldier
        for soldier in battle.state.on_table()
        if soldier is attack.target
        or (
            near(soldier.base, centre, attack.weapon.blast) and battle.fixtures.sees(soldier.base, attack.aim)
        )
    ]
    enemies = [soldier.base for soldier in struck if soldier.side != side]
    struck = [
        soldier
        for soldier in battle.state.on_table()
        if soldier in struck
        or (soldier.side == side and any(near(soldier.base, e, ENGAGED) for e in enemies))
    ]
    return sorted(struck, key=lambda each: (round(distance(each.base, centre), 3), each.side != side))


def in_the_line(battle: TrenchBattle, attack: Attack) -> list[Soldier]:
    """The shooter's friends who are engaged with its target."""
    if attack.melee or attack.target is None:
        return []
    return battle.engaged_with(attack.target)


def resolve(battle: TrenchBattle, attack: Attack) -> None:
    for victim, harm in roll_to_hit(battle, attack) or ():
        injure(battle, victim, harm)


def roll_to_hit(battle: TrenchBattle, attack: Attack) -> list[Hit] | None:
    """All of an attack but its Injury rolls. None is a miss."""
    aimed = _through_the_melee(battle, attack)
    if aimed is None:
        return None
    attacker, weapon = aimed.attacker, aimed.weapon
    what = battle.name(aimed.target) if aimed.target else "the ground"
    verb = "strikes" if aimed.melee else "throws at" if weapon.is_grenade else "fires at"
    title = f"{battle.name(attacker)} {verb} {what} ({weapon.name})"
    if weapon.blast and not aimed.melee:
        result = _roll(battle, aimed, title)
        if result:
            battle.referee.tell(Attacked("", "blast", attacker.id, aimed.aim.at, weapon.blast))
    else:
        battle.referee.tell(Attacked("", _style(aimed), attacker.id, aimed.aim.at))
        result = _roll(battle, aimed, title)
    if aimed.melee:
        battle.activation_of(attacker).dived = False
    if not result:
        return None
    return [Hit(each, harm_of(aimed, each, result == Success.CRITICAL)) for each in victims(battle, aimed)]


def _style(attack: Attack) -> Literal["blow", "shot", "flame"]:
    return "blow" if attack.melee else "flame" if "Flamethrower" in attack.weapon.keywords else "shot"


def _roll(battle: TrenchBattle, attack: Attack, title: str) -> Success:
    keywords = attack.weapon.keywords
    if "Flamethrower" in keywords:
        battle.say(f"{title}, and cannot miss.")
        return Success.PASS
    net = net_of(modifiers(battle, attack))
    return success_roll(battle, attack.attacker, "to hit", net=net, risky="Risky" in keywords, attack=title)


def _through_the_melee(battle: TrenchBattle, attack: Attack) -> Attack | None:
    friends = in_the_line(battle, attack)
    if not friends:
        return attack
    shooter = attack.attacker
    true, faces = battle.referee.roll(Target(1, _TRUE_ON))
    strays = not true
    turned = {friend.id: attack._replace(aim=friend.base, target=friend) for friend in friends}
    exposed = [id for id, each in turned.items() if strays and not why_not_hit(battle, each)]
    verdict = "It goes for a friend!" if exposed else "The shot is lost." if strays else "The aim is true."
    battle.referee.tell(
        Rolled(f"{battle.name(shooter)} fires into a melee", (Throw(shooter.side, faces),), bold(verdict))
    )
    if not exposed:
        return None if strays else attack
    options = tuple(Option(id, plain(battle.name(battle[id]))) for id in exposed)
    cheapest = min(exposed, key=lambda id: battle.fixtures.kits[id].cost)
    return turned[
        battle.referee.choose(Question(shooter.side, "Which friend takes the shot?", options, cheapest))
    ]


def best_blade(kit: Kit, target: Kit) -> TrenchWeapon:
    def merit(weapon: TrenchWeapon) -> tuple[int, bool]:
        dice = net_of(blow_modifiers(kit, weapon, target, False)) + weapon.injury_dice + weapon.modifier
        return dice, "Critical" in weapon.keywords

    return max(kit.blades, key=merit)
