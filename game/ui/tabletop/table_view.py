"""The table and all that stands on it. It shows a playback, and knows nothing of rules or sessions."""

import math
from collections.abc import Collection, Sequence
from functools import partial

import pygame

from game.engine.events import Hurt
from game.engine.picture import Marker, Model, Picture, Rect
from game.engine.sides import ORANGE
from game.storage.maps import art_of
from game.table.bases import Base
from game.table.lengths import Point
from game.table.terrain import Table
from game.ui import theme
from game.ui.app import App
from game.ui.art.painting import Painting
from game.ui.art.rim import draw_rim
from game.ui.art.scenery import Scenery
from game.ui.art.tokens import marker as marker_sprite
from game.ui.kit import Box, Ui, key_name
from game.ui.tabletop.backdrop import Backdrop, Drawing, GroundMark
from game.ui.tabletop.camera import Camera, Pixel
from game.ui.tabletop.effects import draw_cue
from game.ui.tabletop.miniatures import SMALLEST_MARKER, Miniatures, draw_badges
from game.ui.tabletop.name_plates import draw_name, prize_of
from game.ui.tabletop.pen import Pen
from game.ui.tabletop.playback import Playback
from game.ui.tabletop.zones import SCENERY, crept, draw_compass, label_zones, paint_zones

_RIM = 20
_MARGIN = 8
_CREEP_SECONDS = 1.2
_AMBIENT_STEP = 0.045
"""Scenery is slow, so it moves only in every third frame."""
_AMBIENT_SECONDS = 20
"""Left alone for this long, the ash stops falling and the window rests."""


