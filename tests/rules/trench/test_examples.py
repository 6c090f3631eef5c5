"""The worked examples of the core rules, 1 to 23."""

import pytest

from game.engine.referee import ADVANCE
from game.rules.trench.dice import Success, success_dice
from game.table.bases import distance
from game.table.terrain import Kind
from tests.rules.playing import advance, at_state, give
from tests.rules.trench.games import (
    DASH,
    FAR,
    HIT,
    MISS,
    OUT,
    RETREAT,
    answer,
    block,
    charge,
    fight,
    fog,
    game,
    hurt,
    is_active,
    man,
    move,
    net,
    shoot,
    soldier,
    verdicts,
)


def test_1_dice_keep_the_highest_or_lowest_two():
    assert (success_dice(2 - 1).total((2, 5, 4)), success_dice(1).read((2, 5, 4))) == (9, Success.PASS)
    assert (success_dice(-2).total((6, 6, 3, 2)), success_dice(-2).read((6, 6, 3, 2))) == (5, Success.FAIL)


def test_2_height_counts_in_distance():
    level = game([(10, 10)], [(12, 10)])
    assert fog(level).engaged_with(soldier(level, "b1")) == [soldier(level, "o1")]
    raised = game([(10, 10)], [(12, 10)], block(11.5, 9, 14, 11, Kind.PLATFORM, 1))
    assert distance(soldier(raised, "b1").base, soldier(raised, "o1").base) == pytest.approx(1.414, abs=0.001)
    assert not fog(raised).engaged_with(soldier(raised, "b1"))


def test_3_long_range_and_out_of_range():
    now = game([man((5, 5), "rifle")], [(5, 18), (5, 30.5)])
    assert net(now, shoot("rifle")) == 0
    assert 'the range is 24"' in now.why_not(shoot("rifle", "o2"))
    assert net(game([man((5, 5), "rifle")], [(5, 18.5)]), shoot("rifle")) == -1


def test_4_a_snipers_critical_ignores_plate():
    tower, wall = block(3, 1, 7, 3, Kind.PLATFORM, 3), block(3, 32.4, 7, 32.8, Kind.COVER)
    now = game(
        [man((5, 2.5), "Marksman", "sniper rifle")], [man((5, 33.35), "Marksman", "plate")], tower, wall
    )
    assert distance(soldier(now, "b1").base, soldier(now, "o1").base) == pytest.approx(30, abs=0.01)
    assert net(now, shoot("sniper rifle")) == 2
    assert hurt(give(now, shoot("sniper rifle"), 6, 1, 6, 3, 2, 3, 4, 5)) == OUT


def test_5_a_wall_is_cover_only_when_touched():
    def across(y, height):
        return game([man((10, 10), "rifle")], [(10, y)], block(8, 19, 12, 19.4, Kind.WALL, height))

    assert net(across(20, 1), shoot("rifle")) == -1
    assert net(across(22, 1), shoot("rifle")) == 0
    assert all("out of sight" in across(y, 2).why_not(shoot("rifle")) for y in (20, 22))


@pytest.mark.parametrize(("shooter", "dice"), [((10, 10), -1), ((20, 20), 0)])
def test_6_a_trench_is_cover_from_outside_it(shooter, dice):
    now = game([man(shooter, "rifle")], [(10, 20)], block(0, 19, 36, 21, Kind.TRENCH))
    assert net(now, shoot("rifle")) == dice


def test_7_a_shot_into_a_melee_may_go_for_the_friend():
    men = [man((10, 10), "rifle"), (11.9, 20)], [(10, 20)]
    strayed = give(game(*men), shoot("rifle"), 3, *HIT, 6, 6)
    assert (hurt(strayed, "b2"), hurt(strayed), strayed.state.kills) == (OUT, ("up", 0), ())
    assert hurt(give(game(*men), shoot("rifle"), 4, *HIT, 6, 6)) == OUT
    assert "lost" in verdicts(give(game(*men, block(10.8, 18, 14, 18.5)), shoot("rifle"), 3))


@pytest.mark.parametrize(
    ("armour", "result"), [((), OUT), (("vest",), ("down", 1)), (("plate", "shield"), ("up", 1))]
)
def test_8_armour_lowers_the_injury(armour, result):
    now = game([man((10, 10), "rifle")], [man((10, 15), *armour)])
    assert hurt(give(now, shoot("rifle"), *HIT, 4, 5)) == result


@pytest.mark.parametrize(("kit", "blood"), [((), 1), (("helmet",), 0)])
def test_9_shrapnel_draws_blood_unless_there_is_a_helmet(kit, blood):
    now = game([man((10, 10), "frag grenades")], [man((10, 16), "Gunner", *kit)])
    assert hurt(give(now, shoot("frag grenades"), *HIT, 1, 2)) == ("up", blood)


def test_10_down_again_costs_two_blood():
    now = game([man((10, 10), "club")], [man((11, 10), down=True, blood=1)])
    assert hurt(answer(give(now, fight("club"), *HIT), "0", 1, 3, 4)) == ("down", 3)


def test_11_a_bloodbath_keeps_three_dice():
    now = game([man((10, 10), "rifle")], [man((10, 15), "vest", down=True, blood=3)])
    assert hurt(answer(give(now, shoot("rifle"), *HIT), "bloodbath+0", 2, 4, 4)) == OUT


