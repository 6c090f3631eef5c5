"""One click for a double move, or for a move and an attack; and the buttons that keep their places."""

import math

import pytest

from game.engine.orders import Order
from game.scenarios import SCENARIOS
from game.session.thinker import think
from game.session.view import PublicPosition
from game.ui.battle.orders import OrderBuilder
from tests.missions.table_top import TableTop
from tests.rules.ashfall.games import block
from tests.rules.ashfall.games import game as ashfall
from tests.rules.retinue.games import game, man
from tests.rules.trench import games as trench
from tests.ui.battle.seat import Seat, game_at, new_game, set_up


def given(session, side=0):
    return [entry.order for entry in session.record.history if entry.side == side]


def at(session, model):
    return session.now.picture.model(model).base.at


def test_six_fighters_make_a_double_move_each_in_seven_clicks():
    starts = {f"b{n + 1}": (8 + 4 * n, 3) for n in range(6)}
    now = game([man(start) for start in starts.values()], [man((2 + 2 * n, 34)) for n in range(6)])
    seat = Seat(session := game_at(now, ("human", "easy")), speed=1, follow=True, size=(1920, 1080))
    seat.tap("b1")
    for x, y in starts.values():
        seat.until(lambda: seat.battle.builder and not seat.battle.table.view.camera.gliding)
        seat.frame(0.3, 3)
        seat.tap((x, y + 11))
    assert [order.verb for order in given(session)] == ["move"] * 12
    assert all(math.dist(at(session, id), (x, y + 11)) < 0.1 for id, (x, y) in starts.items())


def test_a_double_move_is_told_before_the_click_and_taken_back_whole():
    seat = Seat(session := game_at(game([man((10, 10)), man((30, 3))], [man((30, 30))])))
    seat.tap("b1")
    seat.point_at((10, 16.4))
    assert '6.00" of 6"' in seat.text()
    seat.point_at((10, 30))
    assert '12.00" of 12"' in seat.text() and "Move, then Move" in seat.text()
    seat.tap((10, 30))
    assert math.dist(at(session, "b1"), (10, 10)) == pytest.approx(12, abs=0.01)
    seat.key("ctrl+z")
    assert not session.record.history


def test_the_move_button_gives_one_move_however_far_the_pointer():
    seat = Seat(session := game_at(game([man((10, 10))], [man((30, 30))])))
    seat.click("Move")
    seat.tap((10, 30))
    assert len(given(session)) == 1


def test_pointing_at_an_enemy_offers_charge_and_melee_at_the_odds_that_then_hold():
    now = game([man((10, 10), "Sword"), man((30, 3))], [man((10, 15))])
    seat = Seat(session := game_at(now))
    seat.tap("b1")
    seat.point_at("o1")
    assert "Charge, then Melee" in seat.text()
    promised = seat.battle.table.weighing.intent
    charged = PublicPosition(now.after(promised.plan[0].order, None))
    assert promised.forecast.chances == charged.forecast(promised.order).chances != ()
    seat.tap("o1")
    assert [order.verb for order in given(session)] == ["charge", "melee"]


def test_a_hidden_enemy_is_stalked_and_shot_in_two_clicks():
    now = ashfall([(3, (12, 16)), (2, (20, 22))], [(2, (12, 8))], pieces=[block(10, 10, 14, 12)])
    seat = Seat(session := game_at(now))
    seat.tap("b1")
    seat.point_at("o1")
    assert "Move, then Shoot" in seat.text() and "58%" in seat.text()
    seat.tap("o1")
    assert [order.verb for order in given(session)] == ["move", "shoot"]


def test_a_charge_at_the_only_target_previews_the_melee_and_ends_where_the_player_says():
    seat = Seat(session := game_at(game([man((10, 10), "Sword")], [man((10, 14))])))
    seat.click("Charge")
    assert not given(session)
    seat.point_at("o1")
    assert "Then Melee" in seat.text()
    seat.point_at((13, 14))
    assert "Best attack" in seat.text()
    seat.tap((13, 14))
    assert [order.verb for order in given(session)] == ["charge"]
    assert math.dist(at(session, "b1"), (11.96, 14)) < 0.1


