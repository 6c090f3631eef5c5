"""Campaigns set out by hand, with the dice that a test asks for, and whole ones played by the AI."""

from functools import cache

from msgspec.structs import replace

from game.campaign import sequence
from game.campaign.outfitting import ITEMS
from game.campaign.rewards import Combatant, Felling
from game.campaign.rivals import RIVALS, generated
from game.campaign.roster import SYSTEM, faults_of, fielded, profile
from game.campaign.state import Fought
from game.campaign.steps import DONE, ROLL, StepDecision
from game.campaign.tables import ADVANCES
from game.engine.record import HUMAN
from game.rules.retinue.state import Haul
from game.scenarios.retinue.spoils import Fate, Spoils
from game.session.campaigner import follow_up
from game.session.dice_cup import DiceCup
from game.session.thinker import think
from game.storage.typed.warbands import ready_made

BANDS = {name.split("-")[-2]: band for name, band in ready_made(SYSTEM).items()}
"""By "tallow", "greyfen", "millrace" and "cinder"."""
OUT = "Out of Action"


def new(
    blue="greyfen", orange="tallow", players=(HUMAN, HUMAN), seed=1, length=10, size=None, pace="classic"
):
    bands = tuple(replace(BANDS[name], models=BANDS[name].models[:size]) for name in (blue, orange))
    return sequence.begin(
        "Winter", bands, players, seed, {"fewest_fighters": 1} if size else {}, length, pace
    )


@cache
def rivals(budget=400):
    return generated(3, RIVALS, budget, ())


@cache
def league(length=5, size=3):
    """Small retinues, with the first contracts on offer."""
    band = replace(BANDS["greyfen"], models=BANDS["greyfen"].models[:size])
    house_rules = {"fewest_fighters": 2, "budget": 200 * size}
    return follow_up(
        sequence.begin("Winter", [band], (HUMAN, "easy"), 1, house_rules, length, "saga", rivals())
    )


def fought(campaign=None, winner=0, location="Ruins", haul=(), conceded=False, fellings=(), **fates):
    """After a battle in which the named fighters ended so, or as (status, award, felled, Leader too).

    Each of the `fellings` is two names: who felled whom. A saga takes its first contract.
    """
    campaign = campaign or new()
    if campaign.contracts:
        campaign = sequence.take_contract(campaign, campaign.contracts[0])
    rival = campaign.fixture.rival if campaign.fixture else 1
    bands = [fielded(campaign.retinues[side]) for side in (0, rival)]
    known = {f.name: Combatant(f.name, seat, f.id) for seat in (1, 0) for f in bands[seat]}
    fellings = [Felling(*(known.get(name, Combatant(name, 2)) for name in pair)) for pair in fellings]
    fallen = [each.victim.id for each in fellings]

    def fate(fighter, seat):
        told = OUT if fighter.id in fallen else "Active" if seat else fates.get(fighter.name, "Active")
        return Fate(fighter.name, *((told, 0, 0, False) if isinstance(told, str) else told))

    spoils = tuple(
        Spoils(winner == seat, location, Haul(*haul if seat == 0 else ()), tuple(fate(f, seat) for f in band))
        for seat, band in enumerate(bands)
    )
    battle = Fought("forest", location, winner, "", rival, conceded)
    return sequence.pay(campaign, battle, spoils, fellings, DiceCup(len(campaign.battles), 0).throw)


def decide(campaign, decision, *throws):
    """Every one of the throws must be asked for, and with so many dice."""
    left = list(throws)

    def throw(dice):
        assert len(left[0]) == dice.count
        return left.pop(0)

    campaign = sequence.decide(campaign, decision, throw)
    assert not left
    return campaign


def roll(campaign, *faces):
    return decide(campaign, ROLL, faces)


def act(campaign, verb, name, option="", *throws):
    return decide(campaign, StepDecision(verb, who(campaign, name).id, option), *throws)


def survive(campaign, total):
    """The best two dice come to the total."""
    best = (total // 2, total - total // 2)
    faces = (*best, *[1] * (sequence.step_of(campaign).dice.count - 2))
    return decide(
        campaign,
        ROLL,
        faces,
        *([(1,)] if campaign.is_saga and sequence.step_of(campaign).retinue.roster else []),
    )


def skip_to(campaign, kind=None):
    """To that step, or else the next battle. Survival is a 4, which gives a winner 10 Crowns."""
    while campaign.tasks and campaign.tasks[0].kind != kind:
        now = campaign.tasks[0].kind
        if now == "survival":
            campaign = survive(campaign, 4)
        elif now == "event":
            campaign = replace(campaign, tasks=campaign.tasks[1:])
            campaign = sequence._moved_on(campaign.copy())
        elif now == "casualty":
            campaign = roll(campaign, 5)
        else:
            last = sequence.step_of(campaign).offers()[-1].decision
            campaign = decide(campaign, DONE if now in ("market", "advances") else last)
    return campaign


def who(campaign, name):
    return next(f for retinue in campaign.retinues for f in retinue.fighters if f.name == name)


def attributes(campaign, name):
    return profile(campaign.retinues[0], who(campaign, name).entry).attributes


def offer(campaign, name, label):
    return next((o for o in sequence.step_of(campaign).offers(who(campaign, name)) if label in o.label), None)


def play_battle(campaigner, orders=3000, pictures=False):
    """The battle that is arranged, by each seat's AI. Blue concedes one that outlasts the orders."""
    session = campaigner.new_battle(pictures=pictures)
    for _ in range(orders):
        if session.now.outcome:
            return session.record
        session.give(*think(session, "easy" if session.decider == HUMAN else session.decider))
    if not session.now.outcome:
        session.concede(0)
    while not session.now.outcome:
        session.give(*think(session, "easy"))
    return session.record


def assert_sound(campaign):
    """The retinues are legal, and all that came in is still there, was spent, or lies with the Slain."""
    for side, retinue in enumerate(campaign.retinues):
        assert not retinue.roster or faults_of(retinue, [f.entry for f in retinue.roster]) == []
        assert not retinue.roster or sum(profile(retinue, f.entry).leader for f in retinue.roster) == 1
        lines = [line for line in campaign.chronicle if line.side == side]
        income = sum(max(0, line.crowns) for line in lines)
        found = sum(ITEMS[line.text[2:-1]].cost for line in lines if line.title == "Found")
        fees = -sum(line.crowns for line in lines if line.title == "Barber Surgeon")
        fighters = sum(profile(retinue, f.entry).cost for f in retinue.fighters)
        taught = [line.fighter for line in lines if line.experience == -ADVANCES.caster]
        fighters -= 25 * len(taught)  # a card prices a Caster in Crowns, though Experience paid
        spares = sum(ITEMS[item].cost for item in retinue.spares)
        # A saga also gives fighters and items, and takes Crowns on the road.
        assert campaign.is_saga or income + found == retinue.crowns + fighters + spares + fees
        assert retinue.crowns == sum(line.crowns for line in lines)
        assert retinue.relics == sum(line.relics for line in lines) >= 0 <= retinue.crowns
        for fighter in retinue.fighters:
            assert fighter.experience == sum(line.experience for line in campaign.story(fighter)) >= 0
