"""Input that was meant for the last go gives no order, and the enemy's turn can be followed."""

import pygame

from game.engine.orders import Order
from game.engine.text import plain
from game.ui.screens.menu import MenuScreen
from tests.rules.ashfall.games import game as ashfall
from tests.rules.retinue.games import game, gone, man
from tests.rules.trench import games as trench
from tests.ui.battle.seat import Seat, game_at, new_game
from tests.ui.driver import Driver

SOLO = ("human", "easy")


def given(session, side):
    return [entry.order.verb for entry in session.record.history if entry.side == side]


def in_the_enemys_turn():
    now = game([man((6 + 4 * n, 4)) for n in range(3)], [man((6 + 4 * n, 32)) for n in range(3)])
    seat = Seat(session := game_at(now, SOLO), speed=1)
    seat.tap("b1")
    seat.tap((6, 15))
    seat.until(lambda: seat.battle.computers_go and seat.battle.watching, dt=0.02)
    return seat, session


def test_a_click_on_the_table_gives_no_order_in_the_enemys_turn_nor_late_after_it():
    seat, session = in_the_enemys_turn()
    seat.click(seat.pixel((12, 12)))
    assert seat.battle.watching
    seat.until(lambda: seat.battle.builder)
    assert seat.battle.builder.picked == "b2"
    seat.click_again()
    seat.click(seat.app.pointer)
    assert given(session, 0) == ["move", "move"] and seat.battle.table.weighing.intent is None
    seat.tap((12, 8))
    assert given(session, 0) == ["move"] * 3


def test_in_hotseat_a_late_space_does_not_spend_the_opponents_activation():
    seat = Seat(session := game_at(game([man((6, 4)), man((30, 4))], [man((6, 32))])))
    seat.tap("b1")
    seat.tap((6, 15))
    assert session.now.prompt.side == 1 and seat.battle.builder.picked == "o1"
    seat.key("space")
    seat.key_again("space")
    assert not given(session, 1) and "Orange is to decide" in seat.toasts()
    seat.key("space")
    assert given(session, 1) == ["end"]


def test_a_double_click_on_the_table_gives_one_order():
    seat = Seat(session := game_at(game([man((10, 10), "Longbow")], [man((10, 20)), man((30, 30))]), SOLO))
    seat.tap((10, 7))
    seat.click_again(seat.where(seat.pixel((10, 7)) + pygame.Vector2(3, 0)))
    assert given(session, 0) == ["move"]


def test_a_double_click_never_falls_through_to_the_next_page():
    d = Driver(MenuScreen)
    for label, key in (("Settings", ""), ("Quick start", "return")):
        d.click(label)
        page = d.screen
        for spot in [spot for spot in page.controls.spots if spot.live][:1]:
            spot.rect = spot.showing = pygame.Rect(d.app.pointer, (9, 9)).move(-4, -4)
            spot.click = d.app.pop
            page.controls.spots.append(spot)
            d.app._stale = False
        d.click_again()
        assert d.screen is page, key
        d.key("escape")


def test_the_computers_turn_can_be_paused():
    seat, session = in_the_enemys_turn()
    seat.key("p")
    steps, cues = len(session.record.history), [cue.age for cue in seat.battle.playback.cues]
    seat.frame(0.5, 10)
    assert (steps, cues) == (len(session.record.history), [cue.age for cue in seat.battle.playback.cues])
    seat.click("Go on")
    seat.until(lambda: seat.battle.builder)


def test_a_card_tells_the_whole_move_and_the_pick_up_and_plays_them_again():
    seat = Seat(
        session := game_at(ashfall([(3, (12, 22))], [(2, (12, 4)), (2, (2, 2))], relics=[(12, 10)], side=1)),
        speed=1,
    )
    session.give(Order("move", "o1", route=((12, 4), (12, 8.5))))
    session.give(Order("seize", "o1", "r1"))
    seat.until(lambda: seat.battle.playback.headline)
    assert "carries the relic" in seat.text()
    seat.until(lambda: seat.battle.builder)
    assert "picks up the relic" in seat.text() and '4.50"' in seat.text()
    before = session.record.copy()
    seat.click("Log entry 0")
    assert seat.battle.picture.model("o1").base.at == (12, 4) and seat.battle.builder is None
    seat.until(lambda: seat.battle.builder)
    assert session.record == before and seat.battle.playback.picture == session.now.picture
    assert len(seat.battle.playback.entries) == 1


