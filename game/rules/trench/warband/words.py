"""What a profile, a weapon or a piece of protection does, in plain sentences for the builder."""

from game.engine.text import count
from game.rules.trench.warband.armoury import Keyword, Protection, TrenchProfile, TrenchWeapon, WeaponKeyword

_KEYWORDS: dict[Keyword | WeaponKeyword, str] = {
    "Elite": "It may take a machine pistol or plate.",
    "Leader": "It leads the warband, and helps its morale.",
    "Tough": "The first injury that would put it out only knocks it Down.",
    "Fear": "Blows at it are less likely to hit.",
    "Fearless": "It ignores Fear.",
    "Infiltrator": "From Reserves it may come on by either group's edge.",
    "Strong": "Heavy weapons do not hinder it.",
    "Bless": "It can bless a friend, for a bonus die.",
    "Headlong": "It Charges with the better of two dice.",
    "Assault": "It may be fired in the same activation as a Charge or a Fight.",
    "Critical": "A critical hit injures more surely than usual.",
    "Cumbersome": "It takes two hands even from a Strong model.",
    "Fire": "The victim always gains a Blood marker.",
    "Flamethrower": "It hits without a roll.",
    "Heavy": "Its bearer has no Charge die, and a Heavy gun cannot move and fire.",
    "Ignore Armour": "It ignores armour.",
    "Ignore Cover": "It ignores cover.",
    "Ignore Long Range": "It is as good at long range.",
    "Piercing": "A critical hit ignores armour.",
    "Pistol": "It also serves in a Fight.",
    "Reload": "Firing ends the activation.",
    "Risky": "A miss ends the activation.",
    "Shotgun": "At long range it hits as well but injures less.",
    "Shrapnel": "A victim with no helmet always gains a Blood marker.",
}


def what_it_does(item: TrenchProfile | TrenchWeapon | Protection) -> str:
    if isinstance(item, Protection):
        if item.slot == "helmet":
            return "Shrapnel gives it no Blood marker."
        return _armour(item.modifier) + " It takes a hand." * (item.slot == "shield")
    if isinstance(item, TrenchProfile):
        skills = [_dice(item.ranged, "to shoot"), _dice(item.melee, "to fight"), _armour(item.armour)]
        parts = skills if any(skills) else ["It shoots and fights as most do."]
    else:
        hands = f", in {count(item.hands, 'hand')}" if item.hands else ""
        parts = [
            f'Reaches {item.range:g}"{hands}.' if item.range else f"For a Fight{hands}.",
            _dice(item.dice, "to hit"),
            _dice(item.injury_dice, "to injure"),
            f"Adds {item.modifier} to its Injury rolls." if item.modifier else "",
            f"Fires {item.automatic} times." if item.automatic > 1 else "",
            f'Strikes everyone within {item.blast:g}" of where it lands.' if item.blast else "",
        ]
    return " ".join(filter(None, (*parts, *(_KEYWORDS[each] for each in item.keywords))))


def _dice(dice: int, purpose: str) -> str:
    kind = "bonus" if dice > 0 else "penalty"
    return f"{count(abs(dice), f'{kind} die', f'{kind} dice')} {purpose}." if dice else ""


def _armour(modifier: int) -> str:
    return f"Takes {-modifier} off Injury rolls against it." if modifier else ""
