import multiprocessing
import time

import pytest

from game.session import Session
from game.session.thinker import Thinker, think
from tests.rules.playing import setup_of


@pytest.fixture
def thinker():
    thinker = Thinker()
    yield thinker
    thinker.close()


@pytest.fixture
def session():
    return Session.start(setup_of("ashfall"), ("normal", "normal"), 1)


def awaited(thinker, session):
    for _ in range(6000):
        if decision := thinker.decision(session, "normal"):
            return decision
        time.sleep(0.01)
    raise AssertionError("no decision came")


def test_the_worker_gives_the_order_for_the_position_as_it_is_now(thinker, session):
    assert thinker.decision(session, "normal") is None  # it has not waited for the answer
    session.give(*think(session, "random"))
    assert awaited(thinker, session) == think(session, "normal")
    assert thinker.trouble is None


def test_when_the_worker_dies_the_game_says_so_and_carries_on(thinker, session):
    strangers = set(multiprocessing.active_children())
    thinker.decision(session, "normal")
    (worker,) = set(multiprocessing.active_children()) - strangers
    worker.kill()
    worker.join()
    session.give(*awaited(thinker, session))
    assert "stopped" in thinker.trouble
    assert awaited(thinker, session) == think(session, "normal")
