"""How a fighter, a weapon and a spell are written on a card."""

from typing import Literal

from game.engine.picture import Card, Figure, Rows
from game.rules.retinue.tables import ATTRIBUTE_NAMES, ATTRIBUTES, FEATS, RADIUS, Spell, Weapon
from game.rules.retinue.warband.profiles import FighterProfile
from game.rules.retinue.warband.words import span_text, spell_effect, what_it_does


def card_of(profile: FighterProfile) -> Card:
    kit = [
        *((weapon.name, weapon_text(weapon)) for weapon in profile.weapons),
        *((spell.name, spell_text(spell)) for spell in profile.spells),
        *((item.name, what_it_does(item.name)) for item in profile.gear),
        *((feat, what_it_does(feat)) for feat in profile.feats if not FEATS[feat].proficiency),
    ]
    if profile.fear:
        kit.append(("Fear", f'Enemies that activate within {profile.fear}" check Sanity.'))
    role = profile.title + (" · Leader" if profile.leader else "")
    stats = stats_of(profile.equipped)
    return Card(
        profile.name,
        _figure(profile),
        RADIUS,
        role,
        stats,
        tuple(kit),
        profile.cost,
        _calling(profile),
        ATTRIBUTE_NAMES["W"],
    )


def _calling(profile: FighterProfile) -> Literal["melee", "ranged", "caster"]:
    return (
        "caster" if profile.spells else "ranged" if any(each.range for each in profile.weapons) else "melee"
    )


def stats_of(attributes: dict[str, int]) -> Rows:
    figures = {name: str(attributes[name] or "–") for name in ATTRIBUTES} | {"M": f'{attributes["M"]}"'}
    return tuple((ATTRIBUTE_NAMES[name], figure) for name, figure in figures.items())


def _dice_text(arm: Weapon | Spell) -> str:
    """A figure with a plus is added to the fighter's own attribute."""
    might, skill = (
        f"{colour} {printed}".removesuffix(" +0") if printed[0] == "+" else f"{printed} {colour}"
        for colour, printed in (("Might", arm.might), ("Skill", arm.skill))
    )
    return f"{might} and {skill} dice"


def weapon_text(weapon: Weapon) -> str:
    parts = [_dice_text(weapon), span_text(weapon.range) if weapon.range else weapon.type]
    parts += [f"Throw {weapon.throw}" if trait == "Throw" else trait for trait in weapon.traits]
    parts.append(f"Primer {weapon.primer}" if weapon.primer else "")
    return ", ".join(filter(None, parts))


def spell_text(spell: Spell) -> str:
    dice = f", {_dice_text(spell)}" if spell.attacks else ""
    return f"Difficulty {spell.difficulty}, {span_text(spell.range)}{dice}. {spell_effect(spell)}".strip()


def _figure(profile: FighterProfile) -> Figure:
    """The biggest weapon is in hand; a shield, or else the next thing carried, is in the other."""
    weapons = sorted(profile.weapons, key=lambda weapon: -weapon.kit)
    shields = [item.name for item in profile.gear if item.slot == "shield"]
    trinkets = [item.name for item in profile.gear if not item.slot]
    names = [weapon.name for weapon in weapons] or [""]
    held = [name.lower().replace(" ", "-") for name in (names[0], *shields, *trinkets, *names[1:], "")]
    return Figure(profile.body, held[0], held[1], profile.head, profile.leader)
