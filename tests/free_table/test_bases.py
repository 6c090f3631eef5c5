"""Round, oval and rectangular bases, against shapes that shapely builds by itself."""

import math
from itertools import pairwise, product
from random import Random

import pytest
import shapely
from msgspec.structs import replace
from shapely import affinity

from game.free_table.layout import USUAL_BASES, FreeModel, Layout, TapeStop, Template, base_shape
from game.free_table.measuring import coherency_of, tape_between, touched_by
from game.free_table.moving import charge_slices, measured_move, mover_of
from game.free_table.seeing import in_front_arc, sight_slices
from game.free_table.standing import into_contact, turned, why_not_put
from game.table.reach import reach_of
from game.table.shaped_bases import BaseShape, rim_distance, separation
from game.table.terrain import Kind, Piece, Table

OVAL, SLAB, DISC = BaseShape("oval", 1, 3), BaseShape("rectangle", 1, 3), BaseShape("round", 1, 1)


def oracle(model):
    unit = (
        shapely.box(-1, -1, 1, 1) if model.shape.form == "rectangle" else shapely.Point(0, 0).buffer(1, 128)
    )
    sized = affinity.scale(unit, model.shape.width / 2, model.shape.length / 2)
    return affinity.translate(affinity.rotate(sized, model.facing, origin=(0, 0)), *model.at)


def any_model(rng, low=8, high=16):
    form = rng.choice(list(USUAL_BASES))
    at = (rng.uniform(low, high), rng.uniform(low, high))
    facing = rng.choice([0, 90, rng.uniform(0, 360), rng.uniform(0, 360)])
    return FreeModel(at=at, facing=facing, shape=base_shape(form, *rng.choice(USUAL_BASES[form][:5])))


def laid(*models, walls=(), kind=Kind.WALL, **options):
    boxes = (tuple(shapely.box(*wall).exterior.coords[:-1]) for wall in walls)
    pieces = tuple(Piece(id, kind, outline, kind.default_height) for id, outline in enumerate(boxes, 1))
    layout = Layout(Table(24, 24, pieces), **options).added(models)
    return layout, *layout.models


def last(slices):
    return [None, *filter(None, slices)][-1]


def test_distance_contact_and_overlap_agree_with_the_oracle():
    rng, worst, overlaps = Random(1), 0, 0
    for _ in range(600):
        layout, a, b = laid(any_model(rng), any_model(rng))
        true = oracle(a).distance(oracle(b))
        tape = tape_between(layout, [TapeStop(a.at, a.id), TapeStop(b.at, b.id)])
        worst = max(worst, abs(tape.length - true), abs(math.dist(*tape.points) - true))
        overlap = oracle(a).intersection(oracle(b)).area
        overlaps += overlap > 0.01
        assert bool(why_not_put(layout, [a])) == (overlap > 0) or 0 < overlap < 0.01
        touching = into_contact(layout, a, 100)
        assert oracle(touching).distance(oracle(b)) < 0.001 and (oracle(touching) & oracle(b)).area < 0.001
        assert rim_distance(layout.base_of(touching), layout.base_of(b)) < 0.001
    print("worst error", worst)
    assert worst < 0.001 and overlaps > 30


@pytest.mark.parametrize("shape", [OVAL, SLAB])
def test_a_base_keeps_its_facing_through_a_gap(shape):
    walls = [(0, 10, 11.4, 11), (12.6, 10, 24, 11)]
    for facing, passes in ((0, True), (90, False)):
        layout, model = laid(FreeModel(at=(12, 14), facing=facing, shape=shape, move=10), walls=walls)
        move = measured_move(layout, model, (12, 6))
        assert (move.model.at == (12, 6)) == passes and move.model.facing == facing and not move.refusal


def test_no_measured_move_sweeps_a_base_through_a_wall_another_base_or_the_rim():
    rng, walls, bent = Random(2), [(6, 11, 13, 11.5), (15, 4, 16, 14)], 0
    for _ in range(12):
        layout = laid(walls=walls)[0]
        while len(layout.models) < 5:
            model = any_model(rng, 2, 20)
            layout = layout if why_not_put(layout, [model]) else layout.added([replace(model, move=9)])
        model, *others = layout.models
        rim = shapely.box(0, 0, 24, 24).exterior
        solid = shapely.union_all([rim, *(shapely.box(*wall) for wall in walls), *map(oracle, others)])
        for _ in range(5):
            move = measured_move(layout, model, (rng.uniform(0, 24), rng.uniform(0, 24)), pull=0.2)
            stops = [oracle(replace(model, at=at)).buffer(-0.011) for at in move.route.points]
            assert not any((a | b).convex_hull.intersects(solid) for a, b in pairwise(stops))
            assert move.route.cost <= 9.001 and not move.refusal
            assert reach_of(*mover_of(layout, model)).area().dwithin(shapely.Point(move.model.at), 0.06)
            bent += len(stops) > 2
    assert bent > 8


