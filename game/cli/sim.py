"""`base-contact sim`: AI against AI with no window."""

import argparse
import json
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from game.cli.game_options import SCENARIO_HELP, Terms, add_game_options, players_from, terms_from
from game.cli.sim_campaign import (
    CAMPAIGN,
    add_campaign_options,
    campaign_terms,
    play_one,
    print_campaigns,
    refuse_campaign_options,
)
from game.cli.sim_report import Game, print_summary, summary
from game.session import campaign_sim
from game.session.self_play import collect_seldom, play_out
from game.storage.saves.save_files import write_save

T = TypeVar("T")
_PLAYERS = "normal,normal"
_MOST_JOBS = 61  # all that Windows allows


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", help=f"{SCENARIO_HELP}; or {CAMPAIGN}, for whole campaigns")
    add_game_options(parser, _PLAYERS)
    parser.add_argument("--games", metavar="N", type=_positive, default=20, help="default: 20")
    parser.add_argument("--jobs", metavar="N", type=_positive, help="processes (default: one a core)")
    parser.add_argument("--record", metavar="DIR", type=Path, help="write each game's save there")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    add_campaign_options(parser)


def _positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def run(args: argparse.Namespace) -> None:
    if args.scenario.strip().lower() == CAMPAIGN:
        _run_campaigns(args)
        return
    refuse_campaign_options(args)
    terms, players = terms_from(args), players_from(args.players or _PLAYERS)
    seed = args.seed or 0
    terms.setup(seed)  # refuses bad terms before any work starts
    games = _all_played(partial(play_game, terms, players, seed, args.record), args)
    results = summary(terms, players, seed, games)
    if args.json:
        print(json.dumps(results, indent=2))
    else:
        print_summary(results, games[0].played.round_word)


def _run_campaigns(args: argparse.Namespace) -> None:
    terms, seed = campaign_terms(args, players_from(args.players or _PLAYERS)), args.seed or 0
    results = campaign_sim.summary(
        terms, seed, _all_played(partial(play_one, terms, seed, args.record), args)
    )
    if args.json:
        print(json.dumps(results, indent=2))
    else:
        print_campaigns(results)


def _all_played(play: partial[T], args: argparse.Namespace) -> list[T]:
    progress = Console(stderr=True)
    playing = track(
        _played(play, args.games, min(args.jobs or os.cpu_count() or 1, args.games, _MOST_JOBS)),
        "Playing",
        total=args.games,
        console=progress,
        transient=True,
        disable=not progress.is_terminal,
    )
    return list(playing)


def _played(play: partial[T], games: int, jobs: int) -> Iterator[T]:
    if jobs == 1:
        yield from map(play, range(games))
        return
    pool = ProcessPoolExecutor(jobs, initializer=collect_seldom)
    try:
        yield from pool.map(play, range(games))
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(terms: Terms, players: tuple[str, str], seed: int, folder: Path | None, number: int) -> Game:
    """In every four games, which share a table, each player has each seat with each warband."""
    swap_players, swap_warbands = number % 2, number // 2 % 2
    setup = terms.setup(seed + number // 4, bool(swap_warbands))
    seats = (players[swap_players], players[1 - swap_players])
    played, session = play_out(setup, seats, seed + number, pictures=folder is not None)
    if folder:
        write_save(folder / f"{terms.scenario}-{seed + number}.json", session.record)
    return Game(played, swap_players, swap_warbands)
