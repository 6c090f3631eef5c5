"""The still part of the table's picture, kept in stages so that a change repaints only what lies over it."""

from collections.abc import Callable, Hashable, Sequence

import pygame

from game.ui.tabletop.pen import Pen

Drawing = Callable[[Pen], object]
GroundMark = tuple[Hashable, Drawing]
"""Something drawn on the ground. It is drawn again only when its key changes."""


class Backdrop:
    def __init__(self) -> None:
        self._keys: list[Hashable] = []
        self._stills: dict[int, pygame.Surface] = {}

    def draw(self, pen: Pen, stages: Sequence[Sequence[GroundMark]]) -> None:
        """With nothing changed it costs one opaque blit. The first stage must cover the view."""
        view, setting = pen.camera.view, (pen.camera.key, pen.ui.scale, pen.ui.palette)
        keys: list[Hashable] = [(setting, *(key for key, _ in marks)) for marks in stages]
        kept = next((n for n, key in enumerate(keys) if [key] != self._keys[n : n + 1]), len(keys))
        self._keys = keys
        if kept:
            pen.surface.blit(self._stills[kept - 1], view)
        for number in range(kept, len(stages)):
            for _, paint in stages[number]:
                paint(pen)
            if number not in self._stills or self._stills[number].size != view.size:
                self._stills[number] = pygame.Surface(view.size, 0, pen.surface)
            self._stills[number].blit(pen.surface, (0, 0), view)
