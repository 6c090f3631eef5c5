"""What a finished battle gives each side: the end sheet, and all that a campaign carries on with."""

from msgspec import Struct

from game.engine.picture import Outcome
from game.engine.sides import NEUTRAL, SEATS, other
from game.engine.text import count, side_name, typed
from game.rules.retinue.battle import CONCEDED, STALEMATE, Battle
from game.rules.retinue.state import Fighter, Haul, Status

_ENDINGS = {CONCEDED: "{loser} conceded.", STALEMATE: "Nothing has happened for many rounds."}


class Fate(Struct, frozen=True):
    """How the battle went for one fighter."""

    name: str
    status: Status
    experience: int
    """The scenario's own award."""
    felled: int
    """Enemy fighters that its own actions put Out of Action, a Leader included."""
    felled_leader: bool


class Spoils(Struct, frozen=True):
    won: bool
    location: str
    haul: Haul
    """Loot, purses and the winner's reward together."""
    fates: tuple[Fate, ...]
    """In the order of the warband's models."""


def spoils_of(battle: Battle, side: int) -> Spoils:
    state = battle.state
    haul = sum((haul for _, haul in battle.rewards(side)), state.looted[side])
    fates = tuple(_fate(battle, fighter) for fighter in state.retinue(side))
    return Spoils(battle.has_won(side), state.location, haul, fates)


def _fate(battle: Battle, fighter: Fighter) -> Fate:
    victims = [f for f in battle.state.fighters.values() if f.felled_by == fighter.id]
    enemies = [battle.profiles[each.id] for each in victims if each.side not in (fighter.side, NEUTRAL)]
    name, leader = battle.profiles[fighter.id].name, any(each.leader for each in enemies)
    return Fate(name, fighter.status, battle.experience(fighter), len(enemies), leader)


def haul_text(haul: Haul) -> str:
    parts = ((haul.relics, "Relic"), (haul.crowns, "Crown"), (haul.weapons, "weapon"))
    return ", ".join(count(number, thing) for number, thing in parts if number) or "–"


def outcome(battle: Battle) -> Outcome:
    state = battle.state
    assert state.verdict is not None
    winner, ending = state.verdict.winner, state.verdict.ending
    sides = {} if winner is None else {"winner": side_name(winner), "loser": side_name(other(winner))}
    blue, orange = (_column(battle, side) for side in SEATS)
    sheet = tuple((label, ours, theirs) for (label, ours), (_, theirs) in zip(blue, orange, strict=True))
    return Outcome(winner, (_ENDINGS | battle.endings)[ending].format(**sides), ending, state.round, sheet)


def _column(battle: Battle, side: int) -> list[tuple[str, str]]:
    spoils = spoils_of(battle, side)

    def named(*statuses: Status) -> str:
        return ", ".join(typed(fate.name) for fate in spoils.fates if fate.status in statuses) or "–"

    deciders = battle.deciders(side)
    earned = [f"{typed(fate.name)} +{fate.experience}" for fate in spoils.fates if fate.experience]
    return [
        *deciders,
        *([("Spoils", "")] if deciders else []),
        ("From buildings", haul_text(battle.state.looted[side])),
        *((label, haul_text(haul)) for label, haul in battle.rewards(side)),
        ("Taken home", ""),
        ("Crowns", str(spoils.haul.crowns)),
        ("Relics", str(spoils.haul.relics)),
        ("One-Handed weapons", str(spoils.haul.weapons)),
        ("Scenario Experience", ", ".join(earned) or "–"),
        ("Fighters", ""),
        ("Escaped", named("Escaped")),
        ("Downed or Stunned", named("Downed", "Stunned")),
        ("Out of Action", named("Out of Action")),
    ]
