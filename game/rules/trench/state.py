"""What changes in a battle. Saves store these fields."""

from collections.abc import Hashable
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.skirmish.state import BattleState
from game.table.bases import Base
from game.table.lengths import Point

MOVE, DASH, CHARGE, RETREAT = "move", "dash", "charge", "retreat"
SHOOT, FIGHT, BLESS = "shoot", "fight", "bless"
STAY = "stay"

MOST_MARKERS = 6

Phase = Literal["setup", "initiative", "start", "first", "activations", "morale", "scoring", "over"]
Defeat = Literal["", "fled", "conceded", "wiped out"]


class Soldier(Struct, omit_defaults=True, gc=False):
    id: str
    side: int
    base: Base
    """Where it stands, or last stood."""
    place: Literal["reserves", "table", "out", "escaped"] = "reserves"
    down: bool = False
    blood: int = 0
    blessing: int = 0
    tough_spent: bool = False
    activated: bool = False

    @property
    def on_table(self) -> bool:
        return self.place == "table"

    can_act = on_table

    @property
    def at(self) -> Point | None:
        return self.base.at if self.place == "table" else None

    @property
    def waiting(self) -> bool:
        return self.place == "reserves"

    @property
    def out(self) -> bool:
        return self.place == "out"

    @property
    def escaped(self) -> bool:
        return self.place == "escaped"

    @property
    def standing(self) -> bool:
        return self.place == "table" and not self.down

    @property
    def condition(self) -> Hashable:
        return self.down, self.blood, self.blessing, self.tough_spent

    def stood(self, base: Base | None) -> Self:
        return replace(self, base=base, place="table") if base else replace(self, place="reserves")


class Activation(Struct, omit_defaults=True):
    model: str
    done: tuple[str, ...] = ()
    """The verbs of the actions taken."""
    under_way: Literal["", "dash", "retreat", "shoot", "fight"] = ""
    """An action with more to come: the move itself, or a further attack."""
    gun: str = ""
    """The weapon that it fired."""
    blade: str = ""
    """The weapon that it first fought with."""
    targets: tuple[str, ...] = ()
    """Of its Shoot so far."""
    stood_up: bool = False
    sure_footed: bool = False
    """It passed the roll for starting in Dangerous terrain, which covers its first move."""
    dived: bool = False

    @classmethod
    def of(cls, soldier: Soldier) -> Self:
        """A fresh one."""
        return cls(soldier.id, stood_up=soldier.down)


class Kill(Struct, frozen=True, omit_defaults=True):
    by: str
    melee: bool = False


class TrenchState(BattleState[Soldier], kw_only=True, omit_defaults=True):
    """Its models are changed in place."""

    phase: Phase = "setup"
    round: int = 0
    initiative: int = 0
    side: int = 0
    activation: Activation | None = None
    shaken: tuple[bool, bool] = (False, False)
    defeats: tuple[Defeat, Defeat] = ("", "")
    kills: tuple[Kill, ...] = ()

    @property
    def acting(self) -> Soldier | None:
        return self.models[self.activation.model] if self.activation else None

    @property
    def progress(self) -> Hashable:
        return self.activation and astuple(self.activation)

    def on_table(self, side: int | None = None) -> list[Soldier]:
        return [each for each in self.models.values() if each.place == "table" and side in (None, each.side)]

    def enemies(self, soldier: Soldier) -> list[Soldier]:
        return [each for each in self.models.values() if each.place == "table" and each.side != soldier.side]

    def copy(self) -> Self:
        """All else is immutable, and is replaced rather than changed."""
        twin = replace(self)
        twin.models = {id: replace(soldier) for id, soldier in self.models.items()}
        twin.activation = self.activation and replace(self.activation)
        return twin
