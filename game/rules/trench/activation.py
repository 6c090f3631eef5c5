"""An activation: one of each action, in any order, within the limits that a shot sets."""

from typing import Any

from game.engine.events import Activated
from game.engine.orders import Order
from game.engine.text import bold
from game.rules.trench.battle import ENGAGED, TrenchBattle
from game.rules.trench.movement import brave_danger, suffer_danger
from game.rules.trench.state import CHARGE, DASH, FIGHT, MOVE, RETREAT, SHOOT, STAY, Activation, Soldier
from game.rules.trench.warband.armoury import WEAPONS
from game.skirmish.action import ActionRule
from game.skirmish.alternation import can_use, has_more_to_do
from game.skirmish.combat import ActivationRules
from game.skirmish.targets import END

MOVES = (MOVE, CHARGE, RETREAT)
"""An activation holds one of these."""
_IN_MID_MOVE = (MOVE, STAY, END)


class OneOfEach(ActivationRules[TrenchBattle, Soldier]):
    phase = "activations"

    def why_not_take(self, battle: TrenchBattle, soldier: Soldier, rule: ActionRule[Any, Any]) -> str | None:
        activation, verb = battle.activation_of(soldier), rule.verb
        if activation.under_way in (DASH, RETREAT):
            return None if verb in _IN_MID_MOVE else f"Finish the {activation.under_way.title()} first."
        if rule.is_free or verb == SHOOT:
            return None
        if gun := WEAPONS.get(activation.gun):
            if "Reload" in gun.keywords:
                return f"The {gun.name} must Reload: that ends the activation."
            if (rule.is_move or verb == DASH) and battle.kit(soldier).is_heavy(gun):
                return f"The {gun.name} is Heavy: no moving after it has fired."
            if verb in (CHARGE, FIGHT) and "Assault" not in gun.keywords:
                return f"No {rule.name} after a shot: the {gun.name} lacks Assault."
        if rule.is_move and any(done in MOVES for done in activation.done):
            return "Its Move, Charge or Retreat is used."
        return (
            f"Only one {rule.name} an activation."
            if activation.under_way != verb in activation.done
            else None
        )

    def offers(self, battle: TrenchBattle, soldier: Soldier, rule: ActionRule[Any, Any]) -> bool:
        mid_move = battle.activation_of(soldier).under_way in (DASH, RETREAT)
        return rule.verb in (MOVE, STAY) if mid_move else rule.verb != STAY

    def ask(self, battle: TrenchBattle, soldier: Soldier) -> tuple[str, str]:
        activation, who = battle.activation_of(soldier), battle.name(soldier)
        match activation.under_way:
            case "dash":
                return bold(f"Choose where {who} dashes") + ".", ""
            case "retreat":
                return bold(
                    f"Choose where {who} retreats"
                ) + f': more than {ENGAGED:g}" from every enemy.', ""
            case "shoot":
                shot = f"{len(activation.targets) + 1} of {WEAPONS[activation.gun].automatic}"
                return bold(f"Choose the target of {who}'s next shot") + f" ({shot}).", ""
            case "fight":
                return bold(f"Choose whom {who} strikes off-hand") + ".", ""
        return bold(f"Choose what {who} does next") + ", or end.", ""

    def open(self, battle: TrenchBattle, soldier: Soldier, order: Order) -> None:
        activation = battle.state.activation = battle.activation_of(soldier)
        battle.referee.tell(
            Activated(f"{battle.name(soldier)} stands up." if soldier.down else "", soldier.id)
        )
        soldier.activated, soldier.down = True, False
        if battle.fixtures.in_danger(soldier.base.at):
            activation.sure_footed = brave_danger(battle, soldier)
            if not activation.sure_footed:
                suffer_danger(battle, soldier)
        if order.verb == END and not activation.stood_up and soldier.standing:
            battle.say(f"{battle.name(soldier)} waits.")

    def afresh(self, battle: TrenchBattle, soldier: Soldier) -> None:
        battle.state.activation, soldier.down = Activation.of(soldier), False

    def pay(self, battle: TrenchBattle, soldier: Soldier, rule: ActionRule[Any, Any]) -> None:
        activation = battle.activation_of(soldier)
        before = activation.under_way
        goes_on = before == rule.verb or before in (DASH, RETREAT)
        if not (goes_on or rule.is_free):
            activation.done += (rule.verb,)
        if rule.verb not in (MOVE, SHOOT, FIGHT):
            activation.under_way = ""

    def take(self, battle: TrenchBattle, soldier: Soldier, rule: ActionRule[Any, Any], order: Order) -> None:
        """An action with more to come sets `under_way` itself."""
        activation = battle.activation_of(soldier)
        self.pay(battle, soldier, rule)
        rule.do(battle, soldier, order)
        attacking = battle.is_active(soldier) and activation.under_way in (SHOOT, FIGHT)
        if attacking and not can_use(battle, soldier, battle.fixtures.actions[activation.under_way]):
            activation.under_way = ""

    def settle(self, battle: TrenchBattle) -> None:
        if (soldier := battle.state.acting) and not (soldier.on_table and has_more_to_do(battle, soldier)):
            battle.state.activation = None

    def all_done(self, battle: TrenchBattle) -> None:
        battle.state.phase = "morale"
