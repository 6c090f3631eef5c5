"""Layout: cut strips off a box until nothing is left."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import pygame

T = TypeVar("T")


class Box(pygame.FRect):
    """A rectangle in design units. The `cut_` methods shrink it and return the strip taken."""

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, self.w, height)
        self.update(self.x, self.y + height + gap, self.w, self.h - height - gap)
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.bottom - height, self.w, height)
        self.h -= height + gap
        return strip

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, width, self.h)
        self.update(self.x + width + gap, self.y, self.w - width - gap, self.h)
        return strip

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.right - width, self.y, width, self.h)
        self.w -= width + gap
        return strip

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.centerx - width / 2, self.centery - height / 2, width, height)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        step = (self.w + gap) / max(count, 1)
        return [Box(self.x + step * n, self.y, step - gap, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        step = (self.h + gap) / max(count, 1)
        return [Box(self.x, self.y + step * n, self.w, step - gap) for n in range(count)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]


def in_lines(items: Iterable[T], width_of: Callable[[T], float], room: float, gap: float) -> list[list[T]]:
    """Wraps items as words are wrapped."""
    lines: list[list[T]] = []
    used = room
    for item in items:
        if used + width_of(item) > room:
            lines.append([])
            used = 0
        lines[-1].append(item)
        used += width_of(item) + gap
    return lines
