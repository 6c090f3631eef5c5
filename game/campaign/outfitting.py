"""Gear and how it fits on a fighter, and recruits who come trained and armed."""

import random
from collections.abc import Iterator

from game.campaign.appraisal import worth
from game.campaign.lore import fresh_names, style_named
from game.campaign.roster import faults_of, less_one, profile
from game.campaign.state import Campaign, Retinue
from game.engine.warband import Entries
from game.rules.retinue.tables import (
    ARCHETYPES,
    FEATS,
    GEAR,
    RARE_ITEMS,
    ROLES,
    SPELLS,
    WEAPONS,
    Gear,
    Weapon,
)
from game.rules.retinue.warband.profiles import added, many, one
from game.rules.retinue.warband.validation import KIT, could_use

WARES: dict[str, Weapon | Gear] = {**WEAPONS, **GEAR}
"""All that Crowns can buy."""
ITEMS: dict[str, Weapon | Gear] = {**WARES, **RARE_ITEMS}
_GOOD_PICKS = 3
"""A recruit's weapon and feats are drawn from so many of the best, so that no two retinues are alike."""
_WORTH_A_CROWN = 0.15


def equipped(entry: Entries, item: str) -> tuple[Entries, tuple[str, ...]]:
    """With an item more, and what it puts down to make room. Whether that is legal is not judged here."""
    new, carried = ITEMS[item], [ITEMS[name] for name in many(entry, "gear")]
    down = [each for each in carried if _clash(new, each)]
    kept = [each for each in carried if each not in down and each.kit]
    kept.sort(key=lambda each: (_kind(each) != _kind(new), each.cost))
    while sum(each.kit for each in kept) + new.kit > KIT and kept and _gives_way(kept[0], new):
        down.append(kept.pop(0))
    gear = many(entry, "gear")
    for each in down:
        gear = less_one(gear, each.name)
    return {**entry, "gear": (*gear, item)}, tuple(each.name for each in down)


def _kind(item: Weapon | Gear) -> str:
    return item.slot if isinstance(item, Gear) else "ranged" if item.range else "melee"


def _clash(new: Weapon | Gear, old: Weapon | Gear) -> bool:
    if isinstance(new, Gear):
        return bool(new.slot) and _kind(old) == new.slot
    return new.kit == 2 and _kind(old) == "shield"


def _gives_way(old: Weapon | Gear, new: Weapon | Gear) -> bool:
    """A fighter's main weapon is put down only for another weapon."""
    return isinstance(new, Weapon) or isinstance(old, Gear) or (old.kit == 1)


def is_offered(name: str, first_edition: bool) -> bool:
    """A campaign that began in format 1 knows only the feats and spells that there were then."""
    row = FEATS.get(name) or SPELLS.get(name)
    return not (first_edition and row and row.ours)


def is_shared_already(retinue: Retinue, feat: str) -> bool:
    """Whether it is for a fighter's friends, and one of the retinue has it: two do not add up."""
    is_shared = feat in FEATS and any(perk.within for perk in FEATS[feat].perks)
    return is_shared and any(
        feat in (*many(f.entry, "feats"), *many(f.entry, "learned")) for f in retinue.roster
    )


def trained(
    retinue: Retinue, role: str, group: str, chance: random.Random, first_edition: bool = False
) -> Entries:
    """A nameless recruit in the retinue's style, with a weapon of that group if it may have one."""
    style, archetype = style_named(retinue.style), ARCHETYPES[one(retinue.traits, "archetype")]
    post, casters = archetype.posts[role], sum(bool(each.entry.get("spells")) for each in retinue.roster)
    entry: Entries = {"name": "Recruit", "role": role, "ancestry": chance.choice(style.ancestries)}

    def take_best(key: str, names: list[str], among: int = _GOOD_PICKS) -> None:
        nonlocal entry
        names = [name for name in names if not is_shared_already(retinue, name)]
        tried = (added(entry, key, name) for name in names if is_offered(name, first_edition))
        legal = [each for each in tried if not faults_of(retinue, [each])]
        legal.sort(
            key=lambda each: _WORTH_A_CROWN * _gear_cost(each) - worth(retinue.traits, each, style.taste)
        )
        entry = chance.choice(legal[:among] or [entry])

    if post.spells and archetype.magical and casters < archetype.casters:
        spells = [spell for spell in SPELLS.values() if spell.domain == one(retinue.traits, "domain")]
        for number in range(post.spells):
            attacks = [spell for spell in spells if spell.attacks and not number]
            take_best("spells", [spell.name for spell in attacks or spells])
        take_best("gear", ["Staff"])
    else:
        if group not in post.free:
            take_best("feats", [next(each for each in (group, "One-Handed") if each in _groups(retinue))])
        groups = (*post.free, *many(entry, "feats"))
        wanted = group if group in groups else "One-Handed"
        take_best("gear", [name for name, weapon in WEAPONS.items() if weapon.group == wanted])
    for item in style.carries:
        take_best("gear", [item])
    for _ in range(ROLES[role].boosts):
        take_best("boosts", list(ROLES[role].among), 1)
    for _ in range(ROLES[role].feats - len(many(entry, "feats"))):
        take_best("feats", [name for name, feat in FEATS.items() if not feat.proficiency])
    return entry


def _gear_cost(entry: Entries) -> int:
    return sum(ITEMS[name].cost for name in many(entry, "gear"))


def _groups(retinue: Retinue) -> list[str]:
    """The weapon groups that its fighters may learn."""
    ours = set(retinue.traits.values())
    return [
        name for name, feat in FEATS.items() if feat.proficiency and (not feat.who or ours & set(feat.who))
    ]


def open_roles(retinue: Retinue) -> Iterator[str]:
    for role, post in ARCHETYPES[one(retinue.traits, "archetype")].posts.items():
        if role != "Leader" and sum(one(each.entry, "role") == role for each in retinue.roster) < post.most:
            yield role


def for_hire(campaign: Campaign, side: int) -> list[Entries]:
    """One for each role that has a place. Each waits until it is hired, or until the next battle."""
    retinue, found = campaign.retinues[side], []
    for role in open_roles(retinue):
        hired = sum(one(each.entry, "role") == role for each in retinue.fighters)
        chance = random.Random(
            salt := f"recruit {campaign.seed} {side} {len(campaign.battles)} {role} {hired}"
        )
        group = chance.choice(style_named(retinue.style).arms)
        recruit = trained(retinue, role, group, chance, campaign.first_edition)
        found.append({**recruit, "name": fresh_names(campaign, 1, salt)[0]})
    return found


def rare_items_for(campaign: Campaign, side: int) -> list[str]:
    """Those that the retinue lacks, and that one of its fighters would have a use for."""
    retinue = campaign.retinues[side]
    owned = {*retinue.spares, *(item for each in retinue.roster for item in many(each.entry, "gear"))}
    profiles = [profile(retinue, each.entry) for each in retinue.roster]
    return [
        name for name in RARE_ITEMS if name not in owned and any(could_use(each, name) for each in profiles)
    ]
