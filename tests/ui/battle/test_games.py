"""Whole games through the screen, and all that surrounds one."""

import random

import pygame
import pytest
from msgspec.structs import replace

from game.ai.random_player import random_order
from game.engine.text import plain
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.thinker import think
from game.storage.saves.autosave import continue_game
from game.storage.saves.save_files import named_saves
from game.ui.screens.end.screen import EndScreen
from tests.rules.ashfall.games import game
from tests.rules.playing import setup_of
from tests.ui.battle.seat import HOTSEAT, Seat, game_at, new_game, set_up

OTHERS = [name for name in SCENARIOS if name != "ashfall"]


def playing(level):
    return lambda session: think(session, level).order


def hasty(seed):
    """A random player who more often than not ends an activation, which keeps a long game cheap."""
    rng = random.Random(seed)

    def choose(session):
        now = session.view
        models = now.prompt.models[:1]
        ends = [a for m in models for a in now.actions(m) if a.key == "space" and not a.refusal]
        return ends[0].order if ends and rng.random() < 0.6 else random_order(now, rng)

    return choose


@pytest.mark.parametrize("players", [("human", "human"), ("human", "normal")])
def test_a_whole_game_of_ashfall_by_mouse(players):
    seat = Seat(session := new_game(players=players, seed=3))
    assert seat.play_out(playing("easy")) >= 10
    assert isinstance(seat.screen, EndScreen) and session.now.outcome.rounds > 1
    assert {"place", "move", "shoot"} <= {
        entry.order.verb for entry in session.record.history if entry.side == 0
    }


@pytest.mark.parametrize("scenario", OTHERS)
def test_every_other_scenario_to_its_end_by_mouse(scenario):
    setup = setup_of(scenario)
    few = tuple(replace(band, models=band.models[:4]) for band in setup.warbands)
    seat = Seat(session := Session.start(replace(setup, warbands=few), HOTSEAT, 2), size=(800, 450))
    choose, tried = hasty(2), set()

    def backing_out_first(session):
        """Esc, once at each kind of prompt, with whatever could be aimed half ordered."""
        order, builder = choose(session), seat.battle.builder
        if order.verb not in tried:
            tried.add(order.verb)
            before = session.record.copy()
            if builder.prompt.models:
                seat.key("tab")
            if builder.mover:
                seat.click(plain(builder.mover.label))
            for _ in range(3):
                seat.key("escape")
            assert session.record == before and seat.screen is seat.battle_screen
        return order

    assert seat.play_out(backing_out_first) >= 20
    assert isinstance(seat.screen, EndScreen) and session.now.outcome


def test_esc_and_a_right_click_change_nothing_at_any_prompt():
    seat, rng = Seat(session := new_game(seed=5)), random.Random(5)
    while session.now.picture.clock.round < 3 and not session.now.outcome:
        before, builder = session.record.copy(), seat.battle.builder
        order = random_order(session.view, rng)
        if order.model:
            seat.click(order.model)
        if builder.mover:
            seat.click(builder.mover.label)
        seat.key("escape")
        seat.click(seat.pixel((12, 12)), pygame.BUTTON_RIGHT)
        seat.key("escape")
        assert session.record == before and builder.chosen is None and seat.screen is seat.battle_screen
        session.give(order)
        seat.frame()


def test_quick_start_answers_all_of_the_set_up_and_no_more():
    seat = Seat(session := new_game(), quick=True, speed=1)
    seat.until(lambda: seat.battle.builder, frames=40)
    assert session.now.picture.clock.round == 1 and not session.now.prompt.setting_up
    assert all(model.ready for model in session.now.picture.models)


def test_auto_takes_one_step_or_the_rest_of_one_sides():
    seat = Seat(session := new_game())
    placed = lambda: [model.side for model in session.now.picture.models if model.base]  # noqa: E731
    seat.click("Auto")
    seat.frame(count=3)
    assert len(placed()) == 1
    side = session.now.prompt.side
    seat.click("Auto for all")
    seat.frame(count=3)
    seat.click("Auto")
    seat.frame(count=3)
    assert placed().count(side) == 2 == placed().count(1 - side)


def test_the_window_lives_while_a_real_worker_thinks_and_says_so_if_it_dies():
    seat = Seat(session := set_up(new_game(players=("normal", "normal"))), worker=True)
    steps = len(session.record.history)
    seat.key("r")
    assert seat.battle.table.tools.mode == "ruler" and len(session.record.history) == steps
    process, _ = seat.battle.computer.thinker._worker
    process.kill()
    seat.until(seat.toasts, dt=0.01, pause_ms=5)
    assert "process stopped" in seat.toasts() and len(session.record.history) > steps
    seat.close_window()


def test_either_seat_is_handed_to_the_computer_and_two_are_watched_to_the_end():
    seat = Seat(session := set_up(new_game()))
    seat.click("Menu")
    seat.assert_fits(whole=True)
    seat.click("Easy", nth=0)
    seat.click("Easy", nth=1)
    seat.click("Back to the game")
    assert seat.play_out(None) == 0 and session.now.outcome


def test_conceding_asks_first_and_leads_to_the_end_screen():
    seat = Seat(session := set_up(new_game()))
    side = session.now.prompt.side
    for answer in ("Cancel", ("Blue", "Orange")[side] + " concedes"):
        assert not session.now.outcome
        for label in ("Menu", "Concede", answer):
            seat.click(label)
    assert (
        isinstance(seat.screen, EndScreen) and session.now.outcome.winner == 1 - side and not session.watchers
    )


def test_the_game_is_saved_by_name_and_continues_after_the_window_is_closed():
    seat = Seat(session := set_up(new_game()))
    seat.key("ctrl+s")
    seat.key("return")
    assert len(named_saves()) == 1
    seat.carry_out(think(session, "easy").order)
    seat.close_window()
    assert continue_game()[0].position == session.record.position


@pytest.mark.parametrize("scenario", ["ashfall", "loot-the-dead", "bloody-fog"])
def test_nothing_is_clipped_from_720p_to_4k(scenario):
    seat = Seat(session := set_up(new_game(scenario, players=("human", "human"))))
    seat.lift_curtain()
    seat.click(session.now.prompt.models[0])
    seat.assert_fits()


def test_sides_and_who_has_acted_differ_in_greyscale():
    def look(side, activated):
        """The same miniature on the same spot, while it is the other side's turn."""
        here, away = [(2, (12, 16))], [(2, (3, 3))]
        now = game(*((away, here) if side else (here, away)), side=1 - side)
        now.state.change(model := "bo"[side] + "1", activated=activated)
        seat = Seat(game_at(now))
        seat.pixels()
        patch = pygame.Rect(0, 0, 56, 56).move_to(center=seat.where(seat.pixel(model)))
        grey = pygame.transform.grayscale(seat.app.surface.subsurface(patch))
        return pygame.surfarray.array_red(grey).astype(int)

    blue = look(0, False)
    assert (abs(blue - look(1, False)) > 50).sum() > 200
    assert (abs(blue - look(0, True)) > 50).sum() > 200
