"""A saga: its contracts, rivals, pace, stories and finale."""

import json
import random

import pytest
from msgspec.structs import replace

from game.campaign import sequence
from game.campaign.contracts import allies_due, drawn_contracts, why_not_fight
from game.campaign.events import EVENTS
from game.campaign.faults import first_fault
from game.campaign.honours import honours, veterans
from game.campaign.lore import STYLES
from game.campaign.market import SELL_ONE, relics_for
from game.campaign.rivals import _raised, taunt
from game.campaign.roster import SYSTEM, condition, faults_of
from game.campaign.sequence import step_of
from game.campaign.standings import ranking, rating, standing, verdict
from game.campaign.state import Reward, Task
from game.campaign.steps import DONE, StepDecision
from game.campaign.stories import epitaph, full_name, tally, wounds
from game.campaign.tables import SAGA
from game.cli import main
from game.engine.mission import ForceEntry
from game.errors import UserError
from game.rules.retinue.warband.profiles import profile_of
from game.scenarios.retinue.campaign_stakes import CARRIED_ON, MARKED
from game.session.campaign_sim import measured
from game.session.campaign_turns import battle_setup
from game.session.campaigner import Campaigner, all_missions, follow_up
from game.session.session import Session
from game.skirmish.rules import battle_of
from game.storage.documents import add_document
from game.storage.typed.warbands import WARBANDS, read_legal_warband
from tests.campaign.games import (
    OUT,
    act,
    assert_sound,
    decide,
    fought,
    league,
    new,
    offer,
    rivals,
    roll,
    skip_to,
    who,
)
from tests.storage.games import play_on


def duel(length=10, size=4):
    return new(size=size, length=length, pace="saga")


def contracts_of(campaign, seed=1):
    return drawn_contracts(campaign, all_missions(), lambda battle: True, random.Random(seed))


def under(campaign, **terms):
    return replace(campaign, contracts=[replace(contracts_of(campaign)[0], **terms)])


def after(results, length=10):
    """A duel in which those seats have won, for 2 Renown each."""
    campaign = duel(length)
    for winner in results:
        campaign = skip_to(fought(under(campaign, reward=Reward(2)), winner))
    return campaign


def test_each_rival_offers_a_different_battle_for_a_different_reward():
    offered = league().contracts
    assert [each.rival for each in offered] == [1, 2, 3]
    assert len({each.scenario for each in offered}) == len({each.reward for each in offered}) == 3


def test_no_battle_is_offered_again_and_the_players_own_are_among_them(home):
    (home / "missions").mkdir(parents=True)
    (home / "missions" / "own.toml").write_text('mission = "Own"\nrules = ["retinue"]\nrounds = 2')
    campaign, offered = after([0]), set()
    first = campaign.battles.pop()
    for number in range(12):
        contracts = contracts_of(campaign, number)
        assert not {each.scenario for each in contracts} & {each.scenario for each in campaign.battles}
        offered |= {each.scenario for each in contracts}
        name = contracts[0].mission.name if contracts[0].mission else ""
        campaign.battles.append(replace(first, scenario=contracts[0].scenario, mission=name))
    assert "own" in offered


def test_a_mission_that_sets_the_forces_is_not_offered_but_one_with_prisoners_is_fought_and_paid():
    gaol = next(each for each in all_missions() if each.name == "Gaol Break")
    assert "sets what a side fields" in why_not_fight(
        replace(gaol, forces=(ForceEntry("Guards", budget=0.5),))
    )
    ally = {"name": "Hired Kit", "role": "Specialist"}
    terms = {"scenario": "gaol-break", "mission": gaol, "map": gaol.maps[0], "role": "Rescuers"}
    campaigner = Campaigner.start(under(duel(), allies=((ally,), ()), **terms))
    campaigner.take(campaigner.campaign.contracts[0])
    session = play_on(campaigner.new_battle(), 4)
    assert session.record.setup.warbands[0].names[4:] == ["Prisoner", "Prisoner", "Hired Kit"]
    session.concede(1)
    assert campaigner.settle(session.record) and len(campaigner.campaign.retinues[0].fighters) == 4


