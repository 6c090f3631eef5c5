from fractions import Fraction

from game.planner.outlook import Outlook
from tests.rules.ashfall.games import block, game, move


def test_openings_are_those_of_the_spot_and_asking_changes_nothing():
    now = game([(3, (12, 16))], [(2, (12, 8))], relics=[(18, 13)], pieces=[block(10, 10, 14, 12)])
    before = now.state.copy()

    def openings(spot):
        found = filter(None, Outlook(now, move(now, "b1", spot)).openings())
        return {(each.action.order.verb, each.target): each.forecast for each in found}

    assert openings((12, 14)) == {}
    beside = openings((17, 13))
    assert set(beside) == {("shoot", "o1"), ("seize", "r1")}
    assert beside["shoot", "o1"].chances[0].odds == Fraction(7, 12)
    assert now.state == before


def test_dangers_respect_walls_and_say_who_is_still_to_act():
    foes = [(2, (3, 3)), (2, (20, 12)), (2, (20, 22))]
    now = game([(3, (6, 16)), (1, (2, 22))], foes, pieces=[block(0, 8, 16, 8.25)])
    now.state.change("o3", activated=True)
    found = filter(None, Outlook(now, move(now, "b1", (6, 12))).dangers())
    assert {each.foe.id: (each.threat is not None, each.foe.ready) for each in found} == {
        "o1": (False, True),
        "o2": (True, True),
        "o3": (True, False),
    }
