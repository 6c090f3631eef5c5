"""The Retinue rules as warband files and the builder see them."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from game.engine.picture import Card
from game.engine.text import count as counted
from game.engine.warband import (
    Allowance,
    Budget,
    Choice,
    Entries,
    Field,
    Picker,
    RuleSystem,
    Rulings,
    Warband,
    whole,
)
from game.rules.retinue.tables import (
    ANCESTRIES,
    ARCHETYPES,
    DOMAINS,
    FEATS,
    GEAR,
    RARE_ITEMS,
    RECRUITS,
    ROLES,
    SPELLS,
    WEAPONS,
)
from game.rules.retinue.warband import validation
from game.rules.retinue.warband.cards import card_of
from game.rules.retinue.warband.profiles import (
    DEFAULTS,
    LASTING_CHANGES,
    archetype_of,
    is_veteran,
    many,
    one,
    profile_of,
)
from game.rules.retinue.warband.words import what_it_does

T = TypeVar("T")


def _one(key: str, label: str, choices: list[Choice]) -> Field:
    return Field(key, label, "one", tuple(choices), default=DEFAULTS[key])


def _many(key: str, label: str, choices: list[Choice]) -> Field:
    return Field(key, label, "many", tuple(choices), default=())


def _choices(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, 0, what_it_does(name)) for name in names]


def _gear_choices() -> list[Choice]:
    return [
        Choice(
            name,
            item.cost,
            f"{what_it_does(name)} Takes {counted(item.kit, 'kit slot') if item.kit else 'no kit slot'}.",
        )
        for name, item in (WEAPONS | GEAR).items()
    ]


class RetinueSystem(RuleSystem):
    id = "retinue"
    name = "Retinue"
    default_warband = "greyfen-snares"
    warband_fields = (
        _one("archetype", "Archetype", _choices(ARCHETYPES)),
        _one("domain", "Domain", _choices(DOMAINS)),
    )
    model_fields = (
        _one("role", "Role", [Choice(name, row.cost, what_it_does(name)) for name, row in ROLES.items()]),
        _one(
            "ancestry",
            "Ancestry",
            [Choice(name, row.cost, what_it_does(name)) for name, row in ANCESTRIES.items()],
        ),
        _many("boosts", "Boosts", _choices(ROLES["Leader"].among)),
        _many("feats", "Feats", _choices(FEATS)),
        _many("gear", "Weapons and gear", _gear_choices()),
        _many("spells", "Spells", _choices(SPELLS)),
    )
    veteran_fields = (
        *(field for field in model_fields if field.key != "gear"),
        _many("gear", "Weapons and gear", [*_gear_choices(), *_choices(RARE_ITEMS)]),
        _many("learned", "Learned feats", _choices(FEATS)),
        _many("changes", "Advances and wounds", [Choice(name) for name in LASTING_CHANGES]),
        Field("fear", "Fear", "number", limits=(0, 12), default=0),
        Field("leads", "Leads", "number", limits=(0, 1), default=0),
    )

    def conflicts(self, rulings: Rulings) -> list[str]:
        fewest, budget = whole(rulings, "fewest_fighters"), whole(rulings, "budget")
        if (least := validation.least_cost(fewest)) <= budget:
            return []
        return [f"fewest_fighters is {fewest}, who cost at least {least}, but budget is {budget}."]

    def allowances(self, warband: Warband, index: int) -> dict[str, Allowance]:
        return validation.allowances(warband, index)

    def oddities(self, warband: Warband, rulings: Rulings) -> list[str]:
        """A campaign's retinue has no budget to use up, and may have lost its Caster."""
        if is_veteran(warband):
            return self.oddities_of_models(warband)
        found, domain = super().oddities(warband, rulings), DOMAINS.get(one(warband.traits, "domain"))
        casts = any(many(entry, "spells") for entry in warband.models)
        if warband.models and domain and domain.casts_with and not casts:
            found.append("Its Domain is magical, but nobody knows a spell.")
        return found

    def flaws(self, warband: Warband, index: int) -> list[str]:
        return validation.flaws(warband, index)

    def could_have(self, warband: Warband, index: int | None, key: str, choice: str) -> bool:
        return validation.could_have(warband, index, key, choice)

    def faults(self, warband: Warband, rulings: Rulings) -> list[str]:
        return validation.faults(warband, rulings)

    def budget(self, warband: Warband, rulings: Rulings) -> Budget:
        spent, limit = validation.spent(warband), whole(rulings, "budget")
        return Budget(spent, max(spent, limit) if is_veteran(warband) else limit, "Crowns")

    def card(self, warband: Warband, index: int) -> Card:
        return card_of(profile_of(warband, index))

    def distances(self, warband: Warband, index: int) -> tuple[float, tuple[float, ...]]:
        profile = profile_of(warband, index)
        further = sum(perk.by for perk in profile.own_perks.get("range", ()) if "shot" in perk.during)
        return profile.equipped["M"], tuple(
            weapon.range[1] + further for weapon in profile.weapons if weapon.range
        )

    def random_warband(self, pick: Picker, rulings: Rulings) -> Warband:
        """Hires first, then arms everyone, and spends what is left on luxuries."""
        budget = whole(rulings, "budget")
        band = _hired(pick, rulings)
        for wishes in (_weapon, _training, _luxuries):
            for index in range(len(band.models)):
                for wish in wishes(pick, band):
                    richer = _granted(band, index, wish)
                    if _is_sound(richer, index) and _within_limits(richer, budget):
                        band = richer
                        if wishes is _weapon:
                            break
        return band


