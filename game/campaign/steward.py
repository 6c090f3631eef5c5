"""Puts a step to the AI's steward, and takes the first of its wishes that a player would be offered."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from game.campaign.casualties import InjuryChoice, Succession
from game.campaign.market import Market, Sale, hiring_cost, plain_recruit
from game.campaign.roster import faults_of
from game.campaign.steps import DONE, HIRE, ROLL, Step, StepDecision
from game.campaign.survival import FoundWeapon, SurvivalRoll, Survivor
from game.campaign.tables import ADVANCES, SURGEON_FEE, relic_price
from game.campaign.training import Advances
from game.campaign.wishes import Follower, Steward, Wish, loss, worth
from game.rules.retinue.warband.profiles import one


def choose(step: Step) -> StepDecision:
    steward, fighter = _steward(step), step.retinue.fighter
    match step:
        case FoundWeapon():
            return StepDecision("pick", option=steward.sidearm())
        case InjuryChoice():
            return min(_open(step), key=lambda drop: loss(step.profile(step.fighter), drop.option))
        case SurvivalRoll():
            escort = steward.escort(
                can_pay_surgeon=steward.crowns + relic_price(steward.relics) >= SURGEON_FEE
            )
            return StepDecision("scavenge", escort) if escort else ROLL
        case Survivor():
            return StepDecision(
                "name", steward.survivor(gains=step.result.experience > 0, doomed=step.result.doom)
            )
        case Succession():
            return max(_open(step), key=lambda heir: worth(step.profile(fighter(heir.fighter))))
        case Sale():
            return StepDecision("sell", option=str(steward.relics_to_sell()))
        case Market():
            return next(_errands(step, steward), DONE)
        case Advances():
            return next(_lessons(step, steward), DONE)
    return ROLL


def _steward(step: Step) -> Steward:
    campaign, retinue = step.campaign, step.retinue
    roster = [
        Follower(
            f.id,
            f.entry,
            step.profile(f),
            f.injuries,
            f.experience,
            bool(f.ended),
            f.unscathed,
            f.resting,
            f.scavenging,
        )
        for f in retinue.roster
    ]
    founders = sum(
        line.battle == 0 and line.side == step.side and line.fighter > 0 for line in campaign.chronicle
    )
    battles_left = campaign.length - len(campaign.battles)
    return Steward(roster, retinue.crowns, retinue.relics, retinue.spares, founders, battles_left)


def _open(step: Step, fighter: int = 0) -> list[StepDecision]:
    offers = step.offers(step.retinue.fighter(fighter) if fighter else None)
    return [offer.decision for offer in offers if not offer.refusal]


def _errands(step: Market, steward: Steward) -> Iterator[StepDecision]:
    retinue, blank = step.retinue, plain_recruit(step.campaign, step.side)
    yield from _allowed(step, steward.errands())
    recruits = list(steward.recruits(blank, one(retinue.traits, "archetype"), partial(faults_of, retinue)))
    if recruit := steward.hire(recruits, partial(hiring_cost, retinue)):
        yield HIRE._replace(recruit=recruit)
    yield from _allowed(step, steward.shopping(has_a_place=bool(recruits)))


def _allowed(step: Market, wishes: Iterable[Wish]) -> Iterator[StepDecision]:
    for verb, id, option in wishes:
        if verb == "cure":
            yield from (cure for cure in _open(step, id) if cure == StepDecision(verb, id, option))
        elif not (offer := step.gear_offer(step.retinue.fighter(id), verb, option)).refusal:
            yield offer.decision


def _lessons(step: Advances, steward: Steward) -> Iterator[StepDecision]:
    offers = cache(partial(_open, step))

    def is_dear(wish: Wish) -> bool:
        lesson = StepDecision(*wish)
        if lesson.verb == "raise":
            return bool(step.toll(step.retinue.fighter(lesson.fighter), lesson.option))
        return lesson not in offers(lesson.fighter) or step.price(lesson) != ADVANCES.feat

    lessons = (StepDecision(*wish) for wish in steward.lessons(ADVANCES.feat, is_dear))
    return (lesson for lesson in lessons if lesson in offers(lesson.fighter))
