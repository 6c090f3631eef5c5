"""A battle that is made of supplied things alone, so that a few names stand for it on any machine."""

import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.engine.scenario import Info, Setup
from game.engine.warband import RuleSystem
from game.missions.scenario import SCATTER, mission_definition
from game.rules.registry import system_of
from game.scenarios import SCENARIOS, SYSTEMS, plain_game
from game.session.forces import mustered
from game.storage.maps import open_map
from game.storage.typed.games import supplied_games
from game.storage.typed.missions import supplied_missions
from game.storage.typed.warbands import ready_made

T = TypeVar("T")


class Pairing(Struct, frozen=True):
    scenario: str
    """The id of a scenario, of a mission, or of a rule file's own fight."""
    rules: str
    map: str
    warbands: tuple[str, str]

    @property
    def info(self) -> Info:
        return next(
            each for each in supplied_infos() if (each.id, each.system.id) == (self.scenario, self.rules)
        )

    def setup(self) -> Setup:
        return _setup(self)


@lru_cache(maxsize=8)
def _setup(pairing: Pairing) -> Setup:
    info = pairing.info
    blue, orange = (ready_made(info.system)[name] for name in pairing.warbands)
    options = {option.key: option.choices[0] for option in info.options}
    table, rulings = open_map(pairing.map).table, info.system.default_rulings
    return replace(mustered(info, table, (blue, orange), rulings, options), map=pairing.map)


@cache
def supplied_infos() -> tuple[Info, ...]:
    """The scenarios, each mission under each of its rules, and the rule files' own fights.

    A mission that names warbands is left out, since the player's own files could stand in for those.
    """
    missions = (each for each in supplied_missions().values() if not any(f.warbands for f in each.forces))
    games = (each for each in supplied_games().values() if system_of(each) not in SYSTEMS.values())
    return (
        *(each.info for each in SCENARIOS.values()),
        *(mission_definition(each, rules).info for each in missions for rules in each.rules),
        *map(plain_game, games),
    )


def drawn(key: str, among: Sequence[Info] = ()) -> Pairing:
    """The same for that key wherever it is worked out. Each scenario, mission or game is as likely."""
    infos = among or supplied_infos()
    scenario = draw(f"{key} scenario", sorted({each.id for each in infos}))
    info = draw(f"{key} rules", [each for each in infos if each.id == scenario])
    map = draw(f"{key} map", [each for each in info.maps if each != SCATTER])
    return Pairing(info.id, info.system.id, map, _warbands(key, info.system))


def _warbands(key: str, system: RuleSystem) -> tuple[str, str]:
    """Two of the same would share every name."""
    names = sorted(ready_made(system))
    blue = draw(f"{key} blue", names)
    return blue, draw(f"{key} orange", [each for each in names if each != blue])


def draw(key: str, things: Sequence[T]) -> T:
    """By a hash, since `random` may change its ways from one Python to the next."""
    return things[int.from_bytes(hashlib.sha256(key.encode()).digest()) % len(things)]
