"""The free table and a large import: `python -m tools.benchmarks.free_table`. Timed as `frames` is."""

import math
import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np
import PIL.Image
import pygame

from game.free_table.layout import USUAL_BASES, FreeModel, Layout, LayoutRecord, base_shape
from game.free_table.standing import why_not_put
from game.table.terrain import Table
from game.tiled import load_map
from game.ui.free_table.screen import FreeTableScreen
from tests.table import tables
from tests.tiled.vtt_files import caves, encoded, vtt
from tests.ui.tables.hands import Hands

FRAMES = 200


def crowd():
    """100 models, a third of each shape, among 40 pieces on a 60" × 44" table."""
    pieces = tables.random_board(1, 44, 40, ("wall", "wall", "cover", "difficult")).table.pieces
    layout, rng = Layout(Table(60, 44, pieces)), Random(1)
    while (number := len(layout.models)) < 100:
        form = list(USUAL_BASES)[number % 3]
        shape, at = (
            base_shape(form, *rng.choice(USUAL_BASES[form][:3])),
            (rng.uniform(0, 60), rng.uniform(0, 44)),
        )
        model = FreeModel(0, at, rng.uniform(0, 360), f"Model {number}", number % 2, shape)
        layout = layout if why_not_put(layout, [model]) else layout.added([model])
    return layout


def timed(work, *arguments):
    start = time.thread_time()
    work(*arguments)
    return (time.thread_time() - start) * 1000


def circling(d, name, centre, held):
    """Each frame is followed by the floor: one full-screen blit."""
    times, floors, source = [], [], d.app.surface.copy()
    d.move(d.pixel(centre))
    if held:
        d.post(pygame.MOUSEBUTTONDOWN, pos=d.app.pointer, button=pygame.BUTTON_LEFT)
    for step in range(FRAMES):
        far, turn = 5 + 3 * math.sin(step / 17), step / 25
        pixel = d.pixel((centre[0] + far * math.cos(turn), centre[1] + far * math.sin(turn)))
        times.append(timed(d.move, pixel, (held, 0, 0)))
        floors.append(timed(d.app.surface.blit, source))
    assert bool(d.screen.controller.carried) == held
    if held:
        d.key("escape")
    median, high, floor = statistics.median(times), sorted(times)[-2], statistics.median(floors)
    print(f"{name:<36}{median:>7.2f}{high:>8.2f}{median / floor:>9.1f}{high / floor:>7.1f}", flush=True)


def frames():
    layout = crowd()
    d = Hands(lambda app: FreeTableScreen(app, LayoutRecord(layout)), size=(1920, 1080))
    d.screen.view.painting.finish()
    print(f"{'':<36}{'ms':>15}{'floors':>16}\n{'':<36}{'median':>7}{'99%':>8}{'median':>9}{'99%':>7}")
    for form in USUAL_BASES:
        model = min(
            (m for m in layout.models if m.shape.form == form), key=lambda m: math.dist(m.at, (30, 22))
        )
        d.tap(model.at)
        d.rest()
        circling(d, f"dragging, {form}", model.at, True)
        circling(d, f"aiming a measured move, {form}", model.at, False)
    d.screen.controller.picked = frozenset(m.id for m in layout.models if math.dist(m.at, model.at) < 13)
    circling(d, f"dragging a group of {len(d.screen.controller.picked)}", model.at, True)
    d.screen.controller.picked = frozenset(m.id for m in layout.models)
    circling(d, "dragging all 100", model.at, True)
    d.close_window()


def importing(folder):
    """A 60 × 60 cave at 100 pixels a square."""
    noise = np.random.default_rng(1).integers(0, 2, (6000, 6000, 3), np.uint8) * 9
    noise[:1600] = np.random.default_rng(2).integers(0, 64, (1600, 6000, 3), np.uint8)
    image = encoded(PIL.Image.fromarray(noise), compress_level=1)
    path = vtt(folder / "caves.dd2vtt", list(caves()), (60, 60), image=image)
    d, start = Hands(), (time.perf_counter(), time.process_time())
    load_map(path)
    read = time.perf_counter() - start[0]
    d.app.router.free_table(str(path))
    d.frame()
    print(
        f"A VTT file of {path.stat().st_size / 1e6:.0f} MB and 5,000 segments: read in {read:.1f} s, "
        f"on screen in {time.perf_counter() - start[0]:.1f} s ({time.process_time() - start[1]:.1f} s of CPU)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BASE_CONTACT_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        frames()
        importing(Path(home))
