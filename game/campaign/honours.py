"""What a finished season is remembered for, and its veterans as a warband."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.roster import warband_of
from game.campaign.state import Campaign, Veteran
from game.campaign.stories import UNICORN, epitaph, full_name, tally, the_fallen, wounds
from game.campaign.training import advances_of
from game.engine.text import count
from game.engine.warband import Warband

_VETERANS = " (veterans)"
_LONGEST_NAME = 48
"""With that ending, it is still short enough for a warband file."""


class Honour(NamedTuple):
    title: str
    fighter: Veteran
    text: str


def honours(campaign: Campaign, side: int) -> Iterator[Honour]:
    """Of one retinue, living or dead. Of equals, one who has no honour yet gets it."""
    fighters = [each for each in campaign.retinues[side].fighters if not each.dismissed]
    told, honoured = {each.id: tally(campaign, each) for each in fighters}, set[int]()
    measures: list[tuple[str, Callable[[Veteran], int], Callable[[int], str]]] = [
        ("Champion", lambda f: len(told[f.id].felled), lambda n: f"Felled {count(n, 'enemy', 'enemies')}."),
        ("Unicorn-slayer", lambda f: told[f.id].beasts.count(UNICORN), lambda n: "Brought down the unicorn."),
        ("Master of arms", lambda f: advances_of(campaign, f), lambda n: f"Earned {count(n, 'advance')}."),
        (
            "Hardest to kill",
            lambda f: 0 if f.slain else told[f.id].falls,
            lambda n: f"Got up after {count(n, 'fall')}.",
        ),
        ("Most scarred", lambda f: len(wounds(f)), lambda n: f"Bore {count(n, 'lasting wound')}."),
        (
            "Never felled",
            lambda f: 0 if told[f.id].falls else told[f.id].battles,
            lambda n: f"Came through {count(n, 'battle')}.",
        ),
    ]
    for title, measure, words in measures:
        best = max(fighters, key=lambda each: (measure(each), each.id not in honoured), default=None)
        if best and measure(best):
            honoured.add(best.id)
            yield Honour(title, best, words(measure(best)))
    if missed := max(the_fallen(campaign, side), key=campaign.earned, default=None):
        yield Honour("Most missed", missed, epitaph(campaign, missed))


def veterans(campaign: Campaign, side: int) -> Warband:
    retinue = campaign.retinues[side]
    entries = ({**each.entry, "name": full_name(campaign, each)[:_LONGEST_NAME]} for each in retinue.roster)
    band = warband_of(retinue, entries)
    return replace(band, name=f"{retinue.name[:_LONGEST_NAME].removesuffix(_VETERANS)}{_VETERANS}")
