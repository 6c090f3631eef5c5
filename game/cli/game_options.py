"""The options that `play` and `sim` share."""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from game.ai import PLAYERS
from game.engine.scenario import Setup
from game.engine.warband import Rulings, Warband
from game.errors import UserError
from game.scenarios import SCENARIOS, scenario_named
from game.session.setups import SCATTER, new_setup, table_named
from game.storage.maps import open_map
from game.storage.typed.house_rules import read_house_rules
from game.storage.typed.warbands import open_warband

SCENARIO_HELP = "one of " + ", ".join(SCENARIOS)


class Terms(NamedTuple):
    """What the options settle, for any number of games."""

    scenario: str
    map: str
    warbands: tuple[Warband, Warband]
    house_rules: Rulings

    def setup(self, seed: int, swap_warbands: bool = False) -> Setup:
        info = SCENARIOS[self.scenario].info
        first, second = self.warbands
        warbands = (second, first) if swap_warbands else (first, second)
        art = "" if self.map == SCATTER else self.map
        return new_setup(info, table_named(info, self.map, seed), warbands, self.house_rules, map=art)


def add_game_options(parser: argparse.ArgumentParser, players: str) -> None:
    parser.add_argument(
        "--map", metavar="M", help="a Tiled or Universal VTT file, a supplied map's name, or scatter"
    )
    parser.add_argument("--players", metavar="A,B", help=f"Blue and Orange (default: {players})")
    parser.add_argument("--warbands", metavar="X,Y", help="files or ready-made names")
    parser.add_argument("--rules", metavar="FILE", type=Path, help="a house-rules file")
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same dice")


def terms_from(args: argparse.Namespace) -> Terms:
    info = scenario_named(args.scenario).info
    system = info.system
    house_rules = read_house_rules(args.rules, system) if args.rules else {}
    rulings = {**system.default_rulings, **house_rules}
    first, second = (
        open_warband(system, name, rulings)
        for name in _pair(args.warbands or system.default_warband, "--warbands")
    )
    map = args.map or info.maps[0]
    if map != SCATTER:
        for warning in open_map(map).warnings:
            print("base-contact: warning:", warning, file=sys.stderr)
        if Path(map).is_file():
            map = str(Path(map).resolve())
    return Terms(info.id, map, (first, second), house_rules)


def players_from(text: str, also: tuple[str, ...] = ()) -> tuple[str, str]:
    first, second = _pair(text.lower(), "--players")
    known = (*also, *PLAYERS)
    for player in (first, second):
        if player not in known:
            raise UserError(f"There is no player {player!r} here. Choose from {', '.join(known)}.")
    return first, second


def _pair(text: str, flag: str) -> tuple[str, str]:
    """One name stands for both sides."""
    names = [name.strip() for name in text.split(",")]
    if len(names) > 2 or not all(names):
        raise UserError(f"{flag} takes one or two names with a comma between, not {text!r}.")
    return names[0], names[-1]
