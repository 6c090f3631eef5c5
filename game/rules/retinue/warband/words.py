"""What any pick does, in plain sentences made from the data that the rules play by."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from game.engine.text import count, listed
from game.rules.retinue.tables import (
    ADVANTAGE,
    ANCESTRIES,
    ARCHETYPES,
    ATTRIBUTE_NAMES,
    CONDITIONS,
    DOMAINS,
    FEATS,
    GEAR,
    LONE_RANGE,
    RARE_ITEMS,
    ROLES,
    SPELLS,
    TRAITS,
    WEAPONS,
    Perk,
    Spell,
    Weapon,
    When,
)

_ATTRIBUTES = {
    "M": 'goes 1" further with each Move or Charge',
    "CC": "each of its dice hits on one less in melee",
    "RC": "each of its dice hits on one less with shots and attack spells",
    "Mt": "one more Might die in defense, and in attack with most weapons",
    "Sk": "one more Skill die in defense, and in attack with most weapons; better at Retreats and with guns",
    "Wi": "better at standing firm in a rout, and at casting Light, Arcane and Nature spells",
    "Sa": "better at facing Fear, and at casting Infernal, Necromancy and Blood spells",
    "Df": "each of its defense dice blocks on one less",
    "W": "takes one more damage before it falls",
}
_GIFTS = {
    "Might": "{by} Might {dice}",
    "Skill": "{by} Skill {dice}",
    "hit": "{by} to hit",
    "crit": "its 6s crit and cannot be blocked",
    "range": '{by}" of range',
    "Might defense": "{by} Might defense {dice}",
    "Skill defense": "{by} Skill defense {dice}",
    "casting": "{by} to cast a spell",
    "primer": "{by} to the roll that makes a gun fire",
    "recovery": "{by} to Recover and Help rolls made for it",
    "help": "{by} to the roll when it Helps a fallen friend",
    "nerve": "{by} to morale and Fear checks",
    "Fear": 'Fear: an enemy that activates within {size}" must pass Sanity to come nearer',
    "ward": "a passed Will check voids a hostile spell",
    "scramble": "it Scrambles at its full Move, not half",
    "climb": "it Climbs at its full Move, not half",
}
_WHEN: dict[When, str] = {
    "": "",
    "charged": "straight after its Charge",
    "unmoved": "if it has not moved in this activation",
    "wounded": "while it has lost a Wound",
    "alone": f'with no Active friend within {LONE_RANGE:g}"',
    "beside a friend": 'with a friend within 1"',
    "foe charged": "against an enemy that has just Charged",
    "foe wounded": "against an enemy that has lost a Wound",
}
_EFFECTS = {
    "Healed": "regains a Wound, or rises one step if it has fallen",
    "Out of Action": "is Out of Action",
    "Afflicted": "gains an Affliction (−1 Might, then Skill, then Move)",
    "Bleeding": "is Bleeding (1 damage now, and 1 at each activation until it passes Will)",
}
_LASTS = {"": "", "turn": " until the caster next activates", "kept up": " while the caster keeps it up"}


@cache
def what_it_does(name: str) -> str:
    """Of a boost, feat, spell, weapon, piece of gear, rare item, role, ancestry, archetype or Domain."""
    if row := FEATS.get(name) or GEAR.get(name) or RARE_ITEMS.get(name):
        return row.hint or " ".join(map(_sentence, _clauses(row.perks)))
    if name in WEAPONS:
        return _weapon(WEAPONS[name])
    if name in SPELLS:
        return _spell(SPELLS[name])
    if name in _ATTRIBUTES:
        return f"+1 {ATTRIBUTE_NAMES[name]}: {_ATTRIBUTES[name]}."
    if role := ROLES.get(name):
        boosts = count(role.boosts, "boost") if role.boosts else "no boost"
        return f"It picks {boosts} and {count(role.feats, 'feat')}, free."
    if name in ANCESTRIES:
        return _ancestry(name)
    if name in ARCHETYPES:
        return ARCHETYPES[name].hint
    if not (spells := [spell.name for spell in SPELLS.values() if spell.domain == name]):
        return "No spells, but may use guns."
    return f"{listed(spells)}, cast with {ATTRIBUTE_NAMES[DOMAINS[name].casts_with]}."


def condition_text(name: str) -> str:
    row = CONDITIONS[name]
    return row.hint or "; ".join(_clauses(row.perks))


def span_text(span: tuple[float, float]) -> str:
    least, most = span
    return "any range" if math.isinf(most) else f'{least:g}–{most:g}"' if least else f'{most:g}"'


def spell_effect(spell: Spell) -> str:
    """All that it does but for its dice."""
    target = "A friend" if spell.friendly else "An enemy"
    if spell.resist:
        target += f" that fails a {ATTRIBUTE_NAMES[spell.resist]} check"
    elif spell.attacks:
        target += " that it damages"
    parts = [f"{target} {_effect(spell.effect)}."] if spell.effect else []
    if spell.recoil:
        parts.append(
            f"{'If it does damage, the' if spell.attacks else 'The'} caster {_effect(spell.recoil)}."
        )
    return " ".join([*parts, *_traits(spell.traits)])


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _clauses(perks: Iterable[Perk]) -> list[str]:
    """Changes to attributes share one."""
    found = []
    for together, group in groupby(perks, lambda perk: perk.gives in ATTRIBUTE_NAMES):
        clauses = [_clause(perk) for perk in group]
        found += [listed(clauses)] if together else clauses
    return found


def _clause(perk: Perk) -> str:
    pattern = _GIFTS.get(perk.gives) or "{by} " + ATTRIBUTE_NAMES[perk.gives]
    gift = pattern.format(by=_signed(perk.by), size=perk.by, dice="die" if abs(perk.by) == 1 else "dice")
    attacks = listed([f"{kind}s" for kind in perk.during if kind != "melee"])
    during = (
        "in melee" * ("melee" in perk.during),
        attacks and f"{'against' if perk.gives.endswith('defense') else 'with'} {attacks}",
    )
    shared = f'for itself and friends within {perk.within:g}"' if perk.within else ""
    return " ".join(filter(None, (gift, " and ".join(filter(None, during)), _WHEN[perk.when], shared)))


def _effect(name: str) -> str:
    if name in _EFFECTS:
        return _EFFECTS[name]
    return f"is {name} ({condition_text(name)}){_LASTS[CONDITIONS[name].lasts]}"


def _traits(traits: Iterable[str]) -> list[str]:
    return [f"{trait}: {TRAITS[trait]}." for trait in traits if trait in TRAITS]


def _dice(arm: Weapon | Spell) -> str:
    """A figure with a plus is added to the fighter's own attribute."""
    colours = (("Might", arm.might), ("Skill", arm.skill))
    fixed = [f"{printed} {colour} dice" for colour, printed in colours if printed[0] != "+"]
    own = [colour for colour, printed in colours if printed[0] == "+"]
    more = [f"{int(printed)} more {colour}" for colour, printed in colours if colour in own and int(printed)]
    return listed([*fixed, f"its own {listed(own)} dice"]) + (f", plus {listed(more)}" if more else "")


