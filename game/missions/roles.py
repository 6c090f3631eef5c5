"""Which side has which role."""

from game.engine.mission import Mission
from game.engine.sides import ORANGE
from game.missions.layout import MissionLayout, layout_of
from game.skirmish.battle import AnyBattle
from game.skirmish.state import Stored

FIRST_ROLE = Stored("first_role", int, ORANGE)
"""The side that has it, and so the north."""


def mission_of(battle: AnyBattle) -> Mission:
    mission = battle.fixtures.definition.info.mission
    assert mission is not None
    return mission


def layout_in(battle: AnyBattle) -> MissionLayout:
    return layout_of(mission_of(battle), battle.table, battle.fixtures.definition.info.needs)


def role_of(battle: AnyBattle, side: int) -> int:
    return int(side != FIRST_ROLE[battle.state])


def role_names(mission: Mission) -> tuple[str, str] | None:
    """None if the sides do not differ."""
    return mission.roles or (("Edges", "Centre") if mission.deployment.zones == "centre" else None)


def side_with(battle: AnyBattle, role: str) -> int | None:
    roles = mission_of(battle).roles
    return FIRST_ROLE[battle.state] ^ roles.index(role) if roles and role else None


def has_role(role: str, battle: AnyBattle, side: int) -> bool:
    """Every side has the role that is left out."""
    return not role or side_with(battle, role) == side
