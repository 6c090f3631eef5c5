"""How the AI keeps its retinue between battles: what it wishes for, the most pressing first."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.warband import Entries
from game.rules.retinue.tables import ARCHETYPES, DOMAINS, WEAPONS
from game.rules.retinue.warband.profiles import FighterProfile, added, many

ATTRIBUTE_POINTS = {"W": 6, "Df": 5, "Mt": 4, "Sk": 4, "M": 3, "Wi": 2, "Sa": 1}
"""What a point of each attribute is worth to any fighter. The next four are on the same scale."""
BRAWLER_POINTS = {"RC": 0, "CC": 6}
ARCHER_POINTS = {"RC": 6, "CC": 2}
SKIRMISHER_POINTS = {"RC": 6, "CC": 4}
CASTING_POINT = 6
FALL_TO_ONE = 3
"""Losing the point that takes an attribute down to 1 is this many times as bad, since it forbids actions."""
WORTH_CURING = 400
"""An injury is cured once its points, times the fighter's cost, come to this."""
RICH = 150
"""With this many Crowns it buys dearer armour."""
FIGHTERS_AN_ARCHER = 3
"""It hires so that one fighter in this many can shoot."""

# Each of these is in order of preference.
SIDEARMS = ("Battle Axe", "Sword", "Mace")
FEATS = ("Hard to Kill", "Shoulder to Shoulder", "Marked Quarry", "Line Breaker")
ARCHER_ADVANCES = ("W", "Sk", "RC", "Df", "Mt")
BRAWLER_ADVANCES = ("W", "Mt", "CC", "Df", "Sk")


class Follower(NamedTuple):
    """What the steward knows of a fighter on the roster."""

    id: int
    entry: Entries
    profile: FighterProfile
    injuries: tuple[str, ...]
    experience: int
    fought: bool
    unscathed: bool
    resting: bool
    scavenging: bool


Wish = tuple[str, int, str]
"""A verb, a fighter's id and an option."""


def worth(profile: FighterProfile) -> int:
    return profile.cost


def loss(profile: FighterProfile, attribute: str) -> int:
    """What it would cost a fighter to lose a point."""
    crippled = profile.attributes[attribute] <= 2  # a fall to 1 forbids actions
    return _weight(profile, attribute) * (FALL_TO_ONE if crippled else 1)


def _weight(profile: FighterProfile, attribute: str) -> int:
    if profile.spells and attribute == DOMAINS[profile.domain].casts_with:
        return CASTING_POINT
    by_role = BRAWLER_POINTS
    if _shoots(profile):
        by_role = ARCHER_POINTS if _unarmed(profile) else SKIRMISHER_POINTS
    return (ATTRIBUTE_POINTS | by_role)[attribute]


def _shoots(profile: FighterProfile) -> bool:
    return any(weapon.range for weapon in profile.weapons) or any(spell.attacks for spell in profile.spells)


def _unarmed(profile: FighterProfile) -> bool:
    return all(weapon.range for weapon in profile.weapons)


