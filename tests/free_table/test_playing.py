"""Engagement, charges, the dead, dice and typed cards."""

import pytest
import shapely
from msgspec.structs import replace

from game.errors import UserError
from game.free_table import playing, rolling
from game.free_table.engaging import engaged_with
from game.free_table.layout import FreeModel, FreeToken, Layout, LoggedRoll, Template, base_shape
from game.free_table.measuring import coherency_of, touched_by
from game.free_table.moving import charge_slices
from game.free_table.threats import threatened
from game.free_table.typed_cards import kit_in, kit_text, stats_in, stats_text
from game.table.terrain import Table
from tests.rules.ashfall.games import block

INCH = base_shape("round", 25.4, 25.4)
OPEN, WALLED = Layout(Table(40, 20)), Layout(Table(40, 20, (block(10, 7, 10.3, 13),)))


def facing(layout, start, end, **fields):
    return layout.added([FreeModel(at=start, shape=INCH, **fields), FreeModel(at=end, shape=INCH, side=1)])


def charge(layout):
    return [route for route in charge_slices(layout, *layout.models) if route][-1]


def close_threat(layout):
    work = threatened(layout, 1, {})
    with pytest.raises(StopIteration) as end:
        while True:
            next(work)
    return end.value.value[0]


@pytest.mark.parametrize("engagement", [0, 0.5, 1, 3])
def test_a_charge_ends_at_the_edge_of_engagement_range(engagement):
    layout = facing(OPEN, (3, 4), (11, 10), engagement=engagement)
    route, (model, target) = charge(layout), layout.models
    assert route.cost == pytest.approx(9 - engagement, abs=0.005)
    arrived = layout.changed(moved := replace(model, at=route.end))
    assert (engaged_with(arrived, moved), engaged_with(arrived, target)) == ([target], [moved])
    assert not engaged_with(layout, model)


def test_nobody_is_engaged_through_a_wall():
    layout = facing(WALLED, (9.4, 10), (10.9, 10), engagement=1)
    assert not engaged_with(layout, layout.models[0]) and charge(layout).cost > 5


def test_a_bonus_lengthens_the_search_and_the_threat():
    assert charge(facing(OPEN, (2, 10), (25, 10), charge=5)).cost == pytest.approx(22, abs=0.005)
    plain, keen = (facing(OPEN, (10, 10), (35, 10), **more) for more in ({}, {"charge": 3, "engagement": 1}))
    assert close_threat(keen).bounds[2] - close_threat(plain).bounds[2] == pytest.approx(4, abs=0.1)


def test_the_dead_threaten_nobody_and_count_for_nothing():
    layout = facing(OPEN, (5, 5), (6, 5), dead=True)
    dead, alive = layout.models
    assert shapely.is_empty(close_threat(layout)) and not engaged_with(layout, alive)
    assert touched_by(layout, Template(at=(5.5, 5))) == [alive]
    assert coherency_of(layout, (replace(dead, at=(30, 5)), alive)).strays == []


def test_a_model_has_only_so_many_kinds_of_token():
    model = FreeModel(name="Ada")
    for name in "abcdef":
        model = playing.with_tokens(model, FreeToken(name), 2)
    with pytest.raises(UserError, match="Ada has 6 kinds"):
        playing.with_tokens(model, FreeToken("g"), 1)
    assert len(playing.with_tokens(model, FreeToken("a"), 0).tokens) == 5


@pytest.mark.parametrize(
    ("terms", "verdict", "failed"),
    [
        ({}, "= 18", []),
        ({"need": 4}, "3 successes", [3, 4]),
        ({"need": 4, "critical": 5}, "3 successes (2 critical)", [3, 4]),
        ({"need": 2, "critical": 1, "low": True}, "2 successes (1 critical)", [0, 1, 2]),
        ({"critical": 6}, "= 18, 1 critical", []),
    ],
)
def test_dice_are_counted(terms, verdict, failed):
    roll = LoggedRoll(1, 6, (6, 5, 4, 2, 1), **terms)
    assert (rolling.verdict(roll), rolling.failures(roll)) == (verdict, failed)


def test_dice_that_are_rolled_again_take_their_places_among_the_rest():
    roll = rolling.thrown(LoggedRoll(1, 6, (6, 4, 2, 1), again=(2, 3)), lambda lot: (3, 5)[: lot.count])
    assert (roll.faces, roll.again) == ((6, 5, 4, 3), (1, 3))


def test_a_card_is_read_as_people_type_it():
    stats = stats_in('M6", Weapon Skill 3+,Sv: 4+ / 5++; Range=1,5 | Fly, ')
    assert stats == (("M", '6"'), ("Weapon Skill", "3+"), ("Sv", "4+ / 5++"), ("Range", "1,5"), ("Fly", ""))
    assert stats_in(stats_text(stats)) == stats
    assert kit_text(kit_in("Bow : 2 dice: 4+")) == "Bow: 2 dice: 4+"
    assert kit_in("word " * 20) == ("", "word " * 20)
