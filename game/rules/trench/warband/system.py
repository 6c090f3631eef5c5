"""What makes a Trench warband legal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec import Struct, convert

from game.engine.picture import Card
from game.engine.text import typed
from game.engine.warband import Budget, Choice, Entries, Field, Picker, RuleSystem, Rulings, Warband
from game.rules.trench.warband.armoury import PROFILES, PROTECTION, WEAPONS, TrenchWeapon
from game.rules.trench.warband.kit import PLAIN_PROFILE, Kit, names_in
from game.rules.trench.warband.words import what_it_does

T = TypeVar("T")

HANDS = 2
_LEADERS = [name for name, profile in PROFILES.items() if "Leader" in profile.keywords]
_RECRUITS = (
    *("Abel", "Bram", "Cass", "Dorn", "Edda", "Flint", "Greer", "Hale", "Ivo", "Juna"),
    *("Kemp", "Lark", "Mabel", "Noll", "Osk", "Pruitt", "Quill", "Rook", "Sable", "Thorne"),
)
_BANNERS = ("Wire Cutters", "Duckboard Rats", "Last Relief", "Grey Pickets", "Sump Guard", "Night Sappers")
_OUTFITTING_TRIES = 120


class Numbers(Struct, frozen=True):
    """The rulings in force."""

    turns: int
    budget: int
    zone_depth: float
    fewest_models: int
    most_models: int
    last_turn_to_hold: int
    front_rank_reach: float


class TrenchRules(RuleSystem):
    id = "trench"
    name = "Trench"
    default_warband = "lantern-company"
    model_fields = (
        Field(
            "profile",
            "Profile",
            "one",
            tuple(Choice(item.name, item.cost, what_it_does(item)) for item in PROFILES.values()),
            default=PLAIN_PROFILE,
        ),
        Field(
            "weapons",
            "Weapons",
            "many",
            tuple(Choice(item.name, item.cost, what_it_does(item)) for item in WEAPONS.values()),
            default=(),
        ),
        Field(
            "protection",
            "Protection",
            "many",
            tuple(Choice(item.name, item.cost, what_it_does(item)) for item in PROTECTION.values()),
            default=(),
        ),
    )

    def numbers(self, rulings: Rulings) -> Numbers:
        return convert({**self.default_rulings, **rulings}, Numbers, strict=False)

    def conflicts(self, rulings: Rulings) -> list[str]:
        numbers = self.numbers(rulings)
        fewest = numbers.fewest_models
        found = []
        if fewest > numbers.most_models:
            found.append(f"fewest_models is {fewest}, which is more than most_models, {numbers.most_models}.")
        led = min(PROFILES[name].cost for name in _LEADERS)
        rest = [p.cost for p in PROFILES.values() if p.name not in _LEADERS for _ in range(p.most or fewest)]
        if (least := led + sum(sorted(rest)[: fewest - 1])) > numbers.budget:
            found.append(
                f"fewest_models is {fewest}, who cost at least {least}, but budget is {numbers.budget}."
            )
        return found

    def faults(self, warband: Warband, rulings: Rulings) -> list[str]:
        numbers, size = self.numbers(rulings), len(warband.models)
        faults = list(_excesses(warband.models, numbers))
        if size < numbers.fewest_models:
            faults.append(f"A warband needs at least {numbers.fewest_models} models; this has {size}.")
        if not any(Kit.of(model).has("Leader") for model in warband.models):
            faults.append(f"A warband needs an {' or '.join(_LEADERS)} to lead it.")
        return faults

    def flaws(self, warband: Warband, index: int) -> list[str]:
        return [] if Kit.of(warband.models[index]).weapons else ["has no weapon"]

    def budget(self, warband: Warband, rulings: Rulings) -> Budget:
        spent = sum(Kit.of(model).cost for model in warband.models)
        return Budget(spent, self.numbers(rulings).budget, "points")

    def card(self, warband: Warband, index: int) -> Card:
        return Kit.of(warband.models[index]).card

    def distances(self, warband: Warband, index: int) -> tuple[float, tuple[float, ...]]:
        kit = Kit.of(warband.models[index])
        return kit.profile.movement, tuple(weapon.range for weapon in kit.weapons)

    def random_warband(self, pick: Picker, rulings: Rulings) -> Warband:
        """Starts from the cheapest legal warband, and keeps each random purchase that breaks no limit."""
        numbers = self.numbers(rulings)

        def any_of(things: Sequence[T]) -> T:
            return things[pick(len(things))]

        def buy(index: int, **change: str | tuple[str, ...]) -> None:
            recruit: Entries = {"name": names[index], "profile": PLAIN_PROFILE}
            changed = {**(models[index] if index < len(models) else recruit), **change}
            trial = [*models[:index], changed, *models[index + 1 :]]
            if not any(_excesses(trial, numbers)):
                models[:] = trial

        first = pick(len(_RECRUITS))
        names = _RECRUITS[first:] + _RECRUITS[:first]
        models: list[Entries] = [
            {"name": names[index], "profile": PLAIN_PROFILE if index else any_of(_LEADERS)}
            for index in range(numbers.fewest_models)
        ]
        guns = [name for name, weapon in WEAPONS.items() if weapon.range and not weapon.is_grenade]
        blades = [name for name, weapon in WEAPONS.items() if not weapon.range]
        for index in range(len(models)):
            buy(index, weapons=("rifle", "bayonet"))
        for index in range(numbers.most_models):
            if index >= len(models):
                buy(len(models), weapons=("rifle", "bayonet"))
            elif index and pick(2):
                buy(index, profile=any_of(list(PROFILES)))
            if index < len(models):
                buy(index, weapons=(any_of(guns), any_of(blades)))
        for _ in range(_OUTFITTING_TRIES):
            index, (key, stock) = (
                pick(len(models)),
                any_of([("weapons", list(WEAPONS)), ("protection", list(PROTECTION))]),
            )
            buy(index, **{key: (*names_in(models[index], key), any_of(stock))})
        return Warband(any_of(_BANNERS), self.id, tuple(models))


def _excesses(models: Sequence[Entries], numbers: Numbers) -> Iterator[str]:
    """The faults that more buying cannot mend."""
    kits = [Kit.of(model) for model in models]
    for model, kit in zip(models, kits, strict=True):
        for fault in (*_unknown(model), *_kit_faults(kit)):
            yield f"{typed(kit.name)} {fault}."
    if (spent := sum(kit.cost for kit in kits)) > numbers.budget:
        yield f"The warband costs {spent} points; the limit is {numbers.budget}."
    if len(kits) > numbers.most_models:
        yield f"A warband has at most {numbers.most_models} models; this has {len(kits)}."
    bought = Counter(item for kit in kits for item in (kit.profile, *kit.weapons, *kit.protection))
    for item, number in bought.items():
        if item.most is not None and number > item.most:
            yield f"{item.title}: a warband may have {item.most} at most; this has {number}."


def _unknown(model: Entries) -> Iterator[str]:
    for key, stock in (("profile", PROFILES), ("weapons", WEAPONS), ("protection", PROTECTION)):
        for name in names_in(model, key):
            if name not in stock:
                yield f"has “{typed(name)}” under {key}, which these rules do not know"


def _kit_faults(kit: Kit) -> Iterator[str]:
    beside = " beside a shield" if kit.wears("shield") else ""
    for kind, ranged in (("ranged", True), ("melee", False)):
        weapons = [weapon for weapon in kit.weapons if bool(weapon.range) == ranged]
        if _hands_needed(kit, weapons) > HANDS:
            held = ", ".join(weapon.name for weapon in weapons if weapon.hands)
            yield f"has too few hands for these {kind} weapons{beside}: {held}"
    if sum(weapon.is_grenade for weapon in kit.weapons) > 1:
        yield "may carry only one lot of grenades"
    if sum(map(kit.is_heavy, kit.weapons)) > 1:
        yield "may carry only one Heavy weapon"
    if any(w.is_bayonet for w in kit.weapons) and not any(w.takes_bayonet for w in kit.weapons):
        mounts = ", ".join(weapon.name for weapon in WEAPONS.values() if weapon.takes_bayonet)
        yield f"has a bayonet and nothing to fix it to ({mounts})"
    for slot, number in Counter(item.slot for item in kit.protection).items():
        if number > 1:
            yield f"may have only one {slot}"
    if kit.wears("body armour") and not kit.profile.body_armour:
        yield f"is a {kit.profile.name}, and cannot wear body armour"
    for item in (*kit.weapons, *kit.protection):
        if item.elite and not kit.has("Elite"):
            yield f"is not Elite, and cannot take the {item.name}"


def _hands_needed(kit: Kit, weapons: list[TrenchWeapon]) -> int:
    shield = kit.wears("shield")
    hands = [1 if shield and weapon.goes_with_shield else weapon.hands for weapon in weapons]
    eased = any(kit.hands_for(weapon) < weapon.hands for weapon in weapons)
    return sum(hands) - eased + shield


TRENCH = TrenchRules()
