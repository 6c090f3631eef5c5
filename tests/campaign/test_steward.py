"""The AI's keeping of its retinue, and whole campaigns."""

import random

import pytest
from msgspec.structs import replace

from game.campaign import sequence, steward
from game.campaign.faults import first_fault
from game.campaign.roster import fielded
from game.campaign.standings import verdict
from game.campaign.steps import HIRE
from game.session.campaigner import Campaigner
from game.session.dice_cup import DiceCup
from tests.campaign.games import (
    BANDS,
    OUT,
    act,
    assert_sound,
    fought,
    new,
    play_whole,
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
    campaign = play_whole(Campaigner.start(new("tallow", "cinder", ("easy", "easy"), 2, length=2, size=3)))
    assert len(campaign.battles) == 2 and verdict(campaign)
    assert any(line.title == "Casualty roll" for line in campaign.chronicle)


@pytest.mark.parametrize("band", BANDS)
@pytest.mark.parametrize("wilful", [False, True])
def test_ten_battles_of_any_results_leave_a_sound_campaign(band, wilful):
    """The battles' results are made up. A wilful player takes any offer at all."""
    chance, cup, campaign = random.Random(band), DiceCup(len(band), 0), new(band)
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


@pytest.mark.parametrize(("name", "attribute"), [("Dorrak", "RC"), ("Hesk", "Sa")])
def test_it_gives_up_the_attribute_that_a_fighter_needs_least(name, attribute):
    assert choice(roll(fought(**{name: OUT}), 3)).option == attribute


def test_misfortune_falls_on_the_cheapest_and_experience_on_the_best():
    campaign = fought(location="Chapel")
    assert choice(survive(campaign, 2)).fighter == who(campaign, "Nib").id
    assert choice(survive(campaign, 12)).fighter == who(campaign, "Corvin").id


def test_it_keeps_back_the_relic_that_would_fetch_less():
    assert [choice(skip_to(fought(haul=(0, n, 0)), "sale")).option for n in (2, 3, 4)] == ["2", "2", "4"]


def test_it_replaces_the_slain_with_an_armed_recruit_or_saves_up_to():
    rich, poor = (
        kept(skip_to(roll(fought(haul=(n, 0, 0), Tam=OUT), 1), "market"), "market") for n in (65, 30)
    )
    recruit = rich.retinues[0].fighters[-1]
    assert recruit.id == 15 and recruit.entry["gear"]
    assert poor.retinues[0].crowns == 5 + 30 + 10


def test_it_leaves_an_escort_and_takes_its_leader_to_the_surgeon():
    campaign = roll(roll(fought(haul=(60, 0, 0), Corvin=OUT), 2), 3, 3)
    assert choice(campaign).verb == "scavenge"
    campaign = skip_to(act(campaign, "scavenge", "Ilka"), "market")
    assert choice(campaign)[:3] == ("cure", 1, "W")


def test_it_spends_experience_on_a_feat_and_then_a_wound():
    campaign = kept(skip_to(fought(Dorrak=("Active", 11, 0, False)), "advances"), "advances")
    dorrak = who(campaign, "Dorrak")
    assert (dorrak.entry["learned"], dorrak.entry["changes"], dorrak.experience) == (
        ("Marked Quarry",),
        ("+1 W",),
        1,
    )


def test_founders_of_one_name_are_told_apart():
    band = BANDS["greyfen"]
    twins = replace(band, models=tuple({**model, "name": "Pell"} for model in band.models))
    campaign = sequence.begin("Winter", (twins, band), ("easy", "easy"), 1)
    assert [each.name for each in campaign.retinues[0].roster[:3]] == ["Pell", "Pell (2)", "Pell (3)"]
