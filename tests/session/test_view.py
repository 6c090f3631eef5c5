"""What the window is handed holds no secret but its own seat's, and the window looks no further."""

import ast
from pathlib import Path

import game.ui
from game.session import Session
from game.session.thinker import think
from game.session.view import SeatView
from tests.rules.playing import setup_of

RECORD_LOADERS = {"load_save", "load_replay", "load_playable", "open_entry", "continue_game"}
RECORD_GIVERS = {"new_battle", "saved_battle", "state"}


def test_the_other_seats_secret_is_withheld_until_the_game_is_played_out():
    session = Session.start(setup_of("bloody-fog"), ("human", "easy"), 1)
    while not session.now.picture.clock.round:
        session.give(think(session, "random").order)
    seat = SeatView(session)
    assert seat.secret(0) and seat.secret(1) is None
    while not session.now.outcome:
        session.give(think(session, "random").order)
    assert seat.secret(0) and seat.secret(1)


def test_the_ui_neither_loads_a_record_nor_reaches_behind_a_view():
    found = []
    for path in Path(game.ui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.alias) and node.name in RECORD_LOADERS:
                found.append((path.name, node.name))
            if isinstance(node, ast.Attribute) and node.attr in {
                "_session",
                "_record",
                "_seen",
                *RECORD_GIVERS,
            }:
                found.append((path.name, node.attr))
    assert not found
