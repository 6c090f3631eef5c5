"""`base-contact sim`: AI against AI with no window."""

import argparse
import json
import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from game.ai import decide
from game.cli.game_options import SCENARIO_HELP, Terms, add_game_options, players_from, terms_from
from game.cli.sim_report import Game, print_summary, summary
from game.engine.events import Activated
from game.errors import UserError
from game.session import Session
from game.storage.saves.save_files import write_save

_PLAYERS = "normal,normal"
_MOST_ORDERS = 50_000
_MOST_JOBS = 61  # all that Windows allows


def add_to(commands: Any) -> None:
    parser = commands.add_parser("sim", help="play AI against AI with no window")
    parser.add_argument("scenario", help=SCENARIO_HELP)
    add_game_options(parser, _PLAYERS)
    parser.add_argument("--games", metavar="N", type=_positive, default=20, help="default: 20")
    parser.add_argument("--jobs", metavar="N", type=_positive, help="processes (default: one a core)")
    parser.add_argument("--record", metavar="DIR", type=Path, help="write each game's save there")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.set_defaults(run=run)


def _positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def run(args: argparse.Namespace) -> None:
    terms, players = terms_from(args), players_from(args.players or _PLAYERS)
    seed = args.seed or 0
    terms.setup(seed)  # refuses bad terms before any work starts
    play = partial(play_game, terms, players, seed, args.record)
    progress = Console(stderr=True)
    playing = track(
        _played(play, args.games, min(args.jobs or os.cpu_count() or 1, args.games, _MOST_JOBS)),
        "Playing",
        total=args.games,
        console=progress,
        transient=True,
        disable=not progress.is_terminal,
    )
    games = list(playing)
    results = summary(terms, players, seed, games)
    if args.json:
        print(json.dumps(results, indent=2))
    else:
        print_summary(results, games[0].round_word)


def _played(play: partial[Game], games: int, jobs: int) -> Iterator[Game]:
    if jobs == 1:
        yield from map(play, range(games))
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        yield from pool.map(play, range(games))
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(terms: Terms, players: tuple[str, str], seed: int, folder: Path | None, number: int) -> Game:
    """In every four games, which share a table, each player has each seat with each warband."""
    swap_players, swap_warbands = number % 2, number // 2 % 2
    setup = terms.setup(seed + number // 4, bool(swap_warbands))
    seats = (players[swap_players], players[1 - swap_players])
    session = Session.start(setup, seats, seed + number, pictures=folder is not None)
    times: tuple[list[float], list[float]] = ([], [])
    while prompt := session.now.prompt:
        if len(session.record.history) > _MOST_ORDERS:
            raise UserError(f"Game {number + 1} has not ended after {_MOST_ORDERS} orders.")
        started = time.process_time()
        decision = decide(session.view, seats[prompt.side], session.ai_seed)
        times[prompt.side ^ swap_players].append(1000 * (time.process_time() - started))
        session.give(*decision)
    if folder:
        write_save(folder / f"{terms.scenario}-{seed + number}.json", session.record)
    outcome, word = session.record.outcome, session.now.picture.clock.round_word
    assert outcome is not None
    activations = (
        entry for entry in session.record.history for e in entry.events if isinstance(e, Activated)
    )
    first = next((entry.side for entry in activations), None)
    return Game(
        outcome.winner, swap_players, swap_warbands, first, outcome.rounds, word, outcome.ending, times
    )
