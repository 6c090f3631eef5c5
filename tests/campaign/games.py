"""Campaigns set out by hand, with the dice that a test asks for, and whole ones played by the AI."""

from msgspec.structs import replace

from game.campaign import sequence
from game.campaign.market import WARES
from game.campaign.roster import SYSTEM, faults_of, fielded, profile
from game.campaign.standings import verdict
from game.campaign.state import Fought
from game.campaign.steps import DONE, ROLL, StepDecision
from game.campaign.tables import ADVANCES
from game.engine.record import HUMAN
from game.rules.retinue.state import Haul
from game.scenarios.retinue.spoils import Fate, Spoils
from game.session.thinker import think
from game.storage.typed.warbands import ready_made

BANDS = {name.split("-")[-2]: band for name, band in ready_made(SYSTEM).items()}
"""By "tallow", "greyfen", "millrace" and "cinder"."""
OUT = "Out of Action"


def new(blue="greyfen", orange="tallow", players=(HUMAN, HUMAN), seed=1, length=10, size=None):
    bands = tuple(replace(BANDS[name], models=BANDS[name].models[:size]) for name in (blue, orange))
    return sequence.begin("Winter", bands, players, seed, {"fewest_fighters": 1} if size else {}, length)


def fought(campaign=None, winner=0, location="Ruins", haul=(), **fates):
    """After a battle in which Blue's named fighters ended so, or as (status, award, felled, Leader too)."""
    campaign = campaign or new()

    def fate(name, side):
        told = "Active" if side else fates.get(name, "Active")
        return Fate(name, *((told, 0, 0, False) if isinstance(told, str) else told))

    spoils = tuple(
        Spoils(
            winner == side,
            location,
            Haul(*haul if side == 0 else ()),
            tuple(fate(f.name, side) for f in fielded(retinue)),
        )
        for side, retinue in enumerate(campaign.retinues)
    )
    return sequence.pay(campaign, Fought("forest", location, winner), spoils)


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
    return roll(campaign, *best, *[1] * (sequence.step_of(campaign).dice.count - 2))


def skip_to(campaign, kind=None):
    """To that step, or else the next battle. Survival is a 4, which gives a winner 10 Crowns."""
    while campaign.tasks and campaign.tasks[0].kind != kind:
        now = campaign.tasks[0].kind
        if now == "survival":
            campaign = survive(campaign, 4)
        else:
            last = sequence.step_of(campaign).offers()[-1].decision
            campaign = decide(campaign, DONE if now in ("market", "advances") else last)
    return campaign


def who(campaign, name):
    return next(f for retinue in campaign.retinues for f in retinue.fighters if f.name == name)


def attributes(campaign, name):
    return profile(campaign.retinues[0], who(campaign, name).entry).attributes


def offer(campaign, name, label):
    return next((o for o in sequence.step_of(campaign).offers(who(campaign, name)) if o.label == label), None)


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


def play_whole(campaigner, orders=3000):
    while not verdict(campaigner.campaign):
        campaigner.arrange()
        assert campaigner.settle(play_battle(campaigner, orders))
        assert_sound(campaigner.campaign)
    return campaigner.campaign


def assert_sound(campaign):
    """The retinues are legal, and all that came in is still there, was spent, or lies with the Slain."""
    for side, retinue in enumerate(campaign.retinues):
        assert not retinue.roster or faults_of(retinue, [f.entry for f in retinue.roster]) == []
        assert not retinue.roster or sum(profile(retinue, f.entry).leader for f in retinue.roster) == 1
        lines = [line for line in campaign.chronicle if line.side == side]
        income = sum(max(0, line.crowns) for line in lines)
        found = sum(WARES[line.text[2:-1]].cost for line in lines if line.title == "Found")
        fees = -sum(line.crowns for line in lines if line.title == "Barber Surgeon")
        fighters = sum(profile(retinue, f.entry).cost for f in retinue.fighters)
        taught = [line.fighter for line in lines if line.experience == -ADVANCES.caster]
        fighters -= 25 * len(taught)  # a card prices a Caster in Crowns, though Experience paid
        spares = sum(WARES[item].cost for item in retinue.spares)
        assert income + found == retinue.crowns + fighters + spares + fees
        assert retinue.relics == sum(line.relics for line in lines) >= 0 <= retinue.crowns
        for fighter in retinue.fighters:
            assert fighter.experience == sum(line.experience for line in campaign.story(fighter)) >= 0
