"""The three battles that a saga offers, and the hired swords who even them up or reward a lead."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.campaign.lore import fresh_names
from game.campaign.outfitting import rare_items_for
from game.campaign.rivals import boaster, meetings
from game.campaign.roster import SYSTEM, fielded
from game.campaign.standings import SCENARIOS_PLAYED, definition_of, is_finale, ranking, rating, standing
from game.campaign.state import Campaign, Fixture, Reward
from game.campaign.tables import SAGA
from game.engine.mission import Mission
from game.engine.sides import SEATS
from game.engine.warband import Entries
from game.missions.roles import role_names, roles_change_forces
from game.missions.scenario import mission_id
from game.rules.retinue.tables import ARCHETYPES, WEAPONS
from game.rules.retinue.warband.profiles import one
from game.scenarios.retinue.common import NORMAL_DENSITY

ON_OFFER = 3
_KITS = (("Battle Axe", "Shield"), ("Crossbow",), ("Sword", "Shield"))
_SEASONING, _BATTLES_A_STEP = ("+1 Sk", "+1 Mt", "+1 W", "+1 Df"), 2


def why_not_fight(mission: Mission) -> str:
    """Prisoners are no bar: they join for the battle, as hired swords do."""
    if SYSTEM.id not in mission.rules:
        return f"{mission.name} is not for the {SYSTEM.name} rules."
    if any(each.budget or each.warbands for each in mission.forces):
        return f"{mission.name} sets what a side fields, and in a campaign each fields its own retinue."
    return ""


def drawn_contracts(
    campaign: Campaign,
    missions: Sequence[Mission],
    is_playable: Callable[[Fixture], bool],
    chance: random.Random,
) -> list[Fixture]:
    """No battle comes again while there is one that has been fought less often."""
    rivals = [side for side in ranking(campaign) if side]
    rivals = rivals[:1] if is_finale(campaign) else sorted(rivals)
    kinds, found = chance.sample(list(SAGA.rewards), len(SAGA.rewards)), list[Fixture]()
    items = rare_items_for(campaign, 0)
    kinds = [kind for kind in kinds if items or kind != "item"]
    if len(rivals) == ON_OFFER and "renown" in kinds[:ON_OFFER]:
        kinds.remove("renown")  # There is most glory in beating the strongest.
        kinds.insert(rivals.index(max(rivals, key=partial(rating, campaign))), "renown")
    for battle in _battles(campaign, missions, chance):
        rival, kind = rivals[len(found) % len(rivals)], kinds[len(found)]
        reward = Reward() if is_finale(campaign) else _reward(campaign, rival, kind, items, chance)
        contract = replace(battle, rival=rival, reward=reward, allies=_allies(campaign, rival))
        if is_playable(contract):
            found.append(contract)
        if len(found) == ON_OFFER:
            break
    return found


def _battles(campaign: Campaign, missions: Sequence[Mission], chance: random.Random) -> Iterator[Fixture]:
    pool = {id: Fixture(id, "", 0, None) for id in SCENARIOS_PLAYED}
    for mission in (each for each in missions if not why_not_fight(each)):
        pool.setdefault(mission.name, Fixture(mission_id(mission), "", 0, None, mission))
    fought = [battle.mission or battle.scenario for battle in campaign.battles]
    for key in sorted(chance.sample(list(pool), len(pool)), key=fought.count):
        battle = pool[key]
        roles = role_names(battle.mission) if battle.mission and roles_change_forces(battle.mission) else None
        map, role = chance.choice(definition_of(battle).info.maps), chance.choice(roles or ("",))
        yield replace(battle, map=map, seed=chance.getrandbits(32), role=role)


def has_grudge(campaign: Campaign, rival: int) -> bool:
    """Whether a generated rival won its last meeting with Blue, or harbours the slayer of one of Blue's."""
    lost = [each.winner for each in meetings(campaign, rival)[-1:]] == [1]
    return len(campaign.retinues) > 2 and (lost or boaster(campaign, rival) is not None)


def _reward(campaign: Campaign, rival: int, kind: str, items: list[str], chance: random.Random) -> Reward:
    reward = Reward(SAGA.renown + SAGA.grudge * has_grudge(campaign, rival))
    if kind == "item":
        return replace(reward, item=chance.choice(items))
    return replace(reward, **{kind: getattr(reward, kind) + SAGA.rewards[kind]})


def allies_due(campaign: Campaign, side: int, foe: int) -> int:
    """For the underdog. The leader gets none, but in the finale, where its lead is rewarded."""
    lead = standing(campaign, side).renown - standing(campaign, foe).renown
    due = max(0, rating(campaign, foe) - rating(campaign, side)) // SAGA.rating_an_ally
    if lead > 0:
        due = min(SAGA.renown_allies, math.ceil(lead / SAGA.lead_an_ally)) if is_finale(campaign) else 0
    elif not is_finale(campaign):
        due += min(SAGA.renown_allies, -lead // SAGA.renown_an_ally)
    return max(0, min(due, SAGA.most_allies, NORMAL_DENSITY.models - len(fielded(campaign.retinues[side]))))


def _allies(campaign: Campaign, rival: int) -> tuple[tuple[Entries, ...], tuple[Entries, ...]]:
    sides = 0, rival
    blue, orange = (
        tuple(_hired_swords(campaign, sides[seat], allies_due(campaign, sides[seat], sides[1 - seat])))
        for seat in SEATS
    )
    return blue, orange


def _hired_swords(campaign: Campaign, side: int, number: int) -> Iterator[Entries]:
    """Specialists, which every archetype has. They are more seasoned as the campaign goes on."""
    free = ARCHETYPES[one(campaign.retinues[side].traits, "archetype")].posts["Specialist"].free
    for place, name in enumerate(fresh_names(campaign, number, f"hired {side} {len(campaign.battles)}")):
        gear = _KITS[place % len(_KITS)]
        weapon = WEAPONS[gear[0]]
        yield {
            "name": f"Hired {name}",
            "role": "Specialist",
            "boosts": ("RC" if weapon.range else "CC",),
            "feats": () if weapon.group in free else (weapon.group,),
            "gear": gear,
            "changes": _SEASONING[: len(campaign.battles) // _BATTLES_A_STEP],
        }
