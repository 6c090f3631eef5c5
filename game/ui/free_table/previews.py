"""What the free table shows for the selection and the pointer: reach, ranges, a move, a charge and sight."""

import math
from collections.abc import Hashable, Iterator
from functools import lru_cache, partial

import pygame
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.text import bold, listed, name, typed
from game.free_table.engaging import enemies_near, engaged_with
from game.free_table.layout import FreeMarker, FreeModel, Layout, Placed, Template
from game.free_table.measuring import coherency_of, piece_at, some_of, thing_at
from game.free_table.moving import CHARGE_BEYOND, MeasuredMove, charge_slices, mover_of
from game.free_table.seeing import front_arc, in_front_arc, sight_slices, sighting_of
from game.free_table.standing import why_not_put
from game.free_table.threats import threatened
from game.table.bases import Base
from game.table.board import board_of
from game.table.lengths import Point, inches, within
from game.table.movement.mover import Mover, Route
from game.table.outlines import points_of
from game.table.reach import reach_of
from game.table.shaped_bases import ShapedBase, outline_of, rim_distance
from game.table.sight.lines import SightLine
from game.table.spells import slices_of
from game.table.terrain import Kind, Piece
from game.ui import theme
from game.ui.free_table import drawing
from game.ui.free_table.controller import FreeTableController
from game.ui.free_table.figures import Figures
from game.ui.free_table.threat_paint import Threatened, paint_threat
from game.ui.tabletop.backdrop import GroundMark
from game.ui.tabletop.jobs import SlicedJob, SlicedJobs
from game.ui.tabletop.overlays.areas import reach_mark, sight_mark
from game.ui.tabletop.pen import DISTANCE, Pen, Words

_Fact = tuple[str, bool | None]
"""Words, and whether they are good news."""
_SLICE = 0.007
_FIGURES_AT_ONCE = 4
_ARC_SHOWN = 4
_MOST_GHOSTS = 30
"""A larger group is carried as outlines."""
_MOST_OUTLINES = 120
"""A still larger one is carried as rings, which are far quicker to draw."""


class _SideThreat:
    """The latest threat to one side. The work on it goes on whichever of its models is selected."""

    def __init__(self, side: int) -> None:
        self._side = side
        self.key: Hashable = None
        self._moves: dict[Mover, BaseGeometry] = {}
        self._slices: Iterator[None] | None = None
        self._found: Threatened | None = None

    def want(self, jobs: SlicedJobs, layout: Layout) -> Threatened | None:
        if (key := (layout.models, layout.heights, self._side)) != self.key:
            self.key, self._slices, self._found = key, self._working(layout), None
        if (slices := self._slices) and not self._found:
            jobs.want(id(slices), lambda: slices)
        return self._found

    def _working(self, layout: Layout) -> Iterator[None]:
        self._found = Threatened(*(yield from threatened(layout, self._side, self._moves)))


