"""Carries out the legal orders of an activation."""

from game.engine.events import Activated, Hurt, Said
from game.engine.orders import Option, Order, Question
from game.engine.referee import Referee
from game.rules.trench.allowed import attack_of, has_more_to_do, targets, ways_out
from game.rules.trench.armoury import WEAPONS
from game.rules.trench.attacks import Attack, best_blade, resolve
from game.rules.trench.battle import Battle
from game.rules.trench.charge import charge
from game.rules.trench.movement import BOLD, Journey, brave_danger, mover, suffer_danger
from game.rules.trench.rolls import success_roll
from game.rules.trench.state import (
    BLESS,
    CHARGE,
    DASH,
    END,
    FIGHT,
    MOST_MARKERS,
    MOVE,
    RETREAT,
    SHOOT,
    STAY,
    Activation,
    Soldier,
)
from game.table.reach import reach_of

_NO_BLOW = "none"


def open_activation(battle: Battle, soldier: Soldier, referee: Referee) -> bool:
    """A model's first order opens its activation. Whether it is then still active."""
    if battle.is_active(soldier):
        return True
    activation = battle.state.activation = battle.activation_of(soldier)
    referee.tell(Activated(f"{battle.name(soldier)} stands up." if soldier.down else "", soldier.id))
    soldier.activated, soldier.down = True, False
    if battle.field.in_danger(soldier.base.at):
        activation.sure_footed = brave_danger(battle, soldier, referee)
        if not activation.sure_footed:
            suffer_danger(battle, soldier, referee)
    return battle.is_active(soldier)


def act(battle: Battle, order: Order, referee: Referee) -> None:
    """Afterwards the state has no activation if this one is over."""
    soldier = battle[order.model]
    idle = order.verb == END and not battle.is_active(soldier) and not soldier.down
    if open_activation(battle, soldier, referee):
        _take_action(battle, soldier, battle.activation_of(soldier), order, referee)
    if battle.is_active(soldier) and not _has_follow_up(battle, soldier):
        battle.activation_of(soldier).under_way = ""
    if idle and soldier.standing:
        referee.tell(Said(f"{battle.name(soldier)} waits."))
    if order.verb == END or (battle.is_active(soldier) and not has_more_to_do(battle, soldier)):
        battle.state.activation = None


def _has_follow_up(battle: Battle, soldier: Soldier) -> bool:
    """Whether the action under way can go on."""
    verb, kit = battle.activation_of(soldier).under_way, battle.kit(soldier)
    weapons = {SHOOT: kit.guns, FIGHT: kit.blades}.get(verb)
    return weapons is None or any(any(targets(battle, soldier, verb, weapon.name)) for weapon in weapons)


def _take_action(
    battle: Battle, soldier: Soldier, activation: Activation, order: Order, referee: Referee
) -> None:
    verb, under_way = order.verb, activation.under_way
    if verb == MOVE:
        moving = mover(battle, soldier, activation, order.option)
        word = {DASH: "dashes", RETREAT: "retreats"}.get(under_way, "moves")
        Journey(battle, soldier, moving, order.route, referee).make(word)
    elif verb in (SHOOT, FIGHT):
        resolve(battle, attack_of(battle, order), referee)
    activation.under_way = ""
    goes_on = verb == under_way or (verb == MOVE and under_way in (DASH, RETREAT))
    if not goes_on and verb not in (STAY, END):
        activation.done += (verb,)
    if verb == SHOOT:
        activation.gun, activation.targets = order.option, (*activation.targets, order.target)
        if len(activation.targets) < WEAPONS[order.option].automatic:
            activation.under_way = "shoot"
        else:
            activation.targets = ()
    elif verb == FIGHT and not goes_on:
        activation.blade = order.option
        if battle.kit(soldier).off_hand(WEAPONS[order.option]):
            activation.under_way = "fight"
    elif verb == DASH and success_roll(battle, soldier, referee, "to Dash"):
        activation.under_way = "dash"
    elif verb == CHARGE:
        charge(battle, soldier, battle[order.target], order.option, referee)
    elif verb == RETREAT:
        _retreat(battle, soldier, activation, referee)
    elif verb == BLESS:
        _bless(battle, soldier, battle[order.target], referee)


def parting_blows(battle: Battle, soldier: Soldier) -> list[Soldier]:
    """The enemies who may strike a model that Retreats."""
    return [
        enemy
        for enemy in battle.engaged_with(soldier)
        if battle.kit(enemy).blades and battle.field.sees(enemy.base, soldier.base)
    ]


def _retreat(battle: Battle, soldier: Soldier, activation: Activation, referee: Referee) -> None:
    referee.tell(Said(f"{battle.name(soldier)} tries to Retreat."))
    for enemy in parting_blows(battle, soldier):
        if soldier.on_table and enemy in battle.engaged_with(soldier):
            _parting_blow(battle, enemy, soldier, referee)
    if not battle.is_active(soldier):
        return
    activation.under_way = "retreat"
    boldly = reach_of(battle.field.board, mover(battle, soldier, activation, BOLD))
    if not ways_out(battle, soldier) and boldly.area().is_empty:
        activation.under_way = ""
        referee.tell(Said(f"{battle.name(soldier)} has no way out, and stays."))


def _parting_blow(battle: Battle, enemy: Soldier, soldier: Soldier, referee: Referee) -> None:
    kit = battle.kit(enemy)
    options = (
        *(Option(blade.name, blade.title, blade.summary) for blade in dict.fromkeys(kit.blades)),
        Option(_NO_BLOW, "Let it go"),
    )
    best = best_blade(kit, battle.kit(soldier)).name
    text = f"{battle.name(soldier)} Retreats. Does {battle.name(enemy)} strike?"
    standing = (("Always", best), ("Never", _NO_BLOW))
    answer = referee.choose(Question(enemy.side, text, options, best, "Blows at a Retreat", standing))
    if answer != _NO_BLOW:
        resolve(battle, Attack(enemy, WEAPONS[answer], soldier.base, soldier, melee=True), referee)


def _bless(battle: Battle, soldier: Soldier, friend: Soldier, referee: Referee) -> None:
    if success_roll(battle, soldier, referee, f"to Bless {battle.name(friend)}"):
        friend.blessing = min(MOST_MARKERS, friend.blessing + 1)
        referee.tell(Hurt("", friend.id, "+1 Blessing"))