class Steward(NamedTuple):
    roster: list[Follower]
    crowns: int
    relics: int
    spares: tuple[str, ...]
    founders: int
    battles_left: int

    @property
    def _best_first(self) -> list[Follower]:
        return sorted(self.roster, key=lambda fighter: -worth(fighter.profile))

    @property
    def _is_short(self) -> bool:
        return len(self.roster) < self.founders

    def sidearm(self) -> str:
        return min(SIDEARMS, key=self.spares.count)

    def escort(self, *, can_pay_surgeon: bool) -> int | None:
        """Everybody searches, but for one escort if a cure is wanted and can be paid for."""
        patients = [id for _, id, _ in self._cures()]
        escorts = [each for each in self.roster if each.unscathed and each.id not in patients]
        wanted = patients and can_pay_surgeon and escorts and all(each.scavenging for each in escorts)
        return escorts[0].id if wanted else None

    def survivor(self, *, gains: bool, doomed: bool) -> int:
        """Good luck goes to the best, and bad luck to the least, or to one who sits out anyway."""
        survivors = [each for each in self._best_first if each.fought]
        absent = [each for each in survivors if each.resting and not doomed]
        return survivors[0].id if gains else (absent or survivors)[-1].id

    def relics_to_sell(self) -> int:
        """Every third Relic of a sale fetches less, so it waits for the next sale if there is one."""
        return self.relics - (self.relics % 3 == 0 and self.battles_left > 1 and not self._is_short)

    def errands(self) -> Iterator[Wish]:
        """What comes before hiring: spare gear to use, and cures."""
        for each in self._best_first:
            useful = [item for item in self.spares if _unarmed(each.profile) or item not in WEAPONS]
            yield from (("take", each.id, item) for item in useful)
        yield from self._cures()

    def _cures(self) -> Iterator[Wish]:
        for each in self._best_first:
            for injury in each.injuries:
                if worth(each.profile) * _weight(each.profile, injury) >= WORTH_CURING:
                    yield "cure", each.id, injury

    def recruits(
        self, blank: Entries, archetype: str, faults: Callable[[list[Entries]], list[str]]
    ) -> Iterator[Entries]:
        """For each role that has a place, a swordsman or, to a retinue short of them, an archer."""
        spare = [WEAPONS[item] for item in self.spares if item in WEAPONS]
        one_handed = [weapon for weapon in spare if weapon.group == "One-Handed"]
        arms = [max(one_handed, key=lambda weapon: weapon.cost, default=WEAPONS[SIDEARMS[0]])]
        if FIGHTERS_AN_ARCHER * sum(_shoots(each.profile) for each in self.roster) < len(self.roster):
            arms.append(WEAPONS["Shortbow"])
        for role, post in ARCHETYPES[archetype].posts.items():
            if faults([*(each.entry for each in self.roster), {**blank, "role": role}]):
                continue
            for weapon in arms:
                recruit = added({**blank, "role": role}, "gear", weapon.name)
                recruit = recruit if weapon.group in post.free else added(recruit, "feats", weapon.group)
                boosts = [("boosts", name) for name in (("RC", "Sk") if weapon.range else ("CC", "Mt"))]
                for key, name in (*boosts, *(("feats", feat) for feat in FEATS)):
                    if not faults([better := added(recruit, key, name)]):
                        recruit = better
                yield from (recruit, {**recruit, "ancestry": "Keen" if weapon.range else "Stout"})

    def hire(self, recruits: list[Entries], cost: Callable[[Entries], int]) -> Entries | None:
        return max((each for each in recruits if cost(each) <= self.crowns), key=cost, default=None)

    def shopping(self, *, has_a_place: bool) -> Iterator[Wish]:
        """The dearer things only with Crowns to spare, and nothing while it saves up to fill a gap."""
        if has_a_place and self._is_short and self.battles_left > 1:
            return
        luxuries = ["Medium Armor", "Shield"] if self.crowns >= RICH else []
        for id, _, profile, *_ in self._best_first:
            wand = any(spell.attacks for spell in profile.spells) and not profile.carries("Wand")
            items = ["Wand"] * wand + ["Dagger"] * _unarmed(profile) + [*luxuries, "Light Armor", "Buckler"]
            yield from (("buy", id, item) for item in items)

    def lessons(self, least: int, is_dear: Callable[[Wish], bool]) -> Iterator[Wish]:
        """One cheap feat, and then attributes in order, saving for each. It avoids those that take a toll."""
        for each in (each for each in self._best_first if each.experience >= least):
            shoots = _shoots(each.profile)
            useful = ["Magic Armor"] * (self.crowns >= RICH)
            useful += [feat for feat in FEATS if feat != "Line Breaker" or not shoots]
            order = ARCHER_ADVANCES if shoots else BRAWLER_ADVANCES
            feats = [wish for name in useful if not is_dear(wish := ("learn", each.id, name))]
            raises = [wish for name in order if not is_dear(wish := ("raise", each.id, name))]
            if self.battles_left == 1:
                yield from (*raises, *feats)
            else:
                yield from (*([] if many(each.entry, "learned") else feats), *raises[:1])
