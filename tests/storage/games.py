"""Seeded games for the tests of saves, played once and shared."""

import json
from functools import cache

import msgspec

from game.engine.record import HUMAN
from game.rules import SCENARIOS
from game.session import Session
from game.session.thinker import think
from game.storage.save_format import checksum
from tests.rules.playing import setup_of

_LONGEST = 260
"""Orders after which Blue concedes: random players can wander for hours where there is no round limit."""


def play_on(session, orders, player="random"):
    """Gives up to so many orders, for whoever is asked."""
    for _ in range(orders):
        if session.now.outcome:
            break
        session.give(*think(session, player))
    return session


def new_game(scenario="ashfall", seed=1, players=(HUMAN, HUMAN), **terms):
    return Session.start(setup_of(scenario, **terms), players, seed)


@cache
def _moments(scenario):
    session = new_game(scenario, seed=3)
    records = [session.record.copy()]
    session.watchers.append(lambda: records.append(session.record.copy()))
    if not play_on(session, _LONGEST).now.outcome:
        session.concede(0)
        play_on(session, 1000)
    return records


def moments(scenario="ashfall"):
    """The record at every prompt of one game, and at its end."""
    return [record.copy() for record in _moments(scenario)]


def midgame(scenario="ashfall"):
    records = _moments(scenario)
    return records[len(records) // 2].copy()


def finished(scenario="ashfall"):
    return _moments(scenario)[-1].copy()


def resealed(document):
    """A changed save with its checksum worked out again, so that the checks behind that one are reached."""
    game = msgspec.json.encode(document.get("record"))
    return msgspec.json.encode({**document, "checksum": checksum(game)})


def edited(data, edit):
    document = json.loads(data)
    edit(document)
    return resealed(document)


def one_for_each_system():
    return list({scenario.info.system.id: id for id, scenario in SCENARIOS.items()}.values())
