"""The AI between battles. It takes the offer that adds most to its fighters' worth."""

import random
from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from game.campaign.appraisal import PLAIN
from game.campaign.casualties import InjuryChoice, LastRites, Succession
from game.campaign.events import EventChoice, RoadEvent
from game.campaign.lore import style_named
from game.campaign.market import SELL_ALL, SELL_ONE, Market, Sale, hiring_cost, relics_for
from game.campaign.outfitting import is_shared_already, open_roles
from game.campaign.roster import removed
from game.campaign.shopping import WORTH_A_CROWN, best_purchase, fittings, worth_to
from game.campaign.standings import ranking, standing
from game.campaign.state import Veteran
from game.campaign.steps import DONE, ROLL, Step, StepDecision
from game.campaign.survival import FoundWeapon, SurvivalRoll, Survivor
from game.campaign.tables import ADVANCES, SAGA, SURGEON_FEE, Result, relic_price
from game.campaign.training import Advances, advanced
from game.rules.retinue.rolls import chances
from game.rules.retinue.tables import ATTRIBUTES
from game.rules.retinue.warband.profiles import added, many

_SUGGESTED = 3
_WORTH_CURING = 9.0
_WORTH_A_RELIC = 2.5
"""What a rare item must bring for each Relic of its price."""
_RELICS_KEPT = 7
_BATTLES_A_RECRUIT = 4
"""A retinue grows by one fighter in so many battles."""
_RENOWN_A_RECRUIT = 3
"""And by one for each such gap by which it trails the leader."""
_GOOD_ENOUGH = 0.75
"""An advance that it can afford is taken if it is this good, for its price, against the best of all."""
_WHIM = 0.3
"""Each fighter likes each advance up to this much more or less, so that they do not all grow alike."""
_IN_CROWNS = {
    "crowns": 1,
    "relics": 25,
    "experience": 8,
    "drill": 60,
    "renown": 45,
    "item": 100,
    "recruit": 80,
    "cured": 50,
    "gains": 70,
    "rests": -35,
    "shaken": -5,
    "doom": -50,
    "loses": -20,
}
"""For each thing that an event can bring."""


def choose(step: Step) -> StepDecision:
    retinue = step.retinue
    match step:
        case FoundWeapon():
            gains = {
                each.item: each.gain
                for each in sorted(fittings(retinue, _options(step)), key=attrgetter("gain"))
            }
            return max(_open(step), key=lambda pick: gains.get(pick.option, 0))
        case InjuryChoice():
            return max(_open(step), key=lambda drop: _worth_less(step, step.fighter, drop.option))
        case LastRites():
            return _open(step)[0 if worth_to(retinue, step.fighter.entry) >= PLAIN else -1]
        case SurvivalRoll():
            return next(_escorts(step), ROLL)
        case Survivor():
            return _survivor(step)
        case Succession():
            return max(_open(step), key=lambda heir: worth_to(retinue, retinue.fighter(heir.fighter).entry))
        case RoadEvent():
            return max(_open(step), key=lambda each: _promise(step, step.event.choices[int(each.option)]))
        case Sale():
            # Every third Relic of a sale fetches less, so it waits for the next sale if there is one.
            waits = retinue.relics % 3 == 0 and step.campaign.battles_left > 1 and not _lacking(step)
            return StepDecision("sell", option=str(retinue.relics - waits))
        case Market():
            return next(_errands(step), DONE)
        case Advances():
            return next(filter(None, (_lesson(step, each) for each in retinue.roster)), DONE)
    return ROLL


def suggestions(step: Step, fighter: Veteran) -> list[StepDecision]:
    """For a player: a few of the offers that would do the fighter most good."""
    retinue = replace(step.retinue, fighters=[fighter])
    if isinstance(step, Advances):
        returns = _returns(step, fighter)
        affordable = [
            each for each in returns if step.price(each) <= fighter.experience and returns[each] > 0
        ]
        return sorted(affordable, key=returns.__getitem__, reverse=True)[:_SUGGESTED]
    if not isinstance(step, Market):
        return []
    spares = sorted(fittings(retinue, retinue.spares), key=attrgetter("gain"), reverse=True)[:_SUGGESTED]
    purchase = best_purchase(retinue, retinue.crowns)
    bought = (
        [StepDecision("buy", fighter.id, purchase.item)]
        if purchase and purchase.item not in retinue.spares
        else []
    )
    return [*(StepDecision("take", fighter.id, each.item) for each in spares), *bought]


def _open(step: Step, fighter: Veteran | None = None) -> list[StepDecision]:
    return [offer.decision for offer in step.offers(fighter) if not offer.refusal]


def _options(step: Step) -> list[str]:
    return [decision.option for decision in _open(step)]


def _worth_less(step: Step, fighter: Veteran, attribute: str) -> float:
    return worth_to(step.retinue, added(fighter.entry, "changes", f"-1 {attribute}"))


def _cures(step: Step) -> list[StepDecision]:
    def gain(fighter: Veteran, injury: str) -> float:
        whole = removed(fighter.entry, "changes", f"-1 {injury}")
        return worth_to(step.retinue, whole) - worth_to(step.retinue, fighter.entry)

    hurts = ((each, injury) for each in step.retinue.roster for injury in each.injuries)
    return [
        StepDecision("cure", each.id, injury) for each, injury in hurts if gain(each, injury) >= _WORTH_CURING
    ]


