"""The core rules that no worked example reaches."""

import pytest

from game.engine.orders import Order
from game.table.terrain import Kind
from tests.rules.playing import advance, give
from tests.rules.trench.games import (
    DASH,
    END,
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
)

WIRE = block(11, 0, 12, 36, Kind.DANGEROUS)
ROOF = block(5, 5, 11, 15, Kind.PLATFORM, 3)


def test_the_side_with_fewer_standing_holds_the_initiative_and_picks_who_starts():
    now = game([(5, 5), (8, 5)], [(5, 30), man((8, 30), down=True), man("A")], turn=3, phase="initiative")
    now = advance(advance(now))
    assert (now.state.initiative, now.prompt.side) == (1, 1)
    assert give(now, Order("first", option="Blue")).prompt.side == 0


def test_sides_alternate_until_one_runs_out():
    now, sides = game([(5, 5), (8, 5), (11, 5)], [FAR]), []
    while now.prompt:
        sides.append(now.prompt.side)
        now = give(now, Order("end", now.prompt.models[0]))
    assert (sides, now.state.phase) == ([0, 1, 0, 0], "morale")


def test_every_roll_of_a_shaken_warband_is_risky():
    men = [man((10, 10), "rifle")], [(10, 15)]
    assert is_active(give(game(*men), shoot("rifle"), *MISS))
    assert not is_active(give(game(*men, shaken=(True, False)), shoot("rifle"), *MISS))


def test_when_both_flee_the_points_decide():
    now = game([(5, 5)], [FAR], turn=3, phase="morale", shaken=(True, True), points=((0, 0), (1, 2)))
    assert advance(now, *MISS, *MISS).outcome.winner == 1


def test_the_last_model_out_of_action_loses_at_once_unless_reserves_remain():
    def shot(*orange):
        return give(game([man((10, 10), "rifle")], orange), shoot("rifle"), *HIT, 6, 6)

    assert shot((10, 15), man(OUT, "Officer")).outcome.ending == "wiped out"
    assert shot((10, 15), man("A", "Officer")).outcome is None


def test_a_move_passes_friends_but_keeps_an_inch_from_enemies():
    now = game([(10, 10), (12, 10)], [(10, 14)])
    assert now.why_not(move(now, (14, 10))) is None
    assert now.why_not(move(now, (12, 10)))
    assert now.why_not(move(now, (10, 11.99))) is None
    assert now.why_not(move(now, (10, 12)))
    assert now.why_not(move(now, (11.5, 13), (13, 13)))


def test_an_engaged_model_moves_only_within_the_inch_and_cannot_shoot_or_charge():
    now = game([man((10, 10), "rifle")], [(11, 10), (10, 16)])
    assert now.why_not(move(now, (9.1, 10))) is None
    assert "stay within" in now.why_not(move(now, (8.9, 10)))
    assert now.why_not(shoot("rifle", "o2")) and now.why_not(charge("o2"))


def test_a_dash_is_a_second_move_chosen_after_the_roll():
    now = game([(10, 10)], [FAR])
    now = give(now, move(now, (16, 10)))
    assert now.why_not(move(now, (17, 10)))
    now = give(now, DASH, *HIT)
    now = give(now, move(now, (22, 10)))
    assert (soldier(now, "b1").base.at, now.prompt.side) == ((22, 10), 1)


def test_a_retreat_must_end_clear_and_counts_as_the_move():
    now = give(game([(10, 10)], [(11, 10)]), RETREAT)
    assert now.why_not(move(now, (9.5, 10))) and now.why_not(END)
    now = give(now, move(now, (6, 10)))
    assert is_active(now) and now.why_not(move(now, (5, 10)))


def test_a_retreat_with_no_way_out_stays():
    walls = [
        block(*sides, Kind.IMPASSABLE) for sides in ((8, 8, 14, 9.4), (8, 10.6, 14, 12), (8, 9.4, 9.4, 10.6))
    ]
    now = give(game([man((10, 10), "club")], [(11, 10)], *walls), RETREAT)
    assert now.state.activation.under_way == "" and now.why_not(fight("club")) is None


