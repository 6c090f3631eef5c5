"""What is remembered of a fighter: its tally, its wounds, its nickname and its end."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.campaign.chance import one_of
from game.campaign.lore import NICKNAMES, WOUNDS
from game.campaign.roster import lasting_losses, profile
from game.campaign.standings import battle_name
from game.campaign.state import BATTLE, Campaign, ChronicleLine, Veteran, seat_of
from game.engine.text import bold, count, name, typed
from game.rules.retinue.tables import ATTRIBUTE_NAMES

UNICORN = "Unicorn"
CASUALTY_ROLL = "Casualty roll"
SAT_OUT = "Sat it out."
# What a nickname takes
_RAMPAGE = 3
"""Enemies felled in one battle."""
_LEADERS, _TALLY, _BEASTS = 2, 5, 3
"""Leaders, enemies and beasts felled in all."""
_FALLS = 3
_UNTOUCHED = 8
"""Battles with no fall."""


class Tally(NamedTuple):
    battles: int
    felled: tuple[int, ...]
    beasts: tuple[str, ...]
    falls: int
    """How often it has gone Out of Action."""
    nickname: str


def tally(campaign: Campaign, fighter: Veteran) -> Tally:
    story = campaign.story(fighter)
    return Tally(
        sum(line.title == BATTLE and line.text != SAT_OUT for line in story),
        tuple(id for line in story for id in line.felled),
        tuple(beast for line in story for beast in line.beasts),
        sum(line.title == CASUALTY_ROLL for line in story),
        next((line.nickname for line in reversed(story) if line.nickname), ""),
    )


def full_name(campaign: Campaign, fighter: Veteran) -> str:
    return f"{fighter.name} {tally(campaign, fighter).nickname}".strip()


def wounds(fighter: Veteran) -> list[tuple[str, str]]:
    """The name and the attribute of each."""
    hurt = Counter(lasting_losses(fighter)) - Counter(fighter.tolls)
    return [(one_of(WOUNDS[each], fighter.id + n), each) for each in hurt for n in range(hurt[each])]


def wounds_text(fighter: Veteran) -> str:
    return " ".join(f"{name}: −1 {ATTRIBUTE_NAMES[attribute]}." for name, attribute in wounds(fighter))


def next_wound(fighter: Veteran, attribute: str) -> str:
    """The name that one more there would have."""
    return one_of(WOUNDS[attribute], fighter.id + sum(each == attribute for _, each in wounds(fighter)))


def earned_nickname(campaign: Campaign, fighter: Veteran, line: ChronicleLine, awarded: bool) -> str:
    """By a battle whose line is yet to be booked. Only the unicorn replaces one, and none is shared."""
    before, taken = tally(campaign, fighter), {each.nickname for each in campaign.chronicle}
    for deed in _deeds(campaign, fighter, before, line, awarded):
        free = [each for each in NICKNAMES[deed] if each not in taken]
        if free and (not before.nickname or (deed == "unicorn" and UNICORN not in before.beasts)):
            return one_of(free, fighter.id)
    return ""


def _deeds(
    campaign: Campaign, fighter: Veteran, before: Tally, line: ChronicleLine, awarded: bool
) -> Iterator[str]:
    felled = (*before.felled, *line.felled)
    victims = [campaign.find(id) for id in felled if id]
    comrades = [each for each in campaign.retinues[line.side].fighters if each.slain]
    stood = fighter.ended != "Out of Action"
    done = {
        "unicorn": UNICORN in line.beasts,
        "rampage": len(line.felled) >= _RAMPAGE,
        "avenger": any(slayer(campaign, each) in set(line.felled) - {0} for each in comrades),
        "leaders": sum(profile(campaign.retinues[side], each.entry).leader for side, each in victims)
        >= _LEADERS,
        "tally": len(felled) >= _TALLY,
        "beast": len(before.beasts) + len(line.beasts) >= _BEASTS,
        "award": awarded,
        "survivor": before.falls >= _FALLS and stood,
        "untouched": before.battles + 1 >= _UNTOUCHED and not before.falls and stood and bool(felled),
    }
    return (deed for deed, is_done in done.items() if is_done)


def last_battle(campaign: Campaign, fighter: Veteran) -> ChronicleLine | None:
    return next((line for line in reversed(campaign.story(fighter)) if line.title == BATTLE), None)


def slayer(campaign: Campaign, fighter: Veteran) -> int:
    """The id of whoever felled it in its last battle, or 0."""
    line = last_battle(campaign, fighter)
    return line.by if line else 0


def the_fallen(campaign: Campaign, side: int) -> list[Veteran]:
    """In the order of their deaths."""
    slain = [each for each in campaign.retinues[side].fighters if each.slain]
    return sorted(slain, key=lambda each: max((line.battle for line in campaign.story(each)), default=0))


def record_of(campaign: Campaign, fighter: Veteran) -> str:
    """Such as "4 battles, 3 enemies felled, and the Unicorn"."""
    told = tally(campaign, fighter)
    parts = [count(told.battles, "battle")]
    if told.felled:
        parts.append(f"{count(len(told.felled), 'enemy', 'enemies')} felled")
    parts += [f"slew the {typed(beast)}" for beast in dict.fromkeys(told.beasts)]
    return ", ".join(parts)


def epitaph(campaign: Campaign, fighter: Veteran) -> str:
    line = last_battle(campaign, fighter)
    if line is None or not line.battle:
        return "Died before seeing a battle."
    side, _ = campaign.find(fighter.id)
    fought = campaign.battles[line.battle - 1]
    when = f"battle {line.battle}" + (f", {typed(battle_name(fought))}" if side in fought.sides else "")
    if fighter.ended != "Out of Action":
        return f"Died after {when}."
    if not line.by:
        return f"Fell in {when}."
    foe_side, foe = campaign.find(line.by)
    by = f"{name(full_name(campaign, foe), seat_of(foe_side))} of {typed(campaign.retinues[foe_side].name)}"
    return f"Fell to {by} in {when}."


def news(campaign: Campaign, side: int) -> list[tuple[str, str]]:
    """What became of a retinue in and since the last battle, in brief and under headings."""
    retinue, number = campaign.retinues[side], len(campaign.battles)
    lines = [line for line in campaign.chronicle if (line.battle, line.side) == (number, side)]

    def about(*titles: str) -> str:
        told: dict[int, list[str]] = {}
        for line in (each for each in lines if each.title in titles):
            told.setdefault(line.fighter, []).append(re.sub(r"^(Learns|Joins.* as) |\.$", "", line.text))
        return "\n".join(
            f"{bold(typed(retinue.fighter(id).name))}: {', '.join(each)}" for id, each in told.items()
        )

    dead = [each for each in the_fallen(campaign, side) if any(line.fighter == each.id for line in lines)]
    named = [retinue.fighter(line.fighter) for line in lines if line.nickname]
    found = [
        *((line.title, line.text) for line in lines[:1] if campaign.this_season),
        ("Slain", "\n".join(f"{bold(typed(each.name))}. {epitaph(campaign, each)}" for each in dead)),
        ("Named", ", ".join(typed(full_name(campaign, each)) for each in named)),
        ("Joined", about("Recruited", "Volunteer")),
        ("Learned", about("Advance")),
        ("Bought", about("Bought")),
    ]
    return [(title, text) for title, text in found if text]
