"""Frame times of the battle screen: `python -m tools.benchmarks.frames [SCENARIO...]`.

Times are the CPU time of the window's thread, at 1920x1080 with no display.
The floor is one full-screen blit.
"""

import gc
import math
import os
import random
import statistics
import sys
import tempfile
import time

import pygame

from game.engine.scenario import Setup
from game.engine.warband import Warband
from game.scenarios import SCENARIOS, scenario_for
from game.session.thinker import think
from tests.rules.playing import at_state
from tests.table import tables
from tests.ui.battle.seat import Seat, game_at, new_game, set_up

SIZE = (1920, 1080)
FRAMES = 400
KINDS = ("wall",) * 4 + ("cover", "cover", "difficult", "platform")
MEDIAN, HIGH = 8, 20


def crowded_game():
    """Ashfall's rules on a 48" table with 40 pieces and 30 bases."""
    board, rng, bases = tables.random_board(1, 48, 40, KINDS), random.Random(1), []
    band = Warband("Crowd", "ashfall", tuple({"name": f"Model {n}", "grit": 2} for n in range(15)))
    rulings = SCENARIOS["ashfall"].info.system.default_rulings
    scenario = scenario_for(Setup("ashfall", board.table, (band, band), rulings))
    state = scenario.rules.start()
    for id in state.models:
        bases.append(tables.free_base(rng, board, others=bases))
        state.change(id, at=bases[-1].at)
    state.phase = "activate"
    return game_at(at_state(scenario, state))


def game_under_way(scenario):
    """In round 3, with a human about to move."""
    session = set_up(new_game(scenario))
    while session.now.picture.clock.round < 3 or len(session.now.prompt.models) < 2:
        session.give(think(session, "random").order)
    return session


def seated(session, **options):
    seat = Seat(session, size=SIZE, speed=1, follow=True, **options)
    seat.battle.table.view.painting.finish()
    seat.frame(count=2)
    seat.lift_curtain()
    gc.collect()
    return seat


def timed(work):
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000


def floor_of(seat):
    """The blit comes between frames, as it does in play, not from a cache that the last blit has warmed."""
    surface, times = seat.app.surface, []
    source = surface.copy()
    for _ in range(100):
        seat.frame()
        times.append(timed(lambda: surface.blit(source)))
    return statistics.median(times)


def show(name, times, floor):
    median, high = statistics.median(times), sorted(times)[math.ceil(len(times) * 0.99) - 1]
    print(f"{name:<50}{median:>7.2f}{high:>7.2f}{median / floor:>9.1f}{high / floor:>7.1f}", flush=True)


def dragging(seat, model):
    """Round and round the model, in and out of its reach. Every so often the hand stops to read."""
    x, y = seat.session.now.picture.model(model).base.at
    seat.move(seat.pixel(model))
    seat.post(pygame.MOUSEBUTTONDOWN, pos=seat.app.pointer, button=pygame.BUTTON_LEFT)
    times, step = [], 0
    for frame in range(FRAMES):
        step += frame % 100 < 80
        far, turn = 5 + 3 * math.sin(step / 17), step / 25
        pixel = seat.pixel((x + far * math.cos(turn), y + far * math.sin(turn)))
        times.append(timed(lambda pixel=pixel: seat.move(pixel, (1, 0, 0))))
    assert seat.battle.table.dragging == "model"
    seat.key("escape")
    return times


def easing(seat, models):
    """From the whole table to one model, on to the others, and back, each until the picture is sharp."""
    camera, times = seat.battle.table.view.camera, []
    while len(times) < FRAMES:
        before = len(times)
        for target in ("All", *models):
            seat.click(target)
            while camera.gliding or seat.battle.table.view.blurred:
                times.append(timed(seat.frame))
            seat.settle()
        if len(times) == before:
            break
    return times


def threat_after_orders(seat, orders=20):
    """How long the threat takes to be whole again after each of some orders, at 60 frames a second.

    The first of each seat is left out: that is the whole of a side, which has its own line.
    """
    waits, seen = [], {seat.battle.side}
    while len(waits) < orders and not seat.session.now.outcome:
        seat.session.give(think(seat.session, "easy").order)
        seat.battle.playback.skip()
        seat.lift_curtain()
        times = [timed(seat.frame)]
        while seat.battle.table.threat_map.unfinished and seat.screen is seat.battle_screen:
            times.append(timed(seat.frame))
        waits += [sum(max(each, 1000 / 60) for each in times)] * (seat.battle.side in seen)
        seen.add(seat.battle.side)
    print(f"  threat whole after an order: median {statistics.median(waits):.0f} ms, most {max(waits):.0f}")


def measure(name, session):
    seat = seated(session)
    floor = floor_of(seat)
    print(f"\n{name}; floor {floor:.2f} ms")
    model = min(
        (session.now.picture.model(id) for id in session.now.prompt.models),
        key=lambda model: math.dist(model.base.at, (18, 18)) if model.base else math.inf,
    ).id
    if times := easing(seat, [id for id in session.now.prompt.models if session.now.picture.model(id).base]):
        show("  the camera easing", times, floor)
    seat.click(model)
    seat.frame(0.5, 2)
    seat.settle()
    show("  dragging a move", dragging(seat, model), floor)
    seat.move((-1, -1))
    times = [timed(lambda: seat.key("t"))]
    while seat.app.running and seat.battle.table.threat_map.unfinished:
        times.append(timed(seat.frame))
    show(f"  every enemy's threat filling in ({len(times)} frames)", times, floor)
    seat.key("l")
    seat.settle()
    show("  dragging a move with threat and sight on", dragging(seat, model), floor)
    seat.key("l")
    seat.move((-1, -1))
    threat_after_orders(seat)
    seat.close_window()
    return floor


def thinking(session, floor):
    """The worker is a real process. Its orders are animated between its thoughts."""
    seat, times = seated(session, worker=True), []
    for side in (0, 1):
        session.seat(side, "hard")
    while len(times) < FRAMES and seat.screen is seat.battle_screen:
        times.append(timed(seat.frame))
        time.sleep(1 / 60)
    show("  two AIs thinking and playing", times, floor)
    seat.close_window()


def main():
    print(f"{'':<50}{'ms':>14}{'floors':>16}\n{'':<50}{'median':>7}{'99%':>7}{'median':>9}{'99%':>7}")
    print(f"{'Target':<64}{MEDIAN:>9}{HIGH:>7}")
    for scenario in sys.argv[1:] or ("crowd", *SCENARIOS):
        if scenario == "crowd":
            measure('48" table, 40 pieces, 30 bases', crowded_game())
        else:
            session = game_under_way(scenario)
            thinking(session, measure(f"{SCENARIOS[scenario].info.name}, effects on", session))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BASE_CONTACT_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main()
