"""The Economy, Experience, and how a campaign ends."""

import pytest
from msgspec.structs import replace

from game.campaign.roster import profile
from game.campaign.sequence import arrange, begin, step_of
from game.campaign.standings import verdict
from game.campaign.steps import DONE, HIRE, ROLL, StepDecision
from game.errors import UserError
from game.session.dice_cup import DiceCup
from tests.campaign.games import (
    BANDS,
    OUT,
    act,
    assert_sound,
    attributes,
    decide,
    fought,
    new,
    offer,
    roll,
    skip_to,
    who,
)

ARCHER = {"name": "Ada", "role": "Rank", "feats": ("Archery",), "gear": ("Shortbow",)}


def market(crowns=200, campaign=None):
    """Greyfen Snares begin with 5 Crowns, and Survival brings 10."""
    return skip_to(fought(campaign, haul=(crowns - 15, 0, 0)), "market")


def hire(campaign, **entry):
    return decide(campaign, HIRE._replace(recruit=ARCHER | entry))


def schooled(name, experience, band="greyfen"):
    return skip_to(fought(new(band), **{name: ("Active", experience - 1, 0, False)}), "advances")


def hurt(crowns=100, escort=True):
    """Ilka has lost a Wound to Doom."""
    campaign = roll(roll(fought(haul=(crowns, 0, 0), Ilka=OUT), 2), 3, 3)
    return skip_to(act(campaign, "scavenge", "Tam") if escort else campaign, "market")


def test_the_unspent_budget_is_the_first_purse():
    assert [retinue.crowns for retinue in new("cinder", "millrace").retinues] == [85, 0]


def test_an_illegal_retinue_cannot_begin():
    with pytest.raises(UserError, match=r"Greyfen Snares.*over the limit.*Tallow Oath.*over the limit"):
        begin("X", (BANDS["greyfen"], BANDS["tallow"]), ("human", "human"), 1, {"budget": 500})


def test_gear_is_bought_and_moves_freely_but_only_to_who_can_carry_it():
    campaign = act(act(market(), "buy", "Tam", "Sword"), "stow", "Tam", "Sword")
    assert (campaign.retinues[0].crowns, campaign.retinues[0].spares) == (175, ("Sword",))
    with pytest.raises(UserError, match="needs the One-Handed feat"):
        act(campaign, "take", "Nib", "Sword")
    campaign = act(campaign, "take", "Orla", "Sword")
    assert who(campaign, "Orla").entry["gear"] == ("Hand Axe", "Sword")
    assert (campaign.retinues[0].crowns, campaign.retinues[0].spares) == (175, ())
    assert_sound(campaign)


@pytest.mark.parametrize(
    ("decision", "refusal"),
    [
        (StepDecision("buy", 2, "Medium Armor"), "costs 115 Crowns, and the retinue has 25"),
        (StepDecision("buy", 4, "Buckler"), "cannot use a shield"),
        (StepDecision("take", 2, "Sword"), "not on offer"),
        (StepDecision("buy", 9, "Buckler"), "not on offer"),
        (StepDecision("sell", option="1"), "not on offer"),
        (ROLL, "not on offer"),
    ],
)
def test_what_the_market_refuses(decision, refusal):
    with pytest.raises(UserError, match=refusal):
        decide(market(25), decision)


def test_a_recruit_costs_the_list_price_less_spare_gear():
    assert hire(market()).retinues[0].crowns == 200 - 80
    campaign = act(market(), "stow", "Ilka", "Dagger")
    campaign = hire(campaign, feats=("One-Handed",), gear=("Dagger", "Dagger"))
    assert (campaign.retinues[0].crowns, campaign.retinues[0].spares) == (200 - 50, ())
    assert_sound(campaign)


@pytest.mark.parametrize(
    ("entry", "refusal"),
    [
        ({"role": "Leader"}, "exactly one Leader"),
        ({"gear": ("Musket",)}, "needs the Firearms feat"),
        ({"changes": ("+1 W",)}, "only a campaign can give"),
        ({"gear": ("Heavy Crossbow", "Medium Armor")}, "costs 245 Crowns"),
        ({"name": " "}, "needs a name"),
    ],
)
def test_an_illegal_recruit_is_refused(entry, refusal):
    with pytest.raises(UserError, match=refusal):
        hire(market(), **entry)


def test_the_caps_on_roles_and_casters_hold_for_recruits():
    with pytest.raises(UserError, match="may have 4 in the Rank role"):
        hire(hire(market()))
    with pytest.raises(UserError, match="cannot be a Caster"):
        hire(market(campaign=new("millrace")), spells=("Venom",))


@pytest.mark.parametrize(
    ("throws", "slain", "wounds", "fear", "experience"),
    [
        ([(1, 1)], True, 2, 0, 0),
        ([(1, 2)], False, 2, 0, 0),
        ([(1, 4)], False, 2, 0, 0),
        ([(3, 3)], False, 3, 6, 0),
        ([(4, 4)], False, 3, 6, 0),
        ([(4, 5)], False, 3, 0, 0),
        ([(5, 6)], False, 3, 0, 0),
        ([(6, 6), (2,)], False, 3, 0, 2),
    ],
)
def test_the_barber_surgeon(throws, slain, wounds, fear, experience):
    campaign = act(hurt(), "cure", "Ilka", "W", *throws)
    ilka, blue = who(campaign, "Ilka"), campaign.retinues[0]
    now = profile(blue, ilka.entry)
    assert (ilka.slain, now.attributes["W"], now.fear, ilka.experience) == (slain, wounds, fear, experience)
    assert (blue.crowns, bool(ilka.injuries)) == (115 - 50, wounds == 2)
    assert_sound(campaign)


