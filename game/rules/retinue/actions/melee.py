"""Melee and Mercy Kill."""

from collections.abc import Iterable

from game.engine.events import Attacked
from game.engine.orders import Option, Order, Question
from game.engine.text import bold, typed
from game.rules.retinue.actions.rule import AtFighter, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.ground import ENGAGEMENT
from game.rules.retinue.harm import Cause, lay_low, roll_damage, suffer
from game.rules.retinue.pools import Pools, melee_pools
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import Weapon
from game.rules.retinue.warband.cards import weapon_text
from game.skirmish.action import Span


def just_charged(battle: RetinueBattle, fighter: Fighter) -> bool:
    return turn_of(battle, fighter).done[-1:] == ("charge",)


def best_weapon(battle: RetinueBattle, fighter: Fighter, target: Fighter) -> Weapon:
    """For attacks in which the player is not asked."""
    weapons = battle.profiles[fighter.id].melee_weapons
    if len(weapons) == 1:
        return weapons[0]
    return max(weapons, key=lambda weapon: melee_pools(battle, fighter, target, weapon, False).mean)


def attack(
    battle: RetinueBattle,
    fighter: Fighter,
    target: Fighter,
    weapon: Weapon,
    cause: Cause,
    charged: bool = False,
) -> None:
    """One melee attack, and the Cleave that may follow it."""
    _strike(battle, fighter, target, weapon, cause, charged)
    fighter = battle.now(fighter)
    if "Cleave" not in weapon.traits or not target.active or battle.now(target).active or not fighter.active:
        return
    others = [each for each in battle.state.enemies(fighter) if each.id != target.id]
    reached = battle.among(fighter, others, weapon.reach)
    if choices := [each for each in reached if each.active] or reached:
        options = tuple(Option(each.id, battle.name(each), each.status) for each in choices)
        weakest = min(choices, key=lambda each: each.wounds)
        text = f"{bold('Choose whom')} {battle.name(fighter)} Cleaves."
        chosen = battle.state.models[battle.referee.choose(Question(fighter.side, text, options, weakest.id))]
        battle.say(f"{battle.name(fighter)} {bold('Cleaves')}.")
        _strike(battle, fighter, chosen, weapon, Cause(fighter, melee=True), False)


def _strike(
    battle: RetinueBattle, fighter: Fighter, target: Fighter, weapon: Weapon, cause: Cause, charged: bool
) -> None:
    pools = melee_pools(battle, fighter, target, weapon, charged)
    if weapon != battle.held(fighter):
        battle.state.change(fighter.id, held=weapon.name)
    battle.referee.tell(Attacked("", "blow", fighter.id, target.base.at))
    title = f"{battle.name(fighter)} strikes {battle.name(target)} ({weapon.name})"
    blow = roll_damage(battle, title, fighter.side, pools.strike, target, pools.guard)
    suffer(battle, target, blow.damage, cause._replace(impact="Impact" in weapon.traits))


class Melee(AtFighter):
    verb, name, icon, key, reveals = "melee", "Melee", "strike", "f", True
    does, no_target = "attacks", "No enemy is in reach."

    def spans(
        self, battle: RetinueBattle, fighter: Fighter, option: str, target: Fighter | None = None
    ) -> tuple[Span]:
        return (Span(self.weapon(battle, fighter, option).reach),)

    def options(self, battle: RetinueBattle, fighter: Fighter) -> Iterable[str]:
        return dict.fromkeys(weapon.name for weapon in battle.profiles[fighter.id].melee_weapons)

    def weapon(self, battle: RetinueBattle, fighter: Fighter, option: str) -> Weapon:
        return next(weapon for weapon in battle.profiles[fighter.id].melee_weapons if weapon.name == option)

    def label(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return f"Melee: {typed(option)}" if len(battle.profiles[fighter.id].melee_weapons) > 1 else self.name

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return f"{option}: {weapon_text(self.weapon(battle, fighter, option))}"

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        return battle.profiles[fighter.id].barred("CC")

    def why_not_target(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None:
        reach = self.weapon(battle, fighter, option).reach
        if refusal := battle.why_not_near(fighter, target.base, battle.name(target), reach):
            return refusal
        if not target.active and any(
            f.active for f in battle.among(fighter, battle.state.enemies(fighter), reach)
        ):
            return "An Active enemy in reach must be attacked first."
        return None

    def pools(self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str) -> Pools:
        weapon = self.weapon(battle, fighter, option)
        return melee_pools(battle, fighter, target, weapon, just_charged(battle, fighter))

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        target, weapon = battle.state.models[order.target], self.weapon(battle, fighter, order.option)
        attack(battle, fighter, target, weapon, Cause(fighter, melee=True), just_charged(battle, fighter))


class MercyKill(AtFighter):
    verb, name, reveals = "mercy", "Mercy Kill", True
    summary = "A Stunned enemy is Out of Action; a Downed one too, if it takes any damage."
    no_target = 'No Downed or Stunned enemy is within 1" and undefended.'
    does = "finishes off"

    def spans(
        self, battle: RetinueBattle, fighter: Fighter, option: str, target: Fighter | None = None
    ) -> tuple[Span, ...]:
        return (Span(ENGAGEMENT),) if target and not target.active else ()

    def why_not_target(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None:
        if target.active:
            return f"{battle.name(target)} is still Active."
        if refusal := battle.why_not_near(fighter, target.base, battle.name(target)):
            return refusal
        for other in battle.among(fighter, battle.state.enemies(fighter)):
            if other.id != target.id and other.can_act:
                return f'Not with {battle.name(other)} within 1".'
        return None

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        target, cause = battle.state.models[order.target], Cause(fighter, melee=True, mercy=True)
        if target.status == "Downed":
            attack(battle, fighter, target, best_weapon(battle, fighter, target), cause)
            return
        text = f"{battle.name(fighter)} finishes {battle.name(target)} off."
        battle.referee.tell(Attacked(text, "blow", fighter.id, target.base.at))
        lay_low(battle, target, "Out of Action", cause)


MELEE, MERCY_KILL = Melee(), MercyKill()
