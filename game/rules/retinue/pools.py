"""How many dice each side of an attack rolls, and why."""

from typing import NamedTuple

from game.engine.picture import Rows
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.perks import NO_ATTACK, Occasion, perks_for
from game.rules.retinue.rolls import NEVER, POOL_LIMIT, Guard, StrikePool, mean_damage, need
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import ADVANTAGE, DOMAINS, AttackKind, Spell, Weapon
from game.table.bases import distance
from game.table.lengths import within

VOLLEY_DICE = 2


class Pools(NamedTuple):
    strike: StrikePool
    guard: Guard
    reasons: Rows
    """Each modifier that applies."""

    @property
    def mean(self) -> float:
        return mean_damage(self.strike, self.guard)


class _Pooling:
    """The pools of one attack, as they are added up."""

    def __init__(
        self, battle: RetinueBattle, attacker: Fighter, arm: Weapon | Spell, occasion: Occasion
    ) -> None:
        self.battle, self.attacker = battle, attacker
        focus = battle.profiles[attacker.id].focus if isinstance(arm, Spell) else ""
        self.might = self._dice(arm.might, "Mt")
        self.skill = self._dice(arm.skill, focus or "Sk")
        self.either = 0
        self.crit = NEVER
        self.reasons: list[tuple[str, str]] = []
        if occasion.foe and attacker.quarry == occasion.foe.id:
            self.add("Marked Quarry", either=1)
        for perk in perks_for(battle, attacker, "Might", occasion):
            self.add(perk.source, might=perk.by)
        for perk in perks_for(battle, attacker, "Skill", occasion):
            self.add(perk.source, skill=perk.by)
        for perk in perks_for(battle, attacker, "crit", occasion):
            self.crits(perk.source)
        attribute = "CC" if occasion.kind == "melee" else "RC"
        surer = perks_for(battle, attacker, "hit", occasion)
        self.reasons += [(perk.source, f"{perk.by:+} {attribute}") for perk in surer]
        self.hits_with = battle.attribute(attacker, attribute, sum(perk.by for perk in surer))

    def _dice(self, printed: str, attribute: str) -> int:
        return int(printed) + (self.battle.attribute(self.attacker, attribute) if printed[0] == "+" else 0)

    def add(self, reason: str, might: int = 0, skill: int = 0, either: int = 0) -> None:
        self.might, self.skill, self.either = self.might + might, self.skill + skill, self.either + either
        self.reasons.append((reason, "+1 die" if either else _signed(might, skill)))

    def crits(self, reason: str) -> None:
        self.crit -= 1
        self.reasons.append((reason, "crits on 6" if self.crit == 6 else f"crits on {self.crit}+"))

    def against(self, guard: Guard) -> Pools:
        """Dice of either colour, and the trim to the limit, go whichever way does most damage."""
        total = min(POOL_LIMIT, self.might + self.skill + self.either)
        most_might, most_skill = self.might + self.either, self.skill + self.either
        strikes = [
            StrikePool(might, total - might, need(self.hits_with), self.crit)
            for might in range(min(total, most_might), max(0, total - most_skill) - 1, -1)
        ]
        best = strikes[0] if len(strikes) == 1 else max(strikes, key=lambda each: mean_damage(each, guard))
        return Pools(best, guard, tuple(self.reasons))


def _signed(might: int, skill: int) -> str:
    parts = [f"{dice:+} {colour}" for dice, colour in ((might, "Might"), (skill, "Skill")) if dice]
    return ", ".join(parts).replace("-", "−")