@pytest.mark.parametrize(("gun", "allowed"), [("rifle", False), ("self-loading rifle", True)])
def test_only_an_assault_weapon_shares_an_activation_with_a_charge(gun, allowed):
    now = game([man((10, 5), gun)], [(10, 16)])
    assert (give(now, shoot(gun), *MISS).why_not(charge()) is None) == allowed
    assert (give(now, charge(), 1).why_not(shoot(gun)) is None) == allowed


def test_no_move_follows_a_heavy_shot():
    now = give(game([man((10, 5), "grenade launcher")], [(10, 16)]), shoot("grenade launcher"), *MISS)
    assert not is_active(now)


def test_automatic_targets_must_be_near_each_other():
    now = game([man((10, 5), "machine gun")], [(10, 15), (17, 15), (3.1, 15)])
    now = give(now, shoot("machine gun"), *MISS)
    assert now.why_not(shoot("machine gun", "o3")) is None
    assert "Reload" in now.why_not(DASH)
    assert "of each other" in give(now, shoot("machine gun", "o2"), *MISS).why_not(shoot("machine gun", "o3"))


def test_a_shotgun_at_long_range_loses_an_injury_die_instead():
    now = game([man((10, 5), "shotgun")], [(10, 15)])
    assert net(now, shoot("shotgun")) == 1
    assert hurt(give(now, shoot("shotgun"), 1, *HIT, 6, 6, 1)) == ("down", 1)


def test_a_flamethrower_always_hits_ignores_armour_and_burns():
    now = game([man((10, 5), "flamethrower")], [man((10, 12), "plate", "helmet")])
    assert hurt(give(now, shoot("flamethrower"), 3, 4, 6)) == ("down", 2)


def test_a_sniper_who_misses_ends_the_activation():
    now = game([man((10, 5), "sniper rifle")], [(10, 12)])
    assert not is_active(give(now, shoot("sniper rifle"), 1, 1, 1))


def test_a_critical_adds_one_injury_die_or_two_with_the_keyword():
    for blade, faces in (("club", (1, 4, 5)), ("sword", (1, 1, 4, 5))):
        assert hurt(give(game([man((10, 10), blade)], [(11, 10)]), fight(blade), 6, 6, *faces)) == OUT


def test_a_hammer_adds_to_the_injury_and_armour_stops_at_three():
    now = game([man((10, 10), "great hammer")], [man((11.5, 10), "Gunner", "plate", "shield")])
    assert hurt(give(now, fight("great hammer"), *HIT, 4, 5)) == ("down", 1)


def test_a_pistol_fights_once_with_the_better_skill():
    now = game([man((10, 10), "Marksman", "machine pistol")], [(11, 10)])
    assert net(now, fight("machine pistol")) == 2
    assert give(now, fight("machine pistol"), 1, 1, 1, 1).why_not(fight("machine pistol"))


@pytest.mark.parametrize(
    ("kit", "second"),
    [
        (("sword", "club", "shield"), False),
        (("greatsword", "club"), False),
        (("Brute", "greatsword", "club"), True),
    ],
)
def test_a_second_blow_needs_a_free_hand(kit, second):
    now = game([man((10, 10), *kit)], [(11.5, 10)])
    now = give(now, fight("club"), *(1,) * (4 if "Brute" in kit else 2))
    assert (now.why_not(fight(kit[-2] if "shield" not in kit else "sword")) is None) == second


def test_the_fearless_ignore_fear():
    assert net(game([man((10, 10), "Chaplain", "club")], [man((11.5, 10), "Brute")]), fight("club")) == 1


def test_a_grenade_ignores_cover_and_range_and_a_wall_stops_its_blast():
    walls = block(8, 11, 12, 11.4, Kind.COVER), block(10.7, 11.5, 11, 15)
    now = game([man((10, 4), "frag grenades")], [(10, 12), (11.8, 13)], *walls)
    assert net(now, shoot("frag grenades")) == 0
    assert hurt(give(now, shoot("frag grenades"), *HIT, 1, 1), "o2") == ("up", 0)
    assert "under a base" in now.why_not(shoot("frag grenades", (10, 12)))


