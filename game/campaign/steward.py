"""How the AI keeps its retinue between battles. It chooses among the offers that a player would see."""

from collections.abc import Iterator

from game.campaign.casualties import Injury, Succession
from game.campaign.market import WARES, Market, Sale, hiring_cost, plain_recruit
from game.campaign.roster import added, faults_of
from game.campaign.state import Fighter
from game.campaign.steps import DONE, HIRE, ROLL, Decision, Step
from game.campaign.survival import FoundWeapon, SurvivalRoll, Survivor
from game.campaign.tables import ADVANCES, SURGEON_FEE, relic_price
from game.campaign.training import Advances
from game.engine.warband import Entries
from game.rules.retinue.tables import ARCHETYPES, DOMAINS, WEAPONS
from game.rules.retinue.warband.profiles import FighterProfile, many, one

_FEATS = ("Hard to Kill", "Shoulder to Shoulder", "Marked Quarry", "Line Breaker")
_SIDEARMS = ("Battle Axe", "Sword", "Mace")
_RICH = 150
_WORTH_CURING = 400
"""A fighter's cost times the weight of the attribute that it has lost."""


def choose(step: Step) -> Decision:
    match step:
        case FoundWeapon():
            return Decision("pick", option=min(_SIDEARMS, key=step.retinue.spares.count))
        case Injury():
            hurt = step.profile(step.fighter)
            return min(_open(step), key=lambda decision: _loss(hurt, decision.option))
        case SurvivalRoll():
            return _scavenge(step)
        case Survivor():
            return _survivor(step)
        case Succession():
            return max(_open(step), key=lambda heir: _worth(step, step.retinue.fighter(heir.fighter)))
        case Sale():
            return _sell(step)
        case Market():
            return next(_errands(step), DONE)
        case Advances():
            return next(_lessons(step), DONE)
    return ROLL


def _open(step: Step, fighter: Fighter | None = None) -> list[Decision]:
    return [offer.decision for offer in step.offers(fighter) if not offer.refusal]


def _worth(step: Step, fighter: Fighter) -> int:
    return step.profile(fighter).cost


def _best_first(step: Step) -> list[Fighter]:
    return sorted(step.retinue.roster, key=lambda fighter: -_worth(step, fighter))


def _shoots(profile: FighterProfile) -> bool:
    return any(weapon.range for weapon in profile.weapons) or any(spell.attacks for spell in profile.spells)


def _loss(profile: FighterProfile, attribute: str) -> int:
    """A fall to 1 forbids actions."""
    return _weight(profile, attribute) * (3 if profile.attributes[attribute] <= 2 else 1)


def _weight(profile: FighterProfile, attribute: str) -> int:
    """How much one point of an attribute matters to a fighter."""
    weights = {"W": 6, "Df": 5, "Mt": 4, "Sk": 4, "M": 3, "Wi": 2, "Sa": 1}
    brawls = any(weapon.range is None for weapon in profile.weapons)
    weights |= {"RC": 6, "CC": 4 if brawls else 2} if _shoots(profile) else {"RC": 0, "CC": 6}
    if profile.spells:
        weights[DOMAINS[profile.domain].casts_with] = 6
    return weights[attribute]


def _cures_wanted(step: Step) -> list[Decision]:
    return [
        Decision("cure", fighter.id, injury)
        for fighter in _best_first(step)
        for injury in fighter.injuries
        if _worth(step, fighter) * _weight(step.profile(fighter), injury) >= _WORTH_CURING
    ]


def _scavenge(step: SurvivalRoll) -> Decision:
    """Everybody searches, but for one escort if a cure is wanted and can be paid for."""
    retinue, patients = step.retinue, [cure.fighter for cure in _cures_wanted(step)]
    escorts = [each for each in retinue.roster if each.unscathed and each.id not in patients]
    affordable = retinue.crowns + relic_price(retinue.relics) >= SURGEON_FEE
    if patients and affordable and escorts and all(each.scavenging for each in escorts):
        return Decision("scavenge", escorts[0].id)
    return ROLL


def _survivor(step: Survivor) -> Decision:
    survivors = [each for each in _best_first(step) if each.ended]
    if step.result.experience:
        return Decision("name", survivors[0].id)
    absent = [] if step.result.doom else [each for each in survivors if each.resting]
    return Decision("name", (absent or survivors)[-1].id)


def _sell(step: Sale) -> Decision:
    """Every third Relic of a sale fetches less, so it waits for the next sale if there is one."""
    relics, campaign = step.retinue.relics, step.campaign
    waits = relics % 3 == 0 and len(campaign.battles) + 1 < campaign.length and not _is_short(step)
    return Decision("sell", option=str(relics - waits))


