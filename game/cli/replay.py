"""`replay FILE`: opens the replay viewer."""

import argparse
from pathlib import Path
from typing import Any

from game.storage.saves import load_replay


def add_to(commands: Any) -> None:
    parser = commands.add_parser("replay", help="watch a saved game", description="Opens the replay viewer.")
    parser.add_argument("file", type=Path, metavar="FILE", help="a save, finished or not")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    record = load_replay(args.file).record
    from game.ui.launch import open_replay  # only the window needs pygame

    open_replay(record)
