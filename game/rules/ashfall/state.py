"""A game of Ashfall as plain data. Saves store it."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from game.rules.ashfall.warband import RADIUS
from game.table.bases import Base
from game.table.lengths import Point

Phase = Literal["roll to deploy", "deploy", "roll off", "choose", "activate", "round end", "over"]


class Model(Struct, frozen=True, omit_defaults=True):
    id: str
    side: int
    grit: int
    at: Point | None = None
    """None before it deploys and once it is spent."""
    relics: tuple[str, ...] = ()
    activated: bool = False

    @property
    def base(self) -> Base:
        assert self.at is not None
        return Base(self.at, RADIUS)


class State(Struct):
    models: dict[str, Model]
    relics: dict[str, Point]
    """The loose ones."""
    phase: Phase = "roll to deploy"
    round: int = 1
    """Also the level of the track."""
    turn: int = 0
    first: int = 0
    active: str = ""
    moved: bool = False
    acted: bool = False
    conceded: int | None = None

    def copy(self) -> "State":
        return replace(self, models=self.models.copy(), relics=self.relics.copy())

    def change(self, id: str, **changes: Any) -> None:
        self.models[id] = replace(self.models[id], **changes)

    def seize(self, id: str, relic: str) -> None:
        del self.relics[relic]
        self.change(id, relics=(*self.models[id].relics, relic))

    def after_seizing(self, id: str, relic: str) -> "State":
        after = self.copy()
        after.seize(id, relic)
        return after

    def on_table(self, side: int | None = None) -> list[Model]:
        return [m for m in self.models.values() if m.at is not None and side in (None, m.side)]

    def left(self, side: int) -> list[Model]:
        return [m for m in self.models.values() if m.side == side and m.grit > 0]

    def to_deploy(self, side: int) -> list[Model]:
        return [m for m in self.left(side) if m.at is None]

    def to_activate(self, side: int) -> list[Model]:
        return [m for m in self.on_table(side) if not m.activated]