def _weapon(weapon: Weapon) -> str:
    use = f"Shoots {span_text(weapon.range)}" if weapon.range else "Strikes"
    parts = [f"{use} with {_dice(weapon)}."]
    if weapon.type in ADVANTAGE:
        parts.append(f"Its 6s crit against {ADVANTAGE[weapon.type].lower()}s.")
    if weapon.throw:
        parts.append(f"It can be thrown as many inches as the fighter has {ATTRIBUTE_NAMES[weapon.throw]}.")
    if weapon.primer:
        parts.append(f"It fires if two dice and Skill make {weapon.primer}, and its 6s crit.")
    return " ".join([*parts, *_traits(weapon.traits)])


def _spell(spell: Spell) -> str:
    attribute = ATTRIBUTE_NAMES[DOMAINS[spell.domain].casts_with]
    reach = "at any range" if math.isinf(spell.range[1]) else f"at {span_text(spell.range)}"
    victim = "friend" if spell.friendly else "caster"
    mishap = spell.mishap if spell.mishap != "Afflicted" else "given an Affliction"
    parts = (
        f"Attacks with {_dice(spell)}." if spell.attacks else "",
        spell_effect(spell),
        f"Cast {reach} if two dice and {attribute} make {spell.difficulty}.",
        f"On a double 1 the {victim} is {mishap}." if mishap else "",
    )
    return " ".join(filter(None, parts))


def _ancestry(name: str) -> str:
    usual, own = next(iter(ANCESTRIES)), ANCESTRIES[name].attributes
    if name == usual:
        return "The usual: " + listed([f"{ATTRIBUTE_NAMES[key]} {value}" for key, value in own.items()]) + "."
    changes = {key: value - ANCESTRIES[usual].attributes[key] for key, value in own.items()}
    differences = [f"{_signed(by)} {ATTRIBUTE_NAMES[key]}" for key, by in changes.items() if by]
    return f"Compared with {usual}: {listed(differences)}."
