"""`replay FILE`: opens the replay viewer."""

import argparse
from pathlib import Path
from typing import Any

from game.session.replay import Replay


def add_to(commands: Any) -> None:
    parser = commands.add_parser("replay", help="watch a saved game", description="Opens the replay viewer.")
    parser.add_argument("file", type=Path, metavar="FILE", help="a save, finished or not")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    replay = Replay.to_watch(args.file)
    from game.ui.launch import open_replay  # only the window needs pygame

    open_replay(replay)