@pytest.mark.parametrize(
    ("style", "shows"),
    [
        ("wall", lambda band: all(each.wears("shield") for each in band)),
        ("marksmen", lambda band: sum(any(w.range for w in each.weapons) for each in band) > len(band) / 2),
        ("horde", lambda band: len(band) >= 10),
        ("coven", lambda band: sum(bool(each.spells) for each in band) == 3),
        ("reavers", lambda band: all(any(w.kit == 2 for w in each.weapons) for each in band)),
        ("runners", lambda band: all(each.equipped["M"] >= 7 for each in band)),
    ],
)
def test_a_rivals_way_of_fighting_shows_in_its_legal_list(style, shows):
    band = _raised(style, "Marl", [f"Name {n}" for n in range(20)], 1000, random.Random(style))
    assert shows([profile_of(band, index) for index in range(len(band.models))])
    assert SYSTEM.faults(band, SYSTEM.default_rulings) == []
    assert SYSTEM.budget(band, SYSTEM.default_rulings).spent > 900


@pytest.fixture(scope="module")
def one_round_on():
    """Ilka has slain a fighter of the first rival's."""
    campaign = league()
    victim = campaign.retinues[1].fighters[-1]
    campaign = skip_to(fought(campaign, fellings=[("Ilka", victim.name)]), "casualty")
    return follow_up(roll(campaign, 1)), victim


def test_the_rivals_who_were_not_fought_fight_each_other_and_grow(one_round_on):
    campaign, _ = one_round_on
    winner, loser = campaign.battles[0].elsewhere
    assert {winner, loser} == {2, 3} and standing(campaign, winner).wins == 1
    assert all(rating(campaign, side) != rating(league(), side) for side in (2, 3))
    assert first_fault(campaign) is None
    assert_sound(campaign)


def test_a_rival_remembers_its_dead_and_marks_the_slayer(one_round_on):
    campaign, victim = one_round_on
    assert taunt(league(), 1) == STYLES[campaign.retinues[1].style].greeting
    assert victim.name in taunt(campaign, 1) and "Ilka" in taunt(campaign, 1)
    assert "Fell to [0]Ilka[/]" in epitaph(campaign, who(campaign, victim.name))
    battle = battle_of(Session.start(battle_setup(campaign, campaign.contracts[0]), ("easy", "easy"), 1).now)
    assert battle.profiles[battle.fixtures.setup.options[MARKED]].name == "Ilka"


def test_loot_and_lives_count_for_more_while_there_is_a_battle_to_keep_them_for():
    def stakes(length):
        campaign = under(duel(length), scenario="scorched-stores", mission=None, map="supply-road", role="")
        setup = battle_setup(campaign, campaign.contracts[0])
        battle = battle_of(play_on(Session.start(setup, ("easy", "easy"), 1), 18).now)
        loot = max(each.gains[0][0] for each in battle.stakes() if each.verb == "loot")
        return (
            CARRIED_ON in setup.options,
            loot,
            [each for part in battle.fixtures.parts for each in part.bounties(battle)],
        )

    (kept, loot, lives), (last, last_loot, last_lives) = stakes(2), stakes(1)
    assert kept and not last and loot > 5 * last_loot and lives and not last_lives


def test_a_contract_pays_its_winner_and_the_fee_to_both():
    before = under(duel(), reward=Reward(3, 80, 1, 1, "Barrow Mask"))
    campaign = fought(before)
    gains = [now.crowns - was.crowns for now, was in zip(campaign.retinues, before.retinues, strict=True)]
    assert gains == [SAGA.fee + 80, SAGA.fee]
    assert (standing(campaign, 0), campaign.retinues[0].spares) == ((3, 1, 1), ("Barrow Mask",))
    assert [retinue.fighters[0].experience for retinue in campaign.retinues] == [3, 2]


@pytest.mark.parametrize("pace", ["saga", "classic"])
def test_conceding_pays_less_than_losing_but_in_a_campaign_of_the_first_edition(pace):
    def takings(conceded, **changes):
        campaign = fought(replace(new(size=3, pace=pace), **changes), winner=1, conceded=conceded)
        blue = campaign.retinues[0]
        return (
            blue.crowns,
            sum(each.experience for each in blue.roster),
            Task("survival", 0) in campaign.tasks,
        )

    assert takings(True) == (new(size=3).retinues[0].crowns, 0, False)
    assert takings(False)[1] > 0 and takings(False)[2]
    assert takings(True, first_edition=True) == takings(False)