def _escorts(step: SurvivalRoll) -> Iterator[StepDecision]:
    """Everybody searches, but for one escort if a cure is wanted and can be paid for."""
    retinue, patients = step.retinue, [cure.fighter for cure in _cures(step)]
    free = [each for each in _open(step) if each != ROLL and each.fighter not in patients]
    can_pay = retinue.crowns + relic_price(retinue.relics) >= SURGEON_FEE
    if patients and can_pay and all(retinue.fighter(each.fighter).scavenging for each in free):
        yield from free


def _survivor(step: Survivor) -> StepDecision:
    """Good luck goes to the best, and bad luck to the least, or to one who sits out anyway."""

    def value(decision: StepDecision) -> tuple[bool, float]:
        fighter = step.retinue.fighter(decision.fighter)
        return step.result.doom or not fighter.resting, worth_to(step.retinue, fighter.entry)

    return (max if step.result.experience else min)(_open(step), key=value)


def _promise(step: RoadEvent, choice: EventChoice) -> float:
    def value(result: Result) -> int:
        amounts = ((getattr(result, key), price) for key, price in _IN_CROWNS.items())
        return sum(price * (amount if isinstance(amount, int) else bool(amount)) for amount, price in amounts)

    expected = sum(float(odds) * value(result) for result, odds in chances(step.dice(choice)).items())
    return expected - choice.crowns - _IN_CROWNS["relics"] * choice.relics


def _lacking(step: Step) -> int:
    """How many fighters fewer it has than it began with."""
    lines = step.campaign.chronicle
    founders = sum(line.battle == 0 and line.side == step.side and line.fighter > 0 for line in lines)
    return max(founders, style_named(step.retinue.style).size) - len(step.retinue.roster)


def _errands(step: Market) -> Iterator[StepDecision]:
    """The most pressing first."""
    campaign, retinue = step.campaign, step.retinue
    is_last = campaign.battles_left <= 1
    for spare in sorted(fittings(retinue, retinue.spares), key=attrgetter("gain"), reverse=True):
        yield StepDecision("take", spare.fighter, spare.item)
    for rare in sorted(fittings(retinue, step.rare_stock()), key=attrgetter("gain"), reverse=True):
        if (price := relics_for(rare.item)) <= retinue.relics and rare.gain >= _WORTH_A_RELIC * price:
            yield StepDecision("trade", rare.fighter, rare.item)
    has_a_place, lacking = any(open_roles(retinue)), _lacking(step)
    behind = standing(campaign, ranking(campaign)[0]).renown - standing(campaign, step.side).renown
    growth = len(campaign.this_season) // _BATTLES_A_RECRUIT + behind // _RENOWN_A_RECRUIT
    if has_a_place and (is_last or lacking + growth > 0):
        yield from _hires(step)
    if campaign.is_saga and retinue.relics:
        if is_last:
            yield SELL_ALL if retinue.relics > 1 else SELL_ONE
        elif retinue.relics > (SAGA.rites_price if has_a_place and lacking > 0 else _RELICS_KEPT):
            yield SELL_ONE
    yield from (cure for cure in _cures(step) if cure in _open(step, retinue.fighter(cure.fighter)))
    saving = has_a_place and lacking > 0 and not is_last
    if not saving and (purchase := best_purchase(retinue, retinue.crowns, can_wait=not is_last)):
        yield StepDecision("buy", purchase.fighter, purchase.item)


def _hires(step: Market) -> Iterator[StepDecision]:
    retinue = step.retinue
    bargains = {
        number: worth_to(retinue, recruit) - WORTH_A_CROWN * cost
        for number, recruit in enumerate(step.recruits)
        if (cost := hiring_cost(retinue, recruit)) <= retinue.crowns
    }
    for number in sorted(bargains, key=bargains.__getitem__, reverse=True):
        yield StepDecision("enlist", option=str(number))


def _returns(step: Advances, fighter: Veteran) -> dict[StepDecision, float]:
    """What each advance would bring for each point of its price."""
    now, returns = worth_to(step.retinue, fighter.entry), {}
    for decision in step.possible(fighter) if fighter.experience >= ADVANCES.feat else ():
        if is_shared_already(step.retinue, decision.option):
            continue
        entry = advanced(fighter.entry, decision)
        for _ in range(step.toll(fighter, decision.option) if decision.verb == "raise" else 0):
            others = step.can_drop(fighter, tuple(each for each in ATTRIBUTES if each != decision.option))
            lowered = (added(entry, "changes", f"-1 {each}") for each in others)
            entry = max(lowered, key=lambda each: worth_to(step.retinue, each))
        liking = random.Random(f"{fighter.id} {decision.option}").uniform(1 - _WHIM, 1 + _WHIM)
        returns[decision] = liking * (worth_to(step.retinue, entry) - now) / step.price(decision)
    return returns


def _lesson(step: Advances, fighter: Veteran) -> StepDecision | None:
    """The advance that brings most for its price, or none if the fighter should save up for a better one."""
    returns = _returns(step, fighter)
    is_patient = step.campaign.battles_left > 1 and many(fighter.entry, "learned")
    least = _GOOD_ENOUGH * max(returns.values(), default=0) if is_patient else 0
    affordable = [
        each for each in returns if step.price(each) <= fighter.experience and returns[each] > least
    ]
    return max(affordable, key=returns.__getitem__, default=None)
