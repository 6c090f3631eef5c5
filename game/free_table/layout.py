"""Everything on a free table, as plain data. A layout file stores these: see docs/formats.md."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.engine.picture import Figure
from game.engine.sides import SIDE_NAMES
from game.errors import UserError
from game.table.board import board_of
from game.table.lengths import MM_PER_INCH, Point
from game.table.shaped_bases import BaseForm, BaseShape, ShapedBase
from game.table.terrain import Table

MOST_THINGS = 500
MOST_RANGES = 6
MOST_DICE = 60
LONGEST = 120
"""Inches: of a move, a range, a height or a template."""
_Length = Annotated[float, Meta(ge=0, le=LONGEST)]
_Count = Annotated[int, Meta(ge=0)]
TemplateForm = Literal["blast", "cone", "line"]

USUAL_BASES: dict[BaseForm, tuple[tuple[float, float], ...]] = {
    "round": tuple((size, size) for size in (25, 28.5, 32, 40, 50, 60, 80, 100)),
    "oval": ((35, 60), (42, 75), (52, 90), (70, 105), (92, 120), (105, 170)),
    "rectangle": ((20, 20), (25, 25), (40, 40), (50, 50), (25, 50), (30, 60), (50, 75), (50, 100)),
}
"""Width and length, in millimetres."""


def base_shape(form: BaseForm, width_mm: float, length_mm: float) -> BaseShape:
    return BaseShape(form, width_mm / MM_PER_INCH, length_mm / MM_PER_INCH)


class _Placed(Struct, frozen=True, cache_hash=True):
    """Every field is stored, so that a default may change."""

    id: int = 0
    at: Point = (0, 0)
    facing: float = 0
    """Degrees clockwise from north."""
    name: str = ""


class FreeModel(_Placed, frozen=True, cache_hash=True):
    side: Annotated[int, Meta(ge=0, le=2)] = 0
    shape: BaseShape = base_shape("round", 32, 32)
    height: _Length = 1.25
    move: _Length = 6
    ranges: Annotated[tuple[_Length, ...], Meta(max_length=MOST_RANGES)] = ()
    arc: Annotated[float, Meta(gt=0, le=360)] = 360
    """The width of its front arc, in degrees."""
    wounds: _Count = 1
    damage: _Count = 0
    notes: str = ""
    figure: Figure = Figure("wanderer", "sword")
    colour: str = ""


class FreeMarker(_Placed, frozen=True, cache_hash=True):
    look: str = "objective"


class Template(_Placed, frozen=True, cache_hash=True):
    """A blast is centred on its point; a cone and a line start there."""

    form: TemplateForm = "blast"
    width: Annotated[float, Meta(gt=0, le=LONGEST)] = 3
    length: Annotated[float, Meta(gt=0, le=LONGEST)] = 8


class TapeStop(Struct, frozen=True):
    at: Point
    on: int | Literal["terrain"] | None = None
    """The id of the model or marker that it follows, the terrain at that point, or the bare point."""


PinnedTape = Annotated[tuple[TapeStop, ...], Meta(min_length=2)]
Placed = FreeModel | FreeMarker | Template
P = TypeVar("P", bound=_Placed)


class Layout(Struct, frozen=True, cache_hash=True):
    """All that undo brings back."""

    table: Table
    map: str = ""
    """The name or file that the table came from, for its pictures."""
    sides: tuple[str, str, str] = SIDE_NAMES
    models: tuple[FreeModel, ...] = ()
    markers: tuple[FreeMarker, ...] = ()
    templates: tuple[Template, ...] = ()
    tapes: tuple[PinnedTape, ...] = ()
    round: _Count = 1
    coherency: _Length = 2
    heights: bool = False
    """Platforms and trenches are stood on, and sight goes by height."""

    @property
    def things(self) -> tuple[Placed, ...]:
        return (*self.models, *self.markers, *self.templates)

    def base_of(self, model: FreeModel) -> ShapedBase:
        z = board_of(self.table).surface(model.at) if self.heights else 0.0
        return ShapedBase(model.shape, model.at, model.facing, z)

    def _holding(self, things: Collection[Placed]) -> "Layout":
        return replace(
            self,
            models=tuple(each for each in things if isinstance(each, FreeModel)),
            markers=tuple(each for each in things if isinstance(each, FreeMarker)),
            templates=tuple(each for each in things if isinstance(each, Template)),
        )

    def changed(self, *things: Placed) -> "Layout":
        new = {each.id: each for each in things}
        return self._holding([new.get(each.id, each) for each in self.things])

    def added(self, things: Iterable[Placed]) -> "Layout":
        """Each gets an id of its own, the highest so far."""
        first = max((each.id for each in self.things), default=0) + 1
        every = [*self.things, *(replace(each, id=id) for id, each in enumerate(things, first))]
        if len(every) > MOST_THINGS:
            raise UserError(f"A table holds {MOST_THINGS} models, markers and templates at most.")
        return self._holding(every)

    def without(self, ids: Collection[int]) -> "Layout":
        """The tapes that were hooked on them go too."""
        tapes = tuple(tape for tape in self.tapes if not any(stop.on in ids for stop in tape))
        return replace(self._holding([each for each in self.things if each.id not in ids]), tapes=tapes)

    def with_side_name(self, side: int, name: str) -> "Layout":
        first, second, third = (name if each == side else old for each, old in enumerate(self.sides))
        return replace(self, sides=(first, second, third))


class LoggedRoll(Struct, frozen=True):
    round: int
    sides: int
    faces: Annotated[tuple[int, ...], Meta(max_length=MOST_DICE)]


class LayoutRecord(Struct, frozen=True):
    """Undo takes back neither a name nor a roll."""

    layout: Layout
    name: str = ""
    rolls: tuple[LoggedRoll, ...] = ()


def shifted_by(thing: P, by: Point) -> P:
    return replace(thing, at=(thing.at[0] + by[0], thing.at[1] + by[1]))
