"""What a finished battle gives each side: all that a campaign carries on with."""

from msgspec import Struct

from game.engine.sides import NEUTRAL
from game.engine.text import count
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import USUAL_PRIZE, Fighter, Haul, Status


class Fate(Struct, frozen=True):
    """How the battle went for one fighter."""

    name: str
    status: Status
    experience: int
    """The scenario's own award."""
    felled: int
    """Enemy fighters that its own actions put Out of Action, a Leader included."""
    felled_leader: bool

    @classmethod
    def of(cls, battle: RetinueBattle, fighter: Fighter, experience: int) -> "Fate":
        victims = [f for f in battle.state.models.values() if f.felled_by == fighter.id]
        enemies = [battle.profiles[each.id] for each in victims if each.side not in (fighter.side, NEUTRAL)]
        name, leader = battle.profiles[fighter.id].name, any(each.leader for each in enemies)
        return cls(name, fighter.status, experience, len(enemies), leader)


class Spoils(Struct, frozen=True):
    won: bool
    location: str
    haul: Haul
    """Loot, purses and the winner's reward together."""
    fates: tuple[Fate, ...]
    """In the order of the warband's models."""


def mission_spoils(battle: RetinueBattle, side: int, location: str) -> Spoils:
    won = battle.result().winner == side
    fates = tuple(Fate.of(battle, each, 0) for each in battle.state.roster(side))
    return Spoils(won, location, USUAL_PRIZE if won else Haul(), fates)


def haul_text(haul: Haul) -> str:
    parts = ((haul.relics, "Relic"), (haul.crowns, "Crown"), (haul.weapons, "weapon"))
    return ", ".join(count(number, thing) for number, thing in parts if number) or "–"
