"""A roster entry, worked out: attributes, kit, feats and cost.

Names that the rulebook does not know are skipped here, and reported by `validation.faults`.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from game.engine.picture import BEAST_FIGURES
from game.engine.warband import VETERAN, Entries, Rulings, Warband, whole
from game.rules.retinue.tables import (
    ANCESTRIES,
    ARCHETYPES,
    ATTRIBUTES,
    BEASTS,
    DOMAINS,
    FEATS,
    GEAR,
    RARE_ITEMS,
    ROLES,
    SPELLS,
    UNARMED,
    WEAPONS,
    Archetype,
    Gear,
    Perk,
    Post,
    Spell,
    Weapon,
)

T = TypeVar("T")

MOST_CHANGE = 3
DEFAULTS = {"archetype": "Hunters", "domain": "Mortal", "role": "Rank", "ancestry": "Steady"}
LASTING_CHANGES = {f"{sign}1 {name}": (name, int(f"{sign}1")) for name in ATTRIBUTES for sign in "+-"}
"""What a veteran's `changes` may list, such as "-1 M"."""


class FighterProfile(Struct, frozen=True, dict=True):
    name: str
    title: str
    attributes: dict[str, int]
    weapons: tuple[Weapon, ...] = ()
    gear: tuple[Gear, ...] = ()
    feats: tuple[str, ...] = ()
    spells: tuple[Spell, ...] = ()
    domain: str = ""
    leader: bool = False
    fear: int = 0
    focus: str = ""
    """The attribute that its attack spells use in place of Sk."""
    cost: int = 0
    body: str = ""
    head: str = ""

    @cached_property
    def melee_weapons(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range is None) or (UNARMED,)

    @cached_property
    def ranged_weapons(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range or weapon.throw)

    @cached_property
    def reach(self) -> float:
        return max(weapon.reach for weapon in self.melee_weapons)

    @cached_property
    def perks(self) -> tuple[Perk, ...]:
        """A second Wand adds nothing."""
        owned = [*(FEATS[feat].perks for feat in self.feats), *(item.perks for item in self.gear)]
        return tuple(dict.fromkeys(perk for perks in owned for perk in perks))

    @cached_property
    def own_perks(self) -> dict[str, tuple[Perk, ...]]:
        """By what they give. Those that it shares with its friends are left out."""
        own = [perk for perk in self.perks if not perk.within]
        return {perk.gives: tuple(each for each in own if each.gives == perk.gives) for perk in own}

    @cached_property
    def equipped(self) -> dict[str, int]:
        """Its attributes with what its feats and gear always add."""
        return {
            name: value and changed_by(value, sum(perk.by for perk in self.own_perks.get(name, ())))
            for name, value in self.attributes.items()
        }

    def carries(self, name: str) -> bool:
        return any(item.name == name for item in self.gear)

    def wears(self, slot: str) -> Gear | None:
        return next((item for item in self.gear if item.slot == slot), None)

    def barred(self, attribute: str) -> str | None:
        """A lasting 1 forbids the actions that rest on the attribute."""
        return f"Its {attribute} of 1 forbids that." if self.attributes[attribute] <= 1 else None


def changed_by(attribute: int, change: int) -> int:
    return max(1, attribute + max(-MOST_CHANGE, min(MOST_CHANGE, change)))


def one(entries: Entries, key: str) -> str:
    return str(entries.get(key, DEFAULTS.get(key, "")))


def many(entries: Entries, key: str) -> tuple[str, ...]:
    value = entries.get(key, ())
    return tuple(value) if isinstance(value, tuple | list) else (str(value),)


def known(names: Iterable[str], rows: Mapping[str, T]) -> tuple[T, ...]:
    return tuple(rows[name] for name in names if name in rows)


def _row(entries: Entries, key: str, rows: Mapping[str, T]) -> T:
    return rows.get(one(entries, key), rows[DEFAULTS[key]])


def archetype_of(warband: Warband) -> Archetype:
    return _row(warband.traits, "archetype", ARCHETYPES)


def post_of(warband: Warband, entry: Entries) -> Post:
    """A role that the archetype lacks is a post with no places."""
    return archetype_of(warband).posts.get(one(entry, "role"), Post(one(entry, "role"), 0))


def is_veteran(warband: Warband) -> bool:
    return bool(warband.traits.get(VETERAN))


def profile_of(warband: Warband, index: int) -> FighterProfile:
    entry = warband.models[index]
    post, ancestry = post_of(warband, entry), _row(entry, "ancestry", ANCESTRIES)
    weapons, gear = known(many(entry, "gear"), WEAPONS), known(many(entry, "gear"), GEAR | RARE_ITEMS)
    spells = known(dict.fromkeys(many(entry, "spells")), SPELLS)
    feats = dict.fromkeys((*post.free, *many(entry, "feats"), *many(entry, "learned")))
    recruited = {
        name: value + many(entry, "boosts").count(name) for name, value in ancestry.attributes.items()
    }
    casts_with = _row(warband.traits, "domain", DOMAINS).casts_with or "Wi"
    focused = any("Focus" in weapon.traits for weapon in weapons)
    hired = _row(entry, "role", ROLES).cost + ancestry.cost + (post.caster_cost if spells else 0)
    fear = entry.get("fear", 0)
    return FighterProfile(
        name=one(entry, "name"),
        title=f"{one(entry, 'ancestry')} {post.title}",
        attributes=_changed(recruited, many(entry, "changes")),
        weapons=weapons,
        gear=gear,
        feats=tuple(feat for feat in feats if feat in FEATS),
        spells=spells,
        domain=one(warband.traits, "domain"),
        leader=one(entry, "role") == "Leader" or bool(entry.get("leads")),
        fear=fear if isinstance(fear, int) else 0,
        focus=max((casts_with, "Wi", "Sa"), key=recruited.__getitem__) if focused else "",
        cost=hired + sum(weapon.cost for weapon in weapons) + sum(item.cost for item in gear),
        body=archetype_of(warband).body,
        head=post.head,
    )


def _changed(attributes: dict[str, int], changes: tuple[str, ...]) -> dict[str, int]:
    steps = known(changes, LASTING_CHANGES)
    return {
        name: max(1, value + sum(step for changed, step in steps if changed == name))
        for name, value in attributes.items()
    }


def beast_profile(name: str, strength: str, rulings: Rulings) -> FighterProfile:
    """Of a figure of neither side."""
    beast = BEASTS[strength]
    ruled = {"Df": whole(rulings, beast.defense_ruling)} if beast.defense_ruling else {}
    attributes = beast.attributes | ruled
    body = beast.body or BEAST_FIGURES[strength].body
    return FighterProfile(
        name, "Beast", attributes, (beast.weapon,), feats=beast.feats, fear=beast.fear, body=body
    )


def added(entry: Entries, key: str, name: str) -> Entries:
    return {**entry, key: (*many(entry, key), name)}
