"""A scenario before it has a table or warbands: a rule system and a list of parts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from game.engine.scenario import Info
from game.skirmish.combat import Combat
from game.skirmish.part import Part, Victory


@dataclass(frozen=True, eq=False)
class Definition:
    info: Info
    combat: Combat[Any, Any]
    parts: tuple[Part[Any, Any], ...]
    """They are asked, and told of events, in this order."""
    victory: Victory[Any, Any]

    @cached_property
    def state_type(self) -> type[Any]:
        """The rule system's state, with each part's fields added."""
        fields = [each.field for part in (*self.parts, self.victory) for each in part.stored]
        return msgspec.defstruct("ScenarioState", fields, bases=(self.combat.state_type,), kw_only=True)
