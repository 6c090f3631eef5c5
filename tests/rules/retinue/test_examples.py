"""The worked examples and exact probabilities that the rules were written with."""

from fractions import Fraction

import pytest

from game.engine.dice import Target
from game.engine.orders import Order
from game.rules.retinue.pools import guard_of, melee_pools
from game.rules.retinue.rolls import FindRoll, StrikePool, chances, damage_odds, need
from game.rules.retinue.state import Haul
from game.rules.retinue.tables import LOOT, POCKETS
from game.scenarios import scenario_for
from game.table.bases import Base, distance
from game.table.terrain import Kind
from tests.rules.playing import at_state, give, setup_of
from tests.rules.retinue.games import (
    FAR,
    HOUSE,
    block,
    do,
    forecast,
    game,
    gone,
    health,
    man,
    order,
    play_on,
    round_end,
    route,
    spoils,
    throws,
)

A, B = (10, 10), (11.5, 10)


def duel(weapon, defender, dice):
    return health(do(game([man(A, weapon)], [defender]), "melee", target="o1", dice=dice), "o1")


def test_x1_checks():
    assert [Target(1, need(3)).read((face,)) for face in (4, 5)] == [False, True]
    assert [Target(1, need(6)).read((face,)) for face in (1, 2)] == [False, True]


def test_x2_distance_and_engagement():
    now = game([man(A)], [man((12, 10))])
    assert forecast(now, order(now, "melee", target="o1")).distance == pytest.approx(1)
    assert now.why_not(order(now, "melee", target="o1")) is None
    assert distance(Base(A, 0.5), Base((12, 10), 0.5, 3)) == pytest.approx(10**0.5)


def started(blue, orange, *rolls):
    played = scenario_for(setup_of("forest", (blue, orange)))
    return play_on(at_state(played, played.rules.start()), *rolls)


def test_x3_fewer_activations_take_the_initiative_and_pass_tokens():
    now = started("tallow-oath", "millrace-wardens")
    assert (now.prompt.side, now.state.first) == (0, 0)
    trays = [[model.tray for model in now.picture.models if model.side == side] for side in (0, 1)]
    assert [[side.count(f"Group {g}") for g in "ABC"] for side in trays] == [[2, 2, 2], [4, 4, 3]]
    later = round_end(game([man((2 + n, 2)) for n in range(6)], [man((2 + n, 30)) for n in range(11)]))
    assert (later.state.initiative, later.state.passes) == (0, (5, 0))


def test_x4_the_initiative_roll_and_its_change_of_hands():
    assert started("greyfen-snares", "cinder-choir", "34 25", "14 45").state.first == 1
    sides = ([*(man((2 + n, y)) for n in range(7)), gone()] for y in (2, 30))
    later = round_end(game(*sides, first=1, initiative=1))
    assert (later.state.round, later.prompt.side, later.state.passes) == (2, 0, (0, 0))


def test_x5_a_tie_lets_one_through():
    assert duel("Battle Axe", man(B), "65421 / 5332  561 / 234") == 1


def test_x6_weapon_advantage_crits():
    assert duel("Sword", man(B, "Battle Axe"), "6522 / 6431  551 / 666") == 1


def test_x7_shove():
    assert duel("Rapier", man(B, "Medium Armor", ancestry="Stout"), "521 / 554321  45612 / 412") == 3


def test_x8_cover_dodge_and_a_reaction():
    now = game([man(A, "Shortbow")], [man((19.5, 10))], pieces=[block(18.5, 8, 19, 12, Kind.COVER)])
    now = do(now, "shoot", target="o1", dice="5532 / 4321  521 / 65521")
    assert (health(now, "o1"), now.prompt.side, now.prompt.models) == (3, 1, ("o1",))


def test_x9_tower_shield():
    assert duel("Battle Axe", man(B, "Tower Shield"), "65321 / 5421  444 / 551") == 1


def test_x10_parry():
    assert duel("Battle Axe", man(B, "Sword"), "43221 / 5421  123 / 521  6") == 3
    assert duel("Battle Axe", man(B, "Sword"), "43221 / 5421  123 / 521  4") == 2


def test_x11_impact():
    assert duel("Mace", man(B), "65521 / 432  421 / 432") == "Stunned"
    assert duel("Hand Axe", man(B), "65521 / 432  421 / 432") == "Downed"
    assert duel("Hand Axe", man(B), "65551 / 432  421 / 432") == "Stunned"


