"""The AI's keeping of its retinue, and whole campaigns."""

import random
from itertools import product

import pytest
from msgspec.structs import replace

from game.campaign import sequence, steward
from game.campaign.faults import first_fault
from game.campaign.roster import fielded
from game.campaign.shopping import worth_to
from game.campaign.standings import verdict
from game.campaign.steps import HIRE
from game.rules.retinue.tables import FEATS
from game.session.campaigner import Campaigner
from game.session.dice_cup import DiceCup
from tests.campaign.games import (
    BANDS,
    OUT,
    act,
    assert_sound,
    fought,
    new,
    play_battle,
    roll,
    skip_to,
    survive,
    who,
)


def choice(campaign):
    return steward.choose(sequence.step_of(campaign))


def kept(campaign, kind):
    """Until the AI has finished with that step."""
    cup = DiceCup(1, 0)
    while campaign.tasks and campaign.tasks[0].kind == kind:
        campaign = sequence.decide(campaign, choice(campaign), cup.throw)
    return campaign


def test_a_short_seeded_campaign_ends_with_legal_retinues_and_books_that_balance():
    campaigner = Campaigner.start(new("tallow", "cinder", ("easy", "easy"), 2, length=2, size=3))
    while not verdict(campaigner.campaign):
        campaigner.arrange()
        assert campaigner.settle(play_battle(campaigner))
        assert_sound(campaigner.campaign)
    assert len(campaigner.campaign.battles) == 2
    assert any(line.title == "Casualty roll" for line in campaigner.campaign.chronicle)


@pytest.mark.parametrize(
    ("band", "pace", "wilful"),
    [*product(BANDS, ["classic"], [False, True]), ("millrace", "saga", True), ("tallow", "saga", False)],
)
def test_ten_battles_of_any_results_leave_a_sound_campaign(band, pace, wilful):
    """The battles' results are made up. A wilful player takes any offer at all."""
    chance, cup, campaign = (
        random.Random(band),
        DiceCup(len(band), 0),
        new(band, size=5 if pace == "saga" else None, pace=pace),
    )
    while not verdict(campaign):
        ends = ("Active", "Active", "Escaped", "Stunned", OUT, OUT)
        fates = {
            f.name: (chance.choice(ends), 0, chance.randrange(4), False)
            for f in fielded(campaign.retinues[0])
        }
        haul = (chance.randrange(60), chance.randrange(4), chance.randrange(2))
        place = chance.choice(("Ruins", "Chapel", "Abandoned Village"))
        campaign = fought(campaign, chance.choice((0, 1, None)), place, haul, **fates)
        while (step := sequence.step_of(campaign)) and step.side == 0:
            decision = steward.choose(step) if not wilful or chance.random() < 0.3 else None
            if decision is None:
                offers = step.offers(chance.choice(step.retinue.roster or [None]))
                decision = chance.choice([o.decision for o in offers if not o.refusal and o.decision != HIRE])
            campaign = sequence.decide(campaign, decision, cup.throw)
        campaign = skip_to(campaign)
        assert_sound(campaign)
        assert first_fault(campaign) is None


@pytest.mark.parametrize(("name", "attributes"), [("Dorrak", ["RC"]), ("Hesk", ["Wi", "Sa"])])
def test_it_gives_up_the_attribute_that_a_fighter_needs_least(name, attributes):
    assert choice(roll(fought(**{name: OUT}), 3)).option in attributes


def test_misfortune_falls_on_the_weakest_and_experience_on_one_of_the_best():
    campaign = fought(location="Chapel")
    assert choice(survive(campaign, 2)).fighter == who(campaign, "Nib").id
    assert choice(survive(campaign, 12)).fighter in [who(campaign, name).id for name in ("Corvin", "Ilka")]


def test_it_keeps_back_the_relic_that_would_fetch_less():
    assert [choice(skip_to(fought(haul=(0, n, 0)), "sale")).option for n in (2, 3, 4)] == ["2", "2", "4"]


def test_it_replaces_the_slain_with_an_armed_recruit_or_saves_up_to():
    rich, poor = (
        kept(skip_to(roll(fought(haul=(n, 0, 0), Tam=OUT), 1), "market"), "market") for n in (110, 30)
    )
    recruit = rich.retinues[0].fighters[-1]
    assert recruit.id == 15 and recruit.entry["gear"]
    assert poor.retinues[0].crowns == 5 + 30 + 10


def test_it_leaves_an_escort_and_takes_its_leader_to_the_surgeon():
    campaign = roll(roll(fought(haul=(60, 0, 0), Corvin=OUT), 2), 3, 3)
    assert choice(campaign).verb == "scavenge"
    campaign = skip_to(act(campaign, "scavenge", "Ilka"), "market")
    assert choice(campaign)[:3] == ("cure", 1, "W")


def test_each_learns_what_suits_its_arms():
    schooled = dict.fromkeys(("Dorrak", "Sabeth"), ("Active", 11, 0, False))
    campaign = kept(skip_to(fought(**schooled), "advances"), "advances")
    for name, useless in (("Dorrak", "shot"), ("Sabeth", "melee")):
        fighter = who(campaign, name)
        perks = [perk for feat in fighter.entry["learned"] for perk in FEATS[feat].perks]
        assert fighter.experience < 8
        assert not any(perk.during == (useless,) and "defense" not in perk.gives for perk in perks)


def test_with_crowns_to_spend_it_buys_more_than_trifles_and_each_fighter_is_the_better_for_it():
    before = skip_to(fought(new("tallow", size=4), haul=(200, 0, 0)), "market")
    after = kept(before, "market")
    prices = [-line.crowns for line in after.chronicle if line.title == "Bought"]
    assert sum(price > 10 for price in prices) > len(prices) / 2
    for old, new_ in zip(before.retinues[0].roster, after.retinues[0].roster, strict=False):
        gain = worth_to(after.retinues[0], new_.entry) - worth_to(before.retinues[0], old.entry)
        assert gain > 0 or new_.entry == old.entry


def test_founders_of_one_name_are_told_apart():
    band = BANDS["greyfen"]
    twins = replace(band, models=tuple({**model, "name": "Pell"} for model in band.models))
    campaign = sequence.begin("Winter", (twins, band), ("easy", "easy"), 1)
    assert [each.name for each in campaign.retinues[0].roster[:3]] == ["Pell", "Pell (2)", "Pell (3)"]
