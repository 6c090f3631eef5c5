"""Which part of the table is in view, and how the wheel, a trackpad and the keys change that."""

import pygame

from game.table.model.lengths import Point
from game.table.model.terrain import Table

Pixel = tuple[float, float]

ZOOM_STEP = 1.2
"""For one whole step of the wheel. Steps multiply, so many small ones equal one large one."""
CLOSEST = 160.0
"""Pixels to an inch, at most."""
SCROLL_PIXELS = 40
KEY_PIXELS = 80

_PANS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
_ZOOMS = {"=": 1, "+": 1, "shift+=": 1, "[+]": 1, "-": -1, "[-]": -1}


class Camera:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.view = pygame.Rect(0, 0, 1, 1)
        self.zoom = 1.0
        """At 1 the whole table is in view."""
        self._centre = (table.width / 2, table.height / 2)
        self._fitted = 1.0
        self._settle()

    def frame(self, view: pygame.Rect, rim: float) -> None:
        """Fits the table, and a rim of so many pixels, into a part of the window."""
        room = min((view.w - 2 * rim) / self.table.width, (view.h - 2 * rim) / self.table.height)
        self.view, self._fitted = view.copy(), max(room, 0.1)
        self._settle()

    @property
    def key(self) -> tuple[float, ...]:
        """Changes whenever something drawn for this camera would."""
        return (self.scale, *self.origin, *self.view)

    @property
    def table_rect(self) -> pygame.Rect:
        west, north = round(self.origin[0]), round(self.origin[1])
        east, south = self.pixel((self.table.width, self.table.height))
        return pygame.Rect(west, north, round(east) - west, round(south) - north)

    def pixel(self, point: Point) -> Pixel:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def point(self, pixel: Pixel) -> Point:
        return (pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale

    def zoom_about(self, pixel: Pixel, steps: float) -> None:
        (x, y), (centre_x, centre_y), before = self.point(pixel), self._centre, self.zoom
        steps = min(max(steps, -50), 50)
        self.zoom = min(max(1.0, before * ZOOM_STEP**steps), max(2.0, CLOSEST / self._fitted))
        shrink = before / self.zoom
        self._centre = (x + (centre_x - x) * shrink, y + (centre_y - y) * shrink)
        self._settle()

    def pan(self, by: Pixel) -> None:
        """Drags the table by so many pixels."""
        self._centre = (self._centre[0] - by[0] / self.scale, self._centre[1] - by[1] / self.scale)
        self._settle()

    def reveal(self, point: Point) -> None:
        if not self.view.inflate(-self.view.w / 8, -self.view.h / 8).collidepoint(self.pixel(point)):
            self._centre = point
            self._settle()

    def show_all(self) -> None:
        self.zoom = 1.0
        self._settle()

    def scroll(self, event: pygame.Event, pointer: Pixel, pans: bool) -> None:
        if pans:
            self.pan((-event.precise_x * SCROLL_PIXELS, event.precise_y * SCROLL_PIXELS))
        else:
            self.zoom_about(pointer, event.precise_y)

    def press(self, key: str, pointer: Pixel) -> bool:
        """Whether the key was one of the camera's."""
        if key in _PANS:
            self.pan((_PANS[key][0] * KEY_PIXELS, _PANS[key][1] * KEY_PIXELS))
        elif key in _ZOOMS:
            self.zoom_about(pointer if self.view.collidepoint(pointer) else self.view.center, _ZOOMS[key])
        elif key in ("home", "0"):
            self.show_all()
        else:
            return False
        return True

    def _settle(self) -> None:
        """Keeps the view inside what is seen when zoomed right out."""
        self.scale = self._fitted * self.zoom
        """Pixels to an inch."""
        slack = (1 / self._fitted - 1 / self.scale) / 2
        x, y = (
            min(max(centre, size / 2 - span * slack), size / 2 + span * slack)
            for centre, size, span in zip(
                self._centre, (self.table.width, self.table.height), self.view.size, strict=True
            )
        )
        self._centre = (x, y)
        self.origin = (self.view.centerx - x * self.scale, self.view.centery - y * self.scale)
        """The pixel of the table's north-west corner."""
