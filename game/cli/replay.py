"""`replay FILE`: opens the replay viewer."""

import argparse
from pathlib import Path

from game.session.replay import Replay


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.description = "Opens the replay viewer."
    parser.add_argument("file", type=Path, metavar="FILE", help="a save, finished or not")


def run(args: argparse.Namespace) -> None:
    replay = Replay.to_watch(args.file)
    from game.ui.launch import open_replay  # only the window needs pygame

    open_replay(replay)