def test_a_charge_by_a_route_of_its_own_must_end_in_reach():
    now = game([man((10, 10))], [man((10, 14))])
    assert "must end in reach" in now.why_not(Order("charge", "b1", "o1", ((10, 10), (14, 10))))
    assert now.why_not(Order("charge", "b1", "o1", ((10, 10), (16, 10), (11.5, 14))))


def test_a_dash_shows_its_risk_and_moves_again_only_if_it_passes():
    ends = set()
    for seed in range(1, 7):
        seat = Seat(session := game_at(set_up(new_game("bloody-fog")).now, seed=seed))
        seat.lift_curtain()
        side, model = session.now.prompt.side, session.now.prompt.models[0]
        seat.click(model)
        seat.point_at((18, 18))
        assert "Move, then Dash" in seat.text() and "42% activation ends" in seat.text()
        seat.tap((18, 18))
        ends.add(tuple(order.verb for order in given(session, side)))
    assert ends == {("move", "dash"), ("move", "dash", "move")}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_action_keeps_its_place_and_key_and_all_that_is_allowed_has_one(scenario):
    session, places = set_up(new_game(scenario)), {}
    for _ in range(60):
        prompt = session.now.prompt
        if prompt and prompt.models and not prompt.setting_up:
            builder = OrderBuilder(PublicPosition(session.view), prompt.models[-1])
            allowed = [{a.order for a in each if not a.refusal} for each in (builder.bar, builder.actions)]
            assert allowed[0] == allowed[1]
            for place, (action, key) in enumerate(zip(builder.bar, builder.keys(()), strict=True)):
                if action.order.model:
                    assert places.setdefault(action.order, (place, key)) == (place, key)
        if prompt:
            session.give(think(session, "random").order)
    assert len(places) > 10


def test_the_computers_turn_can_be_skipped_or_never_shown():
    for button in ("Skip", "Instant"):
        now = ashfall([(3, (12, 22))], [(2, (4, 2)), (2, (20, 2)), (2, (12, 2))])
        seat = Seat(game_at(now, ("human", "easy")), speed=1)
        seat.key("space")
        seat.frame(count=2)
        seat.click(button)
        seat.until(lambda seat=seat: seat.session.now.picture.clock.round == 2, dt=0.001, frames=30)


def test_a_plans_odds_count_the_roll_that_gets_it_there():
    seat = Seat(game_at(trench.game([trench.man((10, 10), "sword")], [(10, 19.5), trench.FAR])))
    seat.lift_curtain()
    seat.tap("b1")
    seat.point_at("o1")
    intent = seat.battle.table.weighing.intent
    rolls = [step.forecast.success for step in intent.plan if step.forecast.chances]
    assert len(rolls) > 1 and intent.whole.success == math.prod(rolls) < intent.forecast.success
    assert sum(chance.odds for chance in intent.whole.chances) == 1 and "Dash, Dash" not in seat.text()


WELL = """rounds = 5
    markers = [{ name = "Well", at = [[18, 18]], hold_within = 2 }]
    scores = [{ per = "marker held", when = "round end" }]"""


def by_the_well(start):
    top = TableTop(WELL, "retinue")
    [walker] = top.put(top.north, start)
    top.wait_for(walker)
    seat = Seat(game_at(top.now))
    seat.tap(walker)
    return seat


@pytest.mark.parametrize(("start", "end", "gives_up"), [(12, 24, False), (18, 29, True), (15.5, 27, True)])
def test_a_double_move_gives_up_only_what_the_model_held_before_it(start, end, gives_up):
    seat = by_the_well((start, 19.5))
    seat.point_at((end, 19.5))
    assert "Move, then Move" in seat.text()
    assert ("Gives up" in seat.text()) == gives_up