def guard_of(
    battle: RetinueBattle,
    target: Fighter,
    reasons: list[tuple[str, str]] | None = None,
    *,
    occasion: Occasion = NO_ATTACK,
    traits: tuple[str, ...] = (),
    more_skill: int = 0,
    parry: bool = False,
    dodge: bool = False,
    shove: bool = False,
) -> Guard:
    """With no keywords, the defense against a trap or a fall. `traits` are the attacking weapon's."""
    profile, reasons = battle.profiles[target.id], [] if reasons is None else reasons
    might, skill = battle.attribute(target, "Mt"), battle.attribute(target, "Sk") + more_skill
    armor, shield = profile.wears("armor"), profile.wears("shield")
    if "Piercing" in traits and (armor or shield):
        armor = shield = None
        reasons.append(("Piercing", "no armor or shield"))
    if "Sunder" in traits and (shield or parry):
        shield, parry = None, False
        reasons.append(("Sunder", "no shield or Parry"))
    if armor:
        might, skill = might + armor.might, skill + armor.skill
        reasons.append((armor.name, f"{_signed(armor.might, armor.skill)} defense"))
    if shield:
        reasons.append((shield.name, shield.hint.rstrip(".")))
    if target.has("Braced"):
        might += 1
        reasons.append(("Brace", "+1 Might defense"))
    for perk in perks_for(battle, target, "Might defense", occasion):
        might += perk.by
        reasons.append((perk.source, f"{_signed(perk.by, 0)} defense"))
    for perk in perks_for(battle, target, "Skill defense", occasion):
        skill += perk.by
        reasons.append((perk.source, f"{_signed(0, perk.by)} defense"))
    if target.status == "Stunned":
        skill, parry = 0, False
        reasons.append(("Stunned", "no Skill defense"))
    if parry:
        reasons.append(("Parry", "rerolls a Skill die"))
    defense, nimble = battle.attribute(target, "Df"), target.active and not target.has("Entangled")
    return Guard(
        _needs(might, defense, shield.first_might if shield else ()),
        _needs(skill, defense, shield.first_skill if shield else ()),
        parry,
        dodge and nimble,
        shove and nimble,
    )


def _needs(dice: int, defense: int, firsts: tuple[int, ...]) -> tuple[int, ...]:
    return (*(need(defense + change) for change in firsts), *[need(defense)] * dice)[: max(0, dice)]


def melee_pools(
    battle: RetinueBattle, attacker: Fighter, target: Fighter, weapon: Weapon, charged: bool
) -> Pools:
    state, held = battle.state, battle.held(target)
    pool = _Pooling(battle, attacker, weapon, Occasion("melee", target, charged))
    if second := _second_weapon(battle, attacker, weapon):
        pool.add(second.name, int(second.might), int(second.skill))
    if any(
        friend.active and battle.ground.near(friend.base, target.base, battle.profiles[friend.id].reach)
        for friend in state.friends(attacker)
    ):
        pool.add("Gang Up", either=1)
    if held.type and ADVANTAGE.get(weapon.type) == held.type:
        pool.crits("Weapon advantage")
    guard = guard_of(
        battle,
        target,
        pool.reasons,
        traits=weapon.traits,
        occasion=Occasion("melee", attacker, charged),
        parry="Parry" in held.traits,
        dodge=True,
        shove=within(distance(attacker.base, target.base), 1),
    )
    return pool.against(guard)


def _second_weapon(battle: RetinueBattle, attacker: Fighter, lead: Weapon) -> Weapon | None:
    profile = battle.profiles[attacker.id]
    light = [weapon for weapon in profile.melee_weapons if weapon.kit == 1]
    if len(light) < 2 or lead not in light or profile.wears("shield"):
        return None
    light.remove(lead)
    return max(light, key=lambda weapon: int(weapon.might) + int(weapon.skill))


def shot_pools(battle: RetinueBattle, attacker: Fighter, target: Fighter, arm: Weapon | Spell) -> Pools:
    kind: AttackKind = "spell" if isinstance(arm, Spell) else "shot"
    pool, traits = _Pooling(battle, attacker, arm, Occasion(kind, target)), arm.traits
    if isinstance(arm, Spell):
        if DOMAINS[arm.domain].beats == battle.profiles[target.id].domain:
            pool.crits("Magic advantage")
    else:
        if arm.primer:
            pool.crits("Firearm")
        if attacker.has("Aiming"):
            lead = int(arm.might) - int(arm.skill)
            pool.add("Aim", int(lead > 0), int(lead < 0), int(lead == 0))
            pool.crits("Aim")
    blind = "Volley" in traits and not battle.sees(attacker, target)
    cover = VOLLEY_DICE if blind else battle.ground.cover(attacker.base, target.base)
    if cover:
        pool.reasons.append(("Volley" if blind else "Cover", f"+{cover} Skill defense"))
    guard = guard_of(
        battle,
        target,
        pool.reasons,
        occasion=Occasion(kind, attacker),
        traits=traits,
        more_skill=cover,
        dodge=True,
    )
    return pool.against(guard)
