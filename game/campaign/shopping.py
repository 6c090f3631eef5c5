"""Which gear would do a retinue most good, by what it does for each fighter."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.campaign.appraisal import worth
from game.campaign.lore import style_named
from game.campaign.outfitting import ITEMS, WARES, equipped
from game.campaign.roster import EntriesKey, faults_of, key_of
from game.campaign.state import Retinue
from game.engine.warband import Entries
from game.rules.retinue.tables import ARCHETYPES, WEAPONS
from game.rules.retinue.warband.profiles import many, one

WORTH_A_CROWN = 0.07
"""What a Crown must bring, in a plain fighter's hundredths, for the AI to spend it."""
_RICH = 200
"""With more Crowns than this, each is held less dear."""
_LEAST_GAIN = 3.0
"""Beyond its price. Less is not worth the trouble."""


class Purchase(NamedTuple):
    gain: float
    fighter: int
    item: str
    entry: Entries
    """The fighter's, with the item."""


def worth_to(retinue: Retinue, entry: Entries) -> float:
    return worth(retinue.traits, entry, style_named(retinue.style).taste)


def fittings(retinue: Retinue, items: Iterable[str]) -> Iterator[Purchase]:
    """Each item on each fighter who would be the better for it."""
    items = tuple(dict.fromkeys(items))
    for fighter in retinue.roster:
        gains = _gains(key_of(retinue.traits), retinue.style, key_of(fighter.entry), items)
        yield from (Purchase(gain, fighter.id, item, entry) for gain, item, entry in gains)


@lru_cache(maxsize=512)
def _gains(
    traits: EntriesKey,
    style: str,
    fighter: EntriesKey,
    items: tuple[str, ...],
) -> list[tuple[float, str, Entries]]:
    retinue, entry, found = Retinue("", "", dict(traits), [], style=style), dict(fighter), []
    post = ARCHETYPES[one(retinue.traits, "archetype")].posts[one(entry, "role")]
    groups, now = ("", *post.free, *many(entry, "feats"), *many(entry, "learned")), worth_to(retinue, entry)
    for item in items:
        if item in WEAPONS and WEAPONS[item].group not in groups:
            continue
        laden, put_down = equipped(entry, item)
        if set(put_down) & set(style_named(style).carries):
            continue
        if not faults_of(retinue, [laden]) and (gain := worth_to(retinue, laden) - now) > 0:
            found.append((gain, item, laden))
    return found


def best_purchase(retinue: Retinue, crowns: int, *, can_wait: bool = False) -> Purchase | None:
    """If it can wait, it does not fritter away on trifles what would soon buy something twice as good."""

    def net_gain(purchase: Purchase) -> float:
        return purchase.gain - WORTH_A_CROWN * ITEMS[purchase.item].cost * min(1, _RICH / max(1, crowns))

    wanted = [each for each in fittings(retinue, WARES) if net_gain(each) >= _LEAST_GAIN]
    least = max(map(net_gain, wanted), default=0) / 2 if can_wait else 0
    affordable = (each for each in wanted if ITEMS[each.item].cost <= crowns and net_gain(each) >= least)
    return max(affordable, key=net_gain, default=None)
