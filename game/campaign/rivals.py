"""Generated rivals: raising them, what they say to you, and the battles that they fight among themselves."""

import random
from collections.abc import Collection
from itertools import cycle

from game.campaign.lore import NAMES, PLACES, STYLES, style_named
from game.campaign.outfitting import trained
from game.campaign.rewards import Combatant, Felling
from game.campaign.roster import SYSTEM, fielded, profile
from game.campaign.shopping import best_purchase
from game.campaign.standings import is_finale, rating
from game.campaign.state import Campaign, Fought, Retinue, Veteran
from game.campaign.stories import full_name, slayer, the_fallen
from game.engine.sides import SEATS
from game.engine.text import typed
from game.engine.warband import Entries, Warband
from game.rules.retinue.state import USUAL_PRIZE, Haul
from game.rules.retinue.tables import LOCATIONS
from game.scenarios.retinue.spoils import Fate, Spoils

RIVALS = 3
"""So that two can fight each other while the third fights you."""
_FOR_HIRING = 0.88
"""The share of its budget that a new rival may spend before it buys armor."""
_FALLS = (0.2, 0.35)
"""In a battle between rivals, the chance that each of the winner's and of the loser's goes Out of Action."""
_UPSETS = 3
"""There the odds of winning go as this power of the rating."""


def generated(seed: int, number: int, budget: int, taken: Collection[str]) -> list[tuple[Warband, str]]:
    """Each with its style, and no two of one archetype. Their fighters have none of the `taken` names."""
    chance, found = random.Random(f"rivals {seed}"), list[tuple[Warband, str]]()
    styles, places = chance.sample(list(STYLES), len(STYLES)), chance.sample(PLACES, number)
    names = [name for name in chance.sample(NAMES, len(NAMES)) if name not in taken]
    for place in places:
        seen = [STYLES[style].archetype for _, style in found]
        styles.remove(style := min(styles, key=lambda each: seen.count(STYLES[each].archetype)))
        found.append((_raised(style, place, names, budget, chance), style))
    return found


def _raised(key: str, place: str, names: list[str], budget: int, chance: random.Random) -> Warband:
    style = STYLES[key]
    traits: Entries = {"archetype": style.archetype, "domain": chance.choice(style.domains)}
    retinue = Retinue(f"The {place} {chance.choice(style.bands)}", "", traits, [], style=key)

    def spent() -> int:
        return sum(profile(retinue, each.entry).cost for each in retinue.fighters)

    for role, group in zip(("Leader", *style.roles), cycle(style.arms)):
        entry = trained(retinue, role, group, chance)
        if role == "Leader" or spent() + profile(retinue, entry).cost <= _FOR_HIRING * budget:
            retinue.fighters.append(Veteran(len(retinue.fighters) + 1, {**entry, "name": names.pop()}))
    while purchase := best_purchase(retinue, budget - spent()):
        retinue.fighter(purchase.fighter).entry = purchase.entry
    models = tuple(each.entry for each in retinue.fighters)
    return Warband(retinue.name, SYSTEM.id, models, traits, chance.choice(style.colours))


def meetings(campaign: Campaign, rival: int) -> list[Fought]:
    return [battle for battle in campaign.battles if battle.rival == rival]


def nemesis(campaign: Campaign, rival: int) -> tuple[Veteran, Veteran] | None:
    """The last of a rival's dead that a living fighter of Blue's slew, and that fighter."""
    return _slaying(campaign, rival, 0)


def boaster(campaign: Campaign, rival: int) -> tuple[Veteran, Veteran] | None:
    """The last of Blue's dead that a living fighter of a rival's slew, and that fighter."""
    return _slaying(campaign, 0, rival)


def _slaying(campaign: Campaign, mourners: int, slayers: int) -> tuple[Veteran, Veteran] | None:
    living = {each.id: each for each in campaign.retinues[slayers].roster}
    slain = ((each, slayer(campaign, each)) for each in reversed(the_fallen(campaign, mourners)))
    return next(((dead, living[id]) for dead, id in slain if id in living), None)


def taunt(campaign: Campaign, rival: int) -> str:
    """What a generated rival says before a battle. It remembers the dead first, and then the last result."""
    style, met = style_named(campaign.retinues[rival].style), meetings(campaign, rival)
    if not style.label:
        return ""
    if grudge := nemesis(campaign, rival):
        return f"We buried {typed(grudge[0].name)}. {typed(grudge[1].name)} will answer for it."
    if boast := boaster(campaign, rival):
        return f"{typed(full_name(campaign, boast[1]))} still tells how {typed(boast[0].name)} died."
    if is_finale(campaign):
        return style.finale
    if not met:
        return style.greeting
    return {0: style.smarting, 1: style.gloating, None: "We have a matter to finish."}[met[-1].winner]


def fought_elsewhere(
    campaign: Campaign, pair: list[int], chance: random.Random
) -> tuple[tuple[int, int], list[Spoils], list[Felling]]:
    """Settled by dice and ratings. Gives its winner and loser, their spoils, and who felled whom."""
    (winner,) = chance.choices(pair, [max(1, rating(campaign, side)) ** _UPSETS for side in pair])
    sides, location = (winner, sum(pair) - winner), chance.choice(LOCATIONS)
    bands = [fielded(campaign.retinues[side]) for side in sides]
    # Both are Orange to the player, but to each other they are the two seats.
    models = [[Combatant(each.name, seat, each.id) for each in bands[seat]] for seat in SEATS]
    fellings = [
        Felling(chance.choice(models[1 - seat]), each)
        for seat in SEATS
        for each in models[seat]
        if chance.random() < _FALLS[seat]
    ]

    def fate(model: Combatant) -> Fate:
        fell = any(each.victim == model for each in fellings)
        felled = sum(each.by == model for each in fellings)
        return Fate(model.name, "Out of Action" if fell else "Active", 0, felled, False)

    hauls = USUAL_PRIZE, Haul()
    spoils = [Spoils(not seat, location, hauls[seat], tuple(map(fate, models[seat]))) for seat in SEATS]
    return sides, spoils, fellings