def test_the_underdog_gets_hired_swords_and_a_patron_and_in_the_finale_the_leader_is_helped():
    campaign = after([1, 1], length=4)
    gap = (rating(campaign, 1) - rating(campaign, 0)) // SAGA.rating_an_ally
    assert (allies_due(campaign, 0, 1), allies_due(campaign, 1, 0)) == (max(0, gap) + 1, 0)
    assert all(not faults_of(campaign.retinues[0], [each]) for each in contracts_of(campaign)[0].allies[0])
    campaign = skip_to(fought(under(campaign, reward=Reward(2)), 1))
    assert [line.crowns for line in campaign.chronicle if line.title == "Patron"] == [40, 80]
    assert allies_due(campaign, 1, 0) == 1


@pytest.mark.parametrize(("finale", "winner", "comeback"), [(0, 0, True), (1, 1, False), (None, 1, False)])
def test_the_finale_takes_the_campaign_and_a_draw_goes_to_the_leader(finale, winner, comeback):
    campaign = after([1, 1, 0, 1, finale], length=5)
    assert verdict(campaign).winner == winner and measured(campaign).comeback is comeback


def test_the_finale_is_against_the_rival_that_stands_highest(one_round_on):
    campaign = replace(one_round_on[0], length=2, contracts=[])
    best = next(side for side in ranking(campaign) if side)
    assert [each.rival for each in contracts_of(campaign)] == [best] * 3


def test_relics_earn_while_they_are_kept_and_buy_a_rare_item_or_crowns():
    campaign = skip_to(fought(duel(), haul=(0, 6, 0)), "market")
    item, crowns = step_of(campaign).rare_stock()[0], campaign.retinues[0].crowns
    campaign = decide(act(campaign, "trade", "Corvin", item), SELL_ONE)
    blue = campaign.retinues[0]
    assert item in who(campaign, "Corvin").entry["gear"] and item not in step_of(campaign).rare_stock()
    assert (blue.relics, blue.crowns) == (5 - relics_for(item), crowns + SAGA.relic_price)
    tithes = [line.crowns for line in fought(skip_to(campaign)).chronicle if line.title == "Pilgrims"]
    assert tithes == [SAGA.tithe * blue.relics]


@pytest.mark.parametrize(
    ("verb", "throws", "slain", "relics"),
    [("bury", (), True, 3), ("pray", [(3,)], True, 0), ("pray", [(4,)], False, 0)],
)
def test_last_rites(verb, throws, slain, relics):
    campaign = decide(roll(fought(duel(), haul=(0, 3, 0), Ilka=OUT), 1), StepDecision(verb), *throws)
    assert (who(campaign, "Ilka").slain, campaign.retinues[0].relics) == (slain, relics)


@pytest.fixture(scope="module")
def on_the_road():
    return skip_to(roll(roll(fought(duel(), haul=(100, 2, 0), Ilka=OUT), 2), 3, 3), "event")


@pytest.mark.parametrize("title", EVENTS)
def test_every_choice_on_the_road_does_something_and_leaves_a_sound_campaign(title, on_the_road):
    item = "Barrow Mask" if EVENTS[title].gives_item else ""
    task = Task("event", 0, who(on_the_road, "Ilka").id, event=title, item=item)
    campaign = replace(on_the_road, tasks=[task, *on_the_road.tasks[1:]])
    assert "{" not in str([step_of(campaign).question(), step_of(campaign).offers()])
    for number, choice in enumerate(EVENTS[title].choices):
        for result in choice.results:
            throws = [(result.to,)] if len(choice.results) > 1 else []
            done = decide(campaign, StepDecision("choose", option=str(number)), *throws)
            assert done.retinues != campaign.retinues or result.renown or done.tasks[0].kind == "doom"
            assert first_fault(done) is None


def test_gear_that_leaves_no_room_is_put_down_and_kept():
    campaign = skip_to(fought(haul=(100, 0, 0)), "market")
    assert "In place of the Longbow" in offer(campaign, "Sabeth", "Buy Crossbow").hint
    campaign = act(campaign, "buy", "Sabeth", "Crossbow")
    assert (who(campaign, "Sabeth").entry["gear"], campaign.retinues[0].spares) == (
        ("Crossbow",),
        ("Longbow",),
    )


