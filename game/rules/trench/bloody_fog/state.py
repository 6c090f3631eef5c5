"""What Bloody Fog adds to a battle's state. Saves store these fields."""

from typing import Literal, get_args

import msgspec

from game.rules.trench.battle import BattleOf
from game.rules.trench.state import State
from game.table.terrain import Edge

ZONE, DEPLOY, GROUP, ENTER, HOLD = "zone", "deploy", "group", "enter", "hold"

Group = Literal["A", "B"]
GROUPS: tuple[Group, Group] = ("A", "B")
Card = Literal["short-list", "long-walk", "close-work", "swept-yard", "front-rank", "three-prongs"]
CARDS: tuple[Card, ...] = get_args(Card)
Origin = Literal["deployed", "flank", "rear"]


class FogState(State):
    """The dictionaries are shared between copies: replace them, never change them."""

    setting: Literal["cards", "roll-off", "zone", "deploy", "group"] = "cards"
    """How far set-up has come."""
    cards: tuple[Card | None, Card | None] = (None, None)
    """The only secret. A seat's view has None for a card that it may not see."""
    first_to_place: int = 0
    homes: tuple[Edge, Edge] | None = None
    flanks: tuple[Edge, Edge] | None = None
    """The edge of each side's group A."""
    groups: dict[str, Group] = msgspec.field(default_factory=dict)
    origins: dict[str, Origin] = msgspec.field(default_factory=dict)
    """How each model came on to the table."""
    points: tuple[tuple[int, int], ...] = ()
    """Scored at the marker, for each turn that has ended."""
    led_from_front: tuple[int, int] = (0, 0)
    """Counted for both sides whatever their cards, so that it gives none away."""


Fog = BattleOf[FogState]
