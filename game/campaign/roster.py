"""A campaign's fighters as the Retinue rules see them."""

from collections.abc import Iterable

from game.campaign.state import Retinue, Veteran
from game.engine.picture import Card
from game.engine.warband import Entries, RuleSystem, Warband
from game.rules.retinue.warband import validation
from game.rules.retinue.warband.cards import card_of
from game.rules.retinue.warband.profiles import FighterProfile, added, many, profile_of
from game.rules.retinue.warband.system import RETINUE

SYSTEM: RuleSystem = RETINUE


def warband_of(retinue: Retinue, entries: Iterable[Entries]) -> Warband:
    return Warband(retinue.name, SYSTEM.id, tuple(entries), {**retinue.traits, "veteran": 1}, retinue.colour)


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
    return card_of(profile(retinue, _as_it_fights(fighter)))


def condition(fighter: Veteran) -> str:
    """What a player should know at a glance, or nothing."""
    if fighter.gone:
        return "Slain" if fighter.slain else "Dismissed"
    notes = ["Misses the next battle"] * fighter.resting + ["−1 Sa for a battle"] * fighter.shaken
    return ", ".join(notes + [f"Doom: −1 {attribute}" for attribute in fighter.injuries])


def faults_of(retinue: Retinue, entries: Iterable[Entries]) -> list[str]:
    """No ruling limits a veteran retinue."""
    return validation.faults(warband_of(retinue, entries), {})


def why_not_become(retinue: Retinue, fighter: Veteran, entry: Entries) -> str:
    """Of the limits on a whole retinue only that on Casters can be broken, so the others are left out."""
    casters = [each.entry for each in retinue.roster if each is not fighter and each.entry.get("spells")]
    faults = faults_of(retinue, [entry, *(casters if entry.get("spells") else ())])
    return faults[0] if faults else ""


def removed(entry: Entries, key: str, name: str) -> Entries:
    return {**entry, key: less_one(many(entry, key), name)}


def less_one(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    index = names.index(name)
    return names[:index] + names[index + 1 :]
