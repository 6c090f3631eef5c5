"""What the model that is to act may be ordered to do."""

from collections.abc import Iterator

from game.engine.orders import Order
from game.rules.trench.armoury import WEAPONS, Weapon
from game.rules.trench.attacks import AUTOMATIC_SPREAD, Attack, why_not_aim_at, why_not_hit
from game.rules.trench.battle import Battle, near
from game.rules.trench.charge import why_not_charge
from game.rules.trench.movement import STYLES, mover
from game.rules.trench.state import (
    BLESS,
    CHARGE,
    DASH,
    END,
    FIGHT,
    MOVE,
    RETREAT,
    SHOOT,
    STAY,
    Activation,
    Soldier,
)
from game.table.bases import distance
from game.table.lengths import inches
from game.table.moves import Route, why_not_route
from game.table.reach import reach_of

BLESS_REACH = 6.0
MOVES = (MOVE, CHARGE, RETREAT)
"""An activation holds one of these."""

_WAYS_OUT_TRIED = 16


def why_not(battle: Battle, soldier: Soldier, order: Order) -> str | None:
    return why_not_action(battle, soldier, order.verb, order.option) or _why_not_aim(battle, soldier, order)


def why_not_action(battle: Battle, soldier: Soldier, verb: str, option: str = "") -> str | None:
    """Whatever its target or route."""
    activation = battle.activation_of(soldier)
    if verb in (MOVE, CHARGE) and option not in STYLES:
        return "There is no such way to move."
    if activation.under_way in (DASH, RETREAT):
        return _why_not_in_mid_move(battle, soldier, verb, activation)
    if verb == END:
        return None
    if verb == SHOOT:
        return _why_not_shoot(battle, soldier, activation, WEAPONS.get(option))
    if verb not in (*MOVES, DASH, FIGHT, BLESS):
        return "A model can Move, Dash, Charge, Retreat, Shoot or Fight."
    if refusal := _why_not_after_shooting(battle, soldier, activation, verb):
        return refusal
    if verb == FIGHT:
        return _why_not_fight(battle, soldier, activation, WEAPONS.get(option))
    if verb in MOVES and any(done in MOVES for done in activation.done):
        return "Its Move, Charge or Retreat is used."
    if verb in activation.done:
        return f"Only one {verb.title()} an activation."
    if verb == CHARGE and battle.engaged_with(soldier):
        return "An engaged model cannot Charge."
    if verb == RETREAT and not battle.engaged_with(soldier):
        return "Only an engaged model can Retreat."
    if verb == BLESS and not battle.kit(soldier).has("Bless"):
        return f"{battle.name(soldier)} cannot Bless."
    return None


def _why_not_in_mid_move(battle: Battle, soldier: Soldier, verb: str, activation: Activation) -> str | None:
    if verb == MOVE:
        return None
    if verb not in (STAY, END):
        return f"Finish the {activation.under_way.title()} first."
    if activation.under_way == RETREAT and ways_out(battle, soldier):
        return "A Retreat must move away if it can."
    return None


def ways_out(battle: Battle, soldier: Soldier) -> tuple[Route, ...]:
    """The plain ones: a retreating model is never made to hunt for a gap, or to risk a roll."""
    reach = reach_of(battle.field.board, mover(battle, soldier, battle.activation_of(soldier)))
    return reach.spots(_WAYS_OUT_TRIED)


def _why_not_after_shooting(
    battle: Battle, soldier: Soldier, activation: Activation, verb: str
) -> str | None:
    gun = WEAPONS.get(activation.gun)
    if gun is None:
        return None
    if "Reload" in gun.keywords:
        return f"The {gun.name} must Reload: that ends the activation."
    if verb in (*MOVES, DASH) and battle.kit(soldier).is_heavy(gun):
        return f"The {gun.name} is Heavy: no moving after it has fired."
    if verb in (CHARGE, FIGHT) and "Assault" not in gun.keywords:
        return f"No {verb.title()} after a shot: the {gun.name} lacks Assault."
    return None