class Previews:
    def __init__(self, controller: FreeTableController) -> None:
        self._controller, self._jobs = controller, SlicedJobs()
        self._sides: dict[int, _SideThreat] = {}
        self._threat_mark: GroundMark | None = None
        """It stands until a newer one is whole."""
        self._standing: Hashable = None
        self.sight = self.threat = False
        self.working = True
        self.marks: list[GroundMark] = []
        self._hovered: Placed | None = None
        self._covered: list[tuple[Point, Point]] = []
        """Opposite corners of each model and name, which a note had better not hide."""
        self._figures = Figures()
        self._caught_up = False
        self.repaints = 0
        """How often the table has had to be drawn again, for figures that were late."""
        self._move: MeasuredMove | None = None
        self._charge: SlicedJob[Route] | None = None
        self._line: SlicedJob[SightLine] | None = None

    def update(self) -> None:
        """While something is dragged, nothing else is worked out."""
        controller = self._controller
        layout, point, subject = controller.layout, controller.gestures.point, controller.subject
        if controller.gestures.drag:
            self._hovered = self._move = self._charge = self._line = None
            return
        model = subject if isinstance(subject, FreeModel) and subject.id and not subject.dead else None
        if (standing := model and _standing(layout, model)) != self._standing:
            # One model's routes through a crowd can take 100 MB, so the last one's are let go.
            self._standing, self._jobs, self._move = standing, SlicedJobs(), None
            reach_of.cache_clear()
        jobs, aim = self._jobs, None
        self._hovered = target = controller.under(point) if point else None
        if pending := controller.pending:
            jobs.want(id(pending), lambda: pending)
        elif point and not target and (slices := controller.move_slices(point)):
            aim = jobs.want((layout, point, controller.waypoints, controller.pull), lambda: slices)
        self._charge = self._line = None
        if model and isinstance(target, FreeModel) and target != model:
            self._line = jobs.want(
                ("sight", layout, model, target), partial(sight_slices, layout, model, target)
            )
            self._charge = jobs.want((layout, model, target), partial(charge_slices, layout, model, target))
        self.marks = [mark for mark in self._ground_marks(layout, model) if mark]
        figures = self._figures
        painting: SlicedJob[None] | None = jobs.want(figures, figures.catch_up) if figures.owed else None
        self.working = jobs.work(_SLICE)
        if painting and painting.done:
            self._figures, self._caught_up, self.repaints = Figures(), True, self.repaints + 1
        self._move = (aim.result or self._move) if aim else None

    def _ground_marks(self, layout: Layout, model: FreeModel | None) -> list[GroundMark | None]:
        jobs, group = self._jobs, self._controller.group
        marks = [self._threatened(layout, model.side if model else 0) if self.threat else None]
        if model and self.sight:
            sighting = sighting_of(layout, model, model)
            marks.append(sight_mark(jobs, board_of(layout.table), sighting, layout.base_of(model).disc))
        if model and (
            moving := jobs.want("mover", lambda: slices_of(partial(mover_of, layout, model))).result
        ):
            reach = reach_mark(jobs, *moving, model.side, own=True)
            marks.append(reach and (moving, reach[1]))
        return [*marks, ((layout, group), partial(_draw_selection, layout, group))]

    def _threatened(self, layout: Layout, side: int) -> GroundMark | None:
        threat = self._sides.setdefault(side, _SideThreat(side))
        if found := threat.want(self._jobs, layout):
            self._threat_mark = (threat.key, partial(paint_threat, found))
        return self._threat_mark

    def charge_on(self, target: Placed) -> Route | None:
        """The selected model's, if it has been found and the model has any way to go."""
        found = self._charge and self._charge.done and target == self._hovered
        route = self._charge.result if self._charge and found else None
        return route if route and route.points[1:] else None

    def draw_layout(self, layout: Layout, pen: Pen) -> None:
        """After catching up it waits for nothing, or a table too large for the cache would never be whole."""
        patient = len(layout.models) > drawing.MOST_NAMED and not self._caught_up
        self._figures, self._caught_up = Figures(_FIGURES_AT_ONCE) if patient else Figures(), False
        drawing.draw_layout(layout, pen, self._figures)
        self.working |= bool(self._figures.owed)
        point, few = pen.camera.point, len(layout.living) <= drawing.MOST_NAMED
        self._covered = [(point(rect.topleft), point(rect.bottomright)) for rect in pen.precious if few]

    def draw(self, pen: Pen) -> None:
        controller, point = self._controller, self._controller.gestures.point
        layout, subject = controller.layout, controller.subject
        for start, end in (map(pen.camera.pixel, corners) for corners in self._covered):
            pen.taken.append(pygame.Rect(start, (end[0] - start[0], end[1] - start[1])))
        if isinstance(subject, FreeModel) and subject.id and not subject.dead:
            for far, _, north in _range_rings(layout, subject):
                pen.label(f'{far:.4g}"', north, drawing.TAPE)
        if not controller.carried and (knob := controller.knob_of(subject)):
            pen.ring(Base(knob), theme.TEXT, 3, out=3)
        if controller.box:
            pen.outline(controller.box, theme.ACCENT, 1.5, dash=6)
        elif controller.carried:
            self._draw_carried(pen, layout)
        elif point and controller.tool == "ruler":
            if thing := thing_at(layout, point):
                drawing.encircle(pen, thing, drawing.TAPE)
            if controller.stops:
                drawing.draw_tape(pen, layout, (*controller.stops, controller.stop_at(point)))
        elif isinstance(subject, FreeModel) and isinstance(self._hovered, FreeModel) and self._line:
            self._draw_question(pen, layout, subject, self._hovered)
        elif self._hovered:
            _draw_ghost(pen, layout, self._hovered, None, _about(layout, self._hovered))
        elif point and controller.tool in controller.next:
            new = controller.newcomer(point)
            _draw_ghost(pen, layout, new, why_not_put(layout, [new]), "")
        elif move := self._move:
            pen.arrow(move.route.points, theme.TEXT, 2.5, short=move.model.shape.inner_radius)
            cost = f'{bold(inches(move.route.cost))} of {move.model.move:.4g}"'
            _draw_ghost(pen, layout, move.model, move.refusal, cost + _engaged_words(layout, move.model))
        elif point and (piece := piece_at(layout, point)):
            size = f', {piece.height:g}" {"deep" if piece.kind is Kind.TRENCH else "high"}' * bool(
                piece.height
            )
            pen.note(
                [(typed(piece.label.capitalize()) + size, theme.NOTE, theme.DIM)],
                Base(point, 0.6),
                theme.EDGE,
            )

    def _draw_carried(self, pen: Pen, layout: Layout) -> None:
        (first, *rest), refusal = self._controller.carried, self._controller.refusal
        colour = pen.ui.palette.risk if refusal else theme.TEXT
        for thing in rest:
            if len(rest) < _MOST_GHOSTS:
                drawing.draw_thing(pen, thing)
            if len(rest) > _MOST_OUTLINES and isinstance(thing, FreeModel):
                pen.ring(Base(thing.at, thing.shape.inner_radius), colour)
            else:
                drawing.encircle(pen, thing, colour)
        before = next((thing for thing in layout.things if thing.id == first.id), first)
        pen.line([before.at, first.at], theme.TEXT, 1.5, dash=8)
        far = math.dist(before.at, first.at)
        words = f"{bold(inches(far))} in a straight line" if far else f"Facing {first.facing:.0f}°"
        _draw_ghost(pen, layout, first, refusal, words)

    def _draw_question(self, pen: Pen, layout: Layout, model: FreeModel, target: FreeModel) -> None:
        palette, gap = pen.ui.palette, rim_distance(layout.base_of(model), layout.base_of(target))
        apart = "in base contact with" if within(gap, 0) else "to"
        facts: list[_Fact] = [(f"{bold(inches(gap))} {apart} {drawing.title_of(target)}", None)]
        facts += [self._sight_fact(pen), self._charge_fact(pen, model)]
        if model.ranges:
            reached = [f'{far:.4g}"' for far in model.ranges if within(gap, far)]
            facts.append((f"Within {listed(reached)}." if reached else "Out of range.", bool(reached)))
        for viewer, other in ((model, target), (target, model)):
            if viewer.arc < 360:
                where = "In" if in_front_arc(layout, viewer, other) else "Outside"
                facts.append((f"{where} the front arc of {name(viewer.name, viewer.side)}.", None))
        inks = {None: theme.TEXT, True: palette.good, False: palette.risk}
        lines: list[Words] = [
            (text, theme.BODY if n else DISTANCE, inks[good]) for n, (text, good) in enumerate(facts)
        ]
        drawing.encircle(pen, target, theme.TEXT)
        pen.note(lines, Base(target.at, target.shape.outer_radius), theme.EDGE)

    def _sight_fact(self, pen: Pen) -> _Fact:
        if not (line := self._line and self._line.result):
            return "Looking for a line of sight…", None
        pen.line(
            [line.start, line.hit or line.end],
            pen.ui.palette.risk if line.hit else pen.ui.palette.good,
            1.5,
            7,
        )
        if line.hit and isinstance(line.blocker, Piece):
            pen.cross(line.hit, pen.ui.palette.risk)
            return f"Out of sight: blocked by {typed(line.blocker.label)}.", False
        return "In sight.", True

    def _charge_fact(self, pen: Pen, model: FreeModel) -> _Fact:
        if not (self._charge and self._charge.done):
            return "Looking for a way to charge…", None
        allowed = model.move + model.charge
        if not (route := self._charge.result):
            return f'No way to charge within {allowed + CHARGE_BEYOND:.4g}".', False
        if len(route.points) == 1:
            return bold("Engaged."), True
        reaches = within(route.cost, allowed)
        pen.arrow(route.points, theme.TEXT, 2.5)
        pen.precious += [pen.square(Base(at, model.shape.inner_radius)) for at in route.points]
        drawing.encircle(pen, replace(model, at=route.end), theme.TEXT, 1.5)
        verdict = "Can charge" if reaches else f"{inches(route.cost - allowed)} short of a charge"
        return f'{bold(verdict)}: {inches(route.cost)} of {allowed:.4g}".', reaches


