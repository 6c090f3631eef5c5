"""What the state of a battle holds under any rule system. Saves store it."""

from collections.abc import Hashable
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.table.bases import Base
from game.table.lengths import Point

OVER = "over"
"""The last phase."""

T = TypeVar("T")


class ModelState(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def side(self) -> int: ...
    @property
    def activated(self) -> bool: ...
    @property
    def base(self) -> Base: ...
    @property
    def at(self) -> Point | None:
        """None unless it is on the table."""

    @property
    def standing(self) -> bool:
        """On the table, and on its feet."""

    @property
    def can_act(self) -> bool:
        """On the table, and fit to be activated."""

    @property
    def waiting(self) -> bool:
        """Yet to come on to the table."""

    @property
    def out(self) -> bool:
        """A casualty."""

    @property
    def escaped(self) -> bool: ...

    @property
    def condition(self) -> Hashable:
        """All about it that bears on a fight, apart from where it is and whether it has activated."""

    def stood(self, base: Base | None) -> Self:
        """The same model at another spot, or off the table."""


M = TypeVar("M", bound=ModelState)


class Verdict(Struct, frozen=True):
    winner: int | None
    ending: str
    """A few fixed words, such as "wiped out"."""


class BattleState(Struct, Generic[M], kw_only=True):
    """Each rule system declares these fields again, with the names and defaults that its saves have."""

    models: dict[str, M]
    phase: str
    round: int
    side: int
    """Whose go it is."""

    @property
    def acting(self) -> M | None:
        """The model in the middle of its activation, or of a reaction."""
        return None

    @property
    def progress(self) -> Hashable:
        """How far the activation or reaction under way has come."""
        return None

    def copy(self) -> Self:
        """All fields but `models` are replaced, never changed in place."""
        return replace(self, models=self.models.copy())

    def change(self, id: str, **changes: Any) -> M:
        self.models[id] = changed = replace(self.models[id], **changes)  # type: ignore[type-var]
        return changed

    def roster(self, side: int) -> list[M]:
        return [each for each in self.models.values() if each.side == side]

    def on_table(self, side: int | None = None) -> list[M]:
        if side is None:
            return [each for each in self.models.values() if each.at is not None]
        return [each for each in self.models.values() if each.side == side and each.at is not None]

    def friends(self, model: M) -> list[M]:
        return [each for each in self.on_table(model.side) if each.id != model.id]

    def enemies(self, model: M) -> list[M]:
        return [each for each in self.models.values() if each.at is not None and each.side != model.side]

    def waiting(self, side: int) -> list[M]:
        return [each for each in self.models.values() if each.side == side and each.waiting]


class Stored(Generic[T]):
    """A field that a part adds to the state: `PURSES[state]` reads it, and `PURSES[state] = ...` sets it."""

    def __init__(self, name: str, kind: Any, default: T) -> None:
        self.name = name
        self.field = (name, kind, default)

    def __getitem__(self, state: BattleState[Any]) -> T:
        value: T = getattr(state, self.name)
        return value

    def __setitem__(self, state: BattleState[Any], value: T) -> None:
        setattr(state, self.name, value)


def with_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    """A pair of Blue's and Orange's, with one side's replaced."""
    return (pair[0], value) if side else (value, pair[1])