def _why_not_shoot(
    battle: Battle, soldier: Soldier, activation: Activation, gun: Weapon | None
) -> str | None:
    kit, done = battle.kit(soldier), activation.done
    if gun is None or gun not in kit.guns:
        return f"{battle.name(soldier)} has no such ranged weapon."
    if SHOOT in done and not (activation.under_way == SHOOT and activation.gun == gun.name):
        return "Only one Shoot an activation."
    if kit.is_heavy(gun) and any(verb in done for verb in (*MOVES, DASH)):
        return f"The {gun.name} is Heavy: it cannot fire after moving."
    if "Assault" not in gun.keywords and (CHARGE in done or FIGHT in done):
        return f"No shot after a Charge or Fight: the {gun.name} lacks Assault."
    return "An engaged model cannot Shoot." if battle.engaged_with(soldier) else None


def _why_not_fight(
    battle: Battle, soldier: Soldier, activation: Activation, blade: Weapon | None
) -> str | None:
    kit = battle.kit(soldier)
    if blade is None or blade not in kit.blades:
        return f"{battle.name(soldier)} has no such melee weapon."
    if activation.under_way == FIGHT:
        spare = blade in kit.off_hand(WEAPONS[activation.blade])
        return None if spare else "The second attack needs the other one-handed weapon."
    return "Only one Fight an activation." if FIGHT in activation.done else None


def _why_not_aim(battle: Battle, soldier: Soldier, order: Order) -> str | None:
    if order.verb == MOVE:
        moving = mover(battle, soldier, battle.activation_of(soldier), order.option)
        return why_not_route(battle.field.board, moving, order.route)
    if order.verb == SHOOT and WEAPONS[order.option].blast and len(order.route) == 1 and not order.target:
        return why_not_aim_at(battle, order.route[0]) or why_not_hit(battle, attack_of(battle, order))
    if order.route:
        return "That order takes no route or spot."
    if order.verb in (SHOOT, FIGHT, CHARGE, BLESS):
        return _why_not_target(battle, soldier, order)
    return None


def _why_not_target(battle: Battle, soldier: Soldier, order: Order) -> str | None:
    target = battle.state.soldiers.get(order.target)
    friendly = order.verb == BLESS
    if target is None or not target.on_table or (target.side == soldier.side) != friendly:
        return f"Choose {'a friend' if friendly else 'an enemy'} on the table."
    if friendly:
        if near(soldier.base, target.base, BLESS_REACH):
            return None
        apart = inches(distance(soldier.base, target.base))
        return f'{battle.name(target)} is {apart} away; Bless reaches {BLESS_REACH:g}".'
    if order.verb == CHARGE:
        return why_not_charge(battle, soldier, target, order.option)
    for earlier in battle.activation_of(soldier).targets if order.verb == SHOOT else ():
        if not near(battle[earlier].base, target.base, AUTOMATIC_SPREAD):
            return f'All the targets of one Shoot must be within {AUTOMATIC_SPREAD:g}" of each other.'
    return why_not_hit(battle, attack_of(battle, order))


def attack_of(battle: Battle, order: Order) -> Attack:
    """The attack that a Shoot or Fight order names."""
    soldier, target = battle[order.model], battle.state.soldiers.get(order.target)
    aim = target.base if target else battle.field.spot(order.route[0])
    melee = order.verb == FIGHT
    off_hand = melee and battle.activation_of(soldier).under_way == FIGHT
    return Attack(soldier, WEAPONS[order.option], aim, target, melee, off_hand)


def targets(battle: Battle, soldier: Soldier, verb: str, option: str = "") -> Iterator[str]:
    if why_not_action(battle, soldier, verb, option):
        return iter(())
    models = battle.on_table(soldier.side) if verb == BLESS else battle.enemies(soldier)
    orders = (Order(verb, soldier.id, model.id, option=option) for model in models)
    return (order.target for order in orders if not _why_not_target(battle, soldier, order))


def has_more_to_do(battle: Battle, soldier: Soldier) -> bool:
    if any(not why_not_action(battle, soldier, verb) for verb in (MOVE, DASH, BLESS)):
        return True
    kit = battle.kit(soldier)
    for gun in kit.guns:
        within_blast = gun.blast and any(
            near(soldier.base, enemy.base, gun.range + gun.blast) for enemy in battle.enemies(soldier)
        )
        if within_blast and not why_not_action(battle, soldier, SHOOT, gun.name):
            return True
    attacks = [(SHOOT, gun) for gun in kit.guns] + [(FIGHT, blade) for blade in kit.blades]
    return any(any(targets(battle, soldier, verb, weapon.name)) for verb, weapon in attacks)