def test_volunteers_make_up_the_numbers():
    campaign = skip_to(roll(fought(duel(size=1), Corvin=OUT), 1), "market")
    campaign = skip_to(decide(campaign, DONE))
    assert verdict(campaign) is None and campaign.retinues[0].roster[0].entry["leads"]


def test_a_fighters_story_has_its_victims_wounds_and_nickname():
    fellings = [("Ilka", "Unicorn"), ("Ilka", "Brannoc"), ("Ysolde", "Dorrak")]
    campaign = act(roll(fought(duel(), fellings=fellings), 3), "lower", "Dorrak", "M")
    ilka, dorrak = who(campaign, "Ilka"), who(campaign, "Dorrak")
    assert tally(campaign, ilka)[:3] == (1, (who(campaign, "Brannoc").id,), ("Unicorn",))
    assert full_name(campaign, ilka) == "Ilka Whiteblood" and ilka.experience == 2 + SAGA.unicorn
    assert "Fell to [1]Ysolde[/]" in campaign.story(dorrak)[1].text
    assert (wounds(dorrak), condition(dorrak)) == ([("Lame leg", "M")], "−1 Move")
    assert ("Unicorn-slayer", "Ilka") in [(each.title, each.fighter.name) for each in honours(campaign, 0)]


def test_veterans_are_kept_whole_and_can_begin_another_campaign():
    campaign = act(roll(fought(duel(), Dorrak=OUT, Ilka=("Active", 9, 0, False)), 3), "lower", "Dorrak", "M")
    campaign = skip_to(campaign, "market")
    campaign.retinues[0].spares = ("Barrow Mask",)
    campaign = act(skip_to(act(campaign, "take", "Ilka", "Barrow Mask"), "advances"), "raise", "Ilka", "M")
    band = read_legal_warband(add_document(WARBANDS, veterans(campaign, 0)))
    assert band == veterans(campaign, 0)
    again = sequence.begin("Spring", (band, band), ("human", "human"), 1, {"budget": 500}, pace="saga")
    assert again.retinues[0].crowns == 0 and first_fault(again) is None
    against_rivals = sequence.begin(
        "Spring", [band], ("human", "easy"), 1, {"budget": 300}, 5, "saga", rivals()
    )
    assert first_fault(against_rivals) is None


def test_hiring_one_recruit_leaves_the_others_on_offer():
    campaign = skip_to(fought(duel(), haul=(400, 0, 0)), "market")
    first, *others = step_of(campaign).recruits
    recruits = step_of(decide(campaign, StepDecision("enlist", option="0"))).recruits
    assert others and recruits[1:] == others and first not in recruits


def test_another_season_keeps_the_fighters_and_starts_the_standings_again():
    with pytest.raises(UserError, match="over"):
        sequence.another_season(after([0], length=2))
    ended = after([0, 0], length=2)
    campaign = skip_to(sequence.another_season(ended))
    assert (campaign.battles_left, standing(campaign, 0), verdict(campaign)) == (2, (0, 0, 0), None)
    assert campaign.retinues[0].fighters == ended.retinues[0].fighters and first_fault(campaign) is None
    assert verdict(skip_to(fought(skip_to(fought(campaign, 1)), 1))).winner == 1


def test_sim_plays_whole_campaigns(tmp_path, capsys):
    (rules := tmp_path / "small.toml").write_text('rules = "retinue"\nbudget = 400\nfewest_fighters = 1')
    band = add_document(WARBANDS, replace(veterans(new(size=2), 0), name="Two"))
    options = ["--players", "random", "--battles", "2", "--rules", str(rules), "--warbands", str(band)]
    assert main(["sim", "campaign", "--games", "1", "--json", *options]) == 0
    results = json.loads(capsys.readouterr().out)
    assert results["mean_different_battles"] == 2 and sum(results["wins"]) + results["draws"] == 1
    assert results["mean_advances"] >= 0 and "comeback_share" in results
    assert main(["sim", "campaign", "--map", "scatter"]) == main(["sim", "horn", "--pace", "saga"]) == 2