def test_the_surgeon_needs_a_fee_and_an_escort_and_tries_once():
    assert "costs 50" in offer(hurt(crowns=0), "Ilka", "−1 Wounds").refusal
    assert "escort" in offer(hurt(escort=False), "Ilka", "−1 Wounds").refusal
    assert "One visit" in offer(act(hurt(), "cure", "Ilka", "W", (1, 2)), "Ilka", "−1 Wounds").refusal


def test_a_slain_leaders_role_passes_to_the_most_experienced():
    felling = ("Active", 0, 1, False)
    campaign = skip_to(roll(fought(Corvin=OUT, Tam=felling, Nib=felling), 1), "heir")
    assert [each.decision.fighter for each in step_of(campaign).offers()] == [6, 8]
    campaign = act(campaign, "lead", "Nib")
    assert profile(campaign.retinues[0], who(campaign, "Nib").entry).leader
    assert attributes(campaign, "Nib") == attributes(new(), "Nib")
    assert_sound(skip_to(campaign))


def test_the_prices_of_advances():
    campaign = replace(schooled("Tam", 20), first_edition=True)
    prices = {
        each.decision.option: each.price.split()[0]
        for each in step_of(campaign).offers(who(campaign, "Tam"))[:-1]
    }
    points = {"Wi": 6, "Sa": 6, "Mt": 7, "Sk": 7, "W": 8, "M": 10, "Df": 11, "CC": 12, "RC": 12}
    own = ("Two-Handed", "Archery", "Thrown", "Firearms", "Line Breaker", "Marked Quarry")
    foreign = (
        "Hold the Line",
        "Shoulder to Shoulder",
        "Magic Armor",
        "Hard to Kill",
        "Warded",
        "Sure Footed",
    )
    expected = {name: str(price) for name, price in points.items()}
    assert prices == expected | dict.fromkeys(own, "3") | dict.fromkeys(foreign, "15")


def test_no_experience_buys_another_archetypes_weapons():
    campaign = schooled("Wren", 20, "cinder")
    assert [offer(campaign, "Wren", feat) for feat in ("Firearms", "Two-Handed", "Archery")] == [None] * 3


def test_each_further_point_of_one_attribute_takes_more_from_the_others():
    campaign = act(schooled("Tam", 30), "raise", "Tam", "Mt")
    assert campaign.tasks[0].kind == "advances"
    campaign = act(campaign, "raise", "Tam", "Mt")
    assert offer(campaign, "Tam", "−1 Might") is None
    campaign = act(act(campaign, "lower", "Tam", "RC"), "raise", "Tam", "Mt")
    campaign = act(act(campaign, "lower", "Tam", "RC"), "lower", "Tam", "Sa")
    values = attributes(campaign, "Tam")
    assert (values["Mt"], values["RC"], values["Sa"], who(campaign, "Tam").experience) == (6, 1, 3, 9)
    assert "stops at 6" in offer(campaign, "Tam", "+1 Might").refusal
    assert "has 9 of the 10" in offer(campaign, "Tam", "+1 Move").refusal


def test_movement_stops_at_eight():
    campaign = act(schooled("Ilka", 30), "raise", "Ilka", "M")
    assert "stops at 8" in offer(campaign, "Ilka", "+1 Move").refusal


def test_a_new_caster_needs_the_attribute_and_a_free_place():
    assert "may have 1 Caster" in offer(schooled("Pell", 9, "tallow"), "Pell", "Caster of Heal").refusal
    campaign = roll(fought(new("tallow", "cinder"), Ysolde=OUT, Pell=("Active", 14, 0, False)), 1)
    campaign = skip_to(campaign, "advances")
    assert "needs Wi 4" in offer(campaign, "Pell", "Caster of Heal").refusal
    campaign = act(act(campaign, "raise", "Pell", "Wi"), "study", "Pell", "Heal")
    assert (who(campaign, "Pell").entry["spells"], who(campaign, "Pell").experience) == (("Heal",), 0)


@pytest.mark.parametrize(
    ("winners", "relics", "winner"), [((1, None), 5, 1), ((0, 1), 1, 0), ((0, 1), 0, None)]
)
def test_most_wins_then_most_relics_ever_gained(winners, relics, winner):
    campaign = skip_to(fought(new(length=2), winner=winners[0], haul=(0, relics, 0)), "sale")
    if relics:
        campaign = decide(campaign, StepDecision("sell", option=str(relics)))
    campaign = skip_to(campaign)
    assert verdict(campaign) is None
    campaign = skip_to(fought(campaign, winner=winners[1]))
    assert verdict(campaign).winner == winner
    with pytest.raises(UserError):
        arrange(campaign, None, DiceCup(1, 0).throw)


def test_an_empty_roster_loses_unless_it_can_hire():
    campaign = skip_to(roll(fought(new(size=1), Corvin=OUT), 1), "market")
    assert verdict(skip_to(decide(campaign, DONE))).winner == 1
    refounded = skip_to(hire(campaign))
    assert verdict(refounded) is None and who(refounded, "Ada").entry["leads"]