class TableView:
    def __init__(self, app: App, table: Table, map: str = "", painting: Painting | None = None) -> None:
        """`map` is the name or file that the table came from, for its own art."""
        self.app, self.table = app, table
        self.camera = Camera(table)
        self.guides = False
        """Whether optional zones and the compass are shown."""
        self.painting = painting or Painting(table, art_of(map, table))
        self.painting.refine()
        self._scenery = Scenery(table)
        self._backdrop = Backdrop()
        self.miniatures = Miniatures()
        self._seconds = self._unshown = 0.0
        self.stirred = False
        """Whether the scenery moves in this frame."""
        self._extents: dict[str, tuple[tuple[Rect, ...], tuple[Rect, ...], float]] = {}
        """For each kind of scenery: where it was, where it is, and when that changed."""
        self._lively = False

    def set_table(self, table: Table) -> None:
        """For a table that is being edited, whose painting follows it."""
        self.table = self.camera.table = table

    @property
    def animating(self) -> bool:
        return self._drifting or self.camera.gliding or self.blurred or self.painting.refining

    @property
    def blurred(self) -> bool:
        return self._backdrop.rough or self.miniatures.blurred

    @property
    def _drifting(self) -> bool:
        return self._lively and self.app.idle < _AMBIENT_SECONDS and self.app.settings.animation_speed > 0

    def update(self, dt: float, held: bool = False) -> None:
        """While the pointer has `held` something, the camera and the scenery wait."""
        self.painting.poll()
        if not held:
            self.camera.update(dt if self.app.settings.animation_speed else math.inf)
        self._unshown += dt if self._drifting and not (held or self.camera.gliding) else 0
        self.stirred = self._unshown >= _AMBIENT_STEP
        if self.stirred:
            self._seconds, self._unshown = self._seconds + self._unshown, 0.0

    def handle(self, event: pygame.Event) -> bool:
        """Whether the camera took it: the wheel, its keys, or a drag with the middle or right button."""
        app = self.app
        if event.type == pygame.MOUSEWHEEL:
            pinching = app.modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
            self.camera.scroll(event, app.pointer, pans=app.settings.pointer == "trackpad" and not pinching)
            return True
        if event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            self.camera.pan(event.rel)
            return True
        return self.camera.press(key_name(event), app.pointer)

    def draw(
        self,
        ui: Ui,
        box: Box,
        playback: Playback,
        *,
        marks: tuple[Sequence[GroundMark], Sequence[GroundMark]] = ((), ()),
        under: Drawing | None = None,
        over: Drawing | None = None,
        trails: Collection[int] = (0, 1, 2),
        clear: Box | None = None,
        named: Collection[str] = (),
    ) -> None:
        """`marks` are those that seldom change and those that often do.

        `under` and `over` draw beneath and above the models. The routes of the `trails` sides stay drawn.
        `clear` is the part of the box that no panel covers. Carriers and the `named` show their names.
        """
        picture, camera = playback.picture, self.camera
        camera.frame(ui.rect(clear or box), ui.px(_RIM + _MARGIN), ui.rect(box))
        zones = tuple(zone for zone in picture.zones if self.guides or not zone.optional)
        routes = tuple((side, move.route) for side in trails for move in playback.trails.get(side, ()))
        extents = {look: self._extent(picture, look) for look in SCENERY}
        lasting: list[GroundMark] = [
            (extents["ash"], partial(self._draw_scenery, "drift", extents["ash"])),
            (zones, partial(paint_zones, zones=zones)),
            *marks[0],
        ]
        passing: list[GroundMark] = [*marks[1], (routes, partial(_paint_trails, routes))]
        moving = {"embers": extents["ash"], "forest": extents["forest"], "fog": extents["fog"]}
        ambient: list[GroundMark] = [
            ((rects, self._seconds), partial(self._draw_scenery, look, rects))
            for look, rects in moving.items()
            if rects
        ]

        def stages(rough: bool) -> Sequence[Sequence[GroundMark]]:
            ground: list[GroundMark] = [
                ((self.painting.surface, rough, ui.settings.units), partial(self._paint_ground, rough)),
            ]
            return ground, lasting, passing, ambient

        pen = Pen(ui, camera)
        self.miniatures.begin_frame(camera.scale, camera.gliding)
        with ui.clipped(box):
            self._backdrop.draw(pen, stages)
            label_zones(pen, zones, [model.base for model in picture.models if model.base])
            if under:
                under(pen)
            self._draw_markers(pen, picture.markers)
            standing = self._draw_models(pen, playback)
            self._draw_covered_markers(pen, picture.markers, [base for _, base in standing])
            if self.guides:
                draw_compass(pen)
            if over:
                over(pen)
            for model, base in standing:
                draw_badges(pen, model, base)
                if model.id in named or prize_of(model):
                    draw_name(pen, model, base)
            pen.write_labels()
            for cue in playback.cues:
                draw_cue(pen, cue)
        self._lively = any(extents.values()) or any(marker.look == "blaze" for marker in picture.markers)

    def _paint_ground(self, rough: bool, pen: Pen) -> None:
        """Roughly while the camera moves, which is several times quicker."""
        camera, painted, whole = pen.camera, self.painting.surface, pen.camera.table_rect
        pen.surface.fill(theme.BACK, camera.view)
        # Crop before scaling: when zoomed in, most of the painting is out of view.
        across, down = painted.width / max(1, whole.w), painted.height / max(1, whole.h)
        seen = whole.clip(camera.view).move(-whole.x, -whole.y)
        crop = pygame.Rect(seen.x * across, seen.y * down, seen.w * across + 2, seen.h * down + 2)
        crop = crop.clip(painted.get_rect())
        resize = pygame.transform.scale if rough else pygame.transform.smoothscale
        scaled = resize(painted.subsurface(crop), (crop.w / across, crop.h / down))
        pen.surface.blit(scaled, (whole.x + round(crop.x / across), whole.y + round(crop.y / down)))
        metric = pen.ui.settings.units == "centimetres"
        draw_rim(pen.surface, self.table, whole.topleft, camera.scale, pen.ui.px(_RIM), metric)

    def _extent(self, picture: Picture, look: str) -> tuple[Rect, ...]:
        """Where a kind of scenery is seen now: it creeps to a new extent."""
        rects = tuple(rect for zone in picture.zones if zone.look == look for rect in zone.rects)
        before, now, since = self._extents.setdefault(look, (rects, rects, -math.inf))
        if rects != now:
            before, now, since = self._extents[look] = (now, rects, self._seconds)
        share = (self._seconds - since) * self.app.settings.animation_speed / _CREEP_SECONDS
        creeping = share < 1 and self.app.settings.animation_speed and self.app.idle < _AMBIENT_SECONDS
        return crept(before, now, share, self.table) if creeping else rects

    def _draw_scenery(self, look: str, rects: tuple[Rect, ...], pen: Pen) -> None:
        if rects:
            self._scenery.draw(pen.surface, look, rects, pen.camera.origin, pen.camera.scale, self._seconds)

    def _draw_markers(self, pen: Pen, markers: tuple[Marker, ...]) -> None:
        camera = self.camera
        for marker in markers:
            (x, y), radius = marker.base.at, max(marker.base.radius, SMALLEST_MARKER)
            size = max(pen.ui.px(26), round(2 * radius * camera.scale))
            _stamp_marker(pen, marker, camera.pixel((x, y)), size)
            if marker.look == "blaze":
                self._draw_scenery("blaze", ((x - radius, y - radius, x + radius, y + radius),), pen)

    def _draw_covered_markers(self, pen: Pen, markers: tuple[Marker, ...], bases: list[Base]) -> None:
        """One that a model stands on is pinned above that model."""
        for marker in markers:
            radius = max(marker.base.radius, SMALLEST_MARKER)
            covers = (base for base in bases if math.dist(base.at, marker.base.at) < base.radius + radius / 3)
            if base := next(covers, None):
                (x, y), size = pen.square(base).midtop, pen.ui.px(24)
                pen.ring(base, pen.ui.palette.relic, 2)
                pen.stroke([(x, y), (x, y - size / 2)], pen.ui.palette.relic)
                _stamp_marker(pen, marker, (x, y - size * 0.8), size)

    def _draw_models(self, pen: Pen, playback: Playback) -> list[tuple[Model, Base]]:
        """Returns those that are not fading away."""
        fading = {
            cue.event.model: 1 - cue.progress
            for cue in playback.cues
            if isinstance(cue.event, Hurt) and cue.event.removed
        }
        standing = [(model, base) for model in playback.picture.models if (base := playback.base_of(model))]
        for model, base in standing:
            self.miniatures.draw(
                pen, model, base, self.facing(playback, model, base), fading.get(model.id, 1)
            )
        return [(model, base) for model, base in standing if model.id not in fading]

    def facing(self, playback: Playback, model: Model, base: Base) -> float:
        """The way it last moved or attacked, or else inward."""
        if model.id in playback.facings:
            return playback.facings[model.id]
        at = base.at
        east, south = self.table.width / 2 - at[0], self.table.height / 2 - at[1]
        return math.atan2(0, east) if abs(east) > abs(south) * 1.5 else math.atan2(south, 0)

    def thing_at(self, picture: Picture, point: Point) -> Model | Marker | None:
        """The model at a point, or failing that the marker."""
        for model in picture.models:
            if model.base and math.dist(model.base.at, point) <= model.base.radius:
                return model
        for marker in picture.markers:
            if math.dist(marker.base.at, point) <= max(marker.base.radius, SMALLEST_MARKER):
                return marker
        return None


def _stamp_marker(pen: Pen, marker: Marker, at: Pixel, size: int) -> None:
    """Its owner's rim is round it: whole for Blue, broken for Orange."""
    size -= size % 3  # few sizes, for a zoom would otherwise paint each
    if marker.side is not None:
        rim = Base(pen.camera.point(at), size / 2 / pen.camera.scale)
        pen.ring(rim, pen.ui.palette.sides[marker.side], 3.5, dash=4 * (marker.side == ORANGE))
    pen.taken.append(pen.stamp(marker_sprite(marker.look, size), at))


def _paint_trails(routes: Sequence[tuple[int, tuple[Point, ...]]], pen: Pen) -> None:
    for side, route in routes:
        colour = theme.mix(pen.ui.palette.sides[side], theme.BACK, 0.15)
        pen.arrow(route, colour, 2.2, short=0.6, after=0.1)
        pen.ring(Base(route[0]), colour, out=3)