def test_only_the_model_aimed_at_gets_a_blasts_critical():
    now = game([man((10, 4), "frag grenades")], [(10, 12), (11.5, 12)])
    now = give(now, shoot("frag grenades"), 6, 6, 1, 4, 5, 1, 1)
    assert (hurt(now), hurt(now, "o2")) == (OUT, ("up", 2))


def test_bless_reaches_six_inches_and_markers_stop_at_six():
    now = game([man((10, 10), "Chaplain"), man((17, 10), blessing=6), (10, 17.2)], [FAR])
    assert now.why_not(Order("bless", "b1", "b3")) and now.why_not(Order("bless", "b2", "b2"))
    assert soldier(give(now, Order("bless", "b1", "b1"), *HIT), "b1").blessing == 1
    assert soldier(give(now, Order("bless", "b1", "b2"), *HIT), "b2").blessing == 6


@pytest.mark.parametrize("holder", [0, 1])
def test_the_initiative_holder_spends_second_on_an_injury(holder):
    now = game([man((10, 10), "rifle")], [man((10, 15), blood=1, blessing=2)], initiative=holder)
    now = give(now, shoot("rifle"), *HIT)
    assert now.prompt.side != holder
    assert dict(now.question.standing)["Never"] == "0"
    now = answer(now, "2" if now.prompt.side else "1")
    assert now.prompt.side == holder
    now = answer(now, "2" if now.prompt.side else "1", 6, 6, 1)
    assert (hurt(now), soldier(now, "o1").blessing) == (("down", 1), 0)


def test_a_bloodbath_costs_six_of_a_standing_model():
    def offers(blood):
        now = give(game([man((10, 10), "rifle")], [man((10, 15), blood=blood)]), shoot("rifle"), *HIT)
        return [option.id for option in now.question.options if "bloodbath" in option.id]

    assert (offers(5), offers(6)) == ([], ["bloodbath+0"])


def test_a_charge_cannot_pass_another_enemy():
    now = game([(10, 5)], [(10, 15), (11.5, 10)])
    assert "O2" in now.why_not(charge())
    assert now.why_not(charge("o2")) is None
    assert game([(10, 5)], [(10, 15), (12.1, 10)]).why_not(charge()) is None
    assert game([(10, 5)], [(10, 18.1)]).why_not(charge())


def test_a_charge_may_go_round_wire_or_through_it():
    now = game([(10, 5)], [(10, 12)], block(7, 8, 13, 9, Kind.DANGEROUS))
    assert {action.label for action in now.actions("b1")} >= {"Charge", "Charge boldly"}
    assert soldier(give(now, charge(), 1), "b1").base.at[0] != pytest.approx(10, abs=0.5)
    assert soldier(give(now, charge(style="bold"), 1, *HIT), "b1").base.at == pytest.approx((10, 11))


def test_a_charge_that_stops_on_a_friend_backs_up():
    now = give(game([(10, 5), (10, 12.2)], [(10, 17)]), charge(), 1)
    assert soldier(now, "b1").base.at == pytest.approx((10, 11.2), abs=0.01)


def test_spare_allowance_slides_round_to_a_second_enemy():
    now = give(game([(10, 5)], [(10, 10), (12.4, 10)]), charge(), 6)
    assert len(fog(answer(now, "stay")).engaged_with(soldier(answer(now, "stay"), "b1"))) == 1
    slid = answer(now, "o2")
    assert len(fog(slid).engaged_with(soldier(slid, "b1"))) == 2


def test_wire_takes_a_roll_to_enter_and_stops_a_failure():
    now = game([(10, 10)], [FAR], WIRE, block(13, 0, 14, 36, Kind.DANGEROUS))
    through = move(now, (15, 10), style="bold")
    assert now.why_not(move(now, (15, 10)))
    assert soldier(give(now, through, *HIT), "b1").base.at == (15, 10)
    caught = give(now, through, *MISS, 2, 2)
    assert (hurt(caught, "b1"), is_active(caught)) == (("up", 1), False)
    assert soldier(caught, "b1").base.at[0] == pytest.approx(11.1, abs=0.01)