def test_x12_an_aimed_musket():
    now = do(game([man(A, "Musket")], [man((20, 10)), man(FAR)]), "aim")
    now = do(now, "shoot", target="o1", dice="33  654321 / 54322")
    assert (health(now, "o1"), now.state.reaction) == ("Downed", None)


def test_x13_friendly_fire():
    now = game([man(A, "Shortbow"), man((20, 11.5))], [man((20, 10))])
    now = do(now, "shoot", target="o1", dice="6511 / 5321  552 / 551  562 / 551")
    assert (health(now, "o1"), health(now, "b2")) == (2, 2)


def test_x14_magic_advantage():
    now = game([man(A, spells=("Hellfire",))], [man((20, 10))], domains=("Infernal", "Arcane"))
    assert health(do(now, "cast", target="o1", dice="24  6432 / 652211  555 / 551"), "o1") == 1


def test_x15_a_fall_cannot_be_dodged():
    now = game([man(A)], [man(FAR)], pieces=[block(8, 8, 11, 12, Kind.PLATFORM, 5)])
    now = give(now, Order("jump", "b1", route=((13, 10),)), *throws("5  6431  521 / 666"))
    assert (health(now, "b1"), now.state.models["b1"].z) == (2, 0)


def test_x16_recover():
    now = do(do(game([man(A, status="Downed")], [man(FAR)]), "recover", dice="2"), "recover", dice="6")
    assert (health(now, "b1"), now.state.activation.actions) == (1, 1)


def test_x17_routing_and_morale():
    def side(last):
        near = [man(A), man((13, 10), role="Leader"), man((10, 13))]
        return game([*near, gone(), gone(), gone(), man((30, 2), status="Stunned"), last], [man(FAR)])

    assert side(man((2, 30))).why_not(Order("activate", "b1"))
    assert do(side(gone()), "activate", dice="2").prompt.models == ("b1",)
    assert do(side(gone()), "activate", dice="1").state.models["b1"].has("Broken")


@pytest.mark.parametrize(
    ("dice", "haul"),
    [
        ("46", Haul(relics=1)),
        ("56", Haul(relics=1)),
        ("66", Haul(10, 1)),
        ("11 555 555", Haul()),
        ("13", Haul(5)),
    ],
)
def test_x18_many_hands(dice, haul):
    now = game([man((22, 22)), man((24, 24))], [man(FAR)], pieces=[HOUSE])
    assert do(now, "loot", dice=dice).state.looted[0] == haul


def test_x19_the_trap():
    now = do(game([man((22, 22))], [man(FAR)], pieces=[HOUSE]), "loot", dice="11  565 / 521")
    assert (health(now, "b1"), now.state.searched) == (2, (0,))


def test_x20_a_purse_is_capped():
    now = game([man(A)], [man(B, status="Stunned"), man(FAR)], purses={"b1": 35, "o1": 15})
    assert do(now, "mercy", target="o1", dice="45").state.purses == {"b1": 50}


def test_x21_a_hidden_blade():
    now = game([man(A)], [man(B, status="Stunned"), man(FAR)], purses={"o1": 20})
    now = do(now, "melee", target="o1", dice="651 / 111  111  11  562 / 521")
    assert (health(now, "b1"), now.state.purses) == (2, {"b1": 20})


def test_x22_banking():
    now = game([man((3, 3)), gone("Escaped")], [man(FAR)], purses={"b1": 25, "b2": 10, "o1": 15})
    now = do(now, "escape")
    assert (now.outcome.winner, spoils(now, 0).haul, spoils(now, 1).haul) == (1, Haul(35), Haul(15, 2))


def test_x23_the_forest_comes_from_the_left():
    now = round_end(game([man((23.6, 10))], [man((23.5, 20))], "forest"), "2")
    assert now.state.forest == "east"
    now = round_end(now)
    assert (health(now, "b1"), health(now, "o1")) == ("Out of Action", 3)


def test_x24_the_forests_tie_break():
    escaped = gone("Escaped")
    now = game([man((18, 3)), *[escaped] * 2], [escaped] * 5, "forest", looted=(Haul(relics=1),) * 2)
    now = do(now, "escape")
    assert (now.outcome.winner, spoils(now, 0).haul.relics, spoils(now, 1).haul.relics) == (1, 1, 3)


