"""What `normal` makes of a mission, against a side that stands still."""

import math

import pytest

from game.scenarios import SYSTEMS
from tests.missions.table_top import TableTop

pytestmark = pytest.mark.parametrize("system", SYSTEMS)

ROLES = 'roles = ["Hosts", "Guests"]\ndeployment = { depth = 8 }\n'


def test_it_spreads_out_to_hold(system):
    wells = 'markers = [{ name = "Well", at = [[8, 11], [28, 11]], hold_within = 2 }]\n'
    top = TableTop(ROLES + wells + 'rounds = 4\nscores = [{ per = "marker held" }]', system)
    top.ai_plays(top.north, 4)
    assert top.points() == (2, 0)


def test_it_fetches_a_marker_and_carries_it_off(system):
    text = """rounds = 7
        markers = [{ name = "Idol", at = [[18, 11]] }]
        actions = [{ name = "Lift", marker = "Idol", effect = "pick up" }]
        exits = [{ edge = "own" }]
        endings = [{ when = "marker carried off" }]"""
    top = TableTop(ROLES + text, system)
    top.ai_plays(top.north, 7)
    assert (top.now.outcome.winner, top.now.outcome.ending) == (top.north, "marker carried off")


def test_it_goes_back_to_defend_what_the_enemy_is_about_to_destroy(system):
    text = """rounds = 6
        markers = [{ name = "Store", at = [[30, 10]], owner = "Hosts" }]
        actions = [{ name = "Burn", marker = "Store", effect = "destroy" }]
        endings = [{ when = "marker destroyed" }]"""
    top = TableTop(ROLES + text, system)
    top.put(top.south, (34, 30))
    top.ai_plays(top.north, 3)
    assert min(math.dist(each.base.at, (30, 10)) for each in top.now.state.on_table(top.north)) < 4


def test_it_leaves_a_hazard_in_time(system):
    flood = 'hazards = [{ name = "Flood", shape = "edge", edge = "north", inches = 3, effect = "remove" }]'
    top = TableTop(ROLES + "rounds = 5\n" + flood, system)
    top.put(top.north, *((4 + 3 * n, 2) for n in range(len(top.now.state.roster(top.north)))))
    top.ai_plays(top.north, 3)
    assert not any(each.out for each in top.now.state.roster(top.north))
