"""The rolls after a battle, row by row, and the worked examples."""

from fractions import Fraction

import pytest

from game.campaign.roster import fielded, for_battle
from game.campaign.sequence import step_of
from game.campaign.steps import StepDecision
from game.campaign.tables import CASUALTY, DOOM, SURVIVAL, TableRoll, relic_price
from game.rules.retinue.rolls import chances
from game.rules.retinue.warband.profiles import profile_of
from tests.campaign.games import OUT, act, attributes, decide, fought, new, roll, skip_to, survive, who

BEFORE = attributes(new(), "Ilka")


def lost(campaign):
    return {
        name: BEFORE[name] - now for name, now in attributes(campaign, "Ilka").items() if now != BEFORE[name]
    }


def fate(campaign):
    ilka = who(campaign, "Ilka")
    return ilka in campaign.retinues[0].roster, ilka in fielded(campaign.retinues[0]), ilka.experience


def options(campaign):
    return [offer.decision.option for offer in step_of(campaign).offers()]


def doomed(total, campaign=None):
    return roll(roll(fought(campaign, Ilka=OUT), 2), total // 2, total - total // 2)


def test_x30_a_winner_at_the_ruins_with_three_scavengers():
    campaign = fought(haul=(0, 3, 0))
    for name in ("Corvin", "Ilka", "Dorrak", "Hesk", "Sabeth"):
        campaign = act(campaign, "scavenge", name)
    campaign = roll(campaign, 2, 6, 3, 5, 1)
    blue, line = campaign.retinues[0], campaign.chronicle[-1]
    assert (line.relics, line.crowns, blue.relics) == (2, 0, 5)
    assert sorted(line.spare_dice) == [0, 2, 4]
    sold = decide(campaign, StepDecision("sell", option="5")).retinues[0]
    assert (sold.crowns - blue.crowns, sold.relics) == (70, 0)


def test_x31_a_mercy_kill_on_the_leader_a_shot_and_the_horn():
    assert who(fought(Hesk=("Escaped", 1, 2, True)), "Hesk").experience == 5


def test_p7_the_odds_of_death_and_of_a_twelve():
    casualty, doom = chances(TableRoll(1, CASUALTY)), chances(TableRoll(2, DOOM))
    by_doom = sum(chance for result, chance in doom.items() if result.slain)
    slain = sum(chance * (result.slain + result.doom * by_doom) for result, chance in casualty.items())
    assert slain == Fraction(37, 216)
    rows = TableRoll(5, SURVIVAL["Ruins"]).rows()
    assert (rows[-1].rolls, rows[-1].chance) == ("12", Fraction(763, 3888))
    assert sum(row.chance for row in rows) == 1


def test_only_those_out_of_action_roll_and_lose_the_point_of_experience():
    campaign = fought(Ilka=OUT, Tam="Stunned", Orla="Downed", Nib="Escaped")
    assert [task.fighter for task in campaign.tasks if task.kind == "casualty"] == [who(campaign, "Ilka").id]
    assert [who(campaign, name).experience for name in ("Ilka", "Tam", "Orla", "Nib")] == [0, 1, 1, 1]
    assert [who(campaign, name).scavenging for name in ("Ilka", "Tam", "Orla", "Nib")] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("face", "expected", "then"),
    [
        (1, (False, False, 0), "survival"),
        (2, (True, True, 0), "doom"),
        (3, (True, True, 0), "injury"),
        (4, (True, False, 0), "survival"),
        (5, (True, True, 0), "survival"),
        (6, (True, True, 1), "survival"),
    ],
)
def test_each_row_of_the_casualty_table(face, expected, then):
    campaign = roll(fought(Ilka=OUT), face)
    assert (fate(campaign), campaign.tasks[0].kind, lost(campaign)) == (expected, then, {})
    assert campaign.chronicle[-1].dice == (face,)
    assert campaign.retinues[0].spares == ()


def test_a_casualty_of_three_lowers_any_attribute_beyond_cure():
    campaign = roll(fought(Ilka=OUT), 3)
    assert options(campaign) == list(BEFORE)
    campaign = act(campaign, "lower", "Ilka", "Df")
    assert (lost(campaign), who(campaign, "Ilka").injuries) == ({"Df": 1}, ())


@pytest.mark.parametrize(
    ("total", "expected", "drops"),
    [
        (2, (False, False, 0), []),
        (3, (True, True, 0), ["M"]),
        (4, (True, True, 0), ["CC", "RC"]),
        (5, (True, True, 0), ["Sa"]),
        (6, (True, True, 0), ["W"]),
        (7, (True, True, 0), []),
        (8, (True, True, 0), ["Wi", "Sa"]),
        (9, (True, True, 0), ["Mt"]),
        (10, (True, True, 0), ["RC", "Sk"]),
        (11, (True, False, 0), []),
        (12, (True, True, 2), []),
    ],
)
def test_each_row_of_the_doom_table(total, expected, drops):
    campaign = doomed(total)
    if len(drops) > 1:
        assert options(campaign) == drops
        campaign = act(campaign, "lower", "Ilka", drops[-1])
    assert (fate(campaign), lost(campaign)) == (expected, dict.fromkeys(drops[-1:], 1))
    assert who(campaign, "Ilka").injuries == tuple(drops[-1:])
    assert campaign.tasks[0].kind == "survival"


def test_every_casualty_is_rolled_before_any_doom():
    campaign = roll(fought(Ilka=OUT, Tam=OUT), 2)
    assert [task.kind for task in campaign.tasks[:3]] == ["casualty", "doom", "survival"]