@lru_cache(maxsize=1)
def _standing(layout: Layout, model: FreeModel) -> Hashable:
    """All that a model's moves depend on."""
    return (model.id, model.move, layout.heights, tuple(map(layout.base_of, layout.living)))


def _drawn(model: FreeModel) -> BaseGeometry:
    return outline_of(ShapedBase(model.shape, model.at, model.facing), drawing.DRAWN)


def _about(layout: Layout, thing: Placed) -> str:
    if not isinstance(thing, FreeModel):
        return typed(thing.name) if thing.name else ""
    tokens = (typed(token.name) + f" × {token.count}" * (token.count > 1) for token in thing.tokens)
    return "\n".join(filter(None, (drawing.title_of(thing), ", ".join(tokens))))


@lru_cache(maxsize=1)
def _engaged_words(layout: Layout, model: FreeModel) -> str:
    foes = [name(other.name, other.side) for other in engaged_with(layout, model)]
    return f"\nEngaged with {some_of(foes)}" if foes else ""


def _draw_ghost(pen: Pen, layout: Layout, thing: Placed, refusal: str | None, words: str) -> None:
    colour = pen.ui.palette.risk if refusal else theme.TEXT
    if thing not in layout.models:  # or it would hide its own tokens
        drawing.draw_thing(pen, thing)
    drawing.encircle(pen, thing, colour)
    lines: list[Words] = [(words, theme.BODY, theme.TEXT)] if words else []
    if isinstance(thing, Template):
        drawing.draw_touched(pen, layout, thing)
        lines.append((drawing.touched_words(layout, thing), theme.BODY, theme.TEXT))
    lines += [(typed(refusal), theme.NOTE, colour)] if refusal else []
    pen.note(lines, Base(thing.at, thing.shape.outer_radius if isinstance(thing, FreeModel) else 1), colour)