def test_12_tough_works_once():
    now = game([man((10, 10), "machine gun")], [man((10, 15), "Officer"), FAR])
    now = give(now, shoot("machine gun"), *HIT, 5, 6)
    assert hurt(now) == ("down", 1)
    assert hurt(answer(give(now, shoot("machine gun"), *HIT), "0", 4, 5)) == OUT


def test_13_both_players_spend_markers_on_a_dash():
    now = give(game([man((10, 10), blood=2, blessing=1)], [FAR]), DASH)
    assert now.prompt.side == 1
    now = answer(now, "2")
    assert now.prompt.side == 0
    now = answer(now, "1", 6, 2, 4)
    dasher = soldier(now, "b1")
    assert (dasher.base.at, dasher.blood, dasher.blessing, now.prompt.side) == ((10, 10), 0, 0, 1)


def test_14_difficult_ground_costs_double():
    now = game([(10, 10)], [FAR], block(12, 5, 20, 15, Kind.DIFFICULT))
    assert now.why_not(move(now, (14, 10))) is None
    assert now.why_not(move(now, (14.02, 10)))


@pytest.mark.parametrize(("die", "y", "engaged"), [(3, 14, True), (2, 13, False)])
def test_15_a_charge_goes_as_far_as_its_die(die, y, engaged):
    now = give(game([(10, 5)], [(10, 16)]), charge(), die)
    assert soldier(now, "b1").base.at == pytest.approx((10, y), abs=0.001)
    assert bool(fog(now).engaged_with(soldier(now, "b1"))) == engaged


def test_16_standing_up_halves_the_charge():
    now = give(game([man((10, 5), down=True)], [(10, 16)]), charge(), 5)
    assert soldier(now, "b1").base.at == pytest.approx((10, 10.5), abs=0.001)
    assert not soldier(now, "b1").down


def test_17_heavy_binds_all_but_the_strong():
    now = game([man((10, 5), "machine gun")], [(10, 16)])
    assert "Heavy" in give(now, move(now, (11, 5))).why_not(shoot("machine gun"))
    assert soldier(give(now, charge()), "b1").base.at == pytest.approx((10, 11), abs=0.001)
    strong = game([man((10, 5), "Gunner", "machine gun")], [(10, 16)])
    assert give(strong, move(strong, (11, 5))).why_not(shoot("machine gun")) is None


def test_18_fear_and_the_off_hand():
    now = game([man((10, 10), "Raider", "sword", "club")], [man((11.5, 10), "Brute")])
    assert net(now, fight("sword")) == 0
    now = give(now, fight("sword"), *MISS)
    assert net(now, fight("club")) == -1
    assert now.why_not(fight("sword"))
    assert give(now, fight("club"), 1, 1, 1).why_not(fight("club"))


def test_19_a_down_enemy_strikes_a_retreat():
    now = give(game([(10, 10)], [man((11, 10), "club", down=True)]), RETREAT)
    assert now.prompt.side == 1
    now = answer(now, "club", 4, 5, 3, 3, 4)
    assert (hurt(now, "b1"), soldier(now, "b1").base.at, is_active(now)) == (("down", 1), (10, 10), False)


def test_20_a_climb_costs_its_height_and_a_roll():
    now = game([(10, 10)], [FAR], block(12, 5, 20, 15, Kind.PLATFORM, 3))
    assert now.why_not(move(now, (13.02, 10), style="bold"))
    assert now.why_not(move(now, (13, 10)))
    assert soldier(give(now, move(now, (13, 10), style="bold"), 3, 4), "b1").base.z == 3
    failed = give(now, move(now, (13, 10), style="bold"), 3, 3)
    assert soldier(failed, "b1").base.at == pytest.approx((11.5, 10), abs=0.002)
    assert (hurt(failed, "b1"), is_active(failed)) == (("up", 0), False)


@pytest.mark.parametrize(("height", "faces", "blood"), [(6, (1, 2, 3, 3), 1), (2.9, (), 0)])
def test_21_a_long_jump_down_is_a_fall(height, faces, blood):
    now = game([(10, 10)], [FAR], block(5, 5, 11, 15, Kind.PLATFORM, height))
    now = give(now, move(now, (16, 10), style="bold"), *faces)
    assert (hurt(now, "b1"), soldier(now, "b1").base.at, is_active(now)) == (("up", blood), (16, 10), True)


def test_22_a_blast_takes_in_friends_engaged_with_its_victims():
    now = game([man((10, 3), "frag grenades"), (14, 10)], [(12.5, 10), (15.5, 10)])
    now = give(now, shoot("frag grenades", (10, 10)), *HIT, 6, 6, 3, 4)
    assert (hurt(now), hurt(now, "b2"), hurt(now, "o2")) == (OUT, ("down", 2), ("up", 0))


def test_23_morale_shakes_and_then_routs():
    def nine(down):
        men = [man((2 * n + 2, 3), down=n < down) for n in range(5)]
        return game([man((30, 3), "Officer"), *men, *[man(OUT)] * 3], [FAR], phase="morale")

    assert advance(nine(1)).state.shaken == (False, False)
    shaken = advance(nine(2), 1, 2, 4)
    assert (shaken.state.shaken, shaken.outcome) == ((True, False), None)
    recovered = nine(0).state
    recovered.shaken = (True, False)
    now = at_state(shaken.scenario, recovered)
    assert give(now, ADVANCE, 2, 3, 3).outcome.winner == 1
    assert give(now, ADVANCE, 2, 3, 4).state.shaken == (False, False)
