"""A game of Ashfall as plain data. Saves store it."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from game.rules.ashfall.warband import RADIUS
from game.skirmish.state import BattleState
from game.table.bases import Base
from game.table.lengths import Point

Phase = Literal["roll to deploy", "deploy", "roll off", "choose", "activate", "round end", "over"]


class AshfallModel(Struct, frozen=True, omit_defaults=True):
    id: str
    side: int
    grit: int
    at: Point | None = None
    """None before it deploys and once it has gone."""
    activated: bool = False
    escaped: bool = False

    @property
    def base(self) -> Base:
        assert self.at is not None
        return Base(self.at, RADIUS)

    @property
    def standing(self) -> bool:
        return self.at is not None

    can_act = standing

    @property
    def waiting(self) -> bool:
        return self.at is None and self.grit > 0 and not self.escaped

    @property
    def out(self) -> bool:
        return self.grit == 0

    @property
    def condition(self) -> int:
        return self.grit

    def stood(self, base: Base | None) -> Self:
        return replace(self, at=base.at if base else None)


class AshfallState(BattleState[AshfallModel], kw_only=True):
    phase: Phase = "roll to deploy"
    round: int = 1
    """Also the level of the track."""
    side: int = 0
    first: int = 0
    active: str = ""
    moved: bool = False
    acted: bool = False
    conceded: int | None = None

    @property
    def acting(self) -> AshfallModel | None:
        return self.models.get(self.active)

    @property
    def progress(self) -> tuple[bool, bool]:
        return self.moved, self.acted