def test_activating_in_wire_takes_a_roll_that_covers_the_first_move():
    now = game([(11.5, 10)], [FAR], WIRE, block(13, 0, 14, 36, Kind.DANGEROUS))
    assert hurt(give(now, END, *MISS, 3, 4), "b1") == ("down", 1)
    assert soldier(give(now, move(now, (15, 10), style="bold"), *HIT), "b1").base.at == (15, 10)


def test_a_ladder_needs_no_roll_and_climbing_down_spares_the_fall():
    now = game([(12, 10)], [FAR], ROOF, block(10.8, 9.5, 11.2, 10.5, Kind.LADDER))
    assert soldier(give(now, move(now, (9.5, 10))), "b1").base.z == 3
    now = game([(10, 10)], [FAR], ROOF)
    assert hurt(give(now, move(now, (12, 10), style="climbing"), *HIT), "b1") == ("up", 0)


def test_the_opponent_picks_the_side_that_a_missed_jump_falls_from():
    now = game([(10, 10)], [FAR], ROOF, block(13.5, 5, 20, 15, Kind.PLATFORM, 3))
    leap = move(now, (15, 10), style="bold")
    assert soldier(give(now, leap, *HIT), "b1").base.z == 3
    missed = give(now, leap, *MISS)
    assert missed.prompt.side == 1
    for side, x in (("near", 11.5), ("far", 13)):
        fallen = answer(missed, side, 1, 1, 1)
        assert soldier(fallen, "b1").base.at == pytest.approx((x, 10), abs=0.02)
        assert (soldier(fallen, "b1").base.z, hurt(fallen, "b1")) == (0, ("up", 1))


def test_going_down_by_a_ledge_may_mean_a_fall_which_is_no_kill():
    now = game([man((20, 10), "rifle")], [(10.4, 10)], ROOF)
    hit = shoot("rifle"), *HIT, 3, 4
    assert soldier(give(now, *hit, *HIT), "o1").base.z == 3
    fell = give(now, *hit, *MISS, 1, 3, 4)
    assert (soldier(fell, "o1").base.z, hurt(fell)) == (0, ("down", 3))
    dead = give(now, *hit, *MISS, 6, 6, 6)
    assert (hurt(dead), dead.state.kills) == (OUT, ())
    walled = game([man((20, 10), "rifle")], [(10.2, 10)], ROOF, block(10.75, 5, 11, 15, Kind.COVER, 0.4))
    assert hurt(give(walled, *hit)) == ("down", 1)


def test_a_diving_charge():
    now = give(game([man((10.5, 10), "club")], [(13, 10)], ROOF), charge(style="bold"), 1)
    dived = answer(now, "dive", *HIT)
    assert (hurt(dived, "b1"), net(dived, fight("club"))) == (("up", 0), 1)
    assert hurt(answer(answer(now, "dive", *MISS), "0", 1, 1, 1), "b1") == ("down", 2)
    assert hurt(answer(now, "jump", 1, 1, 1), "b1") == ("up", 1)


def test_a_charge_goes_round_its_target_when_the_near_side_is_taken():
    walls = block(7, 8, 9.45, 10.5, Kind.IMPASSABLE), block(10.55, 8, 11.5, 10.5, Kind.IMPASSABLE)
    now = give(game([(10, 6), (10, 9), (10, 8)], [(10, 10)], *walls), charge(), 6)
    assert soldier(now, "b1").base.at[1] > 10.5
    assert fog(now).engaged_with(soldier(now, "b1"))


def test_a_further_attack_is_not_asked_for_when_no_target_is_left():
    now = give(game([man((10, 10), "sword", "club")], [(11, 10), FAR]), fight("sword"), *HIT, 6, 6)
    assert "off-hand" not in now.prompt.text