def test_a_charge_round_a_wall_is_as_long_as_geometry_says():
    """The square's centre rounds the wall's end by half its side, then meets the other's edge."""
    square = BaseShape("rectangle", 1, 1)
    models = FreeModel(at=(10, 14), shape=square), FreeModel(at=(10, 6), shape=square)
    layout, a, b = laid(*models, walls=[(0, 10, 13, 11)])
    route = last(charge_slices(layout, a, b))
    assert route.cost == pytest.approx(math.hypot(3.5, 2.5) + 2 + math.hypot(2.5, 2.5), abs=0.01)
    assert abs(separation(layout.base_of(replace(a, at=route.end)), layout.base_of(b))[0]) < 0.001
    assert last(charge_slices(*laid(*models, walls=[(0, 10, 24, 11)]))) is None


def test_a_charge_in_the_open_is_the_gap():
    rng = Random(3)
    for _ in range(12):
        layout, a, b = laid(any_model(rng, 4, 8), any_model(rng, 13, 16))
        assert last(charge_slices(layout, a, b)).cost == pytest.approx(
            oracle(a).distance(oracle(b)), abs=0.01
        )


def test_a_turn_stops_at_a_wall_even_if_its_end_is_clear():
    layout, model = laid(FreeModel(at=(12, 12), shape=SLAB), walls=[(12.9, 10, 14, 11)])
    assert not why_not_put(layout, [replace(model, facing=90)])
    stopped, why = turned(layout, model, 90)
    assert 10 < stopped.facing < 30 and why == "The base would be in the wall."
    assert turned(layout, model, -15) == (replace(model, facing=345), None)


def test_sight_is_found_wherever_dense_sampling_finds_it_and_is_then_truly_clear():
    rng, seen = Random(4), []
    for _ in range(40):
        cuts = [rng.uniform(10.5, 12.5) for _ in range(2)]
        walls = [
            wall
            for y, x in zip((11, 12.5), cuts, strict=True)
            for wall in ((0, y, x, y + 0.3), (x + 1.2, y, 24, y + 0.3))
        ]
        a, b = (replace(any_model(rng), at=(rng.uniform(10, 14), y)) for y in (6, 18))
        layout, a, b = laid(a, b, walls=walls)
        solid, line = (
            shapely.union_all([shapely.box(*wall) for wall in walls]),
            last(sight_slices(layout, a, b)),
        )
        rims = [shapely.get_coordinates(oracle(m).exterior.simplify(0.002).segmentize(0.15)) for m in (a, b)]
        sampled = not shapely.intersects(shapely.linestrings(list(product(*rims))), solid).all()
        seen.append(line.hit is None)
        assert seen[-1] or not sampled
        if seen[-1]:
            assert not shapely.LineString([line.start, line.end]).intersects(solid.buffer(-0.002))
            assert (
                oracle(a).distance(shapely.Point(line.start)) + oracle(b).distance(shapely.Point(line.end))
                < 0.002
            )
    assert 5 < sum(seen) < 35


def test_a_tall_model_is_seen_over_a_wall_when_heights_count():
    for height, hidden in ((1, True), (6, False)):
        models = FreeModel(at=(12, 16)), FreeModel(at=(12, 6), shape=OVAL, height=height)
        line = last(sight_slices(*laid(*models, walls=[(0, 10, 24, 11)], heights=True)))
        assert bool(line.hit) == hidden


def test_arcs_templates_and_coherency_go_by_the_rim():
    slab = FreeModel(at=(15, 12), facing=90, shape=SLAB)
    layout, a, b, c = laid(
        FreeModel(at=(11, 12), shape=DISC, arc=90), slab, FreeModel(at=(11, 5), shape=DISC)
    )
    assert in_front_arc(layout, a, c) and not in_front_arc(layout, a, b)
    assert touched_by(layout, Template(at=(12.5, 12), width=2)) == [a, b]
    assert touched_by(layout, Template(at=(12.5, 12), width=1.98)) == []
    assert touched_by(layout, Template(at=(9, 12), facing=90, form="line", width=1, length=4.5)) == [a, b]
    assert touched_by(layout, Template(at=(12.8, 14), form="cone", width=4, length=10)) == [c]
    assert coherency_of(layout, (a, b, c)).strays == [c]
    assert not coherency_of(replace(layout, coherency=1.99), (a, b, c)).links


def test_an_oval_that_is_round_charges_just_as_a_round_base_does():
    """The first goes among grown obstacles, and the second by the route finder's own rule."""
    rng, bent = Random(5), 0
    for _ in range(10):
        layout = laid(walls=[(6, 11, 13, 11.5), (15, 4, 16, 14), (3, 16, 12, 17)])[0]
        while len(layout.models) < 8:
            model = any_model(rng, 2, 22) if layout.models else FreeModel(at=(9, 14), shape=DISC)
            layout = layout if why_not_put(layout, [model]) else layout.added([model])
        disc, target = layout.models[:2]
        oval = replace(disc, shape=replace(DISC, form="oval"))
        plain, grown = (last(charge_slices(layout.changed(each), each, target)) for each in (disc, oval))
        assert (grown and grown.cost) == pytest.approx(plain and plain.cost, abs=0.02)
        bent += bool(plain and len(plain.points) > 2)
    assert bent > 3