def test_x25_the_unicorns_charge():
    def hunt(y, *rolls):
        return round_end(game([man((18, y))], [man(FAR)], "horn", unicorn=man((18, 18))), *rolls)

    near = hunt(8, "65443211 / 421  562 / 531")
    assert (health(near, "b1"), near.state.models["n1"].at) == ("Downed", pytest.approx((18, 10)))
    far = hunt(7.5)
    assert (health(far, "b1"), far.state.models["n1"].at) == (3, pytest.approx((18, 9.5)))


def beside_the_unicorn(*gear):
    """The worked examples give it Df 4."""
    now = game([man(A, *gear)], [man(FAR)], "horn", unicorn=man(B), rulings={"unicorn_defense": 4})
    return do(now, "activate", dice="6")


def test_x26_striking_the_unicorn():
    now = do(beside_the_unicorn("Battle Axe"), "melee", target="n1", dice="65531 / 6521  44321 / 541")
    assert health(now, "n1") == 4


def test_x27_fear():
    now = game([man(A, "Shortbow")], [man(FAR)], "horn", unicorn=man((18, 10)))
    now = do(now, "activate", dice="3")
    assert now.why_not(route(now, "b1", (10.1, 10)))
    assert now.why_not(route(now, "b1", (10, 14))) is None
    assert now.why_not(order(now, "shoot", target="n1")) is None


def test_x28_a_stunned_carrier_wins():
    now = game(
        [man(A)], [man(FAR, status="Stunned")], "horn", unicorn=gone(), carrier="o1", credit=0, round=6
    )
    now = round_end(now)
    assert (now.outcome.winner, now.outcome.ending, spoils(now, 1).haul) == (1, "horn held", Haul(30, 2))
    assert spoils(now, 1).fates[0].experience == 0


def test_x29_the_blaze_outlives_its_lighter():
    now = game(
        [gone(), man((18, 31.5))],
        [man(A)],
        "scorched-stores",
        lit_by=("", "b1"),
        round=4,
        looted=(Haul(relics=2), Haul()),
    )
    now = play_on(do(now, "interact", "b2", "stockpile-1"), "4")
    assert (now.outcome.winner, spoils(now, 0).haul.relics) == (0, 6)


def test_p1_loot_rows():
    def rows(bonus):
        return [36 * chances(FindRoll(2, LOOT, bonus))[row] for row in LOOT]

    assert rows(0) == [1, 5, 9, 11, 7, 2, 1]
    assert rows(1) == [1, 2, 7, 11, 9, 5, 1]


def test_p2_rifling():
    assert sum(find.crowns * odds for find, odds in chances(FindRoll(2, POCKETS)).items()) == Fraction(50, 9)


def test_p3_traps():
    now = game([man(A)], [man(FAR)])
    guard = guard_of(now.scenario.rules.battle(now.state), now.state.models["b1"])
    assert [729 * odds for odds in damage_odds(StrikePool.of_hits(2, 2), guard)] == [1, 36, 340, 288, 64]
    assert [729 * odds for odds in damage_odds(StrikePool.of_hits(1, 1), guard)] == [49, 280, 400]


def odds_of(now, attacker, target, charged=False):
    battle, figures = now.scenario.rules.battle(now.state), now.state.models
    pools = melee_pools(battle, figures[attacker], figures[target], battle.held(figures[attacker]), charged)
    return damage_odds(pools.strike, pools.guard)


def mean(odds):
    return sum(damage * chance for damage, chance in enumerate(odds))


def test_p4_a_sword_against_the_unarmed():
    odds = odds_of(game([man(A, "Sword")], [man(B)]), "b1", "o1")
    assert (odds[0], mean(odds)) == (Fraction(787552, 4782969), Fraction(912598, 531441))


def test_p5_the_unicorn():
    assert sum(odds_of(beside_the_unicorn(), "n1", "b1", charged=True)[3:]) == Fraction(11015, 13824)
    assert mean(odds_of(beside_the_unicorn("Sword"), "b1", "n1")) == Fraction(26291, 34992)


def test_p6_casting_and_priming():
    now = game(
        [man(A, "Musket", spells=("Lacerate", "Wither"))], [man((15, 10))], domains=("Necromancy", "Mortal")
    )
    for given, odds in (
        (order(now, "cast", "b1", "o1", "Wither"), Fraction(7, 12)),
        (order(now, "shoot", target="o1"), Fraction(13, 18)),
    ):
        assert forecast(now, given).also[0].odds == odds