def _is_short(step: Step) -> bool:
    founders = sum(
        line.battle == 0 and line.side == step.side and bool(line.fighter) for line in step.campaign.chronicle
    )
    return len(step.retinue.roster) < founders


def _errands(step: Market) -> Iterator[Decision]:
    """The most pressing first: spare gear to use, cures, recruits, and then gear to buy."""
    retinue, fighters = step.retinue, _best_first(step)
    for fighter in fighters:
        unarmed = all(weapon.range for weapon in step.profile(fighter).weapons)
        wanted = [item for item in retinue.spares if unarmed or item not in WEAPONS]
        yield from _allowed(step, fighter, "take", wanted)
    yield from (cure for cure in _cures_wanted(step) if cure in _open(step, retinue.fighter(cure.fighter)))
    recruits = _recruits(step)
    if affordable := [recruit for recruit in recruits if hiring_cost(retinue, recruit) <= retinue.crowns]:
        yield HIRE._replace(recruit=max(affordable, key=lambda recruit: hiring_cost(retinue, recruit)))
    if recruits and _is_short(step) and len(step.campaign.battles) + 1 < step.campaign.length:
        return  # It saves up to fill the gap.
    for fighter in fighters:
        yield from _allowed(step, fighter, "buy", _shopping(step.profile(fighter), retinue.crowns))


def _allowed(step: Market, fighter: Fighter, verb: str, items: list[str]) -> Iterator[Decision]:
    offers = (step.gear_offer(fighter, verb, item) for item in items)
    return (offer.decision for offer in offers if not offer.refusal)


def _shopping(profile: FighterProfile, crowns: int) -> list[str]:
    """The dearer things only with Crowns to spare."""
    wand = any(spell.attacks for spell in profile.spells) and not profile.carries("Wand")
    unarmed = all(weapon.range for weapon in profile.weapons)
    luxuries = ["Medium Armor", "Shield"] if crowns >= _RICH else []
    return ["Wand"] * wand + ["Dagger"] * unarmed + [*luxuries, "Light Armor", "Buckler"]


def _recruits(step: Market) -> list[Entries]:
    """For each role that has a place, a swordsman or, to a retinue short of them, an archer."""
    retinue, blank = step.retinue, plain_recruit(step.campaign, step.side)
    roster = [fighter.entry for fighter in retinue.roster]
    spare = [item for item in retinue.spares if item in WEAPONS and WEAPONS[item].group == "One-Handed"]
    arms = [max(spare, key=lambda item: WARES[item].cost) if spare else _SIDEARMS[0]]
    if 3 * sum(_shoots(step.profile(fighter)) for fighter in retinue.roster) < len(roster):
        arms.append("Shortbow")
    recruits = []
    for role, post in ARCHETYPES[one(retinue.traits, "archetype")].posts.items():
        if faults_of(retinue, [*roster, {**blank, "role": role}]):
            continue
        for weapon in map(WEAPONS.__getitem__, arms):
            recruit = added({**blank, "role": role}, "gear", weapon.name)
            recruit = recruit if weapon.group in post.free else added(recruit, "feats", weapon.group)
            wishes = [("boosts", name) for name in (("RC", "Sk") if weapon.range else ("CC", "Mt"))]
            for key, name in (*wishes, *(("feats", feat) for feat in _FEATS)):
                if not faults_of(retinue, [better := added(recruit, key, name)]):
                    recruit = better
            recruits += [recruit, {**recruit, "ancestry": "Keen" if weapon.range else "Stout"}]
    return recruits


def _lessons(step: Advances) -> Iterator[Decision]:
    """One cheap feat, and then attributes in order, saving for each. It avoids those that take a toll."""
    last_chance = len(step.campaign.battles) + 1 == step.campaign.length
    for fighter in (each for each in _best_first(step) if each.experience >= ADVANCES.feat):
        profile, offers = step.profile(fighter), _open(step, fighter)
        useful = [feat for feat in _FEATS if feat != "Line Breaker" or not _shoots(profile)]
        useful[:0] = ["Magic Armor"] * (step.retinue.crowns >= _RICH)
        lessons = (Decision("learn", fighter.id, name) for name in useful)
        feats = [feat for feat in lessons if feat in offers and step.price(feat) == ADVANCES.feat]
        order = ("W", "Sk", "RC", "Df", "Mt") if _shoots(profile) else ("W", "Mt", "CC", "Df", "Sk")
        raises = [Decision("raise", fighter.id, name) for name in order if not step.toll(fighter, name)]
        if last_chance:
            wishes = [*raises, *feats]
        else:
            wishes = [*([] if many(fighter.entry, "learned") else feats), *raises[:1]]
        yield from (wish for wish in wishes if wish in offers)
