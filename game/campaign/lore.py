"""Names, wounds, nicknames and the rivals' ways of fighting, read from lore.toml."""

import random

import msgspec
from msgspec import Struct

from game.campaign.state import Campaign
from game.campaign.tables import read_data
from game.engine.text import unique


class Taste(Struct, frozen=True, forbid_unknown_fields=True):
    """What a retinue values in a fighter."""

    melee: float = 1.0
    ranged: float = 1.0
    guard: float = 0.5
    """The share of its worth that is staying alive. The rest is doing harm."""
    speed: float = 0.25


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are how a retinue is kept that a player has built."""

    label: str = ""
    about: str = ""
    bands: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    archetype: str = ""
    domains: tuple[str, ...] = ()
    ancestries: tuple[str, ...] = ("Steady", "Steady", "Keen", "Stout")
    roles: tuple[str, ...] = ()
    arms: tuple[str, ...] = ("One-Handed", "Archery", "Two-Handed")
    carries: tuple[str, ...] = ()
    size: int = 0
    taste: Taste = Taste()
    greeting: str = ""
    gloating: str = ""
    smarting: str = ""
    finale: str = ""


_lore = read_data("lore")

NAMES = msgspec.convert(_lore["names"], tuple[str, ...])
PLACES = msgspec.convert(_lore["places"], tuple[str, ...])
WOUNDS = msgspec.convert(_lore["wounds"], dict[str, tuple[str, ...]])
NICKNAMES = msgspec.convert(_lore["nicknames"], dict[str, tuple[str, ...]])
STYLES = msgspec.convert(_lore["styles"], dict[str, Style])


def style_named(name: str) -> Style:
    return STYLES.get(name, Style())


def fresh_names(campaign: Campaign, wanted: int, salt: str = "") -> list[str]:
    """The next that the campaign has not seen. Once all have been used, they come round with a number."""
    taken = [fighter.name for retinue in campaign.retinues for fighter in retinue.fighters]
    names = random.Random(f"names {campaign.seed}{salt}").sample(NAMES, len(NAMES))
    names.sort(key=lambda name: sum(each.startswith(name) for each in taken))
    return [unique(name, taken, "{} {}") for name in names[:wanted]]
