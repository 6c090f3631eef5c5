"""A campaign's fighters as the Retinue rules see them."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from game.campaign.state import Retinue, Veteran
from game.engine.picture import Card
from game.engine.warband import VETERAN, Entries, RuleSystem, Value, Warband
from game.rules.retinue.tables import ATTRIBUTE_NAMES
from game.rules.retinue.warband import validation
from game.rules.retinue.warband.profiles import FighterProfile, added, many, profile_of
from game.rules.retinue.warband.system import RETINUE

SYSTEM: RuleSystem = RETINUE
EntriesKey = tuple[tuple[str, Value], ...]


def key_of(entries: Entries, *left_out: str) -> EntriesKey:
    """For a cache. The AI asks the same questions about a fighter many times."""
    return tuple(each for each in entries.items() if each[0] not in left_out)


def warband_of(retinue: Retinue, entries: Iterable[Entries]) -> Warband:
    return Warband(retinue.name, SYSTEM.id, tuple(entries), {**retinue.traits, VETERAN: 1}, retinue.colour)


def fielded(retinue: Retinue) -> list[Veteran]:
    """If nobody is fit, those who would sit out play."""
    return [fighter for fighter in retinue.roster if not fighter.resting] or retinue.roster


def for_battle(retinue: Retinue) -> Warband:
    return warband_of(retinue, map(_as_it_fights, fielded(retinue)))


def _as_it_fights(fighter: Veteran) -> Entries:
    return added(fighter.entry, "changes", "-1 Sa") if fighter.shaken else fighter.entry


def profile(retinue: Retinue, entry: Entries) -> FighterProfile:
    return profile_of(warband_of(retinue, [entry]), 0)


def card(retinue: Retinue, fighter: Veteran) -> Card:
    return SYSTEM.card_with_picture(warband_of(retinue, [_as_it_fights(fighter)]), 0)


def lasting_losses(fighter: Veteran) -> list[str]:
    """The attribute of each point that it has lost for good, in order."""
    return [change[3:] for change in many(fighter.entry, "changes") if change.startswith("-")]


def condition(fighter: Veteran) -> str:
    """What a player should know at a glance, or nothing."""
    if fighter.gone:
        return "Slain" if fighter.slain else "Dismissed"
    notes = ["Misses the next battle"] * fighter.resting + ["−1 Sanity for a battle"] * fighter.shaken
    losses = Counter(lasting_losses(fighter))
    return ", ".join(notes + [f"−{points} {ATTRIBUTE_NAMES[name]}" for name, points in losses.items()])


def faults_of(retinue: Retinue, entries: Iterable[Entries]) -> list[str]:
    """No ruling limits a veteran retinue."""
    return list(_faults(key_of(retinue.traits), tuple(map(key_of, entries))))


@lru_cache(maxsize=8192)
def _faults(traits: EntriesKey, entries: tuple[EntriesKey, ...]) -> list[str]:
    return validation.faults(
        Warband("", SYSTEM.id, tuple(map(dict, entries)), {**dict(traits), VETERAN: 1}), {}
    )


def why_not_become(retinue: Retinue, fighter: Veteran, entry: Entries) -> str:
    """Of the limits on a whole retinue only that on Casters can be broken, so the others are left out."""
    casters = [each.entry for each in retinue.roster if each is not fighter and each.entry.get("spells")]
    faults = faults_of(retinue, [entry, *(casters if entry.get("spells") else ())])
    return (
        faults[0].replace("this has", "this would make").replace(" carries ", " would carry ")
        if faults
        else ""
    )


def removed(entry: Entries, key: str, name: str) -> Entries:
    return {**entry, key: less_one(many(entry, key), name)}


def less_one(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    index = names.index(name)
    return names[:index] + names[index + 1 :]
