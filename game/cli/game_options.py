"""The options that `play`, `sim` and `host` share."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.ai import PLAYERS
from game.cli.square import add_square_option
from game.engine.mission import Mission
from game.engine.rule_file import RuleFile
from game.engine.scenario import Info, Setup
from game.engine.warband import Number, Rulings, Warband
from game.errors import UserError, warn
from game.missions import checks
from game.missions.roles import ROLE, role_names
from game.missions.scenario import mission_definition
from game.rules.registry import system_of
from game.scenarios import SCENARIOS, SYSTEMS, plain_game
from game.session.judging import fitted, judge
from game.session.setups import SCATTER, new_setup, table_named
from game.storage.maps import art_source, open_map
from game.storage.names import matching
from game.storage.typed.games import find_game, game_warnings, read_game
from game.storage.typed.house_rules import read_house_rules
from game.storage.typed.missions import find_mission, open_mission
from game.storage.typed.typed_files import unknown
from game.storage.typed.warbands import open_warband
from game.table.terrain import Table
from game.tiled.choices import Choices

SCENARIO_HELP = f"one of {', '.join(SCENARIOS)}; or a mission or a rule file, by its name or its file"


class Terms(NamedTuple):
    """What the options settle, for any number of games."""

    scenario: str
    map: str
    warbands: tuple[Warband, Warband]
    house_rules: Rulings
    mission: Mission | None = None
    art: str = ""
    table: Table | None = None
    """None if each game has a scattered one."""
    role: str = ""
    """Blue's."""
    game: RuleFile | None = None

    def setup(self, seed: int, swap_warbands: bool = False) -> Setup:
        first, second = self.warbands
        rules = system_of(self.game) if self.game else first.rules
        info = (mission_definition(self.mission, rules) if self.mission else SCENARIOS[self.scenario]).info
        warbands = (second, first) if swap_warbands else (first, second)
        table, options = (
            self.table or table_named(info, self.map, seed),
            {ROLE: self.role} if self.role else {},
        )
        return new_setup(info, table, warbands, self.house_rules, options, self.art)


def add_game_options(parser: argparse.ArgumentParser, players: str = "") -> None:
    """With no usual `players`, the seats and the dice are not for this machine to choose."""
    parser.add_argument(
        "--map", metavar="M", help="a Tiled or Universal VTT file, a supplied map's name, or scatter"
    )
    add_square_option(parser)
    parser.add_argument("--warbands", metavar="X,Y", help="files or ready-made names")
    parser.add_argument("--role", metavar="NAME", help="Blue's role, in a mission that has roles")
    parser.add_argument(
        "--rules",
        metavar="FILE",
        action="append",
        help="a house-rules file, or a rule file to play a mission under; or each in turn",
    )
    if not players:
        return
    parser.add_argument("--players", metavar="A,B", help=f"Blue and Orange (default: {players})")
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same dice")


def terms_from(args: argparse.Namespace) -> Terms:
    games = {name: find_game(name) for name in args.rules or ()}
    info = _info_from(args, [read_game(path) for path in games.values() if path])
    system, house_rules = info.system, dict[str, Number]()
    if system.carried:
        _warn(game_warnings(system.carried))
    for name in (name for name, path in games.items() if not path):
        house_rules |= read_house_rules(Path(name), system)
    rulings = {**system.default_rulings, **house_rules}
    first, second = (
        open_warband(system, name, rulings)
        for name in names_from(args.warbands or system.default_warband, "--warbands")
    )
    map, art, table = args.map or info.maps[0], "", None
    if map != SCATTER:
        found = open_map(map, Choices(args.square))
        _warn(found.warnings)
        art, table = art_source(found, map), found.table
        if map not in info.maps and (moved := fitted(info, table)) is not info:
            warn("The mission's zones and markers have been moved to fit the map.")
            info = moved
    if info.mission:
        _warn((*checks.warnings(info.mission), *judge(info, table or table_named(info, map)).warnings))
    role = _role(info, args.role)
    return Terms(info.id, map, (first, second), house_rules, info.mission, art, table, role, system.carried)


def _role(info: Info, typed: str | None) -> str:
    roles = role_names(info.mission) if info.mission else None
    if typed is None:
        return ""
    if not roles:
        raise UserError(f"{info.name} has no roles to choose with --role.")
    if role := matching(typed, roles):
        return role
    raise UserError(f"In {info.name} {unknown('role', typed, roles)}")


def _info_from(args: argparse.Namespace, games: list[RuleFile]) -> Info:
    name = args.scenario.strip().lower()
    own = None if name in SCENARIOS or _is_a_missions_name(args.scenario) else find_game(args.scenario)
    if games[1:] or (games and (own or name in SCENARIOS)):
        raise UserError("Only a mission can be played under a rule file, and under one at a time.")
    if name in SCENARIOS:
        return SCENARIOS[name].info
    if own:
        return plain_game(read_game(own))
    mission = open_mission(args.scenario)
    if games:
        return mission_definition(mission, system_of(games[0])).info
    first = names_from(args.warbands, "--warbands")[0] if args.warbands else ""
    return mission_definition(mission, next((id for id in mission.rules if _is_for(id, first)), "")).info


def _is_a_missions_name(name: str) -> bool:
    return not Path(name).is_file() and find_mission(name) is not None


def _is_for(system: str, warband: str) -> bool:
    try:
        return bool(warband) and open_warband(SYSTEMS[system], warband).rules == system
    except UserError:
        return False


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn(warning)


def players_from(text: str, also: tuple[str, ...] = ()) -> tuple[str, str]:
    first, second = names_from(text.lower(), "--players")
    known = (*also, *PLAYERS)
    for player in (first, second):
        if player not in known:
            raise UserError(f"There is no player {player!r} here. Choose from {', '.join(known)}.")
    return first, second


def names_from(text: str, flag: str) -> tuple[str, str]:
    """One name stands for both sides."""
    names = [name.strip() for name in text.split(",")]
    if len(names) > 2 or not all(names):
        raise UserError(f"{flag} takes one or two names with a comma between, not {text!r}.")
    return names[0], names[-1]
