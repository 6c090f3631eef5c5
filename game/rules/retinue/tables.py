"""The rulebook's numbers, read from the TOML files beside this one."""

import tomllib
from typing import Any, Literal

import msgspec
from msgspec import Struct

from game.assets import rules_folder

ATTRIBUTES = ("M", "CC", "RC", "Mt", "Sk", "Wi", "Sa", "Df", "W")
ATTRIBUTE_NAMES = dict(
    zip(
        ATTRIBUTES,
        ("Move", "Melee", "Ranged", "Might", "Skill", "Will", "Sanity", "Defense", "Wounds"),
        strict=True,
    )
)
RADIUS = 0.5
"""Of every base and marker."""
LONE_RANGE = 3.0
"""A fighter with no Active friend this near is alone."""


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Ancestry(_Row, frozen=True):
    cost: int
    attributes: dict[str, int]


class Role(_Row, frozen=True):
    cost: int
    boosts: int
    among: tuple[str, ...]
    feats: int


class Post(_Row, frozen=True):
    title: str
    most: int
    head: str = ""
    free: tuple[str, ...] = ()
    spells: int = 0
    caster_cost: int = 25


class Archetype(_Row, frozen=True):
    body: str
    hint: str
    posts: dict[str, Post]
    extra_fighters: int = 0
    casters: int = 1
    magical: bool = False


class Domain(_Row, frozen=True):
    casts_with: str = ""
    beats: str = ""


Attribute = Literal["M", "CC", "RC", "Mt", "Sk", "Wi", "Sa", "Df"]
InAttack = Literal["Might", "Skill", "hit", "crit", "range", "Might defense", "Skill defense"]
ToRoll = Literal["casting", "primer", "recovery", "help", "nerve"]
Gift = Literal[Attribute, InAttack, ToRoll, "Fear", "ward", "scramble", "climb"]
AttackKind = Literal["melee", "shot", "spell"]
When = Literal["", "charged", "unmoved", "wounded", "alone", "beside a friend", "foe charged", "foe wounded"]


class Perk(_Row, frozen=True):
    """One thing that a feat, item or spell does. `perks.py` applies it, and `warband/words.py` says it."""

    gives: Gift
    by: int = 1
    during: tuple[AttackKind, ...] = ()
    """The attacks that it counts in, whether made or suffered; with none, all."""
    when: When = ""
    within: float = 0.0
    """It is for every friend this near an Active owner."""
    source: str = ""
    """The name of its row."""

    def __post_init__(self) -> None:
        if self.gives in (*ATTRIBUTES, "Fear") and (self.during or self.when):
            raise ValueError(f"a perk that gives {self.gives} holds at all times")


class FeatRow(_Row, frozen=True):
    name: str
    hint: str = ""
    """What it does, if perks cannot say it."""
    perks: tuple[Perk, ...] = ()
    who: tuple[str, ...] = ()
    proficiency: bool = False
    ours: bool = False
    """It is not in the tabletop game."""


class Weapon(_Row, frozen=True):
    name: str
    might: str
    skill: str
    group: str = ""
    cost: int = 0
    kit: int = 1
    type: str = ""
    range: tuple[float, float] | None = None
    traits: tuple[str, ...] = ()
    throw: str = ""
    """The attribute that says how far it can be thrown."""
    primer: int = 0

    @property
    def reach(self) -> float:
        return 2.0 if "Reach" in self.traits else 1.0


class Gear(_Row, frozen=True):
    name: str
    cost: int
    hint: str = ""
    perks: tuple[Perk, ...] = ()
    slot: Literal["armor", "shield", "rare item", ""] = ""
    kit: int = 1
    who: tuple[str, ...] = ()
    might: int = 0
    skill: int = 0
    first_might: tuple[int, ...] = ()
    first_skill: tuple[int, ...] = ()


class Spell(_Row, frozen=True):
    name: str
    domain: str
    difficulty: int
    range: tuple[float, float] = (0.0, float("inf"))
    friendly: bool = False
    might: str = ""
    skill: str = ""
    resist: str = ""
    effect: str = ""
    mishap: str = ""
    recoil: str = ""
    traits: tuple[Literal["Impact", "Piercing", "Volley"], ...] = ()
    ours: bool = False

    @property
    def attacks(self) -> bool:
        return bool(self.might)


class ConditionRow(_Row, frozen=True):
    name: str
    hint: str = ""
    perks: tuple[Perk, ...] = ()
    lasts: Literal["", "turn", "kept up"] = ""


class Find(_Row, frozen=True):
    """A row of a table rolled on 2d6."""

    to: int
    label: str
    crowns: int = 0
    relics: int = 0
    weapons: int = 0
    hits: tuple[int, int] | None = None

    @property
    def pays(self) -> bool:
        return bool(self.crowns or self.relics or self.weapons)


class Beast(_Row, frozen=True):
    attributes: dict[str, int]
    weapon: Weapon
    body: str = ""
    fear: int = 0
    feats: tuple[str, ...] = ()
    defense_ruling: str = ""
    """The ruling that sets its Df, if one does."""


def _read(file: str) -> dict[str, Any]:
    return tomllib.loads((rules_folder("retinue") / f"{file}.toml").read_text(encoding="utf-8"))


def _named(rows: dict[str, Any], **shared: object) -> dict[str, Any]:
    named = {name: {"name": name, **shared, **row} for name, row in rows.items()}
    for name, row in named.items():
        for perk in row.get("perks", ()):
            perk["source"] = name
    return named


_people, _armoury, _spells, _tables = map(_read, ("people", "armoury", "spells", "tables"))

ANCESTRIES = msgspec.convert(_people["ancestries"], dict[str, Ancestry])
ROLES = msgspec.convert(_people["roles"], dict[str, Role])
ARCHETYPES = msgspec.convert(_people["archetypes"], dict[str, Archetype])
DOMAINS = msgspec.convert(_people["domains"], dict[str, Domain])
FEATS = msgspec.convert(_named(_people["feats"]), dict[str, FeatRow])
BEASTS = msgspec.convert(_people["beasts"], dict[str, Beast])
RECRUITS = msgspec.convert(_people["recruits"], dict[str, tuple[str, ...]])
WEAPONS = msgspec.convert(_named(_armoury["weapons"]), dict[str, Weapon])
ADVANTAGE = msgspec.convert(_armoury["advantage"], dict[str, str])
GEAR = msgspec.convert(_named(_armoury["gear"]), dict[str, Gear])
RARE_ITEMS = msgspec.convert(_named(_armoury["rare"], slot="rare item", kit=0), dict[str, Gear])
TRAITS = msgspec.convert(_armoury["traits"], dict[str, str])
SPELLS = msgspec.convert(_named(_spells["spells"]), dict[str, Spell])
CONDITIONS = msgspec.convert(_named(_spells["conditions"]), dict[str, ConditionRow])
LOCATIONS = msgspec.convert(_tables["locations"], tuple[str, ...])
LOOT = msgspec.convert(_tables["loot"], tuple[Find, ...])
POCKETS = msgspec.convert(_tables["pockets"], tuple[Find, ...])

UNARMED = Weapon("Unarmed", "+0", "+0", kit=0)
