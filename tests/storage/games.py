"""Seeded games for the tests of saves, played once and shared."""

import json
from functools import cache

import msgspec

from game.engine.events import Reasoned
from game.engine.record import HUMAN
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.thinker import think
from game.storage.saves.envelope import checksum
from game.storage.typed.warbands import open_warband
from tests.rules.playing import setup_of

_LONGEST = 110
"""Orders after which Blue concedes, for some scenarios have no round limit."""


def play_on(session, orders, player="random"):
    """Gives up to so many orders, for whoever is asked."""
    for _ in range(orders):
        if session.now.outcome:
            break
        session.give(*think(session, player))
    return session


def catch_up(session, later):
    """Gives the order that a later record of the same game shows to come next."""
    entry = later.history[len(session.record.history)]
    if entry.order.verb == "concede":
        session.concede(entry.side)
    else:
        session.give(
            entry.order, "".join(event.text for event in entry.events if isinstance(event, Reasoned))
        )


def new_game(scenario="ashfall", seed=1, players=(HUMAN, HUMAN), **terms):
    return Session.start(setup_of(scenario, **terms), players, seed)


def small_game(scenario):
    """Three models a side where house rules allow it, which reaches every phase at a fraction of the cost."""
    system = SCENARIOS[scenario].info.system
    rulings = {key: int(ruling.least) for key, ruling in system.rulings.items() if key.startswith("fewest")}
    warband = open_warband(system, system.default_warband)
    small = msgspec.structs.replace(warband, models=warband.models[:3]) if rulings else warband
    return new_game(scenario, seed=3, warbands=(small, small), rulings=rulings)


@cache
def _moments(scenario):
    session = small_game(scenario)
    records = [session.record.copy()]
    session.watchers.append(lambda: records.append(session.record.copy()))
    if not play_on(session, _LONGEST, "easy").now.outcome:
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