Wish = dict[str, tuple[str, ...]]
"""Names to add to the lists of an entry."""


def _shuffled(pick: Picker, items: Sequence[T]) -> list[T]:
    left = list(items)
    return [left.pop(pick(len(left))) for _ in items]


def _hired(pick: Picker, rulings: Rulings) -> Warband:
    archetype = _shuffled(pick, list(ARCHETYPES))[0]
    domains = [name for name in DOMAINS if name != "Mortal" or not ARCHETYPES[archetype].magical]
    name = f"The {_shuffled(pick, RECRUITS['places'])[0]} {archetype}"
    band = Warband(
        name, RetinueSystem.id, (), {"archetype": archetype, "domain": _shuffled(pick, domains)[0]}
    )
    places = [role for role, post in archetype_of(band).posts.items() for _ in range(post.most)]
    names, budget = _shuffled(pick, RECRUITS["names"]), whole(rulings, "budget")
    fewest = validation.fewest_fighters(band, rulings)
    for size in count(min(len(places), fewest + pick(4)), -1):
        # Short of money, it hires the fewest and the cheapest.
        thrifty = size < fewest
        roles = ["Leader", *(places[:0:-1] if thrifty else _shuffled(pick, places[1:]))][: max(size, fewest)]
        models: list[Entries] = [
            {
                "name": name,
                "role": role,
                "ancestry": "Stunty" if thrifty else _shuffled(pick, list(ANCESTRIES))[0],
            }
            for name, role in zip(names, roles, strict=False)
        ]
        band = replace(band, models=tuple(models))
        if thrifty or validation.spent(band) <= 0.65 * budget:
            break
    return band


def _weapon(pick: Picker, band: Warband) -> list[Wish]:
    weapons = _shuffled(pick, [weapon for weapon in WEAPONS.values() if weapon.group])
    return [{"gear": (weapon.name,), "feats": feats} for weapon in weapons for feats in ((), (weapon.group,))]


def _training(pick: Picker, band: Warband) -> list[Wish]:
    feats = [name for name, feat in FEATS.items() if not feat.proficiency]
    spells = [spell.name for spell in SPELLS.values() if spell.domain == band.traits["domain"]]
    offers = {
        "boosts": _shuffled(pick, ROLES["Leader"].among),
        "spells": _shuffled(pick, spells),
        "feats": _shuffled(pick, feats),
    }
    return [{key: (name,)} for key, names in offers.items() for name in names]


def _luxuries(pick: Picker, band: Warband) -> list[Wish]:
    return [{"gear": (name,)} for name in _shuffled(pick, [*GEAR, "Dagger"])[:3]]


def _granted(band: Warband, index: int, wish: Wish) -> Warband:
    entry = band.models[index]
    entry = {**entry, **{key: (*many(entry, key), *names) for key, names in wish.items() if names}}
    return replace(band, models=(*band.models[:index], entry, *band.models[index + 1 :]))


def _is_sound(band: Warband, index: int) -> bool:
    return not validation.fighter_faults(band, index) and not validation.idle_picks(profile_of(band, index))


def _within_limits(band: Warband, budget: int) -> bool:
    casters = sum("spells" in entry for entry in band.models)
    return casters <= archetype_of(band).casters and validation.spent(band) <= budget


RETINUE = RetinueSystem()
