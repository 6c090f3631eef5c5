"""Casting, and what spells do."""

from collections.abc import Iterable

import msgspec

from game.engine.events import Attacked, Hurt
from game.engine.orders import Order
from game.engine.text import bold
from game.rules.retinue.actions.ranged import AtRange, attempt_sum, through_cluster, why_not_in_range
from game.rules.retinue.battle import AFFLICTIONS, RetinueBattle
from game.rules.retinue.harm import KEPT_UP, Cause, lay_low, raise_up, roll_damage, suffer
from game.rules.retinue.perks import Occasion, bonus, perks_for
from game.rules.retinue.pools import shot_pools
from game.rules.retinue.rolls import Attempt
from game.rules.retinue.state import Condition, Effect, Fighter
from game.rules.retinue.tables import DOMAINS, SPELLS, Spell
from game.rules.retinue.warband.cards import spell_text
from game.skirmish.action import Span


def casting_roll(battle: RetinueBattle, caster: Fighter, spell: Spell) -> Attempt:
    attribute = battle.attribute(caster, DOMAINS[spell.domain].casts_with)
    return Attempt(2, spell.difficulty - attribute - bonus(battle, caster, "casting"))


def range_of(battle: RetinueBattle, caster: Fighter, spell: Spell) -> tuple[float, float]:
    least, most = spell.range
    return least, most + bonus(battle, caster, "range", Occasion("spell"))


class Cast(AtRange):
    verb, name, key = "cast", "Cast", "z"
    does, no_target = "casts a spell on", "Nobody is in sight and range."

    def spans(
        self, battle: RetinueBattle, fighter: Fighter, option: str, target: Fighter | None = None
    ) -> tuple[Span, ...]:
        spell = SPELLS[option]
        least, most = range_of(battle, fighter, spell)
        most = min(most, 2 * (battle.table.width + battle.table.height))  # Routes are sought within a span.
        return (
            ()
            if spell.friendly
            else (Span(self.furthest(most, target), least, "Volley" not in spell.traits),)
        )

    def options(self, battle: RetinueBattle, fighter: Fighter) -> Iterable[str]:
        return [spell.name for spell in battle.profiles[fighter.id].spells]

    def is_friendly(self, option: str) -> bool:
        return SPELLS[option].friendly

    def label(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return option

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return spell_text(SPELLS[option])

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        spell, profile = SPELLS[option], battle.profiles[fighter.id]
        return profile.barred(DOMAINS[spell.domain].casts_with) or (
            profile.barred("RC") if spell.attacks else None
        )

    def why_not_reached(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None:
        spell = SPELLS[option]
        refusal = why_not_in_range(battle, fighter, target, range_of(battle, fighter, spell))
        if refusal or spell.friendly:
            return refusal
        return self.why_not_unseen(battle, fighter, target, "Volley" in spell.traits)

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        spell, target = SPELLS[order.option], battle.state.models[order.target]
        if not spell.friendly:
            target = through_cluster(battle, fighter, target)
        result, faces = battle.referee.roll(casting_roll(battle, fighter, spell))
        total = attempt_sum(battle, fighter, DOMAINS[spell.domain].casts_with, "casting", faces)
        mishap = result == "fumble" and spell.mishap
        verdict = "It works." if result == "pass" else bold("A Mishap!" if mishap else "It fails.")
        title = f"{battle.name(fighter)} casts {spell.name} on {battle.name(target)}"
        battle.tell_roll(title, fighter, faces, total, verdict, spell.difficulty, result == "pass")
        if mishap:
            _befall(battle, fighter, target if spell.friendly else fighter, spell.mishap)
        elif result == "pass":
            battle.referee.tell(Attacked("", "spell", fighter.id, target.base.at))
            if spell.friendly or _lands(battle, fighter, target, spell):
                _befall(battle, fighter, battle.now(target), spell.effect)
                _befall(battle, fighter, battle.now(fighter), spell.recoil)


def _lands(battle: RetinueBattle, caster: Fighter, target: Fighter, spell: Spell) -> bool:
    """Whether a hostile spell's effect gets past every defense."""
    verdicts = (bold("The spell comes to nothing."), "The spell takes hold.")
    if perks_for(battle, target, "ward") and battle.check(target, "Wi", "as it is Warded", verdicts):
        return False
    if spell.resist:
        return not battle.check(target, spell.resist, f"against {spell.name}", verdicts)
    if spell.attacks:
        pools, title = shot_pools(battle, caster, target, spell), f"{spell.name} hits {battle.name(target)}"
        damage = roll_damage(battle, title, caster.side, pools.strike, target, pools.guard).damage
        suffer(battle, target, damage, Cause(caster, impact="Impact" in spell.traits))
        return damage > 0
    return True


def _befall(battle: RetinueBattle, caster: Fighter, target: Fighter, effect: str) -> None:
    if not effect or target.at is None:
        return
    if effect == "Healed":
        _heal(battle, target)
    elif effect == "Out of Action":
        lay_low(battle, target, "Out of Action", Cause(caster))
    else:
        _afflict(battle, caster, target, msgspec.convert(effect, Condition))


def _heal(battle: RetinueBattle, target: Fighter) -> None:
    if not target.active:
        raise_up(battle, target, "Active" if target.status == "Downed" else "Downed")
    elif target.wounds < battle.profiles[target.id].attributes["W"]:
        battle.state.change(target.id, wounds=target.wounds + 1)
        battle.referee.tell(Hurt(f"{battle.name(target)} regains a Wound.", target.id, "+1 Wound"))


def _afflict(battle: RetinueBattle, caster: Fighter, target: Fighter, name: Condition) -> None:
    if name == "Afflicted":
        if target.effects.count(Effect(name)) == len(AFFLICTIONS):
            return
        battle.state.give(target.id, name)
    elif name == "Bleeding" and target.has(name):
        return
    else:
        battle.state.clear(target.id, name)
        battle.state.give(target.id, name, caster.id)
    battle.referee.tell(Hurt(f"{battle.name(target)} is {bold(name)}.", target.id, name))
    if name == "Bleeding":
        suffer(battle, target, 1, Cause(caster, direct=False))


def maintain_spells(battle: RetinueBattle) -> None:
    state = battle.state
    kept = [effect for each in state.on_table() for effect in each.effects if effect.name in KEPT_UP]
    for effect in dict.fromkeys(kept):
        spell = next(each for each in SPELLS.values() if each.effect == effect.name)
        attribute, verdicts = DOMAINS[spell.domain].casts_with, ("It holds.", bold("It fades."))
        if not battle.check(state.models[effect.source], attribute, f"to keep up {spell.name}", verdicts):
            state.lapse(effect.source, effect.name)


CAST = Cast()
