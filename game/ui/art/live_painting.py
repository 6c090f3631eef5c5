"""The picture of a table that is being edited, and that of its own art as one image."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from difflib import SequenceMatcher

import PIL.Image
import pygame
import shapely

from game.table.terrain import Table
from game.tiled.art import UNPAINTED, Art, Image, stretched
from game.tiled.importing.pictures import covering
from game.ui.art import painting
from game.ui.art.map_art import draw_map_art
from game.ui.art.painter.bake import paint, size_of
from game.ui.art.painter.looks import Stroke, strokes

_SPILL = 3.0
"""Inches round a piece that its shadow and its branches may reach."""
_PAINTER = ThreadPoolExecutor(1, "painter")


class LivePainting(painting.Painting):
    """After a change it paints again only the ground round what has changed, off the frame loop."""

    def __init__(self, table: Table, art: Art) -> None:
        self._wanted = (table, art)
        self._painted: tuple[Table, Art] | None = None
        self._strokes: list[Stroke] = []
        self._sheet: pygame.Surface | None = None
        self._job: Future[pygame.Surface] | None = None
        self.surface = self._paint(table, art, painting.COARSE_PIXELS // 8)
        self._painted = None

    def show(self, table: Table, art: Art) -> None:
        self._wanted = (table, art)

    def refine(self) -> None:
        if not self._job and self._painted != self._wanted:
            self._job = _PAINTER.submit(self._paint, *self._wanted, painting.FINE_PIXELS // 4)

    @property
    def refining(self) -> bool:
        return bool(self._job) or self._painted != self._wanted

    def poll(self) -> bool:
        done = self._job if self._job and self._job.done() else None
        if done:
            self.surface, self._job = done.result(), None
        self.refine()
        return bool(done)

    def finish(self) -> None:
        while self.refining:
            if self._job:
                self._job.result()
            self.poll()

    def _paint(self, table: Table, art: Art, pixels: int) -> pygame.Surface:
        scale = math.sqrt(pixels / (table.width * table.height))
        before, before_art = self._painted or (table, None)
        unpainted = {piece.id for piece in table.pieces if piece.look == UNPAINTED and art.stamps}
        wanted = strokes(table, unpainted)
        if before_art == art and _ground(before) == _ground(table):
            surface, changed = self.surface.copy(), _changed(self._strokes, wanted)
            area = shapely.union_all([stroke.polygon.envelope.buffer(_SPILL) for stroke in changed])
            boxes = shapely.bounds(shapely.get_parts(area)) * scale
            dirty = [pygame.Rect(left, top, right - left, low - top) for left, top, right, low in boxes]
        else:
            surface = pygame.Surface(size_of(table, scale), 0, 32)
            dirty, self._sheet = [surface.get_rect()], draw_map_art(art, scale) if art.stamps else None
        for rect in filter(None, (rect.clip(surface.get_rect()) for rect in dirty)):
            for _ in paint(surface, table, scale, self._sheet, unpainted, rect):
                pass
        self._painted, self._strokes = (table, art), wanted
        return surface


def _ground(table: Table) -> tuple[object, ...]:
    """All that the painting of the bare ground depends on."""
    return table.width, table.height, table.look, table.name


def _changed(old: list[Stroke], new: list[Stroke]) -> list[Stroke]:
    """Strokes are compared, not pieces, since one piece changes others: a door gives a house its walls."""
    edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [stroke for edit, a, b, c, d in edits if edit != "equal" for stroke in old[a:b] + new[c:d]]


def as_one_image(art: Art | None) -> Image | None:
    """An image that already is the whole of the art is not encoded again."""
    if not art or not art.stamps:
        return None
    image = art.stamps[0].cutout.image
    if art.stamps == (stretched(image, art.size),) and not image.svg:
        return image
    sheet = draw_map_art(art, painting.scale_for(Table(*art.size), painting.FINE_PIXELS))
    picture = PIL.Image.frombytes("RGBA", sheet.size, pygame.image.tobytes(sheet, "RGBA"))
    return covering(picture, art.size).stamps[0].cutout.image
