"""What Bloody Fog adds to the state, but for its cards and its points."""

from typing import Literal

from game.engine.picture import Rect
from game.rules.trench.battle import TrenchBattle
from game.skirmish.edges import strip
from game.skirmish.state import Stored
from game.table.terrain import Edge

Group = Literal["A", "B"]
GROUPS: tuple[Group, Group] = ("A", "B")
Origin = Literal["deployed", "flank", "rear"]
Edges = tuple[Edge, Edge] | None

SETTING = Stored("setting", Literal["cards", "roll-off", "zone", "deploy", "group"], "cards")
"""How far set-up has come."""
FIRST_TO_PLACE = Stored("first_to_place", int, 0)
HOMES = Stored[Edges]("homes", Edges, None)
FLANKS = Stored[Edges]("flanks", Edges, None)
"""The edge of each side's group A."""
GROUP_OF = Stored[dict[str, Group]]("groups", dict[str, Group], {})
ORIGINS = Stored[dict[str, Origin]]("origins", dict[str, Origin], {})
"""How each model came on to the table."""


def home_of(battle: TrenchBattle, side: int) -> Edge:
    homes = HOMES[battle.state]
    assert homes is not None
    return homes[side]


def zone_of(battle: TrenchBattle, side: int) -> Rect:
    return strip(battle.table, home_of(battle, side), battle.fixtures.numbers.zone_depth)
