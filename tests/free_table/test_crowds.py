"""A full table gives the answers of the plain calculation, in short spells of work."""

import math
from functools import partial
from itertools import combinations, pairwise
from random import Random

import pytest
import shapely
from msgspec.structs import replace

from game.free_table import moving
from game.free_table.layout import Template
from game.free_table.measuring import area_of, coherency_of, some_of, thing_at, touched_by
from game.free_table.moving import charge_slices, measured_move
from game.free_table.standing import footing_of
from game.free_table.threats import threatened
from game.table.board import board_of
from game.table.lengths import TOLERANCE, within
from game.table.movement.constraints import Constraints
from game.table.movement.mover import Mover
from game.table.reach import reach_of
from game.table.shaped_bases import rim_distance, separation, within_gap
from game.table.sight.lines import Sighting
from game.table.sight.threat import Threat, threat_area
from game.table.sight.viewshed import Viewshed
from game.table.spells import finished, slices_of
from tests.free_table.crowds import MIDDLE, counting, crowd


def middlemost(layout, form):
    return min((m for m in layout.models if m.shape.form == form), key=lambda m: math.dist(m.at, MIDDLE))


def forget_routes():
    reach_of.cache_clear()
    moving._mover.cache_clear()


def most_in_a_spell(slices, calls):
    counts = [0, *(len(calls) for _ in slices)]
    return max(after - before for before, after in pairwise(counts))


@pytest.mark.parametrize("form", ["round", "oval", "rectangle"])
def test_a_move_worked_in_spells_is_the_move_worked_at_once(form, monkeypatch):
    layout, rng = crowd(150), Random(1)
    model = replace(middlemost(layout, form), move=12)
    walks = counting(monkeypatch, Constraints, "walk")
    for _ in range(3):
        *via, cursor = [(rng.uniform(20, 40), rng.uniform(12, 32)) for _ in range(rng.choice([1, 1, 2]))]
        question = partial(measured_move, layout, model, cursor, via)
        forget_routes()
        plain = question()
        forget_routes()
        *_, sliced = slices_of(question)
        assert sliced == plain
    far = partial(measured_move, layout, replace(model, move=60), (5, 5))
    walks.clear()
    assert most_in_a_spell(slices_of(far), walks) < len(walks) / 5


def test_a_charge_through_a_crowd_comes_in_short_spells(monkeypatch):
    layout, walks = crowd(150), counting(monkeypatch, Constraints, "walk")
    model = replace(middlemost(layout, "round"), move=30)
    target = min(layout.models, key=lambda m: math.dist(m.at, (5, 5)))
    assert most_in_a_spell(charge_slices(layout, model, target), walks) < len(walks) / 20


def test_the_threat_of_a_crowd_is_that_of_its_models_with_far_fewer_eyes(monkeypatch):
    layout = crowd(45, packed=True)
    board, looks = board_of(layout.table), counting(monkeypatch, Viewshed, "look")
    close, far = finished("threat", threatened(layout, 0, {}))
    together = len(looks)
    movers = [
        Mover(
            layout.base_of(model).disc,
            model.move,
            footing_of(layout),
            tuple(layout.base_of(other).disc for other in layout.models if other != model),
        )
        for model in layout.models
        if model.side
    ]
    for found, reach, sighting in ((close, 0, None), (close | far, 24, Sighting())):
        plain = shapely.union_all([threat_area(board, Threat(mover, reach, sighting)) for mover in movers])
        assert (found ^ plain).area < 0.02 * plain.area
    assert together < 0.6 * (len(looks) - together)


def test_after_a_move_only_the_enemies_near_it_are_worked_out_again():
    layout, moves = crowd(45), {}
    finished("threat", threatened(layout, 0, moves))
    before = dict(moves)
    finished("threat", threatened(layout.without({layout.models[0].id}), 0, moves))
    assert len(moves) == 22 and sum(before.get(mover) is area for mover, area in moves.items()) > 17


def test_the_quick_verdict_on_a_gap_is_the_exact_one():
    layout = crowd(45, packed=True)
    for a, b in combinations(map(layout.base_of, layout.models), 2):
        exact = separation(a, b)[0]
        assert within_gap(a, b, exact + 1e-6) and not within_gap(a, b, exact - 1e-6)


@pytest.mark.parametrize("distance", [0.3, 1, 2])
def test_coherency_agrees_with_measuring_every_pair(distance):
    layout = replace(crowd(45, packed=True), coherency=distance)
    clusters = {model: {model} for model in layout.models}
    for a, b in combinations(layout.models, 2):
        if within(rim_distance(layout.base_of(a), layout.base_of(b)), distance):
            joined = clusters[a] | clusters[b]
            clusters |= dict.fromkeys(joined, joined)
    assert len(coherency_of(layout, layout.models).strays) == 45 - max(map(len, clusters.values()))


def test_templates_and_the_pointer_agree_with_asking_every_model():
    layout, rng = crowd(150), Random(3)
    for form in ("blast", "cone", "line") * 10:
        at = (rng.uniform(0, 60), rng.uniform(0, 44))
        template = Template(0, at, rng.uniform(0, 360), "", form, rng.uniform(1, 9), rng.uniform(1, 30))
        touched = [model for model in layout.models if area_of(model).dwithin(area_of(template), TOLERANCE)]
        assert touched_by(layout, template) == touched
        under = [model for model in layout.models if area_of(model).dwithin(shapely.Point(at), TOLERANCE)]
        assert thing_at(layout, at) == next(iter(under), None)


def test_a_long_list_of_names_is_cut_short():
    assert some_of(["Ada", "Bo"]) == "Ada and Bo"
    assert some_of([str(number) for number in range(1, 501)]).endswith("10, 11 and 489 more")
