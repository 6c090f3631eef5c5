"""A table being edited, with its pictures and its file. Nothing here draws."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.undo import UndoStack
from game.errors import UserError
from game.storage.maps import can_replace, save_map
from game.table.layout import editing
from game.table.layout.editing import Feature
from game.table.lengths import Point
from game.table.terrain import Table
from game.tiled import limits
from game.tiled.art import UNPAINTED, Art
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

    def save(self, name: str, over: Path | None = None) -> Path:
        table = self.table
        lost = [each for each in editing.features(table) if editing.is_off(table, each)]
        _check_limits(table)
        return save_map(editing.swapped(table, lost, []), name, as_one_image(self.art), over)


def _check_limits(table: Table) -> None:
    """No file is written that could not be opened."""
    corners = [sum(len(ring) + 2 for ring in (piece.outline, *piece.holes)) for piece in table.pieces]
    try:
        limits.at_most(len(corners), limits.PIECES, "pieces of terrain")
        limits.at_most(max(corners, default=0), limits.PIECE_VERTICES, "corners in one piece")
        limits.at_most(sum(corners), limits.VERTICES, "corners")
    except UserError as error:
        raise UserError(f"The table has {error}") from error


class TableDraft:
    def __init__(self, start: TableAndArt, path: Path | None, lent: bool = False) -> None:
        """A table that is `lent` by another screen is safe there, though it has no file."""
        self.history = UndoStack(start)
        self.path = path
        """The file that it came from, or was last saved in."""
        self.kept = start if path or lent else None
        """As it stands in that file."""
        self._picked: Feature | None = None

    @property
    def table(self) -> Table:
        return self.history.now.table

    @property
    def art(self) -> Art:
        return self.history.now.art

    @property
    def unsaved(self) -> bool:
        return self.history.now != self.kept and bool(self.history.earlier or self.art.stamps)

    @property
    def own_file(self) -> Path | None:
        return self.path if self.path and can_replace(self.path) else None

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

    def save(self, name: str, over: Path | None) -> Path:
        self.path = self.history.now.save(name, over)
        self.become(replace(self.table, name=name))
        self.kept = self.history.now
        return self.path