def test_no_attribute_goes_below_one():
    campaign = new()
    for _ in range(3):
        campaign = skip_to(doomed(6, campaign))
    assert (attributes(campaign, "Ilka")["W"], who(campaign, "Ilka").injuries) == (1, ("W", "W"))
    assert "W" not in options(roll(fought(campaign, Ilka=OUT), 3))


def test_a_fighter_misses_one_battle_and_no_more():
    campaign = skip_to(roll(fought(Ilka=OUT), 4))
    assert "Ilka" not in [model["name"] for model in for_battle(campaign.retinues[0]).models]
    assert fate(skip_to(fought(campaign))) == (True, True, 0)


def test_if_nobody_is_fit_those_sitting_out_play():
    campaign = skip_to(roll(roll(fought(new(size=2), Corvin=OUT, Ilka=OUT), 4), 4))
    assert [fighter.name for fighter in fielded(campaign.retinues[0])] == ["Corvin", "Ilka"]


_USUAL = {
    3: (10, 0),
    4: (10, 0),
    5: (15, 0),
    6: (15, 0),
    7: (0, 1),
    8: (0, 1),
    9: (15, 1),
    10: (15, 1),
    11: (0, 2),
}
_GENERIC = {
    3: (0, 0),
    4: (0, 0),
    5: (10, 0),
    6: (10, 0),
    7: (15, 0),
    8: (15, 0),
    9: (0, 1),
    10: (0, 1),
    11: (10, 1),
}


@pytest.mark.parametrize(
    ("location", "winner", "pays"),
    [
        ("Ruins", 1, _GENERIC | {12: (0, 2)}),
        ("Ruins", None, _GENERIC | {12: (0, 2)}),
        ("Ruins", 0, _USUAL | {5: (0, 0), 6: (0, 0), 12: (30, 2)}),
        *((place, 0, _USUAL | {12: (30, 2)}) for place in ("Abandoned Village", "Ancient Road")),
        *((place, 0, _USUAL | {12: (0, 2)}) for place in ("Chapel", "Hidden Grove", "Graveyard")),
    ],
)
def test_what_each_survival_table_pays(location, winner, pays):
    before = fought(winner=winner, location=location)
    blues = {total: survive(before, total).retinues[0] for total in range(2, 13)}
    paid = {total: (blue.crowns - before.retinues[0].crowns, blue.relics) for total, blue in blues.items()}
    assert paid == pays | {2: (0, 0)}


@pytest.mark.parametrize(
    ("location", "winner", "total", "expected"),
    [
        ("Ruins", 1, 2, "rests"),
        ("Ruins", 0, 2, "doom"),
        ("Chapel", 0, 2, "shaken"),
        ("Hidden Grove", 0, 2, "rests"),
        ("Ancient Road", 0, 2, "doom"),
        ("Graveyard", 0, 2, "shaken"),
        *((place, 0, 12, "learns") for place in ("Chapel", "Hidden Grove", "Graveyard")),
    ],
)
def test_what_survival_does_to_the_chosen_survivor(location, winner, total, expected):
    campaign = act(survive(fought(winner=winner, location=location), total), "name", "Ilka")
    ilka, doom = who(campaign, "Ilka"), campaign.tasks[0].kind == "doom"
    seen = {"rests": ilka.resting, "doom": doom, "shaken": ilka.shaken, "learns": ilka.experience == 2}
    assert [name for name, so in seen.items() if so] == [expected]


def test_the_lost_sanity_lasts_through_the_next_battle_only():
    campaign = skip_to(act(survive(fought(location="Chapel"), 2), "name", "Ilka"))
    later = skip_to(fought(campaign))
    assert [profile_of(for_battle(each.retinues[0]), 1).attributes["Sa"] for each in (campaign, later)] == [
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("might", "skill", "rests"),
    [((1, 1, 1), (1, 1, 1, 1), True), ((5, 1, 1), (1, 1, 1, 1), True), ((5, 5, 1), (6, 1, 1, 1), False)],
)
def test_the_hits_in_the_village_are_defended_at_full_wounds(might, skill, rests):
    """Corvin's Light Armor gives him the fourth Skill die."""
    campaign = act(survive(fought(location="Abandoned Village"), 2), "name", "Corvin", "", might, skill)
    assert who(campaign, "Corvin").resting is rests


def test_a_survivor_was_fielded_and_is_not_slain():
    campaign = skip_to(roll(fought(new(size=3), Ilka=OUT), 4))
    campaign = survive(roll(fought(campaign, winner=1, Dorrak=OUT), 1), 2)
    assert [offer.decision.fighter for offer in step_of(campaign).offers()] == [who(campaign, "Corvin").id]
    nobody = survive(roll(fought(new(size=1), winner=1, Corvin=OUT), 1), 2)
    assert nobody.tasks[0].kind == "market"


def test_found_weapons_are_picked_and_become_spare_gear():
    campaign = fought(haul=(0, 0, 1))
    assert {"Dagger", "Rapier"} <= set(options(campaign)) and "Halberd" not in options(campaign)
    campaign = survive(decide(campaign, StepDecision("pick", option="Rapier")), 5)
    assert decide(campaign, StepDecision("pick", option="Mace")).retinues[0].spares == ("Rapier", "Mace")


def test_the_price_of_relics():
    assert [relic_price(number) for number in range(10)] == [0, 15, 30, 40, 55, 70, 80, 95, 110, 120]