def _draw_selection(layout: Layout, group: tuple[Placed, ...], pen: Pen) -> None:
    models = tuple(thing for thing in group if isinstance(thing, FreeModel) and not thing.dead)
    if len(models) == 1:
        _draw_ranges(pen, layout, models[0])
        _draw_engagement(pen, layout, models[0])
    elif models:
        if len(models) <= _MOST_OUTLINES:
            area = shapely.union_all([_drawn(model).buffer(layout.coherency, 8) for model in models])
            pen.fill(area & board_of(layout.table).outline, pen.ui.palette.good, 28)
        for one, other in coherency_of(layout, models).links:
            pen.line([one.at, other.at], pen.ui.palette.good, 2)
    strays = set(coherency_of(layout, models).strays)
    for thing in group:
        colour = pen.ui.palette.risk if thing in strays else theme.TEXT
        if isinstance(thing, FreeMarker | Template) or len(models) > _MOST_OUTLINES:
            drawing.encircle(pen, thing, colour, 4)
        else:
            pen.outline(
                _drawn(thing).buffer(pen.ui.px(4) / pen.camera.scale), colour, 2.5, 5 * (thing in strays)
            )


def _draw_engagement(pen: Pen, layout: Layout, model: FreeModel) -> None:
    """Round each enemy that it might charge: its base is engaged once it touches the ring."""
    for other in enemies_near(layout, model, model.move + model.charge)[:_MOST_GHOSTS]:
        if far := max(model.engagement, other.engagement):
            ring = _drawn(other).buffer(far, 16) & board_of(layout.table).outline
            pen.fill(ring, pen.ui.palette.risk, 30)
            pen.outline(ring, pen.ui.palette.risk, 1, under=False)


@lru_cache(maxsize=4)
def _range_rings(layout: Layout, model: FreeModel) -> list[tuple[float, BaseGeometry, Point]]:
    """Each range that ends on the table, with its ring and where that is labelled."""
    table = board_of(layout.table).outline
    rings = ((far, _drawn(model).buffer(far, 32).boundary & table) for far in model.ranges)
    return [
        (far, ring, min(points_of(ring), key=lambda at: at[1])) for far, ring in rings if not ring.is_empty
    ]


def _draw_ranges(pen: Pen, layout: Layout, model: FreeModel) -> None:
    table = board_of(layout.table).outline
    for _, ring, _ in _range_rings(layout, model):
        pen.outline(ring, drawing.TAPE, 1.4, dash=8)
    if model.arc < 360:
        arc = front_arc(model, model.shape.outer_radius + _ARC_SHOWN) & table
        pen.fill(arc, theme.TEXT, 36)
        pen.outline(arc, theme.TEXT, 1, under=False)
