"""A table being edited, with its pictures and its file. Nothing here draws."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.engine.undo import UndoStack
from game.storage.tables import TableFile, picture_data
from game.table.layout import editing
from game.table.layout.editing import Feature
from game.table.lengths import Point
from game.table.terrain import Table
from game.tiled.art import UNPAINTED, Art, Image, stretched
from game.tiled.importing.pictures import name_for
from game.ui.art.live_painting import as_one_image


class TableAndArt(NamedTuple):
    table: Table
    art: Art

    @classmethod
    def of(cls, table: Table, art: Art | None) -> "TableAndArt":
        """The pieces that the art shows are marked so, since saving makes all of it one picture."""
        art = art or Art((table.width, table.height))
        pieces = (replace(piece, look=UNPAINTED) if piece.id in art.own else piece for piece in table.pieces)
        return cls(replace(table, pieces=tuple(pieces)), art)

    def cropped(self, corner: Point, size: tuple[float, float]) -> "TableAndArt":
        return TableAndArt(editing.cropped(self.table, corner, size), self.art.framed(corner, size))

    def as_file(self, name: str) -> TableFile:
        """Without what has fallen off it."""
        table = replace(self.table, name=name)
        lost = [each for each in editing.features(table) if editing.is_off(table, each)]
        return TableFile(editing.swapped(table, lost, []), _picture_of(self.art))

    def packed(self) -> "PackedTable":
        picture = _picture_of(self.art)
        data = (picture_data(picture), picture.size) if picture else None
        return PackedTable(self.table, data, self.art.outside)


class PackedTable(Struct, frozen=True):
    """Unsaved work, whole in itself: the map that it came from may be gone by the time that it is opened."""

    table: Table
    picture: tuple[bytes, tuple[int, int]] | None
    """Its file's data, and its size in pixels."""
    outside: tuple[str, ...]

    def unpacked(self) -> TableAndArt:
        size = (self.table.width, self.table.height)
        if not self.picture:
            return TableAndArt(self.table, Art(size))
        stamps, fingerprint = (stretched(Image(*self.picture), size),), name_for(self.picture[0])
        return TableAndArt(self.table, Art(size, stamps, fingerprint=fingerprint, outside=self.outside))


@lru_cache(maxsize=1)
def _picture_of(art: Art) -> Image | None:
    """It is wanted for the draft at every change, and the art seldom changes."""
    picture = as_one_image(art)
    return picture and replace(picture, source=picture_data(picture))


class TableDraft:
    def __init__(self, start: TableAndArt, path: Path | None, safe: bool) -> None:
        """A table is `safe` if it is blank, or is as it stands in a file or on another screen."""
        self.history = UndoStack(start)
        self.path = path
        """The file that it came from, or was last saved in."""
        self.kept = start if safe else None
        self._picked: Feature | None = None

    @property
    def table(self) -> Table:
        return self.history.now.table

    @property
    def art(self) -> Art:
        return self.history.now.art

    @property
    def unsaved(self) -> bool:
        return self.history.now != self.kept

    @property
    def picked(self) -> Feature | None:
        """An undo may have taken it away."""
        return self._picked if self._picked in editing.features(self.table) else None

    def pick(self, feature: Feature | None) -> None:
        self._picked = feature

    @property
    def group(self) -> list[Feature]:
        return editing.with_belongings(self.table, self.picked) if self.picked else []

    def become(self, table: Table, typing: Hashable = None) -> None:
        self.history.change(TableAndArt(table, self.art), typing)

    def swap(self, old: Sequence[Feature], new: Sequence[Feature], typing: Hashable = None) -> str | None:
        """The first new feature is then the picked one. Returns the refusal, if there is one."""
        if new and (refusal := editing.why_not_feature(self.table, new[0])):
            return refusal
        self.become(editing.swapped(self.table, old, new), typing)
        self._picked = new[0] if new else None
        return None

    def amend(self, field: str, value: object) -> None:
        """Of the picked piece or zone."""
        if (old := self.picked) and not isinstance(old, tuple):
            self.swap([old], [replace(old, **{field: value})], (field, old.outline))

    def amend_table(self, field: str, value: object) -> None:
        """A smaller table keeps what falls off it until it is saved."""
        table = replace(self.table, **{field: value})
        whole = self.history.earlier[-1].art if self.history.typing == field else self.art
        self.history.change(TableAndArt(table, whole.framed((0, 0), (table.width, table.height))), field)

    def saved_as(self, path: Path, name: str) -> None:
        self.become(replace(self.table, name=name))
        self.path, self.kept = path, self.history.now