def test_a_double_move_is_summed_in_the_log():
    seat = Seat(game_at(game([man((10, 10)), man((3, 3))], [man((30, 30))])))
    seat.tap("b1")
    seat.hold("alt")
    seat.tap((10, 30))
    assert plain(seat.battle.playback.entries[0].summary) == 'b1 moved 12.00"'


def test_a_charge_that_falls_short_says_so_on_its_card():
    session = game_at(trench.game([(10, 5)], [(10, 17.9), (30, 30)]))
    session.give(trench.charge())
    story = [plain(each) for each in Seat(session).battle.playback.entries[0].story]
    assert story[0] == "B1’s Charge at O1 falls short" and story[1].startswith("Moved ")


def test_a_leaders_fall_takes_over_the_prompt_and_holds_the_computer():
    leader = man((10, 10), wounds=1, role="Leader")
    for seed in range(20):
        now = game([leader, man((30, 3))], [man((10, 11.1), "War Axe"), man((30, 30))], side=1)
        session = game_at(now, SOLO, seed)
        seat = Seat(session, speed=1)
        seat.battle.paused = True
        session.give(Order("melee", "o1", "b1", option="War Axe"))
        if session.now.picture.model("b1").fallen:
            break
    seat.battle.paused = False
    seat.until(lambda: seat.battle.playback.headline, dt=0.02)
    steps = len(session.record.history)
    seat.frame(0.1, 10)
    assert "leader falls" in seat.text() and len(session.record.history) == steps
    assert "THE ODDS WERE" in seat.text()


def test_passing_up_a_win_asks_once():
    now = game([man((18, 27)), man((3, 3))], [man((30, 3))], "horn", unicorn=gone(), carrier="b1")
    seat = Seat(session := game_at(now))
    seat.tap("b1")
    seat.point_at((18, 35.9))
    assert "Move, then Escape: you win" in seat.text()
    seat.tap((18, 31))
    assert seat.screen is seat.battle_screen, "a move that leaves the win open is not questioned"
    seat.tap((14, 29))
    assert seat.screen.title == "You could win now"
    seat.key("escape")
    seat.tap((14, 29))
    assert given(session, 0) == ["move", "move"]

    seat = Seat(session := game_at(now))
    seat.tap("b2")
    seat.key("space")
    seat.click("Win")
    assert session.now.outcome.winner == 0


def test_edges_and_zones_are_chosen_on_the_table():
    for scenario, point, option in (("horn", (34, 16), "east"), ("bloody-fog", (10, 33), "south")):
        seat = Seat(session := new_game(scenario))
        seat.lift_curtain()
        seat.tap((18, 18))
        steps = len(session.record.history)
        seat.tap(point)
        assert session.record.history[steps].order.option == option


def test_a_mirror_match_says_whose_namesake_is_meant():
    seat = Seat(game_at(ashfall([(3, (12, 16))], [(2, (12, 10))])))
    seat.tap("o1")
    seat.frame()
    assert "Blue Korr shot Orange Korr" in seat.text()


def test_after_the_enemys_reaction_a_second_click_on_the_same_target_shoots_again():
    for seed in range(20):
        now = game([man((10, 10), "Longbow")], [man((10, 24), "Tower Shield"), man((30, 30))])
        seat = Seat(session := game_at(now, SOLO, seed))
        seat.tap("o1")
        seat.until(lambda seat=seat: seat.battle.builder)
        if given(session, 1) and session.now.picture.model("o1").base == now.picture.model("o1").base:
            break
    seat.click(seat.app.pointer)
    assert given(session, 0) == ["shoot", "shoot"]


def test_a_click_meant_for_a_model_that_the_camera_has_just_moved_gives_no_order():
    now = game([man((6, 6)), man((30, 30))], [man((9, 9))])
    seat = Seat(session := game_at(now), follow=True)
    seat.settle()
    was = seat.pixel("o1")
    seat.tap("b1")
    seat.settle()
    assert seat.pixel("o1") != was
    seat.move(was)
    seat.click_again()
    assert not given(session, 0) and "view has just moved" in seat.toasts()


def test_the_order_that_ends_an_activation_keeps_its_place():
    seat = Seat(game_at(game([man((10, 10), "Longbow"), man((30, 4))], [man((10, 24))])))
    seat.tap("b1")
    before = seat.find("End activation").rect
    seat.tap((10, 7))
    assert seat.find("End activation").rect == before
