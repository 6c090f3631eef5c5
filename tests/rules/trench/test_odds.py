"""The tables of exact odds, by running the rules over every roll."""

from fractions import Fraction

import pytest

from game.engine.odds import branches, outcomes, tally
from game.rules.trench.dice import Injury, Success
from game.rules.trench.injury import Harm, injure
from game.rules.trench.rolls import success_roll
from game.table.terrain import Kind
from tests.rules.trench.games import (
    DASH,
    FAR,
    OUT,
    block,
    charge,
    fog,
    game,
    man,
    move,
    shoot,
)

SUCCESS = {
    -3: (7043, 732, 1),
    -2: (1071, 224, 1),
    -1: (147, 68, 1),
    0: (15, 20, 1),
    1: (42, 158, 16),
    2: (117, 1008, 171),
    3: (328, 5922, 1526),
}
INJURY = {
    -3: "0/7043/616/117 1526/5922/291/37 3371/4288/111/6 5067/2672/36/1",
    -2: "0/1071/173/52 171/1008/97/20 415/829/47/5 676/600/19/1",
    -1: "0/147/46/23 16/158/31/11 43/150/19/4 77/128/10/1",
    0: "0/15/11/10 1/20/9/6 3/23/7/3 6/24/5/1",
    1: "0/42/61/113 1/68/70/77 4/99/70/43 11/128/61/16",
    2: "0/117/279/900 1/224/395/676 5/391/485/415 20/600/505/171",
    3: "0/328/1181/6267 1/732/1976/5067 6/1503/2896/3371 37/2672/3541/1526",
}
BLOODBATH = {
    -3: "0/23762/12702/10192 2906/33558/6841/3351",
    -2: "0/2932/2210/2634 276/4866/1546/1088",
    -1: "0/300/332/664 21/611/315/349",
    0: "0/20/36/160 1/55/52/108",
    1: "0/36/100/1160 1/135/213/947",
    2: "0/62/260/7454 1/321/766/6688",
    3: "0/106/654/45896 1/759/2591/43305",
}
ARMOUR = ((), ("vest",), ("plate",), ("plate", "shield"))


def counts(now, rule, results, dice, answers=()):
    def run(referee):
        battle = fog(now).trial(referee)
        return rule(battle, battle["b1"])

    odds = tally(branches(run, answers), lambda result: result)
    return [odds.get(result, 0) * 6**dice for result in results]


def cell(text):
    return [int(number) for number in text.split("/")]


@pytest.mark.parametrize("dice", SUCCESS)
def test_success_rolls(dice):
    def rule(battle, model):
        return success_roll(battle, model, "to hit", net=dice, attack="A shot")

    assert counts(game([(5, 5)], [FAR]), rule, Success, 2 + abs(dice)) == list(SUCCESS[dice])


def wound(dice):
    return lambda battle, model: injure(battle, model, Harm("a test", dice))


@pytest.mark.parametrize("dice", INJURY)
def test_injury_rolls(dice):
    for armour, expected in zip(ARMOUR, INJURY[dice].split(), strict=True):
        now = game([man((5, 5), *armour)], [FAR])
        assert counts(now, wound(dice), Injury, 2 + abs(dice)) == cell(expected)


@pytest.mark.parametrize("dice", BLOODBATH)
def test_bloodbaths(dice):
    for armour, expected in zip(ARMOUR[::2], BLOODBATH[dice].split(), strict=True):
        now = game([man((5, 5), *armour, blood=6)], [FAR])
        assert counts(now, wound(dice), Injury, 3 + abs(dice), ("bloodbath+0",)) == cell(expected)


def shown(now, order):
    told = now.scenario.presenter.forecast(now.state, order)
    return {chance.label: chance.odds for chance in (*told.chances, *told.also)}


def killed(now, order, id):
    return tally(outcomes(now.scenario.rules, now.state, order), lambda s: s.models[id].place)[OUT]


def test_the_card_gives_the_odds_to_hit_and_to_injure():
    odds = shown(game([man((10, 10), "rifle")], [(10, 15)]), shoot("rifle"))
    assert odds["to hit"] == Fraction(21, 36)
    assert odds["Out of Action"] == Fraction(20, 36) * Fraction(10, 36) + Fraction(1, 36) * Fraction(113, 216)


def test_the_card_of_a_blast_agrees_with_the_whole_rule_for_every_victim():
    blue = [man((10, 4), "frag grenades", blood=1), man((11.5, 11), "vest")]
    now = game(blue, [man((10, 10), blood=2, blessing=1), man((8.5, 10), down=True)])
    order = shoot("frag grenades")
    odds, told = shown(now, order), now.scenario.presenter.forecast(now.state, order)
    assert odds["Out of Action"] == killed(now, order, "o1")
    assert odds["O2 Out of Action"] == killed(now, order, "o2")
    assert odds["B2 Out of Action"] == killed(now, order, "b2")
    assert (told.template.at, told.template.radius, set(told.marked)) == ((10, 10), 2, {"b2", "o2"})
    assert any(note.confirm and "B2" in note.text for note in told.notes)


@pytest.mark.parametrize(("kit", "chance"), [((), Fraction(4, 6)), (("Raider",), Fraction(32, 36))])
def test_the_odds_of_a_charge(kit, chance):
    now = game([man((10, 5), *kit)], [(10, 16)])
    assert shown(now, charge()) == {"engages": chance, "falls short": 1 - chance}
    assert now.scenario.presenter.forecast(now.state, charge()).route[-1] == pytest.approx((10, 15))


def test_the_odds_of_a_dash_and_of_a_move_through_wire():
    now = game([(10, 10)], [FAR], block(11, 0, 12, 36, Kind.DANGEROUS))
    assert shown(now, DASH)["dashes"] == Fraction(21, 36)
    odds = shown(now, move(now, (14, 10), style="bold"))
    assert (odds["gets there"], odds["goes Out of Action"]) == (Fraction(21, 36), Fraction(15 * 10, 36 * 36))
