"""The supplied puzzles and the player's own, as a list to choose from."""

import hashlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.assets import SUPPLIED_PUZZLES
from game.engine.orders import Order
from game.engine.picture import Picture
from game.engine.referee import Position
from game.engine.situation import Situation
from game.puzzles.aims import Aim
from game.puzzles.puzzle import Puzzle
from game.puzzles.words import aim_text
from game.scenarios import definition_for, scenario_for
from game.session.pairings import Pairing
from game.session.setups import private_copy
from game.skirmish.rules import battle_of
from game.storage.saves.puzzles import PUZZLES, playable
from game.table.terrain import Table


class Supplied(Struct, frozen=True):
    """One that names its table and its warbands, and so is small."""

    pairing: Pairing
    state: dict[str, Any]
    aim: Aim
    line: tuple[Order, ...]
    rivals: tuple[tuple[Order, ...], ...]
    """The best lines of the other ideas, the most tempting first."""
    chance: float
    """The best line's when it was mined, for a test to hold the rules to."""

    def puzzle(self, name: str) -> Puzzle:
        return Puzzle(name, self.pairing.setup(), self.state, self.aim, self.line, self.rivals[0])


class Listed(NamedTuple):
    id: str
    """For the record. It outlasts a change of name, or of place in the list."""
    name: str
    scenario: str
    rules: str
    open: Callable[[], Puzzle]
    path: Path | None = None
    """Of one of the player's own."""


def id_of(state: object, aim: Aim) -> str:
    return hashlib.sha256(msgspec.json.encode((state, aim), order="sorted")).hexdigest()[:10]


def read_supplied() -> list[Supplied]:
    return msgspec.json.decode(SUPPLIED_PUZZLES.read_bytes(), type=list[Supplied])


@cache
def supplied_puzzles() -> tuple[Listed, ...]:
    """The easiest first."""
    found = []
    for number, each in enumerate(read_supplied(), 1):
        name, info = f"Puzzle {number}", each.pairing.info
        found.append(
            Listed(id_of(each.state, each.aim), name, info.name, info.system.name, partial(each.puzzle, name))
        )
    return tuple(found)


def own_puzzle(path: Path, puzzle: Puzzle) -> Listed:
    info = definition_for(puzzle.setup).info
    return Listed(
        id_of(puzzle.state, puzzle.aim), puzzle.name, info.name, info.system.name, lambda: puzzle, path
    )


def own_puzzles() -> tuple[list[Listed], list[str]]:
    """And a complaint about each file that cannot be read."""
    found, complaints = PUZZLES.read_all()
    return [own_puzzle(path, puzzle) for path, puzzle in found.items()], complaints


class Shown(NamedTuple):
    aim: str
    table: Table
    picture: Picture


def shown(puzzle: Puzzle) -> Shown:
    """Any thread may ask. It refuses a puzzle that cannot be played."""
    own = playable(replace(puzzle, setup=replace(puzzle.setup, table=private_copy(puzzle.setup.table))))
    now = Situation(scenario_for(own.setup), Position(own.state))
    return Shown(aim_text(battle_of(now), own.aim), puzzle.setup.table, now.picture)
